temperatures = [int(word) for word in input().split()]
best = 0
for day in range(len(temperatures)):
    if temperatures[day] > temperatures[best]:
        best = day
print(temperatures[best])
print(best + 1)
