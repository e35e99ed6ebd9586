// Right. Going backwards, need[col] is the least health with which to arrive at a cell.
Health solve(const Board &board, int rows, int cols) {
    vector<Health> need(cols + 1, NO_WAY);
    need[cols - 1] = 1;
    for (int row = rows - 1; row >= 0; row--)
        for (int col = cols - 1; col >= 0; col--)
            need[col] = max(1LL, min(need[col], need[col + 1]) - board[row][col]);
    return need[0];
}
