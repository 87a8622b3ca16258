word = input()
backwards = ""
for letter in word:
    backwards = letter + backwards
print(backwards)
if backwards == word:
    print("palindrome")
else:
    print("not a palindrome")
