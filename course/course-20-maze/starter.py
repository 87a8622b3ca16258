rows = int(input())
maze = [input() for _ in range(rows)]
