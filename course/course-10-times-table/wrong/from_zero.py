number = int(input())
rows = int(input())
for row in range(rows):
    print(number, "x", row, "=", number * row)
