// Breadth-first search over cell, heading and colour.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

int least_time(const std::vector<std::string>& grid) {
    const int rows = grid.size(), columns = grid[0].size(), down[] = {-1, 0, 1, 0}, right[] = {0, 1, 0, -1};
    std::vector<bool> seen(rows * columns * 20);
    std::queue<std::array<int, 5>> queue;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            if (grid[row][column] == 'S') queue.push({row, column, 0, 0, 0});
    for (; !queue.empty(); queue.pop()) {
        auto [row, column, heading, colour, time] = queue.front();
        if (row < 0 || row >= rows || column < 0 || column >= columns || grid[row][column] == '#') continue;
        if (grid[row][column] == 'T' && colour == 0) return time;
        int state = (row * columns + column) * 20 + heading * 5 + colour;
        if (seen[state]) continue;
        seen[state] = true;
        queue.push({row + down[heading], column + right[heading], heading, (colour + 1) % 5, time + 1});
        for (int turn : {1, 3}) queue.push({row, column, (heading + turn) % 4, colour, time + 1});
    }
    return -1;
}

int main() {
    for (int rows, columns, number = 1; std::cin >> rows >> columns && rows > 0; number++) {
        std::vector<std::string> grid(rows);
        for (auto& row : grid) std::cin >> row;
        int time = least_time(grid);
        std::cout << (number > 1 ? "\n" : "") << "Case #" << number << "\n";
        if (time < 0) std::cout << "destination not reachable\n";
        else std::cout << "minimum time = " << time << " sec\n";
    }
}
