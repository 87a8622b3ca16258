#include "../wheel.h"

int main() {
    solve({.crosses_target = false});
}
