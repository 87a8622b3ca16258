// Wrong: gives each open match to the club that is shorter of home matches so far, and never looks back.
#include "../league.h"

int main() {
    for (int cases = read_number(stdin); cases > 0; cases--) {
        League league = read_league(stdin);
        std::vector<int> balance(league.clubs + 1);
        for (Match& match : league.matches) {
            if (!match.is_booked && balance[match.guest] < balance[match.host]) match.change_ground();
            balance[match.host]++;
            balance[match.guest]--;
        }
        if (league.unfair_club()) {
            std::puts("impossible");
        } else {
            league.print_hosts();
        }
    }
}
