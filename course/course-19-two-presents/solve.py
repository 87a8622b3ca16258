worth = int(input())
prices = [int(word) for word in input().split()]
ways = 0
for first in range(len(prices)):
    for second in range(first + 1, len(prices)):
        if prices[first] + prices[second] == worth:
            ways = ways + 1
print(ways)
