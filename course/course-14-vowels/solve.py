line = input()
count = 0
for letter in line.lower():
    if letter in "aeiou":
        count = count + 1
print(count)
