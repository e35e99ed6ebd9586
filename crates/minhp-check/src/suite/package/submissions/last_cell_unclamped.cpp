// Wrong: the last cell's need is not held at 1, so its gain is spent before the player gets there.
Health solve(const Board &board, int rows, int cols) {
    vector<Health> need(cols + 1, NO_WAY);
    for (int row = rows - 1; row >= 0; row--)
        for (int col = cols - 1; col >= 0; col--) {
            if (row == rows - 1 && col == cols - 1) need[col] = 1 - board[row][col];
            else need[col] = max(1LL, min(need[col], need[col + 1]) - board[row][col]);
        }
    return need[0];
}
