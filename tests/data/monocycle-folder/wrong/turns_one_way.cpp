#include "../wheel.h"

int main() {
    solve({.turns_left = false});
}
