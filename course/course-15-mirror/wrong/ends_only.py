word = input()
backwards = ""
for letter in word:
    backwards = letter + backwards
print(backwards)
if word[0] == word[-1]:
    print("palindrome")
else:
    print("not a palindrome")
