"""Wrong: every loss ends the run."""

for _ in range(int(input())):
    input()
    days = list(map(int, input().split()))
    best = max(days)
    ending_today = 0
    for earned in days:
        if earned < 0:
            ending_today = 0  # The mistake.
        else:
            ending_today += earned
            best = max(best, ending_today)
    print(best)
