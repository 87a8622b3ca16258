width = int(input())
length = int(input())
print(width * length)
print(2 * width + length)
