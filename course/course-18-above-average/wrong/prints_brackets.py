jumps = [int(word) for word in input().split()]
average = sum(jumps) / len(jumps)
longer = []
for jump in jumps:
    if jump > average:
        longer.append(jump)
print(len(longer))
print(longer)
