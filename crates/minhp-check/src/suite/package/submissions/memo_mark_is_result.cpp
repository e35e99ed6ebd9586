// Too slow: -1 means "unknown" in the memo, but is also a result, which is then never remembered.
Health low_point(const Board &board, Board &memo, int row, int col) {
    int rows = board.size(), cols = board[0].size();
    if (row == rows || col == cols) return row + col == rows + cols - 1 ? 0 : -NO_WAY;
    if (memo[row][col] == -1) {
        Health after = max(low_point(board, memo, row + 1, col), low_point(board, memo, row, col + 1));
        memo[row][col] = min(0LL, board[row][col] + after);
    }
    return memo[row][col];
}

Health solve(const Board &board, int rows, int cols) {
    Board memo(rows, vector<Health>(cols, -1));
    return 1 - low_point(board, memo, 0, 0);
}
