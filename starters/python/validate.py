"""Holds an input to the statement. It sees what a contestant sees: the count first, and no %% lines."""

import sys

lines = sys.stdin.read().splitlines()


def read(line_number, count, least, most):
    """The numbers on a line. `sys.exit` with a sentence prints it and fails."""
    try:
        numbers = [int(word) for word in lines[line_number - 1].split()]
    except (IndexError, ValueError):
        numbers = []
    if len(numbers) != count or min(numbers) < least or max(numbers) > most:
        sys.exit(f"Line {line_number}: expected {count} number(s) from {least} to {most}.")
    return numbers


(cases,) = read(1, 1, 1, 50)
for case in range(1, cases + 1):
    (days,) = read(2 * case, 1, 1, 1000)
    read(2 * case + 1, days, -99, 99)
if len(lines) > 2 * cases + 1:
    sys.exit(f"Line {2 * cases + 2}: there is more after the last case.")
