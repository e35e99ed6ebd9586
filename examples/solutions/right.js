/**
 * @param {number[][]} dungeon
 * @return {number}
 */
var calculateMinimumHP = function (dungeon) {
  const cols = dungeon[0].length;
  const need = Array(cols + 1).fill(Infinity);
  need[cols - 1] = 1;
  for (const row of dungeon.reverse())
    for (let col = cols - 1; col >= 0; col--)
      need[col] = Math.max(1, Math.min(need[col], need[col + 1]) - row[col]);
  return need[0];
};
