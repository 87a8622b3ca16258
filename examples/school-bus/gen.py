"""gen.py SEED HOMES HAMLETS

Most homes huddle in hamlets, and one in five stands alone. The lonely ones make the choices hard.
"""

import random
import sys

seed, homes, hamlets = map(int, sys.argv[1:])
rng = random.Random(seed)


def between(least, most):
    """Python promises that only `random()` gives the same numbers in every version."""
    return least + int(rng.random() * (most - least + 1))


def near(centre):
    return tuple(middle + between(-50, 50) + between(-50, 50) for middle in centre)


centres = [(between(100, 900), between(100, 900)) for _ in range(hamlets)]
places = [(500, 500)]
while len(places) <= homes:
    if between(1, 5) == 1:
        home = (between(0, 1000), between(0, 1000))
    else:
        home = near(centres[between(0, hamlets - 1)])
    if home not in places:
        places.append(home)

print(homes)
for place in places:
    print(*place)
