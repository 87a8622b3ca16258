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

// One message in the site's three languages. Each `#` stands for the next of the numbers.
std::string say(Words texts, std::vector<size_t> numbers = {}) {
    for (std::string& text : texts) {
        for (size_t number : numbers) text.replace(text.find('#'), 1, std::to_string(number));
    }
    return texts[0] + " [zh-Hant] " + texts[1] + " [zh-Hans] " + texts[2];
}

// What is wrong with a plan, or nothing if it is fair.
std::string fault_of(League league, const Words& hosts) {
    if (hosts.size() != league.matches.size()) {
        return say({"Expected # hosts, but found #.", "應有 # 個主場，卻有 # 個。", "应有 # 个主场，却有 # 个。"},
                   {league.matches.size(), hosts.size()});
    }
    for (size_t index = 0; index < hosts.size(); index++) {
        Match& match = league.matches[index];
        size_t host = match.host, guest = match.guest;
        if (hosts[index] == std::to_string(host)) continue;
        if (match.is_booked) {
            return say({"Match # is booked at club #.", "第 # 場已訂在第 # 隊的主場。", "第 # 场已订在第 # 队的主场。"},
                       {index + 1, host});
        }
        if (hosts[index] != std::to_string(guest)) {
            return say({"Match # must be at club # or #.", "第 # 場必須在第 # 隊或第 # 隊的主場。", "第 # 场必须在第 # 队或第 # 队的主场。"},
                       {index + 1, host, guest});
        }
        match.change_ground();
    }
    size_t club = league.unfair_club();
    if (club == 0) return "";
    int balance = league.balances()[club];
    Words more_at_home = {"Club # has # more home matches than away.", "第 # 隊的主場比客場多 # 場。", "第 # 队的主场比客场多 # 场。"};
    Words more_away = {"Club # has # more away matches than home.", "第 # 隊的客場比主場多 # 場。", "第 # 队的客场比主场多 # 场。"};
    return say(balance > 0 ? more_at_home : more_away, {club, size_t(std::abs(balance))});
}

std::string judge(const League& league, const Words& found, bool is_possible) {
    if (found.empty()) return "wrong " + say({"There is no line for this case.", "這一筆沒有輸出。", "这一组没有输出。"});
    if (says_impossible(found)) {
        return is_possible ? "wrong " + say({"There is a fair plan.", "其實有公平的安排。", "其实有公平的安排。"}) : "ok";
    }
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
            verdict = "wrong " + say({"There is more after the last case.", "最後一筆之後還有輸出。", "最后一组之后还有输出。"});
        }
        std::puts(verdict.c_str());
    }
}
