first = int(input())
