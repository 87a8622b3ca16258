// Prints an input. Try it: g++ gen.cpp -o /tmp/gen && /tmp/gen 1 5 8
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

std::mt19937 engine;

int between(int least, int most) {
    return least + static_cast<int>(engine() % (most - least + 1));
}

std::vector<int> some_days(int most_days, int least, int most) {
    std::vector<int> days(between(3, most_days));
    for (int& earned : days) earned = between(least, most);
    return days;
}

void print_case(const char* tag, const std::vector<int>& days) {
    // A line `%%` starts a case. The words after it are its tags, which say what kind of case it is.
    std::printf("%%%% %s\n%zu\n", tag, days.size());
    for (size_t day = 0; day < days.size(); day++) {
        std::printf("%d%c", days[day], day + 1 < days.size() ? ' ' : '\n');
    }
}

int main(int, char** arguments) {
    // All chance must come from the seed, so that the same seed gives the same input.
    engine.seed(std::atoi(arguments[1]));
    int cases = std::atoi(arguments[2]);
    int most_days = std::atoi(arguments[3]);
    for (int index = 0; index < cases; index++) {
        // Chance alone seldom makes the cases that catch a mistake, so make them on purpose.
        if (index % 4 == 1) {
            print_case("all-losses", some_days(most_days, -99, -1));
        } else if (index % 4 == 3) {
            std::vector<int> days = some_days(most_days, 10, 99);
            days[days.size() / 2] = between(-9, -1);
            print_case("one-bad-day", days);
        } else {
            print_case("mixed", some_days(most_days, -99, 99));
        }
    }
}
