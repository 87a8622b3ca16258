worth = int(input())
prices = [int(word) for word in input().split()]
