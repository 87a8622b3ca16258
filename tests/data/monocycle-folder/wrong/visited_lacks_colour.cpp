#include "../wheel.h"

int main() {
    solve({.remembers_colour = false});
}
