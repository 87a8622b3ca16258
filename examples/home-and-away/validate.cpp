// Holds an input to the statement, and names the line that breaks it.
#include <cstdio>
#include <cstdlib>
#include <cstring>

char line[100];
int line_number = 0;

void require(bool holds, const char* rule) {
    if (holds) return;
    std::fprintf(stderr, "Line %d: %s.\n", line_number, rule);
    std::exit(1);
}

bool next_line() {
    line_number++;
    return std::fgets(line, sizeof line, stdin) != nullptr;
}

int main() {
    // Each format ends by trying to read one character too many, which must fail.
    char extra;
    int cases;
    require(next_line() && std::sscanf(line, "%9d %c", &cases, &extra) == 1, "expected T");
    require(1 <= cases && cases <= 100, "T must be from 1 to 100");
    while (cases--) {
        int clubs;
        int matches;
        require(next_line() && std::sscanf(line, "%9d %9d %c", &clubs, &matches, &extra) == 2, "expected N M");
        require(2 <= clubs && clubs <= 40, "N must be from 2 to 40");
        require(1 <= matches && matches <= 120, "M must be from 1 to 120");
        while (matches--) {
            int a;
            int b;
            char word[8];
            bool is_match = next_line() && std::sscanf(line, "%9d %9d %7s %c", &a, &b, word, &extra) == 3;
            require(is_match, "expected two clubs and a word");
            require(1 <= a && a <= clubs && 1 <= b && b <= clubs, "clubs must be from 1 to N");
            require(a != b, "a club cannot play itself");
            require(!std::strcmp(word, "open") || !std::strcmp(word, "booked"), "the word must be open or booked");
        }
    }
    require(!next_line(), "there is more after the last case");
}
