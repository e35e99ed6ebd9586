"""What a learner does in the Code view."""

import subprocess

from browser import Page
from command import ROOT

BOX = "#code .cm-content"
TABLE_JS = """\
var calculateMinimumHP = function(dungeon) {
    const m = dungeon.length, n = dungeon[0].length;
    const dp = Array.from({ length: m + 1 }, () => Array(n + 1).fill(Infinity));
    dp[m][n - 1] = dp[m - 1][n] = 1;
    for (let i = m - 1; i >= 0; i--) {
        for (let j = n - 1; j >= 0; j--) {
            dp[i][j] = Math.max(1, Math.min(dp[i + 1][j], dp[i][j + 1]) - dungeon[i][j]);
        }
    }
    return dp[0][0];
};
"""
MEMO_PY = """\
class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        @cache
        def need(i, j):
            if i == m or j == n:
                return inf
            if (i, j) == (m - 1, n - 1):
                return max(1, 1 - dungeon[i][j])
            return max(1, min(need(i + 1, j), need(i, j + 1)) - dungeon[i][j])
        return need(0, 0)
"""
# Python starts slowly on a busy machine, and a check has many steps.
CHECK_PATIENCE = 120


def packed_python(name: str):
    """A file that `scripts/pack-python` leaves."""
    path = ROOT / "target/playground" / name
    if not path.exists():
        subprocess.run(ROOT / "scripts/pack-python", check=True)
    return path


def changed(source: str, old: str, new: str) -> str:
    assert old in source
    return source.replace(old, new)


def code(page: Page) -> str:
    lines = "[...document.querySelectorAll('.cm-line')].map(line => line.textContent)"
    return "\n".join(page.read(lines))


def select_all(page: Page):
    page.click("#code .cm-scroller")
    page.press("Control+a")


def write(page: Page, source: str):
    select_all(page)
    page.paste(source)
    page.wait_for_value(lambda: code(page), source)


def verdict(page: Page) -> str:
    """The verdict's words, once the check that is under way has ended."""
    page.wait_for("#code .progress", "", CHECK_PATIENCE)
    return page.text("#code .result h2 b")


def check(page: Page, source: str) -> str:
    write(page, source)
    page.click("#code .check")
    return verdict(page)


def choose_language(page: Page, name: str):
    page.choose("#language", name)
