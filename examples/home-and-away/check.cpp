// check INPUT UPLOAD ANSWER
//
// Prints `ok` or `wrong MESSAGE` for each case. The upload may hold anything at all, so nothing in it is trusted.
// The jury's answer is needed only to know whether a fair plan exists.
#include <strings.h>

#include <fstream>
#include <sstream>
#include <string>

#include "league.h"

using Words = std::vector<std::string>;

// The words of the next line that has any. At the end of the file there are none.
Words next_line(std::istream& file) {
    Words words;
    for (std::string line; words.empty() && std::getline(file, line);) {
        std::istringstream stream(line);
        for (std::string word; stream >> word;) words.push_back(word);
    }
    return words;
}

bool says_impossible(const Words& words) {
    return words.size() == 1 && strcasecmp(words[0].c_str(), "impossible") == 0;
}

// What is wrong with a plan, or nothing if it is fair.
std::string fault_of(League league, const Words& hosts) {
    using std::to_string;
    if (hosts.size() != league.matches.size()) {
        return "Expected " + to_string(league.matches.size()) + " hosts, but found " + to_string(hosts.size()) + ".";
    }
    for (size_t index = 0; index < hosts.size(); index++) {
        Match& match = league.matches[index];
        std::string name = "Match " + to_string(index + 1);
        if (hosts[index] == to_string(match.host)) continue;
        if (match.is_booked) return name + " is booked at club " + to_string(match.host) + ".";
        if (hosts[index] != to_string(match.guest)) {
            return name + " must be at club " + to_string(match.host) + " or " + to_string(match.guest) + ".";
        }
        match.change_ground();
    }
    int club = league.unfair_club();
    if (club == 0) return "";
    int balance = league.balances()[club];
    std::string leaning = balance > 0 ? " more home matches than away." : " more away matches than home.";
    return "Club " + to_string(club) + " has " + to_string(std::abs(balance)) + leaning;
}

std::string judge(const League& league, const Words& found, bool is_possible) {
    if (found.empty()) return "wrong There is no line for this case.";
    if (says_impossible(found)) return is_possible ? "wrong There is a fair plan." : "ok";
    std::string fault = fault_of(league, found);
    if (!fault.empty()) return "wrong " + fault;
    if (!is_possible) {
        // Failing keeps the upload unjudged until the solver is corrected, so the contestant loses nothing.
        std::fputs("The upload has a fair plan where the jury says that there is none.\n", stderr);
        std::exit(1);
    }
    return "ok";
}

int main(int, char** arguments) {
    std::FILE* input = std::fopen(arguments[1], "r");
    std::ifstream upload(arguments[2]);
    std::ifstream answer(arguments[3]);
    for (int cases_left = read_number(input); cases_left > 0; cases_left--) {
        League league = read_league(input);
        bool is_possible = !says_impossible(next_line(answer));
        std::string verdict = judge(league, next_line(upload), is_possible);
        if (cases_left == 1 && verdict == "ok" && !next_line(upload).empty()) {
            verdict = "wrong There is more after the last case.";
        }
        std::puts(verdict.c_str());
    }
}
