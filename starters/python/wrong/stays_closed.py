"""Wrong: a run of no days at all earns 0."""

for _ in range(int(input())):
    input()
    best = ending_today = 0  # The mistake.
    for earned in map(int, input().split()):
        ending_today = max(earned, ending_today + earned)
        best = max(best, ending_today)
    print(best)
