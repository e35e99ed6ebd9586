"""The player, on the page that `minhp explain -o` writes and in the playground's Step through."""

import json
import random
import re
from math import inf
from urllib.parse import quote

import pytest
from browser import DESK, PHONE, SIDEWAYS, Page
from command import ROOT, minhp

SMALL = [[1, -3, 4], [-6, -7, 2], [15, 20, -4]]
RUNNING = ".program [aria-current]"
FITS = "document.documentElement.scrollWidth <= innerWidth"


def noisy(rows, cols, low=-3000, high=1000, seed=0):
    dice = random.Random(seed)
    return [[dice.randint(low, high) for _ in range(cols)] for _ in range(rows)]


def explain(page: Page, board, *flags, screen=DESK, name="a.txt"):
    """Opens the page of a board, or of a file's text, at its player."""
    source, written = page.folder / name, page.folder / "page.html"
    source.write_text(board if isinstance(board, str) else json.dumps(board))
    minhp("explain", source, "-o", written, *flags)
    page.open(f"{written.as_uri()}#how", screen)


def step_through(page: Page, board, screen=DESK):
    page.visit(f"board={json.dumps(board, separators=(',', ':'))}&view=steps", screen)


def explain_sample(page: Page):
    """The 5×5 sample."""
    explain(page, (ROOT / "examples/sample-2.txt").read_text(), "--case=2")


def every_step(page: Page, approach: str):
    """Steps through an approach by key, and gives each step's formula, remark and running line."""
    shown = f"""['.formula', '.remark', '{RUNNING}', '.position']
        .map(selector => document.querySelector(selector).textContent.replaceAll('\\xa0', ' '))"""
    page.press(approach)
    while True:
        *said, position = page.read(shown)
        yield said
        _, step, _, last = position.split()
        if step == last:
            return
        page.press("ArrowRight")


def test_steps_through_the_recursion_and_shows_every_call(page):
    explain_sample(page)
    assert (
        page.text(".formula") == "need(0, 0) = max(1, min(need(0, 1), need(1, 0)) − 3)"
    )
    assert page.count(".calls li") == page.count(".tree .dots path") == 363
    assert page.count(".calls .repeat") == page.count(".tree .dots .repeat") == 226

    page.click(".back")
    assert page.text(".position") == "Step 1 of 544"
    for button in (".forward", ".forward", ".back"):
        page.click(button)
    assert page.text(".position") == "Step 2 of 544"
    assert page.text(".calls .now") == "need(0, 1)"
    assert page.text(".board .current, .board .right, .board .below") == "-1 2 -5"
    assert page.text(".counts").startswith("calls 2 of 363")

    page.click(".slider")
    assert page.text(".position").startswith("Step 27")
    page.click(".tree .dots .off")
    assert page.text(".formula") == "need(0, 5) = ∞"
    page.press("End")
    assert page.text(".formula") == "need(0, 0) = max(1, min(2, 14) − 3) = 1"
    assert page.text(".counts").startswith(
        "calls 363 of 363 cells worked out 251 of 251"
    )


def test_switches_approach_and_plays(page):
    explain_sample(page)
    page.click("[value=memo]")
    assert (page.count(".calls li"), page.count(".tree .dots .hit")) == (49, 16)
    page.click(".calls .hit")
    assert page.text(".calls .now") == "need(1, 4) = 38 memo hit"

    page.click("[value=table]")
    assert page.text(".formula") == "need(4, 4) = max(1, 1 − (-1)) = 2"
    assert page.text(".calls") == ""
    page.choose(".speed", "100")
    page.click(".play")
    page.wait_for(".position", "Step 25 of 25")
    assert (page.text(".play"), page.count(".board .known")) == ("Play", 25)

    page.click("[value=memo]")
    assert page.text(".formula") == "need(1, 4) = 38"


