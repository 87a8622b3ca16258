number = int(input())
if number % 2 == 0:
    print(number, "is even")
print(number, "is odd")
