// Wrong: real needs grow past this "infinity", and a step off the board then looks cheapest.
Health solve(const Board &board, int rows, int cols) {
    vector<Health> need(cols + 1, 1 << 15);
    need[cols - 1] = 1;
    for (int row = rows - 1; row >= 0; row--)
        for (int col = cols - 1; col >= 0; col--)
            need[col] = max(1LL, min(need[col], need[col + 1]) - board[row][col]);
    return need[0];
}
