rows = int(input())
maze = [input() for _ in range(rows)]
steps = {(1, 1): 1}
waiting = [(1, 1)]
while waiting:
    row, column = waiting.pop(0)
    if maze[row][column] == "E":
        print(steps[row, column])
    for place in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]:
        if maze[place[0]][place[1]] != "#" and place not in steps:
            steps[place] = steps[row, column] + 1
            waiting.append(place)
