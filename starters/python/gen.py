"""Prints an input. Try it: python3 gen.py 1 5 8"""

import random
import sys

seed, cases, most_days = map(int, sys.argv[1:])
# All chance must come from the seed, so that the same seed gives the same input.
random.seed(seed)


def some_days(least, most):
    count = random.randint(3, most_days)
    return [random.randint(least, most) for _ in range(count)]


for case in range(cases):
    # Chance alone seldom makes the cases that catch a mistake, so make them on purpose.
    if case % 4 == 1:
        tag = "all-losses"
        days = some_days(-99, -1)
    elif case % 4 == 3:
        tag = "one-bad-day"
        days = some_days(10, 99)
        days[len(days) // 2] = random.randint(-9, -1)
    else:
        tag = "mixed"
        days = some_days(-99, 99)

    # This line starts a case. The words after %% are its tags, which say what kind of case it is.
    print("%%", tag)
    print(len(days))
    print(*days)
