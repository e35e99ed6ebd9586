for _ in range(int(input())):
    rows, cols = map(int, input().split())
    board = [list(map(int, input().split())) for _ in range(rows)]
    need = [10**9] * (cols + 1)
    need[cols - 1] = 1
    for row in reversed(board):
        for col in reversed(range(cols)):
            need[col] = max(1, min(need[col], need[col + 1]) - row[col])
    print(need[0])
