#include "../wheel.h"

int main() {
    solve({.first_heading = EAST});
}
