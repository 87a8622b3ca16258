#include "../wheel.h"

int main() {
    solve({.needs_north = true});
}
