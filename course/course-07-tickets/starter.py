age = int(input())
days = int(input())
