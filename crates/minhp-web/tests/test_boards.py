"""Bringing another board in: an example, a paste, a file, a drop, a link or the command."""

import pytest
from browser import PHONE
from command import minhp
from learner import OPENING, SAMPLE, alter, assert_answer, go_to, noisy, place_of, setup


def drop(page, text=None, file=None):
    """Drops something from another program, which WebDriver itself cannot do."""
    items = [{"mimeType": "text/plain", "data": text}] if text else []
    data = {
        "items": items,
        "files": [str(file)] if file else [],
        "dragOperationsMask": 1,
    }
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": 9, "y": 9, "data": data}
        page.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)


def test_every_example_opens(page):
    page.visit(screen=PHONE)
    links = page.read(
        "[...document.querySelectorAll('[data-link]')].map(e => e.dataset.link)"
    )
    assert links
    for link in links:
        page.tap("#other-board")
        assert page.text(f"[data-link='{link}'] + p").endswith("."), "what is it for?"
        page.tap(f"[data-link='{link}']")
        board, _, cap = (
            link.removeprefix("board=").replace("%23", "#").partition("&cap=")
        )
        assert_answer(page, board, "--wall=#", f"--cap={cap or 999}")


def test_a_paste_is_read_and_loses_nothing_by_a_failure(page):
    page.visit()
    faulty = "1 -2 3\n-4 <img/src=x> -6"
    page.paste(faulty)
    assert page.text("#refusal p").startswith("Line 2, column 4: ")
    assert page.value("#text") == faulty
    assert page.find("#text").get_property("selectionStart") == 10
    assert page.count("img") == 0
    page.press("Escape")
    assert_answer(page, OPENING)

    page.paste("1,-2\nX,-4")
    page.wait_until(lambda: page.count("#refusal button"))
    page.click("#refusal button")
    assert_answer(page, "[[1,-2],[X,-4]]", "--wall=X")
    doubtful = "2 2\n-1 -2\n-3 -4"
    page.paste(doubtful)
    assert_answer(page, doubtful)
    page.click("#notes button")
    assert_answer(page, doubtful, "--format=grid")

    page.paste("0,1,2\n-5,6,-7")
    page.wait_until(lambda: page.count("#refusal button") == 2)
    assert_answer(page, doubtful, "--format=grid")
    page.click("#refusal button")
    assert_answer(page, "[[-5,6,-7]]")

    page.paste(f"{SAMPLE}\n{OPENING}")
    assert page.text("#count") == "of 2"
    page.click("#next")
    assert_answer(page, OPENING)


def test_a_fresh_trap_is_shown_beside_the_best_route(page):
    page.visit()
    page.paste(f"{SAMPLE}\n{OPENING}")
    for trap in ("forward", "greedy"):
        page.click("#other-board")
        page.click(f"[data-trap={trap}]")
        assert "That is too much" in page.text("#notes")
        assert page.text("#picker") == ""
        assert_answer(page, setup(page))
        need = page.text("#edit .wrong h3").split()[-1]
        assert f"gives {need} here" in page.text("#notes")
        assert page.is_in_sight("#edit .wrong .paper")
        assert page.is_in_sight("#edit .board .paper")
    page.reload()
    assert page.text("#edit .reason").startswith("The two routes part at")
    page.click("#addRow")
    assert page.text("#edit .wrong, #edit .reason") == ""


def test_a_million_cells_get_an_answer_and_a_picture_and_outlast_a_reload(page):
    file, board = page.folder / "large.txt", noisy(1000, -30, 10)
    file.write_text(board)
    page.visit()
    page.click("#other-board")
    page.choose_file("#file", file)
    page.wait_until(lambda: page.count("figure image"))
    assert_answer(page, board)
    page.reload()
    assert_answer(page, board)
    page.click("#copy-link")
    assert "too large for a link" in page.text("#toast")
    go_to(page, "play")
    assert "up to 2500 cells" in page.text("#unavailable")


def test_only_a_pasted_board_or_link_replaces_the_board(page):
    page.visit(f"board={SAMPLE}")
    page.paste("-1,200")
    assert setup(page) == SAMPLE
    assert page.text("#toast").startswith("That is no board.")

    page.click("#edit .board .paper", place_of((0, 1)))
    page.paste(" -12\n")
    page.click("#cap")
    page.paste("40")
    assert setup(page) == "[[1,-12,4],[-6,-7,2],[15,20,-4]]&cap=40"
    go_to(page, "fill")
    page.paste("5")
    page.press("Enter")
    assert page.text(".reply").startswith("Right.")

    page.paste("1 2 3")
    assert setup(page) == "[[1,2,3]]&cap=40&view=fill"
    page.paste(page.address("board=%5B%5B0,%23%5D%5D&floor=2&view=play") + ".")
    assert setup(page) == "[[0,#]]&floor=2&view=play"
    page.type("9\n")
    assert page.text("h1") == "Walls hem you in at (0, 0)"
    assert "impossible" in page.text("#play .remark")


@pytest.mark.only_in("chromium")
def test_only_a_board_dropped_from_outside_replaces_the_board(page):
    alter(page, "addEventListener('dragend', () => window.wasDragged = true)")
    page.visit(f"board={SAMPLE}&cap=40")
    x, y = page.scroll_to("#edit .caption p", (0.05, 0.25))
    page.click_at((x, y), times=3)
    page.drag((x + 30, y), (x + 30, y - 100))
    page.wait_until(lambda: page.read("window.wasDragged"))
    assert page.text("#toast, dialog") == ""
    drop(page, "7")
    assert page.text("#toast").startswith("That is no board.")
    assert setup(page) == f"{SAMPLE}&cap=40"

    drop(page, "1 2 3")
    assert setup(page) == "[[1,2,3]]&cap=40"
    file = page.folder / "board.txt"
    file.write_text(OPENING)
    drop(page, file=file)
    assert_answer(page, OPENING, "--cap=40")


def test_the_text_of_a_link_stays_text(page):
    page.visit()
    for link, words in [
        ("board=[[1]]&<img/src%3Dx>&view=constructor", "`<img/src=x>` means nothing"),
        ("board=[[1,<img/src=x>]]", "That link cannot be opened"),
    ]:
        page.follow(page.address(link))
        page.wait_until(lambda words=words: words in page.text("#notes"))
        assert page.text("h1") == "Least starting health: 1"
        assert page.count("img") == 0


def test_the_commands_page_opens_on_its_board_with_its_rules(page):
    boards, written = page.folder / "boards.txt", page.folder / "odd #?% é.html"
    boards.write_text("[[1]]\n[[-2,X],[-4,-1]]")
    minhp(
        "playground",
        boards,
        "--case=2",
        "--wall=X",
        "--floor=3",
        "--cap=20",
        "-o",
        written,
    )
    page.open(written)
    assert page.text("h1") == "Least starting health: 10"
    assert setup(page) == "[[-2,#],[-4,-1]]&floor=3&cap=20"
    assert page.value("#cap") == "20"
