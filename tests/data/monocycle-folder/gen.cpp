// gen SEED CASES LONGEST_SIDE
#include <cstdlib>

#include "wheel.h"

int longest_side;

int below(int bound) {
    return lrand48() % bound;
}

Grid any_grid() {
    Grid grid = {};
    grid.rows = 1 + below(longest_side);
    grid.columns = 2 + below(longest_side - 1);
    int percent_walls = below(40);
    int area = grid.rows * grid.columns;
    auto cell = [&](int index) -> char& { return grid.cells[index / grid.columns][index % grid.columns]; };
    for (int index = 0; index < area; index++) cell(index) = below(100) < percent_walls ? '#' : '.';
    int start = below(area);
    cell(start) = 'S';
    cell((start + 1 + below(area - 1)) % area) = 'T';
    return grid;
}

Grid grid_against(const Rules& mistake) {
    while (true) {
        Grid grid = any_grid();
        if (least_time(grid, mistake) != least_time(grid, {})) return grid;
    }
}

void print(const char* tag, const Grid& grid) {
    std::printf("%%%% %s\n%d %d\n", tag, grid.rows, grid.columns);
    for (int row = 0; row < grid.rows; row++) std::puts(grid.cells[row]);
}

int main(int, char** arguments) {
    srand48(std::atol(arguments[1]));
    int cases = std::atoi(arguments[2]);
    longest_side = std::atoi(arguments[3]);
    // Chance catches every other mistake.
    for (int index = 0; index < cases; index++) {
        if (index % 10 == 3) {
            print("cross-start", grid_against({.crosses_start = false}));
        } else if (index % 10 == 7) {
            print("cross-target", grid_against({.crosses_target = false}));
        } else {
            print("scattered", any_grid());
        }
    }
}
