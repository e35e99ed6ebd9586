// Wrong: it lets health reach 0.
int solve(const Board &board, int rows, int cols) {
    vector<int> need(cols + 1, 1000000000);
    need[cols - 1] = 0;
    for (int row = rows - 1; row >= 0; row--)
        for (int col = cols - 1; col >= 0; col--)
            need[col] = max(0, min(need[col], need[col + 1]) - board[row][col]);
    return max(1, need[0]);
}
