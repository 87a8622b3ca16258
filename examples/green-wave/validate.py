"""Holds an input to the statement. `sys.exit` with a sentence prints it and exits with status 1."""

import sys

lines = sys.stdin.read().splitlines()
lines_read = 0


def require(holds, rule):
    if not holds:
        sys.exit(f"Line {lines_read}: {rule}.")


def read(names):
    global lines_read
    lines_read += 1
    require(lines_read <= len(lines), f"expected {names}, but the input has ended")
    words = lines[lines_read - 1].split()
    are_numbers = all(word.isascii() and word.isdigit() for word in words)
    require(are_numbers and len(words) == len(names.split()), f"expected {names} as whole numbers")
    return map(int, words)


(cases,) = read("T")
require(1 <= cases <= 200, "T must be from 1 to 200")
for _ in range(cases):
    length, count, latest = read("L N W")
    require(2 <= length <= 300, "L must be from 2 to 300")
    require(1 <= count <= 10, "N must be from 1 to 10")
    require(latest <= 60, "W must be from 0 to 60")
    previous = 0
    for _ in range(count):
        place, green, red, start = read("X G R S")
        require(previous < place < length, "X must lie after the light before it, and before L")
        require(1 <= green <= 20 and 1 <= red <= 20, "G and R must be from 1 to 20")
        require(start < green + red, "S must be less than G + R")
        previous = place
lines_read += 1
require(lines_read > len(lines), "there is more after the last case")
