rows = int(input())
