layers = int(input())
total = 0
for layer in range(1, layers):
    total = total + layer * layer
print(total)
