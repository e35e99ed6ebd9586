"""The harness itself, on made-up pages: what it cannot do or see, no other test would miss."""

import pytest
from browser import DESK, NARROW, PHONE, SIDEWAYS


def open_markup(page, markup, screen=DESK):
    file = page.folder / "made-up.html"
    file.write_text(f"<!doctype html><meta charset=utf-8>{markup}", encoding="utf-8")
    page.open(file, screen)


def test_the_viewport_is_as_narrow_as_a_phone(page):
    open_markup(page, "")
    for width, height in (PHONE, NARROW, SIDEWAYS):
        page.resize((width, height))
        assert page.read(
            f"matchMedia('(width: {width}px) and (height: {height}px)').matches"
        )


def test_input_reaches_what_must_be_scrolled_to(page):
    open_markup(
        page,
        """<textarea></textarea><select><option>a<option>b<option>c</select>
        <div style="margin: 2000px 0; height: 200px; overflow: auto">
          <button style="margin: 900px" onpointerdown="kind = event.pointerType"
            onclick="innerText = kind">far</button></div>""",
        PHONE,
    )
    page.tap("button")
    assert page.text("button") == ("touch" if page.engine.has_touch else "mouse")
    page.click("textarea")
    page.paste("\n<é>\t")
    page.type("A+#\n")
    assert page.value("textarea") == "\n<é>\tA+#\n"
    page.press("Control+a", "Control+c")
    assert page.clipboard() == "\n<é>\tA+#\n"
    for option in "cab":
        page.choose("select", option)
        assert page.value("select") == option


@pytest.mark.parametrize(
    "fault", ["throw Error('Oops')", "Promise.reject(Error('Oops'))"]
)
def test_an_uncaught_error_is_noticed(page, fault):
    open_markup(page, f'<button onclick="{fault}">Fail</button>')
    page.click("button")
    assert page.wait_until(page.complaints, patience=5)


@pytest.mark.parametrize("turn", [1, 2])
def test_storage_starts_empty(page, turn):
    open_markup(
        page,
        "<body><script>document.body.append(localStorage.length); localStorage.a = 1</script>",
    )
    assert page.text("body") == "0"
