import random
import sys

random.seed(int(sys.argv[1]))
middle = random.randint(120, 180)
jumps = [middle] * random.randint(0, 2)
for _ in range(random.randint(2, 14)):
    gap = random.randint(1, 70)
    jumps += [middle - gap, middle + gap]
jumps[-1] -= random.choice([0, 0, 0, 1])
random.shuffle(jumps)
print(*jumps)
