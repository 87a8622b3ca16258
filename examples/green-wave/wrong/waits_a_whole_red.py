"""Wrong: every red light starts when Mei arrives."""

for _ in range(int(input())):
    length, count, latest = map(int, input().split())
    lights = [tuple(map(int, input().split())) for _ in range(count)]
    best = None
    for departure in range(latest + 1):
        waited = 0
        for place, green, red, start in lights:
            into_cycle = (departure + place + waited - start) % (green + red)
            if into_cycle >= green:
                waited += red  # The mistake.
        if best is None or length + waited < best[0]:
            best = (length + waited, departure)
    print(*best)
