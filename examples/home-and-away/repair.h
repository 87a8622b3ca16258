// Makes a plan fair by moving chains of matches. The editorial says why this always works.
#pragma once

#include "league.h"

// `sign` is 1 if `start` has too many home matches, and -1 if it has too few. Searches depth first for a chain
// of open matches that ends at a club which leans the other way, and moves each match of that chain.
inline bool move_chain(League& league, const std::vector<int>& balance, std::vector<char>& seen, int start, int sign) {
    if (balance[start] * sign < 0) return true;
    seen[start] = true;
    for (Match& match : league.matches) {
        int from = sign > 0 ? match.host : match.guest;
        int to = sign > 0 ? match.guest : match.host;
        if (match.is_booked || from != start || seen[to]) continue;
        if (move_chain(league, balance, seen, to, sign)) {
            match.change_ground();
            return true;
        }
    }
    return false;
}

// Returns false if no plan is fair.
inline bool repair(League& league) {
    while (int club = league.unfair_club()) {
        std::vector<int> balance = league.balances();
        std::vector<char> seen(league.clubs + 1);
        int sign = balance[club] > 0 ? 1 : -1;
        if (!move_chain(league, balance, seen, club, sign)) return false;
    }
    return true;
}
