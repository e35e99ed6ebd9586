"""A page in a real browser, used as a person uses it.

All input is by pointer, wheel and keys. Scripts only read the page.
"""

import html
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.actions.wheel_input import WheelInput
from selenium.webdriver.remote.webelement import WebElement

Screen = tuple[int, int]
Point = tuple[int, int]

DESK = (1366, 650)
PHONE = (390, 720)
SIDEWAYS = (844, 390)
NARROW = (320, 568)

# Only a hang takes this many seconds.
PATIENCE = 30
MIDDLE = (0.5, 0.5)
AIM = Path(__file__).with_name("aim.js").read_text()
# The focus leaves what was hidden a frame after the work is done.
IDLE = """const done = arguments[0];
    (function look() {
      const isIdle = document.body.ariaBusy != 'true' && document.activeElement.checkVisibility();
      isIdle ? done() : setTimeout(look, 10);
    })()"""
VISIBLE = (
    "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
)


class Page:
    """One tab. A selector is CSS, and stands for its first match that is displayed.

    Clicks and taps wait for the page to be idle, before and after, and so does whatever reads text.
    Keys do not wait, as a typist does not. `engine.name` is "chromium", "firefox" or "webkit".
    """

    def __init__(self, engine, playground: Path, folder: Path):
        self.engine = engine
        self.driver = engine.driver
        self.playground = playground
        self.folder = folder
        self.screen = DESK
        # What the console may say in this test: parts of messages, such as a failed fetch's address.
        self.expected_complaints: list[str] = []

    # Going places

    def address(self, link: str = "") -> str:
        """The playground's address, with `link` after its `#`."""
        return f"{self.playground.as_uri()}#{link}"

    def visit(self, link: str = "", screen: Screen = DESK):
        """Opens the playground afresh, as in `visit("board=[[1,-2]]&view=play", PHONE)`."""
        self.open(self.address(link), screen)

    def open(self, place: Path | str, screen: Screen = DESK):
        """Opens a file or an address afresh."""
        self.driver.get("about:blank")
        self.resize(screen)
        self.follow(place.as_uri() if isinstance(place, Path) else place)

    def follow(self, address: str):
        """As the address bar does: a change after the `#` alone loads nothing."""
        self.driver.get(address)
        self.wait_until_idle()

    def resize(self, screen: Screen):
        self.screen = screen
        self.engine.resize(*screen)
        self.wait_for_value(
            lambda: tuple(self.read("[innerWidth, innerHeight]")), screen
        )

    def reload(self):
        self.driver.refresh()
        self.wait_until_idle()

    def back(self):
        self.driver.back()
        self.wait_until_idle()

    def new_tab(self) -> str:
        """Goes to a new, empty tab, and gives the one that was left, for `switch_to`."""
        left = self.driver.current_window_handle
        self.driver.switch_to.new_window(self.engine.tab_kind)
        return left

    def switch_to(self, tab: str) -> str:
        """Goes to a tab, and gives the one that was left."""
        left = self.driver.current_window_handle
        self.driver.switch_to.window(tab)
        return left

    @contextmanager
    def another_tab(self) -> Iterator[None]:
        """Within the block, this is a new tab, which is then closed."""
        left, screen = self.new_tab(), self.screen
        try:
            yield
        finally:
            self.driver.close()
            self.driver.switch_to.window(left)
            self.screen = screen

    # The pointer

    def click(self, selector: str, at: tuple[float, float] = MIDDLE):
        """Clicks at these shares of an element's width and height, after scrolling there."""
        self.click_at(self.scroll_to(selector, at))
        # A hand leaves the page a few frames before its next key.
        self.wait_for_frames()
        self.wait_until_idle()

    def tap(self, selector: str, at: tuple[float, float] = MIDDLE):
        """The same with a finger, or with the mouse unless `engine.has_touch`."""
        self.tap_at(self.scroll_to(selector, at))
        self.wait_until_idle()

    def click_at(self, point: Point, times: int = 1, button: int = MouseButton.LEFT):
        """Clicks whatever is at a point of the window, and does not wait."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*point)
        for _ in range(times):
            actions.pointer_action.pointer_down(button).pointer_up(button)
        actions.perform()

    def tap_at(self, point: Point):
        if not self.engine.has_touch:
            self.click_at(point)
            return self.wait_for_frames()
        actions = ActionBuilder(
            self.driver, mouse=PointerInput("touch", "finger"), duration=0
        )
        actions.pointer_action.move_to_location(*point).pointer_down().pointer_up()
        actions.perform()
        # The browser makes a click of the touch a little later.
        self.wait_for_frames()

    def drag(self, start: Point, end: Point):
        actions = ActionBuilder(self.driver, duration=50)
        actions.pointer_action.move_to_location(*start).pointer_down()
        actions.pointer_action.move_to_location(*end).pointer_up()
        actions.perform()

    def turn_wheel(self, down: int, across: int = 0, over: Point = (4, 4)):
        """Scrolls what is under a point, which by default is the page's margin."""
        # WebKit's driver takes a wheel's last turn away from its next, so each turn has a new one.
        actions = ActionBuilder(self.driver, wheel=WheelInput(uuid4().hex), duration=0)
        actions.wheel_action.scroll(*over, across, down)
        actions.perform()
        self.wait_for_frames()

    def scroll_to(self, selector: str, at: tuple[float, float] = MIDDLE) -> Point:
        """Turns the wheel, if need be, until a place in an element can be clicked."""
        self.wait_until_idle()
        for level in (0.5, 0.5, 0.5, 0.5, 0.25, 0.25, 0.75, 0.75, 0.1, 0.9, 0.5):
            aim = self.driver.execute_script(AIM, self.find(selector), *at, level)
            if "wheel" not in aim:
                return aim["x"], aim["y"]
            x, y, across, down = aim["wheel"]
            self.turn_wheel(down, across, (x, y))
        raise AssertionError(f"no pointer can reach {selector}: {aim}")

    # The keys

    def press(self, *chords: str):
        """Presses keys by name, as in `press("ArrowLeft", "Control+z", "Shift+Tab", " ")`."""
        actions = ActionChains(self.driver, duration=0)
        for chord in chords:
            *held, key = [chord] if len(chord) == 1 else chord.split("+")
            for name in held:
                actions.key_down(key_named(name))
            actions.send_keys(key_named(key))
            for name in held:
                actions.key_up(key_named(name))
        actions.perform()

    def type(self, text: str):
        """Presses a key for each character, and Enter for a line break."""
        self.press(*("Enter" if letter == "\n" else letter for letter in text))

    def tab_to(self, selector: str, key: str = "Tab"):
        """Past the page's end Firefox keeps the focus for itself, so go back by "Shift+Tab"."""
        for _ in range(50):
            self.press(key)
            if self.has_focus(selector):
                return
        raise AssertionError(f"{key} never gets to {selector}")

    def choose(self, selector: str, option: str):
        """Picks the option of a <select> that has this value or label, by a click and arrows."""
        options = "[...arguments[0].options].map(option => [option.value, option.text])"
        select = self.find(selector)
        wanted = [option in names for names in self.read(options, select)].index(True)
        steps = wanted - select.get_property("selectedIndex")
        arrows = ["ArrowDown" if steps > 0 else "ArrowUp"] * abs(steps)
        if self.engine.name == "firefox":
            # Keys do not reach its open list. This click gives the focus and opens nothing, and so
            # each arrow picks an option on the way.
            self.click_at(self.scroll_to(selector), button=MouseButton.MIDDLE)
            self.press(*arrows)
        else:
            self.click(selector)
            self.press(*arrows, "Enter")
        self.wait_for_value(lambda: select.get_property("selectedIndex"), wanted)
        self.wait_until_idle()

    # The clipboard and files

    def paste(self, text: str):
        """Copies a text in another tab, and presses Ctrl+V in this one."""
        with self._scratch_box(text):
            if self.engine.name == "webkit":
                # Under X11, selecting text in one window unselects it in the other.
                self.click("button")
            else:
                self.press("Control+a", "Control+c")
        self.press("Control+v")

    def clipboard(self) -> str:
        """What Ctrl+V gives in another tab."""
        with self._scratch_box(""):
            self.press("Control+v")
            return self.wait_until(lambda: self.value("textarea"))

    @contextmanager
    def _scratch_box(self, text: str) -> Iterator[None]:
        scratch = self.folder / "scratch.html"
        box = f"<meta charset=utf-8><textarea>\n{html.escape(text)}</textarea>"
        copy = "navigator.clipboard.writeText(this.previousSibling.value)"
        box += f'<button onclick="{copy}">Copy</button>'
        scratch.write_text(box, encoding="utf-8")
        with self.another_tab():
            self.follow(scratch.as_uri())
            self.click("textarea")
            yield

    def choose_file(self, selector: str, file: Path):
        """Gives a file to a file input, as the system's dialog would."""
        self.driver.find_element("css selector", selector).send_keys(str(file))

    # Reading

    def read(self, expression: str, *arguments):
        """The value of a JavaScript expression, which must change nothing."""
        return self.driver.execute_script(f"return ({expression})", *arguments)

    def find(self, selector: str) -> WebElement:
        element = self.read(f"{VISIBLE}[0] ?? null", selector)
        assert element, f"nothing displayed matches {selector}"
        return element

    def count(self, selector: str) -> int:
        """How many elements match, displayed or not."""
        return self.read("document.querySelectorAll(arguments[0]).length", selector)

    def text(self, selector: str) -> str:
        """What a reader sees of all the elements that match, with single spaces between words."""
        self.wait_until_idle()
        return " ".join(
            self.read(f"{VISIBLE}.map(e => e.innerText).join(' ')", selector).split()
        )

    def value(self, selector: str) -> str:
        self.wait_until_idle()
        return self.find(selector).get_property("value")

    def box(self, selector: str) -> dict[str, float]:
        """An element's left, top, right, bottom, width and height in the window."""
        return self.read(
            "arguments[0].getBoundingClientRect().toJSON()", self.find(selector)
        )

    def point_of(self, selector: str) -> Point:
        """An element's middle, without scrolling to it."""
        box = self.box(selector)
        return int(box["left"] + box["width"] / 2), int(box["top"] + box["height"] / 2)

    def has_focus(self, selector: str) -> bool:
        return self.read("document.activeElement.matches(arguments[0])", selector)

    def is_in_sight(self, selector: str) -> bool:
        """Whether all of an element is on the screen, with nothing over it."""
        self.wait_until_idle()
        corners = """[arguments[0].getBoundingClientRect()].every(({ left, right, top, bottom }) =>
            [left + 4, right - 4].every(x => [top + 4, bottom - 4].every(y =>
              arguments[0].contains(document.elementFromPoint(x, y)))))"""
        return self.read(corners, self.find(selector))

    def screenshot(self, file: Path | str):
        Path(file).write_bytes(self.driver.get_screenshot_as_png())

    def complaints(self) -> list[str]:
        """The uncaught errors since the last call, and in Chromium all else on the console."""
        said = self.engine.take_complaints()
        return [
            line
            for line in said
            if not any(part in line for part in self.expected_complaints)
        ]

    # Waiting

    def wait_until_idle(self):
        self.engine.listen()
        self.driver.execute_async_script(IDLE)

    def wait_for_frames(self):
        frame = "requestAnimationFrame"
        self.driver.execute_async_script(
            f"{frame}(() => {frame}(() => {frame}(arguments[0])))"
        )

    def wait_until(self, look: Callable, patience: float = PATIENCE):
        """Gives the first true value of `look()`."""
        deadline = time.monotonic() + patience
        while not (seen := look()):
            assert time.monotonic() < deadline, "it never happens"
            time.sleep(0.02)
        return seen

    def wait_for_value(self, look: Callable, wanted, patience: float = PATIENCE):
        deadline = time.monotonic() + patience
        while (seen := look()) != wanted:
            assert time.monotonic() < deadline, (
                f"it stays {seen!r}, and is never {wanted!r}"
            )
            time.sleep(0.02)

    def wait_for(self, selector: str, text: str, patience: float = PATIENCE):
        """Waits until the text of what matches is this."""
        self.wait_for_value(lambda: self.text(selector), text, patience)


def key_named(name: str) -> str:
    """WebDriver's code for the key that a `KeyboardEvent` calls this."""
    if len(name) == 1:
        return name
    # Selenium's ENTER is the one on the number pad.
    names = {"Enter": "RETURN", "PageUp": "PAGE_UP", "PageDown": "PAGE_DOWN"}
    return getattr(Keys, names.get(name, name.removeprefix("Arrow").upper()))
