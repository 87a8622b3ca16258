first = int(input())
print(first + first)
