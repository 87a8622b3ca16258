"""Wrong: the remainder keeps its sign, as % does in C, C++ and Java."""

import math

for _ in range(int(input())):
    length, count, latest = map(int, input().split())
    lights = [tuple(map(int, input().split())) for _ in range(count)]
    best = None
    for departure in range(latest + 1):
        waited = 0
        for place, green, red, start in lights:
            into_cycle = int(math.fmod(departure + place + waited - start, green + red))  # The mistake.
            if into_cycle >= green:
                waited += green + red - into_cycle
        if best is None or length + waited < best[0]:
            best = (length + waited, departure)
    print(*best)
