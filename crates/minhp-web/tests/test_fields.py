"""A field does what it looks like."""

from browser import PHONE

CELL = "#edit input.over"


def test_typing_after_a_click_replaces_the_number_whatever_had_the_focus(page):
    page.visit("board=[[0,0,0],[0,3,0],[0,0,0]]&floor=3&cap=30")
    page.click("#edit .board .drawing")
    for field in (CELL, "#floor", "#floor", "#cap", "#cap"):
        page.click(field)
        page.type("5")
        assert page.value(field) == "5"

    page.visit("board=[[0]]&view=play")
    for typed in "354":
        page.click("#start")
        page.type(typed)
        assert page.value("#start") == typed


def test_a_refused_health_is_typed_over(page):
    page.visit("board=[[0,-1]]&cap=15&view=play", PHONE)
    page.tap("#start")
    page.type("16")
    page.tap("#play form button")
    assert "15" in page.text("#toast")
    assert page.box("#toast")["top"] >= page.box("#views")["bottom"]
    page.type("15\n")
    assert page.text("h1, #toast") == "Health: 15"


def test_enter_on_an_empty_field_leaves_the_reply(page):
    page.visit("board=[[0,-1]]&view=fill")
    page.type("2\n\n")
    assert page.text(".reply").startswith("Right.")


def test_the_minus_key_changes_the_sign_of_what_was_typed(page):
    page.visit("board=[[0,0,0],[0,3,0],[0,0,0]]", PHONE)
    page.tap("#edit .board .drawing")
    page.type("8")
    for key, text in [("-", "-8"), ("-", "8"), ("#", "#")]:
        page.tap(f"#edit [data-key='{key}']")
        assert page.value(CELL) == text
    page.tap(CELL)
    page.type("12-")
    assert page.value(CELL) == "-12"
