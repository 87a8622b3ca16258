sweets = int(input())
children = int(input())
print(round(sweets / children))
print(sweets % children)
