hour = int(input())
minute = int(input())
length = int(input())
