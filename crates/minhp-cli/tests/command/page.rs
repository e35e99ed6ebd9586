//! The page that `minhp explain -o` writes, in a real browser.

#![cfg(unix)]

use std::fs;

use crate::browser::{Browser, LAPTOP, PHONE, Screen};
use crate::common::{have, minhp, root};
use crate::samples::{judge_text, noisy};

/// Opens the page of the last board of `text`, saved under this name.
fn open(name: &str, text: &str, screen: Screen) -> Option<Browser> {
    open_with(&[], name, text, screen)
}

fn open_with(flags: &[&str], name: &str, text: &str, screen: Screen) -> Option<Browser> {
    have("chromium").then(|| {
        let folder = tempfile::tempdir().unwrap();
        let (input, page) = (folder.path().join(name), folder.path().join("page.html"));
        fs::write(&input, text).unwrap();
        let case = text.lines().next().unwrap().trim();
        let (input, output) = (input.to_str().unwrap(), page.to_str().unwrap());
        minhp(&[&["explain", input, "--case", case, "-o", output], flags].concat(), "").success();
        let mut browser = Browser::start();
        browser.open(page.display(), screen);
        browser.eval("document.querySelector('#how').scrollIntoView()");
        browser
    })
}

/// The 5×5 sample.
fn sample() -> Option<Browser> {
    open("a.txt", &fs::read_to_string(root().join("examples/sample-2.txt")).unwrap(), LAPTOP)
}

/// The 3×3 sample.
fn small_sample() -> Option<Browser> {
    open("a.txt", "1\n3 3\n1 -3 4\n-6 -7 2\n15 20 -4\n", LAPTOP)
}

fn noisy_page(rows: usize, cols: usize, screen: Screen) -> Option<Browser> {
    open("a.txt", &judge_text(&noisy(rows, cols, -3000..=1000, 0)), screen)
}

#[test]
fn steps_through_the_recursion_and_shows_every_call() {
    let Some(mut page) = sample() else { return };
    assert_eq!(page.text(".formula"), "need(0, 0) = max(1, min(need(0, 1), need(1, 0)) − 3)");
    assert_eq!([page.count(".calls li"), page.count(".tree .dots path")], [363, 363]);
    assert_eq!([page.count(".calls .repeat"), page.count(".tree .dots .repeat")], [226, 226]);

    page.click(".back");
    assert_eq!(page.text(".position"), "Step 1 of 544");
    for button in [".forward", ".forward", ".back"] {
        page.click(button);
    }
    assert_eq!(page.text(".position"), "Step 2 of 544");
    assert_eq!(page.text(".calls .now"), "need(0, 1)");
    assert_eq!(page.text(".board .current, .board .right, .board .below"), "-1 2 -5");
    assert!(page.text(".counts").starts_with("calls 2 of 363"));

    page.click(".slider");
    let position = page.text(".position");
    assert!(position.starts_with("Step 27"), "{position}");
    page.click(".tree .dots .off");
    assert_eq!(page.text(".formula"), "need(0, 5) = ∞");
    page.press("End");
    assert_eq!(page.text(".formula"), "need(0, 0) = max(1, min(2, 14) − 3) = 1");
    assert!(page.text(".counts").starts_with("calls 363 of 363 cells worked out 251 of 251"));
}

#[test]
fn switches_approach_and_plays() {
    let Some(mut page) = sample() else { return };
    page.click("[value=memo]");
    assert_eq!([page.count(".calls li"), page.count(".tree .dots .hit")], [49, 16]);
    page.click(".calls .hit");
    assert_eq!(page.text(".calls .now"), "need(1, 4) = 38 memo hit");

    page.click("[value=table]");
    assert_eq!(page.text(".formula"), "need(4, 4) = max(1, 1 − (-1)) = 2");
    assert_eq!(page.text(".calls"), "");
    page.eval("document.querySelector('.speed').value = 100");
    page.click(".play");
    page.wait_for(".position", "Step 25 of 25");
    assert_eq!((page.text(".play").as_str(), page.count(".board .known")), ("Play", 25));

    page.click("[value=memo]");
    assert_eq!(page.text(".formula"), "need(1, 4) = 38");
}

