// Wrong: every loss ends the run.
#include <algorithm>
#include <iostream>

int main() {
    int cases;
    std::cin >> cases;
    while (cases--) {
        int days;
        std::cin >> days;
        int best = -99;  // No day earns less.
        int ending_today = 0;
        while (days--) {
            int earned;
            std::cin >> earned;
            if (earned < 0) ending_today = 0;  // The mistake.
            ending_today = std::max(earned, ending_today + earned);
            best = std::max(best, ending_today);
        }
        std::cout << best << '\n';
    }
}
