// gen SEED CASES MOST_CLUBS MOST_MATCHES
//
// Matches booked at random nearly always leave no fair plan. So most cases start from a fair plan, book some of
// its matches, and hide the hosts of the others.
#include <random>

#include "repair.h"

// The standard fixes this engine's numbers, but not those of its distributions or of std::shuffle.
std::mt19937 engine;

int between(int least, int most) {
    return least + engine() % (most - least + 1);
}

League open_league(int most_clubs, int most_matches) {
    League league;
    league.clubs = between(3, most_clubs);
    league.matches.resize(between(most_matches / 2, most_matches));
    for (Match& match : league.matches) {
        match.host = between(1, league.clubs);
        match.guest = (match.host + between(0, league.clubs - 2)) % league.clubs + 1;
        match.is_booked = false;
    }
    return league;
}

// Moves and books matches until the plan cannot be repaired, so that the case is only just impossible.
void spoil(League& league) {
    for (Match& match : league.matches) {
        if (match.is_booked) continue;
        match.change_ground();
        match.is_booked = true;
        if (!repair(league)) return;
    }
}

int main(int, char** arguments) {
    engine.seed(std::atoi(arguments[1]));
    int cases = std::atoi(arguments[2]);
    int most_clubs = std::atoi(arguments[3]);
    int most_matches = std::atoi(arguments[4]);
    while (cases--) {
        League league = open_league(most_clubs, most_matches);
        repair(league);
        int percent_booked = 20 * between(0, 3);
        for (Match& match : league.matches) match.is_booked = between(1, 100) <= percent_booked;
        if (between(1, 4) == 1) spoil(league);

        const char* tag = repair(league) ? "possible[zh-Hant]有解[zh-Hans]有解" : "impossible[zh-Hant]無解[zh-Hans]无解";
        std::printf("%%%% %s clubs[zh-Hant]球隊數[zh-Hans]球队数=%d\n", tag, league.clubs);
        std::printf("%d %zu\n", league.clubs, league.matches.size());
        for (Match& match : league.matches) {
            if (!match.is_booked && between(0, 1)) match.change_ground();
            std::printf("%d %d %s\n", match.host, match.guest, match.is_booked ? "booked" : "open");
        }
    }
}
