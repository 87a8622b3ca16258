#include "wheel.h"

int main() {
    solve({});
}
