number = int(input())
rows = int(input())
for row in range(1, rows):
    print(number, "x", row, "=", number * row)
