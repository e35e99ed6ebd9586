"""The place of action stays under the hand and in view."""

import math

import pytest
from browser import DESK, NARROW, PHONE, SIDEWAYS
from learner import SAMPLE, go_to, noisy, place_of, setup

LARGE = f"board={noisy(14)}"


def press_in_place(page, selector, times):
    """Clicks at one point, wherever the page may have gone meanwhile."""
    point = page.point_of(selector)
    for _ in range(times):
        page.click_at(point)
        page.wait_until_idle()


def scroll_to_top(page):
    page.turn_wheel(-page.read("Math.ceil(scrollY)"))


def shows_mark(page, mark):
    """Whether the middle of a mark is on the screen, with only its own sheet there."""
    is_paper = "document.elementFromPoint(...arguments)?.closest('.paper') != null"
    return page.read(is_paper, *page.point_of(mark))


@pytest.mark.parametrize(
    "screen", [DESK, SIDEWAYS, NARROW], ids=["desk", "sideways", "narrow"]
)
def test_buttons_hold_still_while_the_current_cell_is_followed(page, screen):
    page.visit(f"{LARGE}&view=steps", screen)
    page.press("3")
    press_in_place(page, ".forward", 3)
    assert page.text(".position") == "Step 4 of 196"
    assert page.is_in_sight(".board .current")
    scroll_to_top(page)
    press_in_place(page, ".play", 1)
    assert page.text(".play") == "Pause"
    press_in_place(page, ".play", 1)
    assert page.text(".play") == "Play"
    scroll_to_top(page)
    press_in_place(page, ".slider", 1)
    assert 90 <= int(page.text(".position").split()[1]) <= 106
    assert page.is_in_sight(".board .current")

    go_to(page, "play")
    page.type("999\n")
    page.wait_until_idle()
    press_in_place(page, "#down", 9)
    assert "(9, 0)" in page.text("#play .remark")
    assert shows_mark(page, "#play .here")

    go_to(page, "fill")
    press_in_place(page, "#show-me", 2)
    assert page.text(".left") == "194 to go"
    assert shows_mark(page, "#fill .needs .picked")
    assert page.is_in_sight(".reply")


@pytest.mark.parametrize("screen", [DESK, NARROW], ids=["desk", "narrow"])
def test_a_button_holds_still_while_the_words_above_it_change(page, screen):
    # A wall makes the rules and the headline longer, and the note goes at the first edit.
    page.visit(f"board={SAMPLE}&note", screen)
    page.click("#edit .board .paper", place_of((0, 0)))
    scroll_to_top(page)
    point = page.point_of("#wall")
    for headline in ("impossible", "3"):
        press_in_place(page, "#wall", 1)
        assert page.text("h1") == f"Least starting health: {headline}"
        assert math.dist(page.point_of("#wall"), point) <= 1


def test_the_focus_and_the_approach_come_back(page):
    page.visit(f"board={SAMPLE}&view=steps")
    page.click("[value=memo]")
    go_to(page, "edit")
    page.click("#edit .board .paper", place_of((1, 1)))
    for button in ("#addRow", "#removeColumn", "#wall", "#undo", "#redo", "#copy-link"):
        page.click(button)
        assert page.has_focus("#edit input.over"), button
    go_to(page, "steps")
    assert page.text(".approaches [aria-pressed=true]") == "memo"

    go_to(page, "fill")
    for button in ("#show-me", "#check", "#clear", "#fill .undo"):
        page.click("#rules")
        assert not page.has_focus("#fill input.over")
        page.click(button)
        assert page.has_focus("#fill input.over"), button
    page.reload()
    assert page.has_focus("#fill input.over")


def test_a_phone_has_a_number_pad_with_the_other_keys(page):
    above_keyboard = (PHONE[0], 400)
    page.visit("board=[[0,-9]]&cap=5&view=fill", above_keyboard)
    assert page.has_focus("[inputmode=numeric]")
    page.tap("#fill [data-key='-']")
    page.type("3\n")
    assert "no need is below 1" in page.text(".reply")
    page.tap("#fill [data-key=x]")
    page.tap("#check")
    assert page.text(".reply").startswith("Right.")
    assert page.is_in_sight(".reply")
    assert shows_mark(page, "#fill .needs .picked")

    go_to(page, "edit")
    page.tab_to("#edit input.over")
    page.tap("#edit [data-key='-']")
    page.type("4")
    page.tap("#next-cell")
    page.tap("#edit [data-key='#']")
    assert setup(page) == "[[-4,#]]&cap=5"


def test_the_narrowest_phone_never_scrolls_sideways(page):
    page.visit(f"{LARGE}&cap=999", NARROW)
    views = page.read(
        "[...document.querySelectorAll('#views button')].map(e => e.value)"
    )
    tabs = [f"#views [value={view}]" for view in [*views, "steps"]]
    fits = """[document.documentElement, document.querySelector('dialog')]
        .every(box => box.scrollWidth <= box.clientWidth)"""
    for control in [*tabs, ".why summary", "#other-board"]:
        page.tap(control)
        assert page.read(fits), control
