"""solve.py [2]: answers the first part, or with 2 the second."""

import sys


def lit_minutes(stays: list[tuple[int, int]]) -> int:
    lit = 0
    dark_from = 0
    for arrives, leaves in sorted(stays):
        lit += max(0, leaves - max(arrives, dark_from))
        dark_from = max(dark_from, leaves)
    return lit


stays = [(int(arrives), int(leaves)) for arrives, leaves in map(str.split, sys.stdin)]
if sys.argv[1:] == ["2"]:
    print(lit_minutes(stays))
else:
    print(sum(leaves - arrives for arrives, leaves in stays))
