#include "../wheel.h"

int main() {
    solve({.colours_per_turn = 1});
}
