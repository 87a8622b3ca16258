#include <fstream>
#include <iostream>
#include <string>

int main(int, char** arguments) {
    std::ifstream upload(arguments[2]);
    std::ifstream answer(arguments[3]);
    for (std::string expected, found; answer >> expected;) {
        std::cout << (upload >> found && found == expected ? "ok\n" : "wrong\n");
    }
}
