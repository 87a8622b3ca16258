year = int(input())
if year % 4 == 0:
    print(year, "has 366 days")
else:
    print(year, "has 365 days")
