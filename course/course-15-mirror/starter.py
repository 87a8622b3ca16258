word = input()
backwards = ""
