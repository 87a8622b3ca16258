#include "../wheel.h"

int main() {
    solve({.first_label = 0});
}
