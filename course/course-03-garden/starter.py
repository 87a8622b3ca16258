width = int(input())
length = int(input())
