"""What a learner does with a board, and some boards to do it with."""

import json
import random
import re
from urllib.parse import unquote

from browser import Page
from command import minhp

SAMPLE = "[[1,-3,4],[-6,-7,2],[15,20,-4]]"
OPENING = "[[-1,3,-6,5],[-2,-4,2,-3],[4,-5,-1,1],[-7,6,-3,-2]]"


def noisy(side: int, low: int = -9, high: int = 5) -> str:
    """A square board of seeded cells."""
    seeded = random.Random(0)
    rows = [[seeded.randint(low, high) for _ in range(side)] for _ in range(side)]
    return json.dumps(rows, separators=(",", ":"))


def go_to(page: Page, view: str):
    page.click(f"#views [value={view}]")


def place_of(cell: tuple[int, int], side: int = 3) -> tuple[float, ...]:
    """Near enough to the middle of a cell, within the `.paper` of a small square board."""
    return tuple(0.06 + 0.91 * (index + 0.5) / side for index in reversed(cell))


def setup(page: Page) -> str:
    """The address after its `#board=`."""
    page.wait_until_idle()
    return unquote(page.read("location.hash")).removeprefix("#board=")


def assert_answer(page: Page, board: str, *flags: str):
    """The headline and the route are those of the command."""
    solved = minhp("solve", "--route", *flags, stdin=board)
    answer, _, route = solved.strip().partition(" ")
    page.wait_for("h1", f"Least starting health: {answer}")
    if 0 < len(route) < 100:
        assert page.text("#edit code") == route


def alter(page: Page, script: str):
    """Has this test's copy of the playground run a script first."""
    markup = page.playground.read_text(encoding="utf-8")
    altered, count = re.subn(
        "<head>", lambda _: f"<head><script>{script}</script>", markup, count=1
    )
    assert count == 1
    page.playground.write_text(altered, encoding="utf-8")
