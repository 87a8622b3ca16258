print(input().upper())
print("  *")
print(" **")
print("***")
