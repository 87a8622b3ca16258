"""draw.py INPUT ANSWER

Draws one case as traffic engineers do: time runs to the right and the street runs upwards.
Each light is a green and red stripe, and Mei's ride is a line that goes level while she waits.
"""

import sys

from solve import wait_at

WIDTH = 560
HEIGHT = 320
MARGIN = 36

with open(sys.argv[1]) as file:
    _, (length, _, latest), *lights = [tuple(map(int, line.split())) for line in file]
with open(sys.argv[2]) as file:
    duration, departure = map(int, file.read().split())
arrival = departure + duration
last_second = max(arrival, latest) + 2


def x(second):
    return round(MARGIN + second * (WIDTH - 2 * MARGIN) / last_second, 1)


def y(place):
    return round(HEIGHT - MARGIN - place * (HEIGHT - 2 * MARGIN) / length, 1)


def stripe(begin, end, place, colour, width):
    print(f'<path d="M{x(begin)} {y(place)}H{x(end)}" stroke="{colour}" stroke-width="{width}"/>')


def label(left, top, text, anchor="middle"):
    print(f'<text x="{left}" y="{top}" text-anchor="{anchor}" font-size="13" fill="#334155">{text}</text>')


print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}"', end=" ")
print(f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif">')
print(f'<rect width="{WIDTH}" height="{HEIGHT}" rx="8" fill="#f8fafc"/>')
for place in (0, length):
    stripe(0, last_second, place, "#cbd5e1", 1)
    label(MARGIN - 6, y(place) + 4, place, "end")
stripe(0, latest, 0, "#93c5fd", 6)

# Red is thicker than green, so that the picture does not rest on colour alone.
for place, green, red, start in lights:
    stripe(0, last_second, place, "#4ade80", 2)
    for turns_red in range(start - red, last_second, green + red):
        stripe(max(turns_red, 0), min(turns_red + red, last_second), place, "#dc2626", 6)

ride = [(departure, 0)]
waited = 0
for light in lights:
    place = light[0]
    ride.append((departure + place + waited, place))
    waited += wait_at(light, departure + place + waited)
    ride.append((departure + place + waited, place))
ride.append((arrival, length))
points = " ".join(f"{x(second)},{y(place)}" for second, place in ride)
print(f'<polyline points="{points}" fill="none" stroke="#1d4ed8" stroke-width="2.5" stroke-linejoin="round"/>')
label(x(departure), y(0) + 20, f"t = {departure}")
label(x(arrival), y(length) - 8, f"t = {arrival}")
print("</svg>")