def test_works_by_keyboard_alone(page):
    explain_sample(page)
    page.tab_to(".calls")
    page.press("ArrowDown", "ArrowDown")
    assert page.text(".calls .now") == "need(0, 0)"
    page.press("Enter")
    assert page.text(".calls .now") == "need(0, 2)"
    page.tab_to(".tree")
    page.press("ArrowUp", "Enter")
    assert page.text(".calls .now") == "need(0, 1)"

    page.reload()
    page.tab_to("[value=memo]")
    page.press("Enter", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert page.text("[aria-pressed=true], .position") == "memo Step 2 of 73"
    page.press(" ")
    assert page.text(".play") == "Pause"
    page.press(" ")
    assert page.text(".play") == "Play"
    page.press("3", "End", "ArrowRight")
    assert page.text("[aria-pressed=true], .position") == "table Step 25 of 25"
    page.press("Home")
    assert page.text(".position") == "Step 1 of 25"


def test_a_menu_keeps_its_keys_and_a_clicked_button_does_not(page):
    explain_sample(page)
    page.click(".forward")
    page.click(".back")
    page.press(" ")
    assert page.text(".play") == "Pause"
    page.press("Home", "2")

    page.tab_to(".speed")
    page.press("End")
    assert page.value(".speed") == "100"
    page.press("1")
    assert page.value(".speed") != "100"
    page.click(".board")
    page.tab_to(".language")
    page.press(" ")
    assert (
        page.text("[aria-pressed=true], .play, .position") == "memo Play Step 1 of 73"
    )


def test_keys_step_on_a_wide_board_and_scroll_a_page_whose_player_is_out_of_sight(page):
    explain(page, noisy(30, 30))
    page.click(".board")
    page.press("ArrowRight", "ArrowRight", "ArrowLeft")
    assert page.text(".position") == "Step 2 of 2698"
    assert page.read("document.querySelector('.board').scrollLeft") == 0

    # With the focus in the player, and then with none.
    for clicked in (".back", "h1"):
        page.click(clicked)
        page.turn_wheel(40 - round(page.read("scrollY")))
        page.press("Home")
        page.wait_for_value(lambda: page.read("scrollY"), 0)
        page.press(" ")
        page.wait_until(lambda: page.read("scrollY") > 300)
        assert page.text(".play, .position") == "Play Step 1 of 2698"


def assert_in_sight(page: Page, *selectors: str):
    """As `is_in_sight`, but the box of a line may take a point: WebKit's scroll bar floats there."""
    is_seen = """(element => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const isOurs = hit => element.contains(hit) || hit == element.closest('.program');
        return [left + 4, right - 4].every(x => [top + 4, bottom - 4].every(y =>
          (hit => hit && isOurs(hit))(document.elementFromPoint(x, y))));
      })(arguments[0])"""
    assert [one for one in selectors if not page.read(is_seen, page.find(one))] == []


@pytest.mark.parametrize(
    "screen", [DESK, PHONE, SIDEWAYS], ids=["desk", "phone", "sideways"]
)
@pytest.mark.parametrize("opens, side", [(step_through, 50), (explain, 10)])
def test_the_cell_the_line_and_the_buttons_are_in_sight_together(
    page, opens, side, screen
):
    step = (".board .current", RUNNING, ".forward", ".position")
    opens(page, noisy(side, side), screen=screen)
    assert_in_sight(page, *(step if screen == DESK else [".forward"]))
    assert page.box(".program")["width"] >= 340
    page.tap("[value=table]")
    assert_in_sight(page, *step)

    # The longest line is the table's last.
    button = page.box(".forward")
    for share in (0.03, 0.52, 0.99):
        page.tap(".slider", at=(share, 0.5))
        assert_in_sight(page, *step)
    assert page.read(
        "(box => box.scrollWidth <= box.clientWidth)(arguments[0])", page.find(RUNNING)
    )
    page.tap(".play")
    assert_in_sight(page, *step)
    assert page.box(".forward")["top"] == pytest.approx(button["top"], abs=1)
    assert page.read(FITS)


# WebKit does not snap after its driver's wheel.
@pytest.mark.only_in("chromium", "firefox")
def test_a_scrolled_table_shows_whole_values(page):
    cut = """(board => {
        const [numbers, ...cells] = board.querySelector('tbody tr').cells;
        const left = numbers.getBoundingClientRect().right;
        const right = board.getBoundingClientRect().left + board.clientWidth;
        return cells.map(cell => cell.firstChild.getBoundingClientRect()).filter(value =>
          [left, right].some(edge => value.left < edge && edge < value.right)).length;
      })(arguments[0])"""
    explain(page, noisy(4, 50), screen=PHONE)
    board, over = page.find(".board"), page.scroll_to(".board")
    for distance in (37, 500, 9999):
        page.turn_wheel(0, distance, over)
        page.wait_for_value(lambda: page.read(cut, board), 0)
    assert board.get_property("scrollLeft") > 500


def test_a_double_click_on_the_top_call_goes_to_it(page):
    explain_sample(page)
    page.turn_wheel(480, over=page.scroll_to(".calls"))
    calls = page.box(".calls")
    point = int(calls["left"]) + 20, int(calls["top"]) + 18
    call = page.read("document.elementFromPoint(...arguments).closest('li')", *point)
    page.click_at(point, times=2)
    assert page.find(".calls .now") == call
    assert page.text(".position") != "Step 1 of 544"


def test_a_step_has_its_line_and_says_why_a_need_is_held_at_the_floor(page):
    explain(page, SMALL)
    assert page.text(RUNNING) == "after = min(need(r, c + 1), need(r + 1, c))"
    page.press("End")
    assert page.text(RUNNING) == "return max(1, after - board[r][c])"
    page.press("3", "ArrowRight")
    assert page.text(RUNNING) == "fill(R, c, need[R][c + 1])"
    assert page.text(".cost") == "Time O(rows × cols), memory O(rows × cols)."
    page.choose(".language", "JavaScript")
    page.click("[value='one row']")
    page.press("ArrowRight")
    assert page.text(RUNNING) == "need[c] = Math.max(1, after - board[r][c]);"
    assert page.text(".cost") == "Time O(rows × cols), memory O(cols)."
    assert "“sweep”" in page.text(".about")
    assert page.text(".remark").endswith(
        "the difference is -15. But health must be at least 1 on arriving too, so the need is 1."
    )


def test_the_page_states_the_rules_and_why_backwards_and_has_no_globals(page):
    explain(page, SMALL)
    for words in (
        "moving only right or down",
        "R is a move right",
        "For another board",
    ):
        assert words in page.text("main")
    assert page.read("[typeof Player, typeof make]") == ["undefined", "undefined"]
    page.click(".why summary")
    reasons = page.text(".why")
    assert "The two routes meet at (1, 2)" in reasons

    step_through(page, SMALL)
    page.click(".why summary")
    assert page.text(".why") == reasons


@pytest.mark.parametrize("rows, cols", [(1, 12), (12, 12), (25, 25)])
def test_a_phone_shows_the_values_or_a_way_to_them(page, rows, cols):
    board = noisy(rows, cols)
    explain(page, board, screen=PHONE)
    if page.count("figure summary"):
        page.tap("figure summary")
    readable = """[...document.querySelectorAll('figure text')]
        .filter(text => text.checkVisibility() && text.getBoundingClientRect().height >= 10)
        .map(text => text.textContent)"""
    assert {str(value) for row in board for value in row} <= set(page.read(readable))
    assert page.read(FITS)


def test_a_large_board_fits_a_narrow_phone_and_says_what_it_leaves_out(page):
    board = noisy(30, 30)
    explain(page, board, screen=(340, 720))
    assert page.text("[aria-pressed=true]") == "memo"
    page.tap("[value=recursion]")
    assert "it would make 176394630130640767 calls" in page.text(".left-out")
    page.press("ArrowRight", " ")
    assert page.text(".play") == ""

    # The board and the list are far larger than their boxes, and must follow the step.
    page.press("2")
    page.tap(".slider")
    for frame, current in ((".board", ".current"), (".calls", ".now .label")):
        outer, inner = page.box(frame), page.box(f"{frame} {current}")
        assert outer["left"] <= inner["left"] and inner["right"] <= outer["right"]
        assert outer["top"] <= inner["top"] and inner["bottom"] <= outer["bottom"]

    answer = minhp("solve", stdin=json.dumps(board)).strip()
    for approach in "23":
        page.press(approach, "End")
        assert page.text(".formula").endswith(f" = {answer}")
        assert page.read(FITS)
    assert page.text(".position") == "Step 900 of 900"


def test_a_name_with_markup_stays_text(page):
    name = '<script>console.log(1)<!--&amp;{{player}}"<img src=x>'
    explain(page, [[-4]], name=name)
    assert page.text("#source") == f"{name}: 1 row, 1 column"
    assert name in page.driver.title
    assert (page.count("script"), page.count("img")) == (2, 0)
    assert page.text(".formula") == "need(0, 0) = max(1, 1 − (-4)) = 5"


def test_the_player_keeps_to_walls_a_floor_and_a_cap(page):
    explain(page, [[0, -9, 0], [0, 77, -1]], "--wall=77", "--floor=2", "--cap=9")
    assert page.text("h1") == "Least starting health: impossible"
    assert page.text(".need").endswith(
        "A wall, or a need above the cap of 9, counts as ∞."
    )
    assert page.text(".caveat") == (
        "Written for walls, a floor of 2 and a cap of 9, so it would not pass a judge."
    )
    expected = [
        ("need(1, 2) = max(2, 2 − (-1)) = 3", "2 health must be left"),
        ("need(1, 1) = ∞", "A wall"),
        ("need(1, 0) = max(2, min(∞, ∞) − 0) = ∞", "Both neighbours are impossible"),
        ("need(0, 2) = max(2, min(∞, 3) − 0) = 3", "off the board"),
        ("need(0, 1) = max(2, min(3, ∞) − (-9)) > 9, so ∞", "above the cap of 9"),
        ("need(0, 0) = max(2, min(∞, ∞) − 0) = ∞", "the board is impossible"),
    ]
    for (formula, remark, _), (wanted, words) in zip(
        every_step(page, "3"), expected, strict=True
    ):
        assert formula == wanted and words in remark
    assert page.text(".board .wall") == "wall ∞"
    page.press("2")
    page.click(".calls li:nth-last-child(1 of .hit)")
    assert page.text(".calls .now") == "need(1, 1) = ∞ memo hit"


# The words are the same in every engine, and these two tests take some hundreds of steps.
@pytest.mark.only_in("chromium")
def test_every_formula_is_true(page):
    """The page solves nothing, so its arithmetic holds only if it reads the right needs."""
    explain(page, noisy(4, 3, -(2**31), 2**30))
    for approach, computed in zip("1234", (34, 12, 12, 12), strict=True):
        sides = [
            formula.split(" = ")[1:] for formula, _, _ in every_step(page, approach)
        ]
        sums = [side for side in sides if len(side) == 2]
        assert len(sums) == computed
        for working, need in sums:
            assert eval(
                working.replace("−", "-").replace("∞", "inf"), {"inf": inf}
            ) == int(need)


def claims_about(board, wall, floor, cap, row, col):
    """What the player can say of a cell, and whether the recurrence bears that out."""

    def after(row, col):
        return (
            floor
            if (row, col) == (2, 2)
            else min(need(row, col + 1), need(row + 1, col))
        )

    def need(row, col):
        if row > 2 or col > 2 or board[row][col] == wall:
            return inf
        least = max(floor, after(row, col) - board[row][col])
        return least if least <= cap else inf

    is_wall = board[row][col] == wall
    short = inf if is_wall else after(row, col) - board[row][col]
    return {
        "A wall": is_wall,
        '== "#"': is_wall,
        "Both neighbours are impossible": not is_wall and short == inf,
        "above the cap": cap < short < inf,
        f"cell > {cap}": cap < short < inf,
        "more than covers": short < 0,
        "gain covers the": short == 0,
        "covers part": 0 < short < floor,
        "board is impossible": (row, col) == (0, 0) and need(0, 0) == inf,
    }


@pytest.mark.only_in("chromium")
def test_every_remark_is_true_under_walls_and_a_cap(page):
    seen = set()
    # The first board has a wall on its first cell, and the second on its last.
    for board, floor in [
        ([[9, 2, -4], [4, 1, 3], [-3, 4, -1]], 3),
        ([[1, -2, 0], [3, -1, 2], [0, 4, 9]], 1),
        ([[-1, 4, -4], [9, 2, -1], [1, 3, -1]], 1),
    ]:
        explain(page, board, "--wall=9", f"--floor={floor}", "--cap=5")
        for approach in "1234":
            for said in map(" ".join, every_step(page, approach)):
                if re.search("It calls|Memo hit|Off the board", said):
                    continue
                cell = map(int, re.findall(r"\d", said)[:2])
                for claim, is_true in claims_about(board, 9, floor, 5, *cell).items():
                    assert (claim in said) == is_true, (claim, said, board)
                    seen.add((claim, is_true))
    assert len(seen) == 2 * 9


def test_copy_gives_the_program_as_it_is_shown(page):
    step_through(page, SMALL)
    assert page.text(".caveat") == ""
    page.click("[value=table]")
    page.click(".copy")
    page.wait_for(".copied", "Copied.")
    shown = (
        "[...document.querySelectorAll('.program li')].map(line => line.textContent)"
    )
    assert page.clipboard().splitlines() == page.read(shown)


@pytest.mark.only_in("chromium")
def test_copy_works_where_there_is_no_clipboard_interface(page):
    """As over plain HTTP, a page at a data address is not a secure context."""
    explain(page, [[0, 9], [-1, -2]], "--wall=9")
    assert page.text(".caveat") == "Written for walls, which no judge has."
    page.open(f"data:text/html,{quote((page.folder / 'page.html').read_text())}")
    assert page.read("typeof navigator.clipboard") == "undefined"
    page.click(".copy")
    page.wait_for(".copied", "Copied.")
    assert page.clipboard().startswith(
        "from math import inf\n\ndef calculateMinimumHP(board):\n  "
    )


def prefer(page: Page, feature: str, value: str):
    """Sets one of the system's preferences for this tab."""
    features = [{"name": feature, "value": value}]
    page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})


