"""draw.py INPUT ANSWER

Draws the bus's loop and each pupil's walk. The answer may be a contestant's, so it may be no plan at all.
"""

import sys

from town import nearest, read_loop, read_places

with open(sys.argv[1]) as file:
    places = read_places(file)
try:
    loop = read_loop(sys.argv[2], places)
except ValueError:
    loop = []


def point(place):
    """SVG's y grows downwards."""
    return place[0], 1000 - place[1]


print('<svg xmlns="http://www.w3.org/2000/svg" width="480" height="480" viewBox="-40 -40 1080 1080">')
print('<rect x="-40" y="-40" width="1080" height="1080" rx="18" fill="#f8fafc"/>')
if loop:
    walks = "".join("M{} {}L{} {}".format(*point(place), *point(nearest(place, loop))) for place in places)
    print(f'<path d="{walks}" stroke="#94a3b8" stroke-width="2"/>')
    corners = " ".join("{},{}".format(*point(stop)) for stop in loop)
    print(f'<polygon points="{corners}" fill="none" stroke="#f59e0b" stroke-width="8" stroke-linejoin="round"/>')
for home in places[1:]:
    x, y = point(home)
    style = 'r="10" fill="#b45309"' if home in loop else 'r="6" fill="#475569"'
    print(f'<circle cx="{x}" cy="{y}" {style}/>')
x, y = point(places[0])
print(f'<path d="M{x - 18} {y + 18}v-24l18 -18l18 18v24z" fill="#1d4ed8"/>')
print("</svg>")
