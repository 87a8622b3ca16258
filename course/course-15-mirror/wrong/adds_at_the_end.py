word = input()
backwards = ""
for letter in word:
    backwards = backwards + letter
print(backwards)
if backwards == word:
    print("palindrome")
else:
    print("not a palindrome")
