// Too slow: with no memo, it walks every route.
int solve(const Board &board, int rows, int cols, int row = 0, int col = 0) {
    if (row == rows || col == cols) return 1000000000;
    int after = 1;
    if (row + 1 < rows || col + 1 < cols)
        after = min(solve(board, rows, cols, row + 1, col), solve(board, rows, cols, row, col + 1));
    return max(1, after - board[row][col]);
}
