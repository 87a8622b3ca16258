"""gen.py SEED"""

import random
import sys

rng = random.Random(int(sys.argv[1]))
print(rng.choice(["Amy", "Ben", "Chen", "Dev", "Eva", "Femi", "Hana", "Ivo", "Mei", "Omar"]))
print(rng.randint(1, 9))
