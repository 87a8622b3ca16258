"""gen.py SEED"""

import random
import sys

rng = random.Random(int(sys.argv[1]))
for _ in range(300):
    arrives = rng.randrange(1_000_000_000)
    print(arrives, arrives + rng.randint(1, 5_000_000))
