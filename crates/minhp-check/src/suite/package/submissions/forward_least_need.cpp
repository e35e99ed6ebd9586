// Wrong: each cell keeps the route that has needed least so far, though another has more health.
Health solve(const Board &board, int rows, int cols) {
    struct Walk { Health low, sum; };
    vector<Walk> best(cols, Walk{0, 0});
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            Walk walk = best[col];
            if (col > 0 && (row == 0 || best[col - 1].low > walk.low)) walk = best[col - 1];
            walk.sum += board[row][col];
            best[col] = {min(walk.low, walk.sum), walk.sum};
        }
    return 1 - best[cols - 1].low;
}
