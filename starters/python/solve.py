"""Reads an input and prints the right answer, just as a contestant's program would."""

for _ in range(int(input())):
    input()  # The number of days, which the next line shows anyway.
    days = list(map(int, input().split()))
    best = ending_today = days[0]
    for earned in days[1:]:
        ending_today = max(earned, ending_today + earned)
        best = max(best, ending_today)
    print(best)
