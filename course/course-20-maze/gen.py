import random
import sys

random.seed(int(sys.argv[1]))
rows = 2 * random.randint(4, 10) + 1
columns = 2 * random.randint(5, 15) + 1
maze = [["#"] * columns for _ in range(rows)]

# Digging from room to room, and backing up at dead ends, reaches every room.
maze[1][1] = "S"
path = [(1, 1)]
while path:
    row, column = path[-1]
    rooms = [(row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)]
    closed = [(r, c) for r, c in rooms if 0 < r < rows and 0 < c < columns and maze[r][c] == "#"]
    if not closed:
        path.pop()
        continue
    r, c = random.choice(closed)
    maze[r][c] = maze[(row + r) // 2][(column + c) // 2] = "."
    path.append((r, c))

# Further gaps make ways of different lengths.
for _ in range(rows * columns // 12):
    maze[random.randint(2, rows - 2)][random.randint(2, columns - 2)] = "."
maze[random.randrange(3, rows, 2)][random.randrange(5, columns, 2)] = "E"
print(rows)
for line in maze:
    print("".join(line))
