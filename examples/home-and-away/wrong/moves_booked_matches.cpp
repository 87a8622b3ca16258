// Wrong: treats every match as open.
#include "../repair.h"

int main() {
    for (int cases = read_number(stdin); cases > 0; cases--) {
        League league = read_league(stdin);
        for (Match& match : league.matches) match.is_booked = false;
        repair(league);
        league.print_hosts();
    }
}
