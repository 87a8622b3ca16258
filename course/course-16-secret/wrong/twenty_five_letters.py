alphabet = "abcdefghijklmnopqrstuvwxyz"
shift = int(input())
message = input()
hidden = ""
for letter in message:
    if letter == " ":
        hidden = hidden + " "
    else:
        hidden = hidden + alphabet[(alphabet.index(letter) + shift) % 25]
print(hidden)
