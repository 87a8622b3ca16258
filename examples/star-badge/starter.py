name = input()
n = int(input())
