public class Solution {
    public int CalculateMinimumHP(int[][] dungeon) {
        int cols = dungeon[0].Length;
        int[] need = Enumerable.Repeat(int.MaxValue, cols + 1).ToArray();
        need[cols - 1] = 1;
        for (int row = dungeon.Length - 1; row >= 0; row--)
            for (int col = cols - 1; col >= 0; col--)
                need[col] = Math.Max(1, Math.Min(need[col], need[col + 1]) - dungeon[row][col]);
        return need[0];
    }
}
