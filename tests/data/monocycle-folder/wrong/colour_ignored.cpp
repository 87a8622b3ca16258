#include "../wheel.h"

int main() {
    solve({.needs_green = false});
}
