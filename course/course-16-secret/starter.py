alphabet = "abcdefghijklmnopqrstuvwxyz"
shift = int(input())
message = input()
