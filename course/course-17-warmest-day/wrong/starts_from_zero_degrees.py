temperatures = [int(word) for word in input().split()]
highest = 0
best = 0
for day in range(len(temperatures)):
    if temperatures[day] > highest:
        highest = temperatures[day]
        best = day
print(highest)
print(best + 1)
