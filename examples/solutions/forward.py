# Wrong: each cell keeps only the route that has needed the least so far.
class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        best: dict[tuple[int, int], tuple[int, int]] = {}
        for i, row in enumerate(dungeon):
            for j, cell in enumerate(row):
                before = [best[at] for at in [(i - 1, j), (i, j - 1)] if at in best]
                low, total = max(before, default=(0, 0))
                best[i, j] = (min(low, total + cell), total + cell)
        return 1 - best[i, j][0]
