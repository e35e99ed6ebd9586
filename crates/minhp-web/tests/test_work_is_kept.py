"""Work on a board can always be got back."""

import json
from urllib.parse import unquote

import pytest
from browser import DESK, PHONE

SAMPLE = "[[1,-3,4],[-6,-7,2],[15,20,-4]]"


def board(page):
    page.wait_until_idle()
    return unquote(page.read("location.hash")).removeprefix("#board=").split("&")[0]


def test_undo_takes_back_a_cell_and_then_the_board(page):
    page.visit("board=[[-1,-2]]&view=fill")
    page.click("#other-board")
    page.click(f"[data-link='board={SAMPLE}']")
    for _ in range(2):
        page.click("#show-me")
    for button, left in [
        ("undo", 8),
        ("undo", 9),
        ("undo", 2),
        ("redo", 9),
        ("redo", 8),
    ]:
        page.click(f"#fill .{button}")
        assert page.text(".left") == f"{left} to go"

    page.click("#views [value=play]")
    page.type("9\n")
    page.click("#down")
    page.click("#down")
    page.press("Control+z")
    assert page.text("h1") == "Health: 4"

    # Edit goes from board to board, and each has its work.
    page.click("#views [value=edit]")
    page.click("#undo")
    assert board(page) == "[[-1,-2]]"
    page.click("#redo")
    page.click("#views [value=fill]")
    page.press("Control+y")
    assert page.text(".left") == "7 to go"


def test_each_board_of_a_paste_keeps_its_edits(page):
    page.visit()
    page.paste("[[1,2]]\n[[3,4]]")
    page.click("#addRow")
    page.click("#next")
    page.click("#addColumn")
    page.click("#previous")
    assert board(page) == "[[1,2],[0,0]]"
    page.click("#pick")
    page.type("2\n")
    assert board(page) == "[[3,4,0]]"


def test_a_board_of_a_paste_keeps_its_walk_when_undo_leaves_it(page):
    page.visit()
    page.paste("[[1,2]]\n[[3,4,5]]")
    page.click("#next")
    page.click("#views [value=play]")
    page.click("#start")
    page.type("9\n")
    page.wait_for("h1", "Health: 12")
    page.click("#views [value=edit]")
    page.click("#undo")
    page.click("#next")
    page.click("#views [value=play]")
    page.wait_for("h1", "Health: 12")


def test_the_value_under_a_wall_outlasts_a_reload(page):
    page.visit(f"board={SAMPLE}")
    for expected in (SAMPLE.replace("-7", "#"), SAMPLE):
        page.click("#edit .board .drawing")
        page.click("#wall")
        assert board(page) == expected
        page.reload()


def test_back_goes_to_the_view_before_and_keeps_the_board(page):
    page.visit("board=[[1,2]]&view=play")
    page.click("#views [value=edit]")
    page.click("#addRow")
    page.back()
    page.wait_for("#views [aria-pressed=true]", "Play")
    assert board(page) == "[[1,2],[0,0]]"


@pytest.mark.parametrize("screen", [DESK, PHONE], ids=["desk", "phone"])
def test_a_walk_ends_on_the_reason_and_on_where_the_routes_part(page, screen):
    cells = [[0] * 30 for _ in range(30)]
    cells[20][0] = -9
    page.visit(f"board={json.dumps(cells, separators=(',', ':'))}&view=play", screen)
    page.click("#start")
    page.type("50\n")
    page.wait_for("h1", "Health: 50")
    page.type("d" * 29 + "r" * 29)
    assert "(19, 0)" in page.text("#play .caption")
    for part in (".caption", ".board .scroller", ".best .scroller"):
        assert page.is_in_sight(f"#play {part}"), part
    for sheet in (".board", ".best"):
        frame = page.box(f"#play {sheet} .scroller")
        x, y = page.point_of(f"#play {sheet} .here")
        assert frame["left"] < x < frame["right"] and frame["top"] < y < frame["bottom"]
