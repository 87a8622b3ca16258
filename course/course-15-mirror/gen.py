import random
import sys

random.seed(int(sys.argv[1]))
half = "".join(random.choices("adeilmnorst", k=random.randint(1, 5)))
middle = random.choice(["oo", "ava", "ere", "an", "ost", "ir"])
print(half + middle + half[::-1])
