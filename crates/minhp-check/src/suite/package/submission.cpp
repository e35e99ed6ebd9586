#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

using Board = vector<vector<int>>;

@SOLVE@

int main() {
    const bool has_count = @HAS_COUNT@;
    int boards = 1, rows, cols;
    if (has_count && scanf("%d", &boards) != 1) return 1;
    while (boards-- && scanf("%d %d", &rows, &cols) == 2) {
        Board board(rows, vector<int>(cols));
        for (auto &row : board)
            for (int &cell : row)
                if (scanf("%d", &cell) != 1) return 1;
        printf("%d\n", solve(board, rows, cols));
    }
}
