class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        cols = len(dungeon[0])
        need = [10**9] * (cols + 1)
        need[cols - 1] = 1
        for row in reversed(dungeon):
            for col in reversed(range(cols)):
                need[col] = max(1, min(need[col], need[col + 1]) - row[col])
        return need[0]
