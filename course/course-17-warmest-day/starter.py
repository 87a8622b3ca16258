temperatures = [int(word) for word in input().split()]
