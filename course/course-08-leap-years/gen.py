import random
import sys

random.seed(int(sys.argv[1]))
step = random.choice([1, 4, 100, 100, 400])
print(random.randrange(1600, 10000, step))
