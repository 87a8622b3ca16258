// Wrong: a run of no days at all earns 0.
#include <algorithm>
#include <iostream>

int main() {
    int cases;
    std::cin >> cases;
    while (cases--) {
        int days;
        std::cin >> days;
        int best = 0;  // The mistake.
        int ending_today = 0;
        while (days--) {
            int earned;
            std::cin >> earned;
            ending_today = std::max(earned, ending_today + earned);
            best = std::max(best, ending_today);
        }
        std::cout << best << '\n';
    }
}
