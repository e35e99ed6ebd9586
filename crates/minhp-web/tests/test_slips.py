"""No slip of the hand, and no failure of the browser, loses work."""

from learner import SAMPLE, alter, go_to, place_of, setup

# Redraws come long after the keys that asked for them.
SLOW_WORKER = """const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      setTimeout(() => post.call(this, message), 30);
    }"""
# F2 breaks the address bar, and mends it again.
FAILING_ADDRESS = """addEventListener("keydown", ({ key }) => {
      if (key != "F2") return;
      if (Object.hasOwn(history, "replaceState")) delete history.replaceState;
      else history.replaceState = () => { throw new DOMException("", "SecurityError") };
    })"""
# After F2, a worker throws. After the next, one falls silent, under a clock that runs fast.
FAILING_WORKERS = """const [post, wait] = [Worker.prototype.postMessage, setTimeout];
    const faults = [
      (worker) => post.call(worker, null),
      () => setTimeout = (then) => { setTimeout = wait; return wait(then, 10) },
    ];
    addEventListener("keydown", ({ key }) => {
      if (key == "F2") Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = post;
        faults.shift()(this);
      };
    })"""


def test_typing_lands_whole_and_only_where_it_was_meant(page):
    alter(page, SLOW_WORKER)
    page.visit("board=[[1,2],[3,4]]")
    page.click("#floor")
    page.type("123")
    page.press("Tab")
    page.wait_until(lambda: "floor=12" in page.read("location.hash"))
    page.type("456\n")
    assert setup(page) == "[[1,2],[3,4]]&floor=123&cap=456"

    page.follow(page.address(f"board={SAMPLE}"))
    page.wait_for("h1", "Least starting health: 3")
    for typed in ("-8", "-9"):
        page.click("#edit .board .paper", place_of((0, 0)))
        page.type(typed)
    assert setup(page) == "[[-9,-3,4],[-6,-7,2],[15,20,-4]]"
    page.back()
    page.wait_for("h1", "Least starting health: 123")
    page.press("Enter")
    assert setup(page) == "[[1,2],[3,4]]&floor=123&cap=456"

    go_to(page, "fill")
    page.type("123\n123\n12")
    page.wait_for(".left", "2 to go")
    page.type("3\n")
    assert page.text(".left") == "1 to go"


def test_whatever_loses_work_can_be_taken_back(page):
    page.visit(f"board={SAMPLE}&view=fill")
    for button in ("#show-me", "#show-me", "#clear"):
        page.click(button)
    assert page.text(".left") == "9 to go"
    page.click("#fill .undo")
    assert page.text(".left") == "7 to go"
    page.paste("[1,2]")
    assert page.text(".left") == "2 to go"
    page.press("Control+z")
    assert page.text(".left") == "7 to go"

    go_to(page, "play")
    page.type("9\n")
    for button in ("#down", "#again", "#play .undo"):
        page.click(button)
    assert page.text("h1") == "Health: 4"

    # The value under a wall moves with its row.
    go_to(page, "edit")
    page.click("#edit .board .paper", place_of((1, 1)))
    page.click("#wall")
    page.press("ArrowUp")
    page.click("#removeRow")
    page.click("#wall")
    assert setup(page) == "[[-6,-7,2],[15,20,-4]]"

    page.paste("[[1,2]]\n[[3,4]]\n[[5,6]]")
    for button, picked, board in [
        ("#next", "2", "[[3,4]]"),
        ("#undo", "1", "[[1,2]]"),
        ("#redo", "2", "[[3,4]]"),
    ]:
        page.click(button)
        assert (page.value("#pick"), setup(page)) == (picked, board)
    page.click("#undo")
    page.click("#undo")
    assert page.text("#picker") == ""


def test_work_goes_on_while_the_address_bar_fails(page):
    alter(page, FAILING_ADDRESS)
    page.visit("board=[[-1]]")
    page.press("F2")
    page.click("#addRow")
    page.click("#floor")
    page.type("5\n")
    assert page.text("h1, #failure") == "Least starting health: 6"
    assert setup(page) == "[[-1]]"
    page.press("F2")
    page.wait_for_value(lambda: setup(page), "[[-1],[0]]&floor=5")


def test_work_goes_on_after_the_worker_fails(page):
    alter(page, FAILING_WORKERS)
    page.visit("board=[[-1]]")
    for fault in ("throws", "falls silent"):
        page.press("F2")
        page.click("#addColumn")
        assert page.text("#failure").startswith("The solver failed"), fault
        page.click("#addColumn")
        assert page.text("#failure") == ""
    assert setup(page) == "[[-1,0,0]]"
