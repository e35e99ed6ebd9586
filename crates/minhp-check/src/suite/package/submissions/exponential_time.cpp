// Too slow: with no memo, it walks every route.
Health solve(const Board &board, int rows, int cols, int row = 0, int col = 0) {
    if (row == rows || col == cols) return NO_WAY;
    Health after = 1;
    if (row + 1 < rows || col + 1 < cols)
        after = min(solve(board, rows, cols, row + 1, col), solve(board, rows, cols, row, col + 1));
    return max(1LL, after - board[row][col]);
}
