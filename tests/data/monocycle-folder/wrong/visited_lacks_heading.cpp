#include "../wheel.h"

int main() {
    solve({.remembers_heading = false});
}
