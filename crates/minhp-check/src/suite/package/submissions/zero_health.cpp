// Wrong: it lets health reach 0.
Health solve(const Board &board, int rows, int cols) {
    vector<Health> need(cols + 1, NO_WAY);
    need[cols - 1] = 0;
    for (int row = rows - 1; row >= 0; row--)
        for (int col = cols - 1; col >= 0; col--)
            need[col] = max(0LL, min(need[col], need[col + 1]) - board[row][col]);
    return max(1LL, need[0]);
}
