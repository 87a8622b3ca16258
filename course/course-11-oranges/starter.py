layers = int(input())
