"""The Code view's reports, against those of `minhp check`."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path

from browser import DESK, PHONE
from coder import (
    CHECK_PATIENCE,
    MEMO_PY,
    TABLE_JS,
    changed,
    check,
    choose_language,
    code,
    packed_python,
    verdict,
    write,
)
from command import MINHP


@functools.cache
def commands_report(file, source):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, file).write_text(source)
        command = [MINHP, "check", "--json", file]
        ran = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert ran.stdout, ran.stderr
    return json.loads(ran.stdout)


def check_as_the_command(page, file, source, title):
    assert check(page, source) == title, page.text("#code .result")
    shown = json.loads(page.find("#code .result").get_attribute("data-json"))
    printed = commands_report(file, source)
    keys = ["verdict", "groups", "mistake", "line", "fix"]
    # After a crash, or with state that is kept, the command starts a process for each board. On a
    # busy machine it may then run out of time before the boards are at their smallest.
    if title != "Crash" and "earlier" not in printed:
        keys += ["board", "expected", "actual"]
    assert ("earlier" in shown) == ("earlier" in printed)
    assert [shown.get(key) for key in keys] == [printed.get(key) for key in keys]
    if line := printed.get("line"):
        assert f"line {line}" in page.text("#code .result")
        page.wait_for(".cm-lineNumbers .marked-number", str(line))
    return shown


def test_javascript_gets_the_commands_reports(page):
    def slip(old, new, title):
        return check_as_the_command(page, "a.js", changed(TABLE_JS, old, new), title)

    page.visit("view=code")
    slip("var", "export const", "Accepted")
    slip("function", "async function", "Accepted")
    assert slip("m + 1 }", "m }", "Crash")["line"] == 4
    slip("const dp = Array", "if (!globalThis.dp) dp = Array", "Wrong answer")
    slip("- dungeon[i][j]);", "- dungeon[i][j];", "Compile error")
    marked = "" if page.engine.name == "webkit" else "dp[i][j] ="
    assert page.text(".marked-line")[:10] == marked
    found = slip("dp[i][j + 1])", "dp[i + 1][j + 1])", "Wrong answer")
    assert (found["line"], page.count("#code .result table")) == (7, 3)
    assert page.text("#code .change") == ""
    page.click("#code .show-change")
    assert "dp[i][j + 1])" in page.text("#code .change ins")
    page.click("#code .apply-change")
    assert code(page) == TABLE_JS
    page.click("#code .apply-change")
    assert code(page) == changed(TABLE_JS, "dp[i][j + 1])", "dp[i + 1][j + 1])")

    page.click("#code .result > .tools button:last-child")
    assert page.text("#views [aria-pressed=true]") == "Step through"
    page.click("#views [value=edit]")
    assert page.text("h1") == f"Least starting health: {found['expected']}"
    page.back()
    page.back()
    assert page.text("h1, #code .result h2 b") == "Your solution Wrong answer"

    printing = changed(TABLE_JS, "return", "console.log('<img src=x>', dp[m]); return")
    assert check(page, printing) == "Accepted"
    assert "<img src=x> [1, Infinity]" in page.text("#code .result pre")
    assert page.count("#code .result img") == 0
    lacking = changed(TABLE_JS, "return", "require('lodash'); return")
    assert check(page, lacking) == "No verdict"
    assert "lodash" in page.text("#code .result")


def test_packed_python_gets_the_commands_reports(page):
    def slip(old, new, title):
        return check_as_the_command(page, "a.py", changed(MEMO_PY, old, new), title)

    page.open(packed_python("with-python.html").as_uri() + "#view=code")
    assert "Mozilla Public License" in page.text("#licence")
    choose_language(page, "Python")
    assert page.text(".fetch") == ""
    assert slip("max(1, 1 -", "max(0, 1 -", "Wrong answer")["line"] == 9
    assert slip("i == m or", "i > m or", "Crash")["line"] == 10
    write(page, changed(MEMO_PY, "i == m or j == n", "i == m"))
    page.click("#code .check")
    page.wait_for("#code .result h2 b", "Crash", CHECK_PATIENCE)
    page.click("#code .stop")
    assert verdict(page) == "Crash" and "RecursionError" in page.text("#code .result")
    page.wait_for(".cm-lineNumbers .marked-number", "10")
    slip("j):", "j)", "Compile error")
    slip("@cache", "@lru_cache(None)", "Accepted")
    assert "200×200" in page.text("#code .result h2")
    assert check(page, f"import numpy\n{MEMO_PY}") == "No verdict"
    assert "numpy" in page.text("#code .result")
    endless = changed(MEMO_PY, "@cache", "while m == n == 8: pass\n        @cache")
    assert check(page, endless) == "Time-out"


def test_endless_code_is_stopped_or_times_out(page):
    page.visit("view=code", PHONE)
    loop = "console.log('stuck'); while (m + n == 16); return"
    write(page, changed(TABLE_JS, "return", loop))
    page.click("#code .check")
    page.wait_until(lambda: "boards passed" in page.text("#code .step"))
    page.click("#code .stop")
    assert verdict(page) == "Stopped"
    page.click("#code .check")
    assert verdict(page) == "Time-out"
    assert "stuck" in page.text("#code .result")
    assert page.is_in_sight("#code .result h2")


def test_the_diagnosis_comes_before_a_large_board(page):
    source = changed(TABLE_JS, "return", "if (m > 11 && n > 10) dp[0][0]++;\nreturn")
    for screen in (DESK, PHONE):
        page.visit("view=code", screen)
        assert check(page, source) == "Wrong answer"
        assert "12×11" in page.text("#code .result h2")
        assert page.text("#code .result h2 + pre").startswith("Expected:")
        assert page.is_in_sight("#code .groups")
        assert "[[" in page.text("#code .result .tools + pre")
