sweets = int(input())
children = int(input())
