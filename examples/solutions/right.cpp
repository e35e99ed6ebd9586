int minimumHP(vector<vector<int>> &board, int n, int m) {
    vector<int> need(m + 1, INT_MAX);
    need[m - 1] = 1;
    for (int row = n - 1; row >= 0; row--)
        for (int col = m - 1; col >= 0; col--)
            need[col] = max(1, min(need[col], need[col + 1]) - board[row][col]);
    return need[0];
}
