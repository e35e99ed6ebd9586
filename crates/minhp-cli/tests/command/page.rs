//! The page that `minhp explain -o` writes, in a real browser.

#![cfg(unix)]

use std::collections::HashSet;
use std::fs;

use minhp::Rules;

use crate::browser::{Browser, LAPTOP, PHONE, Screen};
use crate::common::{have, minhp, root};
use crate::samples::{judge_text, noisy};

/// Opens the page of the last board of `text`, saved under this name.
fn open(name: &str, text: &str, screen: Screen) -> Option<Browser> {
    open_with(&[], name, text, screen)
}

fn open_with(flags: &[&str], name: &str, text: &str, screen: Screen) -> Option<Browser> {
    let mut browser = have("chromium").then(Browser::start)?;
    show(&mut browser, flags, name, text, screen);
    Some(browser)
}

fn show(browser: &mut Browser, flags: &[&str], name: &str, text: &str, screen: Screen) {
    let folder = tempfile::tempdir().unwrap();
    let (input, page) = (folder.path().join(name), folder.path().join("page.html"));
    fs::write(&input, text).unwrap();
    let case = text.lines().next().unwrap().trim();
    let (input, output) = (input.to_str().unwrap(), page.to_str().unwrap());
    minhp(&[&["explain", input, "--case", case, "-o", output], flags].concat(), "").success();
    browser.open(page.display(), screen);
    browser.eval("document.querySelector('#how').scrollIntoView()");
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
    let running = ".program [aria-current]";
    assert_eq!(page.text(running), "after = min(need(r, c + 1), need(r + 1, c))");
    page.press("End");
    assert_eq!(page.text(running), "return max(1, after - board[r][c])");
    page.press_each(&["3", "ArrowRight"]);
    assert_eq!(page.text(running), "fill(R, c, need[R][c + 1])");
    assert_eq!(page.text(".cost"), "Time O(rows × cols), memory O(rows × cols).");
    page.tab_to(".language");
    page.press_each(&["ArrowDown", "4", "ArrowRight"]);
    assert_eq!(page.text(running), "need[c] = Math.max(1, after - board[r][c]);");
    assert_eq!(page.text(".cost"), "Time O(rows × cols), memory O(cols).");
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
    for (key, computed) in [("1", 34), ("2", 12), ("3", 12), ("4", 12)] {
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

/// Each claim that the player can make of a cell is made exactly when the library bears it out.
#[test]
fn every_remark_is_true_under_walls_and_a_cap() {
    const STEPS: &str = "[...document.querySelectorAll('.approaches button')].map(tab => {
        tab.click();
        const slider = document.querySelector('.slider');
        return Array.from({ length: slider.max }, (_, index) => {
          slider.value = index + 1;
          slider.dispatchEvent(new Event('input'));
          return ['.formula', '.remark', '.program [aria-current]']
            .map(selector => document.querySelector(selector).textContent).join(' ');
        }) })";
    let Some(mut page) = have("chromium").then(Browser::start) else { return };
    let mut claims_seen = HashSet::new();
    for seed in 0..6 {
        let (board, floor) = (noisy(3, 3, -4..=4, seed), [3, 1][seed % 2]);
        // The first board has a wall on its first cell, and the second on its last.
        let wall = board.cells()[8 * seed % 9];
        let rules = Rules::new().wall(wall).floor(floor).cap(5);
        let flags = [&format!("--wall={wall}"), &format!("--floor={floor}"), "--cap=5"];
        show(&mut page, &flags, "a.txt", &judge_text(&board), LAPTOP);
        let needs = rules.table(&board).unwrap();
        let need = |row, col| (row < 3 && col < 3).then(|| needs.need(row, col)).flatten();

        for steps in serde_json::from_value::<[Vec<String>; 4]>(page.eval(STEPS)).unwrap() {
            let is_worked_out = |said: &&String| {
                !["It calls", "Memo hit", "Off the board"].iter().any(|words| said.contains(words))
            };
            for said in steps.iter().filter(is_worked_out) {
                let digits: Vec<_> = said.chars().filter_map(|c| c.to_digit(10)).collect();
                let (row, col) = (digits[0] as usize, digits[1] as usize);
                let value = board[(row, col)];
                let after = match (row, col) {
                    (2, 2) => Some(floor.into()),
                    _ => need(row, col + 1).into_iter().chain(need(row + 1, col)).min(),
                };
                let short = after.filter(|_| value != wall).map(|after| after as i32 - value);
                let is_over_cap = short.is_some_and(|short| short > 5);
                for (claim, is_true) in [
                    ("A wall", value == wall),
                    ("== \"#\"", value == wall),
                    ("Both neighbours are impossible", value != wall && after.is_none()),
                    ("above the cap", is_over_cap),
                    ("cell > 5", is_over_cap),
                    ("more than covers", short.is_some_and(|short| short < 0)),
                    ("gain covers the", short == Some(0)),
                    ("covers part", short.is_some_and(|short| 0 < short && short < floor as i32)),
                    ("board is impossible", (row, col) == (0, 0) && need(0, 0).is_none()),
                ] {
                    assert_eq!(said.contains(claim), is_true, "{claim}: {said} {board:?}");
                    claims_seen.insert((claim, is_true));
                }
            }
        }
    }
    assert_eq!(claims_seen.len(), 2 * 9, "{claims_seen:?}");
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
