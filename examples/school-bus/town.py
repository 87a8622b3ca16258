"""The rules, which the checker, the drawer and the solver share. Place 0 is the school."""

import math

# A metre of the bus's loop costs as much as this many metres of walking.
BUS_COST = 5


def read_places(file):
    _, *lines = file.read().splitlines()
    return [tuple(map(int, line.split())) for line in lines]


def distance(a, b):
    """Rounded down, in whole numbers throughout, so that every machine agrees."""
    return math.isqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


def nearest(place, stops):
    return min(stops, key=lambda stop: distance(place, stop))


def read_loop(path, places):
    """The places where an upload's bus stops, from the school on. Raises ValueError with what is wrong."""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        words = file.read().split()
    if not words or not all(word.isascii() and word.isdigit() and len(word) < 10 for word in words):
        raise ValueError(
            "Expected the number of stops and then their homes, all as whole numbers."
            " [zh-Hant] 應先輸出停靠站的數量，再輸出各站的住家編號，全都是整數。"
            " [zh-Hans] 应先输出停靠站的数量，再输出各站的住家编号，全都是整数。"
        )
    count, *homes = map(int, words)
    if count != len(homes):
        raise ValueError(
            f"K is {count}, but {len(homes)} homes follow it."
            f" [zh-Hant] K 是 {count}，後面卻有 {len(homes)} 戶。"
            f" [zh-Hans] K 是 {count}，后面却有 {len(homes)} 户。"
        )
    seen = set()
    for home in homes:
        if not 1 <= home < len(places):
            raise ValueError(
                f"There is no home {home}; they are numbered from 1 to {len(places) - 1}."
                f" [zh-Hant] 沒有第 {home} 戶；編號是 1 到 {len(places) - 1}。"
                f" [zh-Hans] 没有第 {home} 户；编号是 1 到 {len(places) - 1}。"
            )
        if home in seen:
            raise ValueError(
                f"The bus stops twice at home {home}."
                f" [zh-Hant] 校車在第 {home} 戶停了兩次。"
                f" [zh-Hans] 校车在第 {home} 户停了两次。"
            )
        seen.add(home)
    return [places[0]] + [places[home] for home in homes]
