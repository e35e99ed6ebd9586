"""In every view: no text lies over text, no panel is too narrow, and nothing scrolls sideways.

With `SCREENSHOTS=FOLDER`, a picture of each state is saved there.
"""

import os
from itertools import chain
from pathlib import Path

import coder
import pytest
from browser import DESK, PHONE
from command import minhp
from learner import SAMPLE, go_to, noisy

LAYOUT = Path(__file__).with_name("layout.js").read_text()
SCREENS = {"desk": DESK, "phone": PHONE}
BOARDS = {"3x3": SAMPLE, "50x50": noisy(50)}

each_screen = pytest.mark.parametrize("screen", SCREENS)
each_board = pytest.mark.parametrize("board", BOARDS)


def faults(page) -> list[str]:
    page.wait_until_idle()
    page.wait_for_frames()
    return page.driver.execute_script(LAYOUT)


def assert_readable(page, states, label):
    """Looks at the page each time that `states` has brought it to one, and names it."""
    found = []
    for state in states:
        found += [f"{state}: {fault}" for fault in faults(page)[:3]]
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            page.screenshot(Path(folder, f"{page.engine.name}-{label}-{state}.png"))
    assert not found, "\n".join(found)


def player_states(page):
    approaches = (
        "[...document.querySelectorAll('.approaches button')].map(e => e.value)"
    )
    names = page.read(approaches)
    assert len(names) == 4
    for name in names:
        page.click(f".approaches [value='{name}']")
        # An approach that would take too long on this board has no steps.
        if page.text(".forward"):
            page.click_at(page.scroll_to(".forward"), times=12)
        yield f"steps-{name}"
    page.click("details summary")
    yield "why-backwards"


def playground_states(page):
    yield "edit"
    page.click("#other-board")
    yield "boards"
    page.press("Escape")

    go_to(page, "play")
    yield "play-start"
    # This is enough to cross the small board, and runs out on the large one.
    page.type("30\n")
    page.wait_until_idle()
    page.wait_until(lambda: page.press("d", "r") or page.text("#play .best h3"))
    yield "play-end"

    go_to(page, "fill")
    page.click("#show-me")
    yield "fill"

    go_to(page, "steps")
    yield from player_states(page)


def code_states(page, board):
    page.choose("#language", "JavaScript")
    # The least board that shows the fault is small, or else about 12×11.
    fault = {"3x3": "m > 1", "50x50": "m > 11 && n > 10"}[board]
    source = coder.changed(
        coder.TABLE_JS, "return dp[0][0]", f"return dp[0][0] + ({fault})"
    )
    assert coder.check(page, source) == "Wrong answer"
    yield "code"


@each_screen
@each_board
def test_the_views_of_a_board(page, board, screen):
    page.visit(f"board={BOARDS[board]}", SCREENS[screen])
    assert_readable(page, playground_states(page), f"{screen}-{board}")


@each_screen
@each_board
def test_the_report_of_a_wrong_answer(page, board, screen):
    page.visit(f"board={BOARDS[board]}&view=code", SCREENS[screen])
    assert_readable(page, code_states(page, board), f"{screen}-{board}")


@each_screen
@each_board
def test_a_page_from_explain(page, board, screen):
    file = page.folder / "explained.html"
    minhp("explain", "-o", file, stdin=BOARDS[board])
    page.open(file, SCREENS[screen])
    states = chain(["top"], player_states(page))
    assert_readable(page, states, f"{screen}-{board}-explain")


def test_the_check_finds_each_fault_and_nothing_else(page):
    file = page.folder / "made-up.html"
    file.write_text("""<!doctype html>
        <p style="position: fixed; top: 0; background: white">A panel covers</p><p>what scrolls.</p>
        <div style="height: 1lh; overflow: auto">A box<br>cuts this off</div><div>above this.</div>
        <p>under<br><b style="position: relative; top: -1lh">over</b></p>
        <p style="width: 90px">This wraps, but with only a word or two on each line.</p>
        <pre style="width: 200px; overflow: auto">need[r][c] = max(1, min(right, below) - cell)</pre>
        <p style="width: 200px">This is as narrow, but it wraps, and so it can be read.</p>
        <hr style="width: 200vw">""")
    page.open(file, PHONE)
    overprint, *others = faults(page)
    assert '"under" (p)' in overprint and '"over" (b)' in overprint
    assert others == [
        "p is only 90 px wide",
        "pre is only 200 px wide",
        "html scrolls sideways",
    ]
