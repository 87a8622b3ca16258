import random
import sys

random.seed(int(sys.argv[1]))
print(random.choice([random.randint(1, 11), 12, 12, random.randint(13, 64), 65, 65, random.randint(66, 99)]))
print(random.randint(1, 30))
