//! A learner's jobs on the playground, in real browsers, against the command's answers.
//!
//! These need the page, so they are run by `scripts/try-playground`, which builds it first.

#![cfg(unix)]

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crate::browser::firefox::Firefox;
use crate::browser::learner::{IDLE, Learner, SAMPLE, address, open};
use crate::browser::{LAPTOP, PHONE};
use crate::common::{have, minhp, root, run};
use crate::samples::{judge_text, noisy};
use serde_json::json;

const OPENING: &str = "[[-1,3,-6,5],[-2,-4,2,-3],[4,-5,-1,1],[-7,6,-3,-2]]";

#[test]
#[ignore = "scripts/try-playground runs it"]
fn the_first_screen_has_the_rules_the_answer_and_its_pictures() {
    let Some(mut page) = open("", LAPTOP) else { return };
    page.sees_the_answer_to(OPENING, &[]);
    assert_eq!(page.text("#rules").matches('.').count(), 2);
    for part in [".board .paper", ".needs .paper", ".chart", ".caption p"] {
        assert!(page.is_in_sight(&format!("#edit {part}")), "{part}");
    }
    if env::var_os("REDRAW").is_some() {
        let clip = json!({ "x": 68, "y": 0, "width": 1216, "height": 582, "scale": 1 });
        let shot = page.call("Page.captureScreenshot", json!({ "clip": clip }));
        let mut decode = Command::new("sh");
        decode.args(["-c", "base64 -d >docs/playground.png"]).current_dir(root());
        run(&mut decode, shot["data"].as_str().unwrap()).success();
    }

    page.open(address(""), PHONE);
    page.prefer("prefers-color-scheme", "dark");
    page.eval(IDLE);
    let ink = "getComputedStyle(document.querySelector('#edit [fill=\"#1b2029\"]')).fill";
    assert_eq!(page.eval(ink), "rgb(238, 240, 244)");
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn edits_by_keyboard_alone_and_undoes() {
    let Some(mut page) = open(&format!("board={SAMPLE}"), LAPTOP) else { return };
    page.tab_to("#edit input.over");
    page.press("ArrowRight");
    page.type_in("-25");
    page.sees_the_answer_to("[[1,-25,4],[-6,-7,2],[15,20,-4]]", &[]);
    page.press_each(&["ArrowDown", "ArrowLeft"]);
    page.type_in("#\n1.5\n");
    page.sees_the_answer_to("[[1,-25,4],[99,-7,2],[15,20,-4]]", &["--wall=99"]);
    assert!(page.text("#toast").contains("whole number"));
    page.type_in("-50");
    page.press_each(&["Escape", "Control+z"]);
    page.sees_the_answer_to("[[1,-25,4],[-6,-7,2],[15,20,-4]]", &[]);
    page.press_each(&["Control+z", "Control+z"]);
    page.sees_the_answer_to(SAMPLE, &[]);

    page.tab_to("#removeRow");
    page.press("Enter");
    page.tab_to("#addColumn");
    page.press("Enter");
    let board = "[[1,-3,4,0],[15,20,-4,0]]";
    page.sees_the_answer_to(board, &[]);
    page.tab_to("#floor");
    page.type_in("6");
    page.sees_the_answer_to(board, &["--floor=6"]);
    page.press("Tab");
    page.type_in("9\n");
    page.sees_the_answer_to(board, &["--floor=6", "--cap=9"]);

    // The drawings were patched edit by edit, and a reload draws them whole.
    let drawings = "[...document.querySelectorAll('#edit .drawing')].map(box => box.innerHTML)";
    let patched = page.eval(drawings);
    page.reload();
    page.sees_the_answer_to(board, &["--floor=6", "--cap=9"]);
    assert_eq!(page.eval(drawings), patched);
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn edits_by_taps_and_opens_every_example() {
    let Some(mut page) = open(&format!("board={SAMPLE}"), PHONE) else { return };
    page.taps("#edit .board", (1, 2), 3);
    page.uses("#wall");
    let walled = "[[1,-3,4],[-6,-7,99],[15,20,-4]]";
    page.sees_the_answer_to(walled, &["--wall=99"]);
    page.uses("#addRow");
    page.sees_the_answer_to("[[1,-3,4],[-6,-7,99],[0,0,0],[15,20,-4]]", &["--wall=99"]);
    for button in ["#removeRow", "#undo", "#redo"] {
        page.uses(button);
    }
    page.sees_the_answer_to(walled, &["--wall=99"]);

    let links = page.eval("[...document.querySelectorAll('[data-link]')].map(e => e.dataset.link)");
    for link in links.as_array().unwrap().iter().map(|link| link.as_str().unwrap()) {
        page.uses("#other-board");
        assert!(page.text(&format!("[data-link='{link}'] + p")).ends_with('.'), "what is it for?");
        page.uses(&format!("[data-link='{link}']"));
        let (board, cap) = link.split_once("&cap=").unwrap_or((link, "999"));
        let board = board.replace("board=", "").replace("%23", "99");
        page.sees_the_answer_to(&board, &["--wall=99", "--cap", cap]);
    }
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn pastes_picks_and_loses_nothing_by_a_failure() {
    let Some(mut page) = open("", LAPTOP) else { return };
    let faulty = "1 -2 3\n-4 <img/src=x> -6";
    page.pastes(faulty);
    assert!(page.sees("#refusal p").starts_with("Line 2, column 4: "));
    let selected = "{ const { value, selectionStart } = document.querySelector('#text');
                      [value, selectionStart] }";
    assert_eq!((page.eval(selected), page.count("img")), (json!([faulty, 10]), 0));
    page.press("Escape");
    page.sees_the_answer_to(OPENING, &[]);

    page.pastes("1,-2\nX,-4");
    page.uses("#refusal button");
    page.sees_the_answer_to("[[1,-2],[99,-4]]", &["--wall=99"]);
    let doubtful = "2 2\n-1 -2\n-3 -4";
    page.pastes(doubtful);
    page.sees_the_answer_to(doubtful, &[]);
    page.uses("#notes button");
    page.sees_the_answer_to(doubtful, &["--format=grid"]);

    page.pastes(&format!("{SAMPLE}\n{OPENING}"));
    assert_eq!(page.sees("#count"), "of 2");
    page.uses("#next");
    page.sees_the_answer_to(OPENING, &[]);

    for trap in ["forward", "greedy"] {
        page.uses("#other-board");
        page.uses(&format!("[data-trap={trap}]"));
        assert!(
            page.sees("#notes").contains("That is too much") && page.text("#picker").is_empty()
        );
        let board = page.has_setup();
        page.sees_the_answer_to(&board, &[]);
        let need = page.text("#edit .wrong h3").rsplit(' ').next().unwrap().to_owned();
        assert!(page.text("#notes").contains(&format!("gives {need} here")));
        assert!(page.is_in_sight("#edit .wrong .paper") && page.is_in_sight("#edit .board .paper"));
    }
    page.reload();
    assert!(page.sees("#edit .reason").starts_with("The two routes part at"));
    page.uses("#addRow");
    assert_eq!(page.text("#edit .wrong, #edit .reason"), "");
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn a_dropped_million_cells_get_an_answer_and_a_picture_and_outlast_a_reload() {
    let Some(mut page) = open("", LAPTOP) else { return };
    let folder = tempfile::tempdir().unwrap();
    let (file, text) = (folder.path().join("a.txt"), judge_text(&noisy(1000, 1000, -30..=10, 0)));
    fs::write(&file, &text).unwrap();
    for kind in ["dragEnter", "dragOver", "drop"] {
        let data = json!({ "items": [], "files": [file], "dragOperationsMask": 1 });
        page.call("Input.dispatchDragEvent", json!({ "type": kind, "x": 9, "y": 9, "data": data }));
    }
    page.wait_until("document.querySelector('figure image') != null");
    page.sees_the_answer_to(&text, &[]);
    page.reload();
    page.sees_the_answer_to(&text, &[]);
    page.uses("#copy-link");
    assert!(page.sees("#toast").contains("too large for a link"));
    page.uses("#views [value=play]");
    assert!(page.sees("#unavailable").contains("up to 2500 cells"));
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn plays_with_the_answer_hidden_and_then_beside_the_best() {
    let Some(mut page) = open(&format!("board={SAMPLE}&view=play"), PHONE) else { return };
    page.type_in("9\n");
    assert_eq!(page.sees("h1"), "Health: 10");
    page.press_each(&["ArrowRight", "Backspace", "ArrowDown"]);
    page.taps("#play .board", (0, 2), 3);
    page.taps("#play .board", (2, 0), 3);
    assert_eq!(page.sees("h1"), "Health: 19");
    page.reload();
    assert_eq!(page.sees("h1"), "Health: 19");
    assert!(!page.text("body").contains("starting health is") && page.text(".best").is_empty());

    page.uses("#right");
    page.press("r");
    assert_eq!(page.sees("h1"), "You got across, starting with 9");
    let explained = crate::samples::one_line(&minhp(&["explain", "--try=DDRR"], SAMPLE).success());
    assert!(page.text("#play .remark").contains("The least starting health is 3."));
    assert!(
        page.text("#play .caption").len() > 99 && explained.ends_with(&page.text("#play .caption"))
    );
    assert!(page.text("#play h3").ends_with("A best route"));
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn fills_in_the_table_and_steps_through_it() {
    let Some(mut page) = open(&format!("board={SAMPLE}&view=fill"), LAPTOP) else { return };
    page.type_in("4\n");
    assert!(page.sees(".reply").starts_with("Not yet. Too little: arrive with 4"));
    let needs = minhp::table(&minhp::read(SAMPLE).unwrap()[0]).unwrap();
    for need in needs.needs().iter().rev() {
        assert_eq!(page.sees("h1"), "Fill in the table of needs");
        page.type_in(&format!("{need}\n"));
        assert!(page.sees(".reply").starts_with("Right."), "{need}");
    }
    assert_eq!(page.sees("h1"), "Least starting health: 3");

    page.uses("#views [value=steps]");
    page.press_each(&["3", "ArrowRight"]);
    assert_eq!(
        page.text(".position, .program [aria-current]"),
        "fill(R, c, need[R][c + 1]) Step 2 of 9"
    );
    page.press("End");
    assert_eq!(page.text(".formula"), "need(0, 0) = max(1, min(4, 7) − 1) = 3");
    page.uses("#why summary");
    assert_eq!(page.text("#why h3"), "The forward table's route needs 5 The best route needs 3");
    assert!(page.is_in_sight("#why .wrong .paper") && page.is_in_sight("#why .best .paper"));

    page.uses("#views [value=edit]");
    let is_taken = "!document.body.dispatchEvent(
        new KeyboardEvent('keydown', { key: '2', bubbles: true, cancelable: true }))";
    assert_eq!(page.eval(is_taken), false, "the player is hidden");
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn shares_a_link_and_a_picture_and_keeps_a_links_text_as_text() {
    let link = "board=%5B%5B0,-5%5D,%5B%23,-1%5D%5D&cap=9";
    let Some(mut page) = open(link, LAPTOP) else { return };
    let folder = tempfile::tempdir().unwrap();
    let downloads = json!({ "behavior": "allow", "downloadPath": folder.path() });
    page.call("Page.setDownloadBehavior", downloads);
    page.uses("#download");
    let (file, start) = (folder.path().join("route.svg"), Instant::now());
    while !fs::read_to_string(&file).is_ok_and(|svg| svg.ends_with("</svg>\n")) {
        assert!(start.elapsed() < crate::browser::PATIENCE, "nothing was downloaded");
        thread::sleep(Duration::from_millis(20));
    }
    assert!(fs::read_to_string(&file).unwrap().contains("<title>Least starting health: 7</title>"));

    page.uses("#views [value=play]");
    page.eval("navigator.clipboard.writeText = async text => window.copied = text");
    page.uses("#copy-link");
    assert_eq!(page.eval("copied"), format!("file://{}&view=play", address(link)));

    for (link, words) in [
        ("board=[[1]]&<img/src%3Dx>&view=constructor", "`<img/src=x>` means nothing"),
        ("board=[[1,<img/src=x>]]", "That link cannot be opened"),
    ] {
        page.eval(&format!("location.hash = {link:?}"));
        page.wait_until(&format!("document.querySelector('#notes').innerText.includes({words:?})"));
        assert_eq!((page.sees("h1").as_str(), page.count("img")), ("Least starting health: 1", 0));
    }
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn loads_in_firefox() {
    if !have("firefox-esr") {
        return;
    }
    let mut firefox = Firefox::start();
    let url = format!("file://{}", address(&format!("board={SAMPLE}")));
    firefox.call("WebDriver:Navigate", json!({ "url": url }));
    firefox.eval(IDLE);
    assert_eq!(firefox.eval("document.querySelector('h1').innerText"), "Least starting health: 3");
}
