// A breadth-first search over cell, heading and colour. Each mistake bends one of its rules.
// Only C's headers are used, because a test compiles this fifteen times.
#pragma once

#include <cstdio>
#include <cstring>

const int LONGEST_SIDE = 25;
const int COLOURS = 5;
const int UNREACHABLE = -1;
enum Heading { NORTH, EAST, SOUTH, WEST };

struct Grid {
    int rows;
    int columns;
    char cells[LONGEST_SIDE][LONGEST_SIDE + 1];
};

struct Rules {
    int first_heading = NORTH;
    int colours_per_turn = 0;
    bool turns_left = true;
    bool turns_round = false;
    bool needs_green = true;
    bool needs_north = false;
    bool crosses_start = true;
    bool crosses_target = true;
    bool remembers_heading = true;
    bool remembers_colour = true;
    bool swaps_sides = false;
    bool clears_visits = true;
    int first_label = 1;
};

struct State {
    int row;
    int column;
    int heading;
    int colour;
    int time;
};

inline bool may_roll(const Grid& grid, const Rules& rules, State from, State to) {
    if (to.row < 0 || to.column < 0 || to.row >= grid.rows || to.column >= grid.columns) return false;
    if (rules.swaps_sides && (to.row >= grid.columns || to.column >= grid.rows)) return false;
    if (!rules.crosses_target && grid.cells[from.row][from.column] == 'T') return false;
    char cell = grid.cells[to.row][to.column];
    return cell != '#' && (rules.crosses_start || cell != 'S');
}

inline int least_time(const Grid& grid, const Rules& rules) {
    static bool visited[LONGEST_SIDE][LONGEST_SIDE][4][COLOURS];
    static State queue[LONGEST_SIDE * LONGEST_SIDE * 4 * COLOURS];
    if (rules.clears_visits) std::memset(visited, 0, sizeof visited);
    int queued = 0;
    int answer = UNREACHABLE;
    auto visit = [&](State state) {
        int heading = rules.remembers_heading ? state.heading : 0;
        int colour = rules.remembers_colour ? state.colour : 0;
        bool& is_visited = visited[state.row][state.column][heading][colour];
        if (is_visited || answer != UNREACHABLE) return;
        is_visited = true;
        queue[queued++] = state;
        bool has_colour = state.colour == 0 || !rules.needs_green;
        bool has_heading = state.heading == NORTH || !rules.needs_north;
        if (grid.cells[state.row][state.column] == 'T' && has_colour && has_heading) answer = state.time;
    };

    for (int row = 0; row < grid.rows; row++) {
        for (int column = 0; column < grid.columns; column++) {
            if (grid.cells[row][column] == 'S') visit({row, column, rules.first_heading, 0, 0});
        }
    }
    for (int head = 0; head < queued && answer == UNREACHABLE; head++) {
        State now = queue[head];
        auto turn = [&](int quarters) {
            int colour = (now.colour + rules.colours_per_turn) % COLOURS;
            visit({now.row, now.column, (now.heading + quarters) % 4, colour, now.time + 1});
        };
        turn(1);
        if (rules.turns_left) turn(3);
        if (rules.turns_round) turn(2);
        int row = now.row + (now.heading == SOUTH) - (now.heading == NORTH);
        int column = now.column + (now.heading == EAST) - (now.heading == WEST);
        State rolled = {row, column, now.heading, (now.colour + 1) % COLOURS, now.time + 1};
        if (may_roll(grid, rules, now, rolled)) visit(rolled);
    }
    return answer;
}

inline void solve(const Rules& rules) {
    Grid grid;
    for (int index = 0; std::scanf("%d %d", &grid.rows, &grid.columns) == 2 && grid.rows > 0; index++) {
        for (int row = 0; row < grid.rows; row++) {
            if (std::scanf("%25s", grid.cells[row]) != 1) return;
        }
        std::printf("%sCase #%d\n", index > 0 ? "\n" : "", index + rules.first_label);
        int time = least_time(grid, rules);
        if (time == UNREACHABLE) {
            std::puts("destination not reachable");
        } else {
            std::printf("minimum time = %d sec\n", time);
        }
    }
}
