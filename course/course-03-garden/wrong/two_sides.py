width = int(input())
length = int(input())
print(width * length)
print(width + length)
