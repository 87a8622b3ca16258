#include "../wheel.h"

int main() {
    solve({.clears_visits = false});
}
