// One case, as all the programs see it.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

struct Match {
    int host;
    int guest;
    bool is_booked;

    void change_ground() {
        int old_host = host;
        host = guest;
        guest = old_host;
    }
};

struct League {
    int clubs;
    std::vector<Match> matches;

    // Each club's home matches less its away matches. Clubs count from 1.
    std::vector<int> balances() const {
        std::vector<int> balance(clubs + 1);
        for (const Match& match : matches) {
            balance[match.host]++;
            balance[match.guest]--;
        }
        return balance;
    }

    // The first club that is treated unfairly, or 0.
    int unfair_club() const {
        std::vector<int> balance = balances();
        for (int club = 1; club <= clubs; club++) {
            if (std::abs(balance[club]) > 1) return club;
        }
        return 0;
    }

    void print_hosts() const {
        const char* gap = "";
        for (const Match& match : matches) {
            std::printf("%s%d", gap, match.host);
            gap = " ";
        }
        std::puts("");
    }
};

// These two read only what the validator has passed, so a surprise is the jury's own fault.
inline int read_number(std::FILE* file) {
    int number;
    if (std::fscanf(file, "%d", &number) != 1) std::abort();
    return number;
}

// Every match starts at the ground of the club that is named first.
inline League read_league(std::FILE* file) {
    League league;
    league.clubs = read_number(file);
    league.matches.resize(read_number(file));
    for (Match& match : league.matches) {
        char word[8];
        if (std::fscanf(file, "%d %d %7s", &match.host, &match.guest, word) != 3) std::abort();
        match.is_booked = word[0] == 'b';
    }
    return league;
}