@pytest.mark.only_in("chromium")
def test_the_page_follows_the_systems_colours(page):
    def background(selector):
        return page.read(
            "getComputedStyle(arguments[0]).backgroundColor", page.find(selector)
        )

    explain(page, SMALL)
    prefer(page, "prefers-color-scheme", "dark")
    assert background("body") == "rgb(20, 23, 29)"
    prefer(page, "forced-colors", "active")
    assert background("td.current") != background("td.unknown:not(.current)")


@pytest.mark.only_in("chromium")
def test_two_pictures_in_one_page_leave_each_other_and_the_page_alone(page):
    host = """<!doctype html><meta charset=utf-8><style>svg { fill: red; font: italic 9px serif }
        </style><p>Text</p><svg><path fill='#ffffff' data-heat d='M0 0h9v9z'/></svg>"""

    def picture(flag):
        minhp(
            "explain", ROOT / "examples/dungeon.txt", flag, "-o", page.folder / "a.svg"
        )
        return (page.folder / "a.svg").read_text()

    def styles(pictures):
        (page.folder / "host.html").write_text(host + pictures)
        page.open(page.folder / "host.html")
        return page.read("""[...document.querySelectorAll('body *')].map(element => {
            const { fill, stroke, opacity, font, fontStyle, color } = getComputedStyle(element);
            return { tag: element.localName, fill, stroke, opacity, font, fontStyle, color };
          })""")

    prefer(page, "prefers-color-scheme", "dark")
    one, other = picture("--show=needs"), picture("--hp=7")
    bare, alone, both = styles(""), styles(one), styles(one + other)
    assert alone[: len(bare)] == bare and both[: len(alone)] == alone
    # The paper is dark, and the host's colour and font have reached no text.
    assert any(style["fill"] == "rgb(20, 23, 29)" for style in alone)
    for text in (style for style in both if style["tag"] == "text"):
        assert text["fontStyle"] == "normal" and text["fill"] != "rgb(255, 0, 0)"


@pytest.mark.only_in("chromium")
@pytest.mark.parametrize(
    "width, height", [(8.27, 11.69), (8.5, 11)], ids=["A4", "Letter"]
)
def test_a_worksheet_fills_its_page(page, width, height):
    sheets = page.folder / "sheets.html"
    boards = "\n".join(json.dumps(noisy(12, 12, -9, 9, seed)) for seed in range(2))
    minhp("explain", "--case=all", "--show=blank", "-o", sheets, stdin=boards)
    # What margins of 15 mm leave of the paper, in pixels.
    room = round(96 * width) - 113, round(96 * height) - 113
    page.open(sheets, room)
    page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert page.box(".drawings > g")["width"] > 0.8 * room[0]
    assert (
        0.92 * room[1] < page.box(".line:last-child:not(header *)")["bottom"] <= room[1]
    )
