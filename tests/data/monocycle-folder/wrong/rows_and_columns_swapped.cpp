#include "../wheel.h"

int main() {
    solve({.swaps_sides = true});
}
