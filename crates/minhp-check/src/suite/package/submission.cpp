#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

using Health = long long;
using Board = vector<vector<Health>>;
const Health NO_WAY = 1e18;

@SOLVE@

int main() {
    const bool has_count = @HAS_COUNT@;
    int boards = 1, rows, cols;
    if (has_count && scanf("%d", &boards) != 1) return 1;
    while (boards-- && scanf("%d %d", &rows, &cols) == 2) {
        Board board(rows, vector<Health>(cols));
        for (auto &row : board)
            for (Health &cell : row)
                if (scanf("%lld", &cell) != 1) return 1;
        printf("%lld\n", solve(board, rows, cols));
    }
}
