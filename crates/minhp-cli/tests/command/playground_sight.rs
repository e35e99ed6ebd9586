//! On the playground, the place of action stays under the hand and in view.

#![cfg(unix)]

use serde_json::json;

use crate::browser::learner::{IDLE, Learner, SAMPLE, open};
use crate::browser::{Browser, LAPTOP, PHONE, Screen};
use crate::samples::noisy;

const SHORT: Screen = (844, 390);
const NARROW: Screen = (320, 568);

fn large_board() -> String {
    format!("board={}", json!(noisy(14, 14, -9..=5, 0).iter_rows().collect::<Vec<_>>()))
}

/// Clicks at one point, wherever the page may have gone meanwhile.
fn press_in_place(page: &mut Browser, selector: &str, times: usize) {
    let point = page.point_of(selector);
    for _ in 0..times {
        page.click_at(&point, 1);
        page.eval(IDLE);
    }
}

/// Whether the middle of a mark is on the screen, with only its own sheet there.
fn shows_mark(page: &mut Browser, mark: &str) -> bool {
    let point = page.point_of(mark);
    let (x, y) = (&point["x"], &point["y"]);
    page.eval(&format!("document.elementFromPoint({x}, {y})?.closest('.paper') != null")) == true
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn buttons_hold_still_while_the_current_cell_is_followed() {
    let Some(mut page) = open("", LAPTOP) else { return };
    for screen in [LAPTOP, SHORT, NARROW] {
        page.visits(&format!("{}&view=steps", large_board()), screen);
        page.press("3");
        press_in_place(&mut page, ".forward", 3);
        assert_eq!(page.text(".position"), "Step 4 of 196", "{screen:?}");
        assert!(page.is_in_sight(".board .current"), "{screen:?}");
        page.eval("scrollTo(0, 0)");
        press_in_place(&mut page, ".play", 2);
        assert_eq!(page.text(".play"), "Play");
        page.eval("scrollTo(0, 0)");
        press_in_place(&mut page, ".slider", 1);
        assert!(page.text(".position").starts_with("Step 9"));
        assert!(page.is_in_sight(".board .current"), "{screen:?}");

        page.uses("#views [value=play]");
        page.type_in("999\n");
        page.eval(IDLE);
        press_in_place(&mut page, "#down", 9);
        assert!(page.text("#play .remark").contains("(9, 0)"), "{screen:?}");
        assert!(shows_mark(&mut page, "#play .here"), "{screen:?}");

        page.uses("#views [value=fill]");
        press_in_place(&mut page, "#show-me", 2);
        assert_eq!(page.text(".left"), "194 to go", "{screen:?}");
        assert!(shows_mark(&mut page, "#fill .needs .picked"), "{screen:?}");
        assert!(page.is_in_sight(".reply"), "{screen:?}");
    }

    // A wall makes the rules and the headline longer, and the note goes at the first edit.
    for screen in [LAPTOP, NARROW] {
        page.visits(&format!("board={SAMPLE}&note"), screen);
        page.taps("#edit .board", (0, 0), 3);
        page.eval("scrollTo(0, 0)");
        let point = page.point_of("#wall");
        for headline in ["impossible", "3"] {
            press_in_place(&mut page, "#wall", 1);
            assert_eq!(page.text("h1"), format!("Least starting health: {headline}"));
            let now = page.point_of("#wall");
            let moved = |axis| (now[axis].as_f64().unwrap() - point[axis].as_f64().unwrap()).abs();
            assert!(moved("x") + moved("y") <= 1.0, "{point} {now}");
        }
    }
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn the_focus_and_the_approach_come_back() {
    let Some(mut page) = open(&format!("board={SAMPLE}&view=steps"), LAPTOP) else { return };
    page.uses("[value=memo]");
    page.uses("#views [value=edit]");
    page.taps("#edit .board", (1, 1), 3);
    for button in ["#addRow", "#removeColumn", "#wall", "#undo", "#redo", "#copy-link"] {
        page.uses(button);
        assert!(page.has_focus("#edit input.over"), "{button}");
    }
    page.uses("#views [value=steps]");
    assert_eq!(page.text(".approaches [aria-pressed=true]"), "memo");

    page.uses("#views [value=fill]");
    for button in ["#show-me", "#check", "#clear", "#fill .undo"] {
        page.eval("document.activeElement.blur()");
        page.uses(button);
        assert!(page.has_focus("#fill input.over"), "{button}");
    }
    page.reload();
    page.eval(IDLE);
    assert!(page.has_focus("#fill input.over"));
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn a_phone_has_a_number_pad_with_the_other_keys_and_never_scrolls_sideways() {
    // What a keyboard leaves of the screen.
    let above_keyboard = (PHONE.0, 400);
    let Some(mut page) = open("board=[[0,-9]]&cap=5&view=fill", above_keyboard) else { return };
    assert_eq!(page.eval("document.activeElement.inputMode"), "numeric");
    page.uses("#fill [data-key='-']");
    page.type_in("3\n");
    assert!(page.sees(".reply").contains("no need is below 1"));
    page.uses("#fill [data-key=x]");
    page.uses("#check");
    assert!(page.text(".reply").starts_with("Right.") && page.is_in_sight(".reply"));
    assert!(shows_mark(&mut page, "#fill .needs .picked"));

    page.uses("#views [value=edit]");
    page.tab_to("#edit input.over");
    page.uses("#edit [data-key='-']");
    page.type_in("4");
    page.uses("#next-cell");
    page.uses("#edit [data-key='#']");
    assert_eq!(page.has_setup(), "[[-4,#]]&cap=5");

    page.visits(&format!("{}&cap=999", large_board()), NARROW);
    let views = page.eval("[...document.querySelectorAll('#views button')].map(e => e.value)");
    let tabs = views.as_array().unwrap().iter().map(|view| format!("#views [value={view}]"));
    let others = ["#views [value=steps]", "#why summary", "#other-board"].map(String::from);
    for control in tabs.chain(others) {
        page.uses(&control);
        let fits = "[document.documentElement, document.querySelector('dialog')]
            .every(box => box.scrollWidth <= box.clientWidth)";
        assert_eq!(page.eval(fits), true, "{control}");
    }
}