#[test]
fn works_by_keyboard_alone() {
    let Some(mut page) = sample() else { return };
    page.tab_to("[value=memo]");
    page.press_each(&["Enter", "ArrowRight", "ArrowRight", "ArrowLeft"]);
    assert_eq!(page.text("[aria-pressed=true], .position"), "memo Step 2 of 73");
    page.press(" ");
    assert_eq!(page.text(".play"), "Pause");
    page.press(" ");
    assert_eq!(page.text(".play"), "Play");
    page.press_each(&["3", "End", "ArrowRight"]);
    assert_eq!(page.text("[aria-pressed=true], .position"), "table Step 25 of 25");
    page.press("Home");
    assert_eq!(page.text(".position"), "Step 1 of 25");
}

#[test]
fn the_list_and_the_tree_take_keys() {
    let Some(mut page) = sample() else { return };
    page.tab_to(".calls");
    page.press_each(&["ArrowDown", "ArrowDown"]);
    assert_eq!(page.text(".calls .now"), "need(0, 0)");
    page.press("Enter");
    assert_eq!(page.text(".calls .now"), "need(0, 2)");
    page.tab_to(".tree");
    page.press_each(&["ArrowUp", "Enter"]);
    assert_eq!(page.text(".calls .now"), "need(0, 1)");
}

#[test]
fn a_control_keeps_no_key_after_a_click() {
    let Some(mut page) = sample() else { return };
    page.click(".forward");
    page.click(".back");
    page.press(" ");
    assert_eq!(page.text(".play"), "Pause");
    page.press("Home");

    page.tab_to(".speed");
    page.press_each(&["ArrowDown", "ArrowRight"]);
    assert_eq!(page.text(".position"), "Step 2 of 544");
    page.press("End");
    assert_eq!(page.text(".position"), "Step 544 of 544");
    assert_eq!(page.eval("document.querySelector('.speed').value"), "15");
}

#[test]
fn keys_scroll_a_wide_table_and_a_page_whose_player_is_out_of_sight() {
    let Some(mut page) = noisy_page(50, 50, LAPTOP) else { return };
    page.tab_to(".board");
    page.press("ArrowRight");
    page.wait_until("document.querySelector('.board').scrollLeft > 0");

    // With the focus in the player, and then with none.
    for focus in ["document.querySelector('.forward').focus()", "document.activeElement.blur()"] {
        page.eval(&format!("{focus}; scrollTo(0, 40)"));
        page.press("Home");
        page.wait_until("scrollY == 0");
        page.press(" ");
        page.wait_until("scrollY > 300");
        assert_eq!(page.text(".play, .position"), "Play Step 1 of 7498");
    }
}

#[test]
fn playing_keeps_the_current_cell_in_sight() {
    for screen in [LAPTOP, PHONE] {
        let Some(mut page) = noisy_page(50, 50, screen) else { return };
        page.click("[value=table]");
        page.click(".play");
        for step in [2, 60, 99, 1300, 2500] {
            page.eval(&format!(
                "{{ const slider = document.querySelector('.slider');
                    slider.value = {step};
                    slider.dispatchEvent(new Event('input')) }}"
            ));
            assert!(page.is_in_sight(".board .current"), "step {step} on {screen:?}");
        }
    }
}

#[test]
fn a_scrolled_table_shows_whole_values() {
    let Some(mut page) = noisy_page(50, 50, PHONE) else { return };
    for distance in [37, 500, 9999] {
        let cut = page.eval(&format!(
            "{{ const board = document.querySelector('.board');
                board.scrollLeft = {distance};
                const [numbers, ...cells] = [...board.querySelector('tbody tr').cells];
                const left = numbers.getBoundingClientRect().right;
                const right = board.getBoundingClientRect().left + board.clientWidth;
                cells.map(cell => cell.firstChild.getBoundingClientRect()).filter(value =>
                  [left, right].some(edge => value.left < edge && edge < value.right)).length }}"
        ));
        assert_eq!(cut, 0, "after {distance}");
    }
}

#[test]
fn a_double_click_on_the_top_call_goes_to_it() {
    let Some(mut page) = sample() else { return };
    let point = page.eval(
        "{ const calls = document.querySelector('.calls');
           calls.scrollIntoView({ block: 'end' });
           calls.scrollTop = 480;
           const { x, y } = calls.getBoundingClientRect();
           ({ x: x + 20, y: y + 18 }) }",
    );
    page.eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    page.click_at(&point, 1);
    page.click_at(&point, 2);
    assert_eq!(page.count(".calls ol:first-child li:nth-child(21).now"), 1);
}

