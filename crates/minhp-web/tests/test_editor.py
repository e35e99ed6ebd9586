"""The code box, and the code that the browser keeps."""

import json

from browser import PHONE
from coder import (
    BOX,
    MEMO_PY,
    TABLE_JS,
    check,
    choose_language,
    code,
    select_all,
    verdict,
    write,
)


def test_the_starter_is_typed_into_an_accepted_solution(page):
    page.visit()
    page.click("#views [value=code]")
    assert page.find(BOX).get_attribute("aria-labelledby") == "code-title"
    assert page.text("#code-title") == "Your solution"
    page.click("#code .check")
    assert verdict(page) == "Wrong answer"

    page.click(".cm-line:nth-child(7)")
    page.press("End", "Shift+Home")
    page.type(
        "const need = Array(cols + 1).fill(Infinity);\n"
        "need[cols - 1] = 1;\n"
        "for (let r = rows - 1; r >= 0; r--) for (let c = cols - 1; c >= 0; c--)\n"
        "need[c] = Math.max(1, Math.min(need[c], need[c + 1]) - dungeon[r][c]);\n"
        "return need[0];"
    )
    page.press("Control+Enter")
    assert verdict(page) == "Accepted", code(page)
    assert "need" not in page.read("location.hash + JSON.stringify(history.state)")


def test_a_tap_lets_a_phone_type(page):
    page.visit("view=code", PHONE)
    page.tap(".cm-line:nth-child(1)")
    page.type("xyz")
    assert code(page).startswith("/**xyz\n")


def test_it_colours_indents_pairs_brackets_and_lets_the_keyboard_go(page):
    page.visit("view=code")
    starter = code(page)
    page.tab_to(".starter")
    assert code(page) == starter

    select_all(page)
    page.press("Backspace")
    page.type("if (a) {\nb")
    assert code(page) == "if (a) {\n    b\n}"
    colours = "[...document.querySelectorAll('.cm-line, .cm-line *')].map(e => getComputedStyle(e).color)"
    assert len(set(page.read(colours))) == 2
    page.press("Tab", "Tab", "Shift+Tab", "Escape", "Tab")
    assert code(page) == "if (a) {\n        b\n}"
    assert page.has_focus(".starter")


def test_each_language_has_its_own_code_and_history(page):
    page.visit("view=code")
    starter = code(page)
    write(page, "// mine")
    choose_language(page, "Python")
    python = code(page)
    page.click(BOX)
    page.press("Control+z", "Control+z")
    assert code(page) == python and python.startswith("class Solution")
    write(page, "pass")

    choose_language(page, "JavaScript")
    page.click(BOX)
    page.press("Control+z")
    assert code(page) == starter
    page.press("Control+y")
    choose_language(page, "Python")
    page.reload()
    assert code(page) == "pass"
    choose_language(page, "JavaScript")
    assert code(page) == "// mine"


def test_all_that_the_starter_replaced_can_be_brought_back(page):
    page.visit("view=code")
    starter = code(page)
    for solution in ("first", "second"):
        write(page, solution)
        page.click(".starter")
        assert code(page) == starter
    page.reload()
    select_all(page)
    page.type("third")
    for solution in ("second", "first", "third"):
        page.click(".bring-back")
        assert code(page) == solution


def test_what_was_brought_back_outlasts_an_undo(page):
    page.visit("view=code")
    write(page, "solution")
    page.click(".starter")
    page.click(".bring-back")
    page.click(BOX)
    page.press("Control+z")
    page.reload()
    page.click(".bring-back")
    assert code(page) == "solution"


def test_the_tab_and_the_line_numbers_lead_into_the_box(page):
    page.visit()
    page.click("#views [value=code]")
    page.paste("// [[1,2]]")
    page.wait_for_value(lambda: code(page)[:10], "// [[1,2]]")
    page.click("#code-title")
    page.click("#code .cm-gutters")
    assert page.has_focus(BOX)


def test_a_key_in_an_older_tab_keeps_what_a_newer_one_wrote(page):
    page.visit("view=code")
    page.click(BOX)
    with page.another_tab():
        page.visit("view=code")
        write(page, "solution")
    page.click("#code .cm-scroller")
    page.press("Control+z")
    page.type("x")
    page.reload()
    assert code(page) == "solutionx"


def test_code_that_the_first_release_kept_opens(page):
    """The keys and values are as that release wrote them."""
    kept = {
        "minhp-code-js": "\t// é 龍 </b>\n\n" + TABLE_JS,
        "minhp-code-py": MEMO_PY,
        "minhp-code-language": "py",
    }
    current = page.playground.read_bytes()
    release = f"<script>Object.assign(localStorage, {json.dumps(kept)})</script>"
    page.playground.write_text(release)
    page.visit()
    page.playground.write_bytes(current)
    # Chromium passes storage from one process to the next in its own time.
    page.wait_for_value(
        lambda: page.visit("view=code") or code(page), kept["minhp-code-py"]
    )
    choose_language(page, "JavaScript")
    assert code(page) == kept["minhp-code-js"]


def test_code_in_another_language_gets_a_hint(page):
    page.visit("view=code")
    assert check(page, "function f( {") == "Compile error"
    assert page.text(".hint") == ""
    check(page, "class Solution { public int f(int[][] dungeon) { return 1; } }")
    assert "the Language menu lacks" in page.text(".hint")
    check(page, MEMO_PY)
    assert "like Python, but the Language menu says JavaScript" in page.text(".hint")

    choose_language(page, "Python")
    check(page, TABLE_JS)
    page.click(".hint button")
    assert (verdict(page), page.value("#language")) == ("Accepted", "js")
    page.click(".bring-back")
    assert code(page) == MEMO_PY
