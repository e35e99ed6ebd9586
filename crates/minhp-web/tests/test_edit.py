"""The first screen, and editing a board, against the command's answers."""

import base64
import os

import pytest
from browser import PHONE
from command import ROOT
from learner import OPENING, SAMPLE, assert_answer, place_of

WALL = "--wall=#"


def test_the_first_screen_has_the_rules_the_answer_and_its_pictures(page):
    page.visit()
    assert_answer(page, OPENING)
    assert page.text("#rules").count(".") == 2
    for part in (".board .paper", ".needs .paper", ".chart", ".caption p"):
        assert page.is_in_sight(f"#edit {part}"), part
    if "REDRAW" in os.environ and page.engine.name == "chromium":
        clip = {"x": 68, "y": 0, "width": 1216, "height": 582, "scale": 1}
        shot = page.driver.execute_cdp_cmd("Page.captureScreenshot", {"clip": clip})
        (ROOT / "docs/playground.png").write_bytes(base64.b64decode(shot["data"]))


@pytest.mark.only_in("chromium")
def test_drawings_have_light_ink_in_the_dark(page):
    dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
    page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", dark)
    page.visit(screen=PHONE)
    ink = page.find('#edit [fill="#1b2029"]')
    assert page.read("getComputedStyle(arguments[0]).fill", ink) == "rgb(238, 240, 244)"


def test_edits_by_keyboard_alone_and_undoes(page):
    page.visit(f"board={SAMPLE}")
    page.tab_to("#edit input.over")
    page.press("ArrowRight")
    page.type("-25")
    assert_answer(page, "[[1,-25,4],[-6,-7,2],[15,20,-4]]")
    page.press("ArrowDown", "ArrowLeft")
    page.type("#\n1.5\n")
    assert_answer(page, "[[1,-25,4],[#,-7,2],[15,20,-4]]", WALL)
    assert "whole number" in page.text("#toast")
    page.type("-50")
    page.press("Escape", "Control+z")
    assert_answer(page, "[[1,-25,4],[-6,-7,2],[15,20,-4]]")
    page.press("Control+z", "Control+z")
    assert_answer(page, SAMPLE)

    for button in ("#removeRow", "#addColumn"):
        page.tab_to(button, "Shift+Tab")
        page.press("Enter")
        page.wait_until_idle()
    board = "[[1,-3,4,0],[15,20,-4,0]]"
    assert_answer(page, board)
    page.tab_to("#floor", "Shift+Tab")
    page.type("6")
    assert_answer(page, board, "--floor=6")
    page.press("Tab")
    page.type("9\n")
    assert_answer(page, board, "--floor=6", "--cap=9")

    # The drawings were patched edit by edit, and a reload draws them whole.
    drawings = "[...document.querySelectorAll('#edit .drawing')].map(e => e.innerHTML)"
    patched = page.read(drawings)
    page.reload()
    assert_answer(page, board, "--floor=6", "--cap=9")
    assert page.read(drawings) == patched


def test_edits_by_taps(page):
    page.visit(f"board={SAMPLE}", PHONE)
    page.tap("#edit .board .paper", place_of((1, 2)))
    page.tap("#wall")
    walled = "[[1,-3,4],[-6,-7,#],[15,20,-4]]"
    assert_answer(page, walled, WALL)
    page.tap("#addRow")
    assert_answer(page, "[[1,-3,4],[-6,-7,#],[0,0,0],[15,20,-4]]", WALL)
    for button in ("#removeRow", "#undo", "#redo"):
        page.tap(button)
    assert_answer(page, walled, WALL)
