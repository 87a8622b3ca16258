import random
import sys

random.seed(int(sys.argv[1]))
print(random.choice([random.randint(0, 23), random.randint(22, 23)]))
print(random.randint(0, 59))
print(random.randint(30, 240))
