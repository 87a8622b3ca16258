alphabet = "abcdefghijklmnopqrstuvwxyz"
shift = int(input())
message = input()
hidden = ""
for letter in message:
    if letter != " ":
        hidden = hidden + alphabet[(alphabet.index(letter) + shift) % 26]
print(hidden)