#[test]
fn a_step_has_its_line_and_says_why_a_need_is_held_at_the_floor() {
    let Some(mut page) = small_sample() else { return };
    let running = ".recurrence [aria-current]";
    assert_eq!(page.text(running), "right, below = need(r, c+1), need(r+1, c)");
    page.press("End");
    assert_eq!(page.text(running), "return max(1, min(right, below) − value)");
    page.press_each(&["3", "ArrowRight"]);
    assert_eq!(page.text(running), "last row: max(1, right − value)");
    assert!(page.text(".remark").ends_with(
        "the difference is -15. But health must be at least 1 on arriving too, so the need is 1."
    ));

    page.prefer("forced-colors", "active");
    let [current, other] = [".current", ".unknown"].map(|cell| {
        page.eval(&format!("getComputedStyle(document.querySelector('td{cell}')).backgroundColor"))
    });
    assert_ne!(current, other);
}

#[test]
fn the_page_states_the_rules_and_has_no_globals() {
    let Some(mut page) = small_sample() else { return };
    let text = page.text("main");
    for words in ["moving only right or down", "R is a move right", "For another board"] {
        assert!(text.contains(words), "{words}");
    }
    assert_eq!(page.eval("[typeof Player, typeof make].join()"), "undefined,undefined");
}

#[test]
fn a_phone_shows_the_values_or_a_way_to_them() {
    for (rows, cols) in [(1, 12), (12, 12), (25, 25)] {
        let Some(mut page) = noisy_page(rows, cols, PHONE) else { return };
        if page.count("summary") > 0 {
            page.click("summary");
        }
        let readable = page.eval(
            "[...document.querySelectorAll('figure text')]
               .filter(text => text.checkVisibility() && text.getBoundingClientRect().height >= 10)
               .map(text => text.textContent)",
        );
        for value in noisy(rows, cols, -3000..=1000, 0).cells() {
            assert!(readable.as_array().unwrap().contains(&value.to_string().into()), "{cols}");
        }
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    }
}

/// The page solves nothing, so its arithmetic holds only if it reads the right needs.
#[test]
fn every_formula_is_true() {
    let text = judge_text(&noisy(4, 3, i32::MIN..=1 << 30, 0));
    let Some(mut page) = open("a.txt", &text, LAPTOP) else { return };
    for (key, computed) in [("1", 34), ("2", 12), ("3", 12)] {
        page.press(key);
        let true_formulas = page.eval(
            "{ const { min, max } = Math, slider = document.querySelector('.slider');
               let count = 0;
               for (let step = 1; step <= slider.max; step++) {
                 slider.value = step;
                 slider.dispatchEvent(new Event('input'));
                 const [, sum, need] = document.querySelector('.formula').textContent.split('=');
                 if (need) count += eval(sum.replace('−', '-').replaceAll('∞', 'Infinity')) == need;
               }
               count }",
        );
        assert_eq!(true_formulas, computed);
    }
}

#[test]
fn a_large_board_fits_a_dark_phone_and_says_what_it_leaves_out() {
    let board = noisy(30, 30, -3000..=1000, 0);
    let Some(mut page) = open("a.txt", &judge_text(&board), (340, 720)) else { return };
    page.prefer("prefers-color-scheme", "dark");
    assert_eq!(page.eval("getComputedStyle(document.body).backgroundColor"), "rgb(20, 23, 29)");
    assert_eq!(page.text("[aria-pressed=true]"), "memo");
    page.click("[value=recursion]");
    assert!(page.text(".left-out").contains("it would make 176394630130640767 calls"));
    page.press("ArrowRight");
    page.press(" ");
    assert_eq!(page.text(".play"), "");

    // The board and the list are far larger than their boxes, and must follow the step.
    page.press("2");
    page.click(".slider");
    for (frame, current) in [(".board", ".current"), (".calls", ".now .label")] {
        let in_sight = page.eval(&format!(
            "{{ const [outer, inner] = ['{frame}', '{frame} {current}']
                  .map(selector => document.querySelector(selector).getBoundingClientRect());
                outer.left <= inner.left && inner.right <= outer.right &&
                outer.top <= inner.top && inner.bottom <= outer.bottom }}"
        ));
        assert_eq!(in_sight, true, "{frame}");
    }

    for key in ["2", "3"] {
        page.press(key);
        page.press("End");
        assert!(page.text(".formula").ends_with(&format!(" = {}", board.min_health())));
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    }
    assert_eq!(page.text(".position"), "Step 900 of 900");
}

