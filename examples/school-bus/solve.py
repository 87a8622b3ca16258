"""A plan to beat: adds the stop that saves most, until none saves anything, and untangles the loop as it goes."""

import sys

from town import BUS_COST, distance, read_places

places = read_places(sys.stdin)
between = [[distance(a, b) for b in places] for a in places]


def cheapest_insertion(loop, home):
    """The fewest extra metres that a stop at this home takes, and where in the loop it then goes."""
    legs = enumerate(zip(loop, loop[1:] + loop[:1]), start=1)
    return min((between[a][home] + between[home][b] - between[a][b], index) for index, (a, b) in legs)


def untangle(loop):
    """Reverses a stretch of the loop wherever that shortens it, which is known as 2-opt."""
    has_improved = True
    while has_improved:
        has_improved = False
        for first in range(1, len(loop)):
            for last in range(first + 1, len(loop)):
                before = loop[first - 1]
                after = loop[(last + 1) % len(loop)]
                now = between[before][loop[first]] + between[loop[last]][after]
                if between[before][loop[last]] + between[loop[first]][after] < now:
                    loop[first : last + 1] = reversed(loop[first : last + 1])
                    has_improved = True


def offer(loop, walks, home):
    detour, index = cheapest_insertion(loop, home)
    spared = sum(old - new for old, new in zip(walks, between[home]) if new < old)
    return spared - BUS_COST * detour, home, index


loop = [0]
walks = between[0]
while len(loop) < len(places):
    saving, home, index = max(offer(loop, walks, home) for home in range(len(places)) if home not in loop)
    if saving <= 0:
        break
    loop.insert(index, home)
    walks = list(map(min, walks, between[home]))
    untangle(loop)
print(len(loop) - 1)
print(*loop[1:])
