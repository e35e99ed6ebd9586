// Wrong: it steps to the better neighbouring cell, whatever lies behind that.
Health solve(const Board &board, int rows, int cols) {
    int row = 0, col = 0;
    Health sum = board[0][0], low = min(0LL, sum);
    while (row + 1 < rows || col + 1 < cols) {
        if (row + 1 == rows || (col + 1 < cols && board[row][col + 1] >= board[row + 1][col])) col++;
        else row++;
        sum += board[row][col];
        low = min(low, sum);
    }
    return 1 - low;
}
