import random
import sys

random.seed(int(sys.argv[1]))
for _ in range(100):
    print("%%")
    print(random.randrange(10**6), random.randrange(10**6))
