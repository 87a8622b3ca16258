rows = int(input())
for row in range(1, rows + 1):
    print(" " * (rows - row) + "*" * row)
print(" " * (rows - 1) + "|")
