"""check.py INPUT UPLOAD ANSWER

Prints the plan's cost as its score. The judge compares it with the best, so the jury's answer is not read.
"""

import sys

from town import BUS_COST, distance, nearest, read_loop, read_places

with open(sys.argv[1]) as file:
    places = read_places(file)
try:
    loop = read_loop(sys.argv[2], places)
except ValueError as fault:
    print("wrong", fault)
else:
    driven = sum(distance(loop[index - 1], stop) for index, stop in enumerate(loop))
    walked = sum(distance(place, nearest(place, loop)) for place in places)
    print(
        "score",
        BUS_COST * driven + walked,
        f"The bus drives {driven} m and the pupils walk {walked} m.",
        f"[zh-Hant] 校車行駛 {driven} 公尺，學生步行 {walked} 公尺。",
        f"[zh-Hans] 校车行驶 {driven} 米，学生步行 {walked} 米。",
    )
