//! On the playground, no slip of the hand loses work.

#![cfg(unix)]

use serde_json::json;

use crate::browser::learner::{IDLE, Learner, SAMPLE, address, open};
use crate::browser::{Browser, LAPTOP};

/// Makes every request slow, so that redraws come long after the keys that asked for them.
const SLOW_WORKER: &str = "{ const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) { setTimeout(() => post.call(this, message), 30) } }";

fn drag_in(page: &mut Browser, data: serde_json::Value) {
    for kind in ["dragEnter", "dragOver", "drop"] {
        page.call("Input.dispatchDragEvent", json!({ "type": kind, "x": 9, "y": 9, "data": data }));
    }
    page.eval(IDLE);
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn only_a_board_or_a_link_replaces_the_board() {
    let Some(mut page) = open(&format!("board={SAMPLE}"), LAPTOP) else { return };
    let text = |text| json!({ "items": [{ "mimeType": "text/plain", "data": text }], "dragOperationsMask": 1 });
    let fire =
        |name| format!("document.body.dispatchEvent(new Event('{name}', {{ bubbles: true }}))");
    page.eval(&fire("dragstart"));
    drag_in(&mut page, text("1 2 3"));
    page.eval(&fire("dragend"));
    drag_in(&mut page, text("7"));
    page.pastes("-1,200");
    assert_eq!(page.has_setup(), SAMPLE);
    assert!(page.text("#toast").starts_with("That is no board."));

    page.taps("#edit .board", (0, 1), 3);
    page.pastes(" -12\n");
    page.uses("#cap");
    page.pastes("40");
    assert_eq!(page.has_setup(), "[[1,-12,4],[-6,-7,2],[15,20,-4]]&cap=40");
    page.uses("#views [value=fill]");
    page.pastes("5");
    page.press("Enter");
    assert!(page.sees(".reply").starts_with("Right."));

    drag_in(&mut page, text("1 2 3"));
    assert_eq!(page.has_setup(), "[[1,2,3]]&cap=40&view=fill");
    page.pastes(&format!("file://{}.", address("board=%5B%5B0,%23%5D%5D&floor=2&view=play")));
    assert_eq!(page.has_setup(), "[[0,#]]&floor=2&view=play");
    page.type_in("9\n");
    assert_eq!(page.sees("h1"), "Walls hem you in at (0, 0)");
    assert!(page.text("#play .remark").contains("impossible"));
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn typing_lands_whole_and_only_where_it_was_meant() {
    let Some(mut page) = open("board=[[1,2],[3,4]]", LAPTOP) else { return };
    page.eval(SLOW_WORKER);
    page.uses("#floor");
    page.type_in("123");
    page.press("Tab");
    page.wait_until("location.hash.includes('floor=12')");
    page.type_in("456\n");
    assert_eq!(page.has_setup(), "[[1,2],[3,4]]&floor=123&cap=456");

    page.eval(&format!("location.hash = 'board={SAMPLE}'"));
    page.wait_for("h1", "Least starting health: 3");
    for typed in ["-8", "-9"] {
        page.taps("#edit .board", (0, 0), 3);
        page.eval(IDLE);
        page.type_in(typed);
    }
    assert_eq!(page.has_setup(), "[[-9,-3,4],[-6,-7,2],[15,20,-4]]");
    page.eval("history.back()");
    page.wait_for("h1", "Least starting health: 123");
    page.press("Enter");
    assert_eq!(page.has_setup(), "[[1,2],[3,4]]&floor=123&cap=456");

    page.uses("#views [value=fill]");
    page.type_in("123\n123\n12");
    page.wait_for(".left", "2 to go");
    page.type_in("3\n");
    assert_eq!(page.sees(".left"), "1 to go");
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn whatever_loses_work_can_be_taken_back() {
    let Some(mut page) = open(&format!("board={SAMPLE}&view=fill"), LAPTOP) else { return };
    for button in ["#show-me", "#show-me", "#clear"] {
        page.uses(button);
    }
    assert_eq!(page.text(".left"), "9 to go");
    page.uses("#fill .undo");
    assert_eq!(page.text(".left"), "7 to go");
    page.pastes("[1,2]");
    page.eval(IDLE);
    page.press("Control+z");
    assert_eq!(page.sees(".left"), "7 to go");

    page.uses("#views [value=play]");
    page.type_in("9\n");
    for button in ["#down", "#again", "#play .undo"] {
        page.uses(button);
    }
    assert_eq!(page.text("h1"), "Health: 4");

    // The value under a wall moves with its row.
    page.uses("#views [value=edit]");
    page.taps("#edit .board", (1, 1), 3);
    page.uses("#wall");
    page.press("ArrowUp");
    page.uses("#removeRow");
    page.uses("#wall");
    assert_eq!(page.has_setup(), "[[-6,-7,2],[15,20,-4]]");

    page.pastes("[[1,2]]\n[[3,4]]\n[[5,6]]");
    for (button, picked, board) in
        [("#next", "2", "[[3,4]]"), ("#undo", "1", "[[1,2]]"), ("#redo", "2", "[[3,4]]")]
    {
        page.uses(button);
        assert_eq!(page.eval("document.querySelector('#pick').value"), picked);
        assert_eq!(page.has_setup(), board);
    }
    page.uses("#undo");
    page.uses("#undo");
    assert_eq!(page.text("#picker"), "");
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn work_goes_on_after_the_worker_or_the_address_bar_fails() {
    let Some(mut page) = open("board=[[-1]]", LAPTOP) else { return };
    page.eval("history.replaceState = () => { throw new DOMException('', 'SecurityError') }");
    page.uses("#addRow");
    page.uses("#floor");
    page.type_in("5\n");
    assert_eq!(page.sees("h1, #failure"), "Least starting health: 6");
    page.eval("delete history.replaceState");
    page.wait_until("location.hash.endsWith('floor=5')");

    // One worker throws. The other falls silent, under a clock that runs fast.
    for fault in [
        "post.call(this, null)",
        "const wait = setTimeout;
         setTimeout = (then) => { setTimeout = wait; return wait(then, 10) }",
    ] {
        page.eval(&format!(
            "{{ const post = Worker.prototype.postMessage;
                Worker.prototype.postMessage = function () {{
                  Worker.prototype.postMessage = post; {fault} }} }}"
        ));
        page.uses("#addColumn");
        assert!(page.text("#failure").starts_with("The solver failed"), "{fault}");
        page.uses("#addColumn");
        assert_eq!(page.text("#failure"), "");
    }
    assert_eq!(page.has_setup(), "[[-1,0,0],[0,0,0]]&floor=5");
}
