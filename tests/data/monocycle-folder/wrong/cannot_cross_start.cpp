#include "../wheel.h"

int main() {
    solve({.crosses_start = false});
}
