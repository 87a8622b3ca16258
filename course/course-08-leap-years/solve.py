year = int(input())
if year % 400 == 0 or (year % 4 == 0 and year % 100 != 0):
    print(year, "has 366 days")
else:
    print(year, "has 365 days")
