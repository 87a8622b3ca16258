#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>

// A second argument is how many milliseconds of processor time it is to use up.
int main(int count, char** arguments) {
    while (count > 2 && std::clock() < std::atol(arguments[2]) * (CLOCKS_PER_SEC / 1000)) {
        for (volatile int spin = 0; spin < 100000; spin = spin + 1) {}
    }
    std::mt19937 random(std::atoi(arguments[1]));
    for (int pair = 0; pair < 100; pair++) {
        int a = random() % 1000000;
        int b = random() % 1000000;
        std::printf("%%%%\n%d %d\n", a, b);
    }
}
