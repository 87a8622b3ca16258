"""gen.py SEED CASES MOST_LIGHTS

Random streets alone would let some mistakes through, so most cases are built around a trap.
A case is tagged with its kind.
"""

import random
import sys

seed, cases, most_lights = map(int, sys.argv[1:])
rng = random.Random(seed)


def street():
    """Any street. A light is [place, green, red, start]."""
    count = rng.randint((most_lights + 1) // 2, most_lights)
    length = rng.randint(15 * count, 30 * count)
    lights = []
    for place in sorted(rng.sample(range(1, length), count)):
        green = rng.randint(2, 20)
        red = rng.randint(2, 20)
        lights.append([place, green, red, rng.randrange(green + red)])
    return length, rng.randint(1, 6 * most_lights), lights


def set_phase(light, now, into_cycle):
    """Shifts a light so that at second `now` it turned green `into_cycle` seconds ago."""
    _, green, red, _ = light
    light[3] = (now - into_cycle) % (green + red)


def green_wave():
    """Two departures in a row meet no red, so there is a tie to break."""
    length, latest, lights = street()
    departure = rng.randrange(latest)
    for light in lights:
        set_phase(light, departure + light[0], 0)
    return length, latest, lights


def last_second():
    """Only the last departure meets no red."""
    length, _, lights = street()
    latest = rng.randint(1, lights[0][2])
    for light in lights:
        set_phase(light, latest + light[0], 0)
    return length, latest, lights


def just_red():
    """Mei must leave at once, and each light turns red as she reaches it."""
    length, _, lights = street()
    waited = 0
    for light in lights:
        place, green, red, _ = light
        set_phase(light, place + waited, green)
        waited += red
    return length, 0, lights


def before_start():
    """Mei reaches the first light in the red that comes before its second S."""
    length, _, lights = street()
    lights[0] = [1, rng.randint(2, 20), 20, rng.randint(8, 20)]
    return length, rng.randint(0, 5), lights


TAGS = {
    street: "street[zh-Hant]一般街道[zh-Hans]一般街道",
    green_wave: "green_wave[zh-Hant]一路綠燈[zh-Hans]一路绿灯",
    last_second: "last_second[zh-Hant]最後一秒[zh-Hans]最后一秒",
    just_red: "just_red[zh-Hant]剛轉紅燈[zh-Hans]刚转红灯",
    before_start: "before_start[zh-Hant]早於起始秒[zh-Hans]早于起始秒",
}
KINDS = list(TAGS)
kinds = [KINDS[index % len(KINDS)] for index in range(cases)]
rng.shuffle(kinds)
for kind in kinds:
    length, latest, lights = kind()
    print("%%", TAGS[kind], f"lights[zh-Hant]紅綠燈數[zh-Hans]红绿灯数={len(lights)}")
    print(length, len(lights), latest)
    for light in lights:
        print(*light)
