// Holds an input to the statement. It sees what a contestant sees: the count first, and no %% lines.
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>

int line_number = 0;

// Reads a line of `count` numbers and returns the last. Otherwise it says why not, and fails.
int read_line(int count, int least, int most) {
    line_number++;
    std::string line;
    std::getline(std::cin, line);
    std::istringstream words(line);
    int number = 0;
    bool is_valid = true;
    for (int index = 0; index < count && is_valid; index++) {
        is_valid = words >> number && least <= number && number <= most;
    }
    std::string extra;
    if (!is_valid || words >> extra) {
        std::cerr << "Line " << line_number << ": expected " << count << " number(s) from " << least << " to " << most
                  << ".\n";
        std::exit(1);
    }
    return number;
}

int main() {
    for (int cases = read_line(1, 1, 50); cases > 0; cases--) {
        int days = read_line(1, 1, 1000);
        read_line(days, -99, 99);
    }
    if (std::cin.peek() != EOF) {
        std::cerr << "Line " << line_number + 1 << ": there is more after the last case.\n";
        return 1;
    }
}
