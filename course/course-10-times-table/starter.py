number = int(input())
rows = int(input())