#[test]
fn a_name_with_markup_stays_text() {
    let name = "<script>console.log(1)<!--&amp;{{player}}\"<img src=x>";
    let Some(mut page) = open(name, "1\n1 1\n-4\n", LAPTOP) else { return };
    assert!(page.text("#source").eq(&format!("{name}: 1 row, 1 column")));
    assert!(page.eval("document.title").as_str().unwrap().contains(name));
    assert_eq!([page.count("script"), page.count("img")], [2, 0]);
    assert_eq!(page.text(".formula"), "need(0, 0) = max(1, 1 − (-4)) = 5");
}

#[test]
fn the_player_keeps_to_walls_a_floor_and_a_cap() {
    let (flags, text) = (["--wall=77", "--floor=2", "--cap=9"], "1\n2 3\n0 -9 0\n0 77 -1\n");
    let Some(mut page) = open_with(&flags, "a.txt", text, LAPTOP) else { return };
    assert_eq!(page.text("h1"), "Least starting health: impossible");
    assert!(
        page.text("section > p").ends_with("A wall, or a need above the cap of 9, counts as ∞.")
    );
    page.press("3");
    for (formula, remark) in [
        ("need(1, 2) = max(2, 2 − (-1)) = 3", "2 health must be left"),
        ("need(1, 1) = ∞", "A wall"),
        ("need(1, 0) = max(2, min(∞, ∞) − 0) = ∞", "Both neighbours are impossible"),
        ("need(0, 2) = max(2, min(∞, 3) − 0) = 3", "off the board"),
        ("need(0, 1) = max(2, min(3, ∞) − (-9)) > 9, so ∞", "above the cap of 9"),
        ("need(0, 0) = max(2, min(∞, ∞) − 0) = ∞", "the board is impossible"),
    ] {
        assert_eq!(page.text(".formula"), formula);
        assert!(page.text(".remark").contains(remark), "{formula}");
        page.press("ArrowRight");
    }
    assert_eq!(page.text(".board .wall"), "wall ∞");
    page.press("2");
    page.click(".calls li:nth-last-child(1 of .hit)");
    assert_eq!(page.text(".calls .now"), "need(1, 1) = ∞ memo hit");
}

#[test]
fn two_pictures_in_one_page_leave_each_other_and_the_page_alone() {
    if !have("chromium") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let picture = |flag: &str| {
        let path = folder.path().join("a.svg");
        minhp(&["explain", "examples/dungeon.txt", flag, "-o", path.to_str().unwrap()], "")
            .success();
        fs::read_to_string(path).unwrap()
    };
    let host = "<!doctype html><meta charset=utf-8><style>svg { fill: red; font: italic 9px serif }\
                </style><p>Text</p><svg><path fill='#ffffff' data-heat d='M0 0h9v9z'/></svg>";
    let mut browser = Browser::start();
    browser.prefer("prefers-color-scheme", "dark");
    // Every computed style of every element, down to the picture that was put in last.
    let mut styles = |pictures: &str, count: usize| {
        let path = folder.path().join("host.html");
        fs::write(&path, format!("{host}{pictures}")).unwrap();
        browser.open(path.display(), LAPTOP);
        browser.eval(&format!(
            "[...document.querySelectorAll('body *')].slice(0, {count}).map(element => {{
               const style = getComputedStyle(element);
               return [style.fill, style.stroke, style.opacity, style.font, style.color].join();
             }})"
        ))
    };
    let (one, other) = (picture("--show=needs"), picture("--hp=7"));
    assert_eq!(styles("", 3), styles(&one, 3));
    let alone = styles(&one, 9999);
    assert_eq!(alone, styles(&(one + &other), alone.as_array().unwrap().len()));
    // The paper is dark, and the host's colour and font have reached no text.
    assert!(alone.to_string().contains("\"rgb(20, 23, 29),none,1,"));
    let texts = "[...document.querySelectorAll('text')].map(text => getComputedStyle(text))";
    let is_ours = "style => style.fontStyle == 'normal' && style.fill != 'rgb(255, 0, 0)'";
    assert_eq!(browser.eval(&format!("{texts}.every({is_ours})")), true);
}
