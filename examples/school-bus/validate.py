"""Holds an input to the statement. `sys.exit` with a sentence prints it and exits with status 1."""

import re
import sys

first, *lines = sys.stdin.read().splitlines() or [""]
if not re.fullmatch("[0-9]{1,3}", first) or not 1 <= int(first) <= 300:
    sys.exit("Line 1: N must be a number from 1 to 300.")
if len(lines) != int(first) + 1:
    sys.exit(f"Expected the school and {first} homes, but found {len(lines)} lines after the first.")
seen = set()
for number, line in enumerate(lines, start=2):
    if not re.fullmatch("[0-9]{1,4} [0-9]{1,4}", line):
        sys.exit(f"Line {number}: expected X Y.")
    place = tuple(map(int, line.split()))
    if max(place) > 1000:
        sys.exit(f"Line {number}: X and Y must be from 0 to 1000.")
    if place in seen:
        sys.exit(f"Line {number}: this place is already taken.")
    seen.add(place)
