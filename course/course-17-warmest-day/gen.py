import random
import sys

random.seed(int(sys.argv[1]))
highest = random.choice([random.randint(-20, -1), random.randint(1, 30)])
days = [random.randint(-30, highest - 1) for _ in range(random.randint(2, 28))]
days += [highest] * random.randint(1, 2)
random.shuffle(days)
print(*days)
