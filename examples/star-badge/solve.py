name = input()
n = int(input())
print(name.upper())
for row in range(1, n + 1):
    print(" " * (n - row) + "*" * row)
