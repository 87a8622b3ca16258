#include "../wheel.h"

int main() {
    solve({.turns_round = true});
}
