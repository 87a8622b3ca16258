// Searches a small box. Further out, what the face adds repeats along six rays and is 0 elsewhere.
#include <array>
#include <cstdlib>
#include <iostream>
#include <queue>

const int BOX = 60, KEPT = 40;
const int NET[20][3] = {{5, 4, 1},    {6, 0, 2},    {7, 1, 3},    {8, 2, 4},    {9, 3, 0},
                        {0, 11, 10},  {1, 12, 11},  {2, 13, 12},  {3, 14, 13},  {4, 10, 14},
                        {15, 9, 5},   {16, 5, 6},   {17, 6, 7},   {18, 7, 8},   {19, 8, 9},
                        {10, 16, 19}, {11, 17, 15}, {12, 18, 16}, {13, 19, 17}, {14, 15, 18}};
int fewest[2 * BOX + 1][2 * BOX + 1][20], turns_seen[2 * BOX + 1][2 * BOX + 1][20];

long long sign(long long value) { return (value > 0) - (value < 0); }

long long plain(long long x, long long y) {
    return llabs(x) >= llabs(y) ? llabs(x) + llabs(y) : 2 * llabs(y) - ((x + y) & 1) * sign(y);
}

void search() {
    std::queue<std::array<int, 5>> queue;
    for (queue.push({0, 0, 0, 0, 0}); !queue.empty(); queue.pop()) {
        auto [x, y, face, turn, rolls] = queue.front();
        if (abs(x) > BOX || abs(y) > BOX) continue;
        int& seen = turns_seen[x + BOX][y + BOX][face];
        if (seen >> turn & 1) continue;
        if (!seen) fewest[x + BOX][y + BOX][face] = rolls;
        seen |= 1 << turn;
        int up = (x + y) & 1 ? -1 : 1, dx[] = {0, -up, up}, dy[] = {up, 0, 0};
        for (int edge = 0; edge < 3; edge++) {
            int next = NET[face][(turn + edge) % 3], back = 0;
            while (NET[next][back] != face) back++;
            queue.push({x + dx[edge], y + dy[edge], next, (back + 3 - edge) % 3, rolls + 1});
        }
    }
}

long long detour(long long x, long long y, int face) {
    long long across = llabs(x), up = llabs(y);
    if (across > KEPT || up > KEPT) {
        if (up <= 10) across -= (across - 30) / 10 * 10;
        else if (llabs(across - up) <= 10) across -= (up - 25) / 5 * 5, up = 25 + (up - 25) % 5;
        else return 0;
    }
    x = sign(x) * across, y = sign(y) * up;
    return fewest[x + BOX][y + BOX][face] - plain(x, y);
}

int main() {
    search();
    for (long long x, y, face; std::cin >> x >> y >> face;) std::cout << plain(x, y) + detour(x, y, face) << "\n";
}
