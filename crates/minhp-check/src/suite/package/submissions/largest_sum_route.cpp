// Wrong: it follows the route with the largest sum, however deep that dips on the way.
Health solve(const Board &board, int rows, int cols) {
    struct Walk { Health low, sum; };
    vector<Walk> best(cols, Walk{0, 0});
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            Walk walk = best[col];
            if (col > 0 && (row == 0 || best[col - 1].sum > walk.sum)) walk = best[col - 1];
            walk.sum += board[row][col];
            best[col] = {min(walk.low, walk.sum), walk.sum};
        }
    return 1 - best[cols - 1].low;
}
