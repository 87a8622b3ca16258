#include "repair.h"

int main() {
    for (int cases = read_number(stdin); cases > 0; cases--) {
        League league = read_league(stdin);
        if (repair(league)) {
            league.print_hosts();
        } else {
            std::puts("impossible");
        }
    }
}
