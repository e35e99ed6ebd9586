// Holds standard input to the format, byte for byte. Exits with 42 if it is valid, and 43 if not.

#include <cstdio>
#include <cstdlib>

const bool HAS_COUNT = @HAS_COUNT@, ZERO_CORNERS = @ZERO_CORNERS@;
const int FEWEST_BOARDS = @FEWEST_BOARDS@, MOST_BOARDS = @MOST_BOARDS@;
const int SHORTEST_SIDE = @SHORTEST_SIDE@, LONGEST_SIDE = @LONGEST_SIDE@;
const int LOWEST = @LOWEST@, HIGHEST = @HIGHEST@;

int line = 1;

void require(bool holds, const char *what, const char *fault) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s %s\n", line, what, fault);
    std::exit(43);
}

// Reads a number in its one plain spelling, and the space or newline after it.
int number(const char *what, int low, int high, char after) {
    int byte = std::getchar();
    bool negative = byte == '-';
    if (negative) byte = std::getchar();
    require('0' <= byte && byte <= '9', what, "is missing");
    long long size = byte - '0';
    while (byte = std::getchar(), '0' <= byte && byte <= '9') {
        require(size != 0, what, "has a leading zero");
        require(size < 1000000000, what, "is out of range");
        size = 10 * size + (byte - '0');
    }
    require(size != 0 || !negative, what, "is -0");
    long long value = negative ? -size : size;
    require(low <= value && value <= high, what, "is out of range");
    require(byte == after, what, after == ' ' ? "must be followed by a space" : "must end its line");
    line += after == '\n';
    return static_cast<int>(value);
}

int main() {
    int boards = HAS_COUNT ? number("the number of boards", FEWEST_BOARDS, MOST_BOARDS, '\n') : 1;
    while (boards--) {
        int rows = number("the number of rows", SHORTEST_SIDE, LONGEST_SIDE, ' ');
        int cols = number("the number of columns", SHORTEST_SIDE, LONGEST_SIDE, '\n');
        for (int at = 0; at < rows * cols; at++) {
            char after = (at + 1) % cols ? ' ' : '\n';
            if (ZERO_CORNERS && (at == 0 || at == rows * cols - 1)) number("a corner", 0, 0, after);
            else number("a cell", LOWEST, HIGHEST, after);
        }
    }
    require(std::getchar() == EOF, "the file", "goes on after its last board");
    return 42;
}
