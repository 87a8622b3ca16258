import random
import sys

random.seed(int(sys.argv[1]))
worth = 2 * random.randint(5, 20)
prices = [random.randint(1, worth - 1) for _ in range(random.randint(15, 59))]
prices.insert(random.randrange(len(prices)), worth // 2)
print(worth)
print(*prices)
