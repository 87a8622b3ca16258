"""Tries every second at which Mei may leave, and rides the street for each."""


def read_street():
    length, count, latest = map(int, input().split())
    lights = [tuple(map(int, input().split())) for _ in range(count)]
    return length, latest, lights


def wait_at(light, now):
    _, green, red, start = light
    into_cycle = (now - start) % (green + red)
    return 0 if into_cycle < green else green + red - into_cycle


def trip(length, lights, departure):
    waited = 0
    for light in lights:
        place = light[0]
        waited += wait_at(light, departure + place + waited)
    return length + waited


if __name__ == "__main__":
    for _ in range(int(input())):
        length, latest, lights = read_street()
        # Pairs compare by their first item and then their second, so a tie goes to the earliest.
        print(*min((trip(length, lights, departure), departure) for departure in range(latest + 1)))
