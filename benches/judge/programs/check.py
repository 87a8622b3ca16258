import sys

found = open(sys.argv[2]).read().split()
for index, expected in enumerate(open(sys.argv[3]).read().split()):
    print("ok" if found[index : index + 1] == [expected] else "wrong")
