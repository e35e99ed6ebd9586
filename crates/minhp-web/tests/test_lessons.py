"""Play, Fill in and Step through, each from its start to its end."""

from browser import PHONE
from command import minhp
from learner import SAMPLE, go_to, place_of

# From the last cell of SAMPLE back to its first.
NEEDS = [5, 1, 1, 3, 8, 7, 1, 4, 3]


def test_plays_with_the_answer_hidden_and_then_beside_the_best(page):
    page.visit(f"board={SAMPLE}&view=play", PHONE)
    page.type("9\n")
    assert page.text("h1") == "Health: 10"
    page.press("ArrowRight", "Backspace", "ArrowDown")
    for cell in ((0, 2), (2, 0)):
        page.tap("#play .board .paper", place_of(cell))
    assert page.text("h1") == "Health: 19"
    page.reload()
    assert page.text("h1") == "Health: 19"
    assert "starting health is" not in page.text("body")
    assert page.text(".best") == ""

    page.tap("#right")
    page.press("r")
    assert page.text("h1") == "You got across, starting with 9"
    assert "The least starting health is 3." in page.text("#play .remark")
    explained = " ".join(minhp("explain", "--try=DDRR", stdin=SAMPLE).split())
    caption = page.text("#play .caption")
    assert len(caption) > 99 and explained.endswith(caption)
    assert page.text("#play h3").endswith("A best route")


def test_fills_in_the_table(page):
    page.visit(f"board={SAMPLE}&view=fill")
    page.type("4\n")
    assert page.text(".reply").startswith("Not yet. Too little: arrive with 4")
    for need in NEEDS:
        assert page.text("h1") == "Fill in the table of needs"
        page.type(f"{need}\n")
        assert page.text(".reply").startswith("Right."), need
    assert page.text("h1") == "Least starting health: 3"


def test_steps_through_the_table_and_says_why_backwards(page):
    page.visit(f"board={SAMPLE}")
    go_to(page, "steps")
    page.press("3", "ArrowRight")
    assert page.text(".position") == "Step 2 of 9"
    assert page.text(".program [aria-current]") == "fill(R, c, need[R][c + 1])"
    page.press("End")
    assert page.text(".formula") == "need(0, 0) = max(1, min(4, 7) − 1) = 3"
    page.click(".why summary")
    assert (
        page.text(".why h3")
        == "The forward table's route needs 5 The best route needs 3"
    )
    for route in (1, 2):
        assert page.is_in_sight(f".why-parts > :nth-child({route}) svg")

    # The player takes no keys while it is hidden.
    go_to(page, "edit")
    page.press("2")
    go_to(page, "steps")
    assert page.text(".position") == "Step 9 of 9"
