//! The playground's Code view, in a real browser, against the reports of `minhp check`.

#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::browser::firefox::Firefox;
use crate::browser::learner::Learner;
use crate::browser::{Browser, LAPTOP, PHONE, Screen};
use crate::common::{have, minhp, root};

const TABLE_JS: &str = "var calculateMinimumHP = function(dungeon) {
    const m = dungeon.length, n = dungeon[0].length;
    const dp = Array.from({ length: m + 1 }, () => Array(n + 1).fill(Infinity));
    dp[m][n - 1] = dp[m - 1][n] = 1;
    for (let i = m - 1; i >= 0; i--) {
        for (let j = n - 1; j >= 0; j--) {
            dp[i][j] = Math.max(1, Math.min(dp[i + 1][j], dp[i][j + 1]) - dungeon[i][j]);
        }
    }
    return dp[0][0];
};
";
const MEMO_PY: &str = "class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        @cache
        def need(i, j):
            if i == m or j == n:
                return inf
            if (i, j) == (m - 1, n - 1):
                return max(1, 1 - dungeon[i][j])
            return max(1, min(need(i + 1, j), need(i, j + 1)) - dungeon[i][j])
        return need(0, 0)
";
const IS_DONE: &str = "document.querySelector('#code .progress').hidden";
const STEP: &str = "document.querySelector('#code .step').textContent";

fn built(name: &str) -> PathBuf {
    root().join("target/playground").join(name).canonicalize().unwrap()
}

fn open(page: PathBuf, link: &str, screen: Screen) -> Browser {
    let mut browser = Browser::start();
    browser.open(format!("{}#{link}", page.display()), screen);
    browser.wait_for("h1", "Your solution");
    browser
}

fn choose(page: &mut Browser, language: &str) {
    page.eval(&format!(
        "language.selectedIndex = [...language].findIndex(it => it.text == {language:?});
         language.dispatchEvent(new Event('change'))"
    ));
}

fn write(page: &mut Browser, source: &str) {
    page.eval("solution.focus(); solution.select()");
    page.call("Input.insertText", json!({ "text": source }));
}

/// The verdict's words, once the check that is under way has ended.
fn verdict(page: &mut Browser) -> String {
    // A check has many steps, and only one that takes too long is a hang.
    while page.eval(IS_DONE) != true {
        let step = page.eval(STEP);
        page.wait_until(&format!("{IS_DONE} || {STEP} != {step}"));
    }
    page.text(".result h2 b")
}

fn check(page: &mut Browser, source: &str) -> String {
    write(page, source);
    page.click("#code .check");
    verdict(page)
}

/// Checks a solution in the page and with the command, and demands the same findings.
#[track_caller]
fn check_as_the_command(page: &mut Browser, file: &str, source: &str, title: &str) -> Value {
    assert_eq!(check(page, source), title, "{source}\n{}", page.text(".result"));
    let shown: Value = page.eval("JSON.parse(document.querySelector('.result').dataset.json)");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(file);
    fs::write(&file, source).unwrap();
    let ran = minhp(&["check", "--json", file.to_str().unwrap()], "");
    let printed: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    // After a crash, or with state that is kept, the command starts a process for each board. On a
    // busy machine it may then run out of time before the boards are at their smallest.
    let is_slow = title == "Crash" || printed["earlier"].is_array();
    let of_the_board = if is_slow { &[][..] } else { &["board", "expected", "actual"] };
    assert_eq!(shown["earlier"].is_array(), printed["earlier"].is_array(), "{source}");
    for &key in ["verdict", "groups", "mistake", "line"].iter().chain(of_the_board) {
        assert_eq!(shown[key], printed[key], "{key} of\n{source}");
    }
    if let Some(line) = printed["line"].as_u64() {
        assert!(page.text(".result").contains(&format!("line {line}")), "{source}");
        assert_eq!(page.text(".marked-line"), line.to_string());
    }
    shown
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn javascript_gets_the_commands_reports() {
    if !have("chromium") || !have("node") {
        return;
    }
    let page = &mut open(built("index.html"), "view=code", LAPTOP);
    let starter = page.eval("solution.value");
    check_as_the_command(page, "a.js", starter.as_str().unwrap(), "Wrong answer");
    let mut slip = |old, new, title| {
        assert!(TABLE_JS.contains(old), "{old}");
        check_as_the_command(page, "a.js", &TABLE_JS.replace(old, new), title)
    };
    slip("var", "export const", "Accepted");
    slip("function", "async function", "Accepted");
    assert_eq!(slip("m + 1 }", "m }", "Crash")["line"], 4);
    slip("const dp = Array", "if (!globalThis.dp) dp = Array", "Wrong answer");
    slip("- dungeon[i][j]);", "- dungeon[i][j];", "Compile error");
    assert_eq!(page.text(".marked-line"), "7");

    let wrong = TABLE_JS.replace("Math.min", "Math.max").replace("Infinity", "0");
    check_as_the_command(page, "a.js", &wrong, "Wrong answer");
    let wrong = TABLE_JS.replace("dp[i][j + 1])", "dp[i + 1][j + 1])");
    let found = check_as_the_command(page, "a.js", &wrong, "Wrong answer");
    assert_eq!((&found["line"], page.count(".result table")), (&json!(7), 3));
    page.click(".result .tools button:nth-child(2)");
    page.wait_for("h1", &format!("Least starting health: {}", found["expected"]));

    page.click("#views [value=code]");
    page.wait_for("h1", "Your solution");
    let printing = TABLE_JS.replace("return", "console.log('<img src=x>', dp[m]); return");
    assert_eq!(check(page, &printing), "Accepted");
    assert!(page.text(".result pre").contains("<img src=x> [1, Infinity]"));
    assert_eq!(page.count("img"), 0);
    let lacking = TABLE_JS.replace("return", "require('lodash'); return");
    assert_eq!(check(page, &lacking), "No verdict");
    assert!(page.text(".result").contains("lodash"));
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn packed_python_gets_the_commands_reports() {
    if !have("chromium") || !have("python3") {
        return;
    }
    let page = &mut open(built("with-python.html"), "view=code", LAPTOP);
    assert!(page.text("#licence").contains("Mozilla Public License"));
    choose(page, "Python");
    assert_eq!(page.text(".fetch"), "");
    let mut slip = |old, new, title| {
        assert!(MEMO_PY.contains(old), "{old}");
        check_as_the_command(page, "a.py", &MEMO_PY.replace(old, new), title)
    };
    assert_eq!(slip("max(1, 1 -", "max(0, 1 -", "Wrong answer")["line"], 9);
    assert_eq!(slip("i == m or j == n", "i == m", "Crash")["line"], 10);
    slip("j):", "j)", "Compile error");
    slip("@cache", "@lru_cache(None)", "Accepted");
    assert!(page.text(".result h2").contains("200×200"));

    assert_eq!(check(page, &format!("import numpy\n{MEMO_PY}")), "No verdict");
    assert!(page.text(".result").contains("numpy"));
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn endless_code_times_out_or_is_stopped() {
    if !have("chromium") {
        return;
    }
    let page = &mut open(built("with-python.html"), "view=code", PHONE);
    let endless = TABLE_JS.replace("return", "console.log('stuck'); while (m + n == 16); return");
    write(page, &endless);
    page.click("#code .check");
    page.wait_until(&format!("{STEP}.includes('boards passed')"));
    page.click("#code .stop");
    assert_eq!(verdict(page), "Stopped");
    assert_eq!(check(page, &endless), "Time-out");
    assert!(page.text(".result").contains("stuck") && page.is_in_sight(".result h2"));
    assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);

    choose(page, "Python");
    let endless = MEMO_PY.replace("@cache", "while m == n == 8: pass\n        @cache");
    assert_eq!(check(page, &endless), "Time-out");
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn the_editor_indents_lets_the_keyboard_go_and_keeps_each_languages_code() {
    if !have("chromium") {
        return;
    }
    let page = &mut open(built("index.html"), "view=code", LAPTOP);
    page.tab_to(".starter");
    write(page, "if (a) {");
    page.type_in("\nb\n}\n");
    page.press_each(&["Tab", "Tab", "Backspace", "c"]);
    let typed = "if (a) {\n    b\n}\n    c";
    assert_eq!(
        (page.eval("solution.value"), page.text(".numbers")),
        (typed.into(), "1 2 3 4".into())
    );
    page.press_each(&["Escape", "Tab", "Enter"]);
    assert!(page.eval("solution.value").as_str().unwrap().contains("calculateMinimumHP"));
    page.click(".starter");

    choose(page, "Python");
    write(page, "pass");
    page.uses("#views [value=play]");
    assert_ne!(page.text("h1"), "Your solution");
    page.uses("#views [value=code]");
    page.reload();
    page.wait_for("h1", "Your solution");
    assert_eq!((page.eval("solution.value"), page.text(".result")), ("pass".into(), "".into()));
    choose(page, "JavaScript");
    assert_eq!(page.eval("solution.value"), typed);
    assert_eq!(page.eval("/pass|if/.test(location.hash + JSON.stringify(history.state))"), false);
}

/// What the test's server does with a request for one of Pyodide's files.
#[derive(Clone, Copy)]
enum Service {
    HangUp,
    Alter,
    Send,
}

/// Serves the files on loopback, as the shared value says. Gives the address, and a count of requests.
fn serve_pyodide(service: Arc<Mutex<(Service, usize)>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().map_while(Result::ok) {
            let service = Arc::clone(&service);
            thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let name = head.first()?.split([' ', '/']).nth(2)?;
                let mut body = fs::read(built("pyodide").join(name)).ok()?;
                let mut service = service.lock().unwrap();
                service.1 += 1;
                match service.0 {
                    Service::HangUp => return None,
                    Service::Alter if name == "pyodide.asm.mjs" => body.push(b'\n'),
                    _ => {}
                }
                drop(service);
                let head = "HTTP/1.0 200 OK\r\nAccess-Control-Allow-Origin: *\r\n\r\n";
                (&stream).write_all(&[head.as_bytes(), &body].concat()).ok()
            });
        }
    });
    address
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn python_is_fetched_only_when_asked_and_only_as_pinned() {
    if !have("chromium") {
        return;
    }
    let service = Arc::new(Mutex::new((Service::HangUp, 0)));
    let pins =
        |name| fs::read_to_string(root().join("crates/minhp-web/page/code/pyodide").join(name));
    let (public, local) = (pins("address.txt").unwrap(), serve_pyodide(Arc::clone(&service)));
    let text = fs::read_to_string(built("index.html")).unwrap().replace(public.trim(), &local);
    assert!(text.contains(&format!("connect-src {local};")) && !text.contains("jsdelivr"));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("page.html"), text).unwrap();
    let page = &mut open(folder.path().join("page.html"), "view=code", LAPTOP);
    page.may_complain = true;

    choose(page, "Python");
    assert_eq!(check(page, "def calculateMinimumHP(board): return 1"), "");
    let digests = pins("digests.txt").unwrap();
    let names = digests.split_whitespace().skip(1).step_by(2);
    let bytes: u64 = names.map(|name| built("pyodide").join(name).metadata().unwrap().len()).sum();
    assert!(page.text(".fetch").contains(&format!("{:.1} MB", bytes as f64 / 1e6)));
    assert_eq!(service.lock().unwrap().1, 0);

    for (way, title, words) in [
        (Service::HangUp, "No verdict", "no network"),
        (Service::Alter, "No verdict", "did not match its pinned digest"),
        (Service::Send, "Wrong answer", "1×1 board"),
    ] {
        service.lock().unwrap().0 = way;
        page.click(".fetch button");
        assert_eq!(verdict(page), title, "{}", page.text(".result"));
        assert!(page.text(".result").contains(words), "{}", page.text(".result"));
        assert_eq!(page.text(".result").contains("--with-python"), title == "No verdict");
    }
}

#[test]
#[ignore = "scripts/try-playground runs it"]
fn firefox_finds_a_crashs_line() {
    if !have("firefox-esr") {
        return;
    }
    let mut firefox = Firefox::start();
    let url = format!("file://{}#view=code", built("index.html").display());
    firefox.call("WebDriver:Navigate", json!({ "url": url }));
    let when = |condition: &str| {
        format!(
            "new Promise(function look(done) {{ {condition} ? done() : setTimeout(look, 20, done) }})"
        )
    };
    firefox.eval(&when("!document.querySelector('#code').hidden"));
    let crashing = json!(TABLE_JS.replace("m + 1 }", "m }"));
    firefox.eval(&format!("document.querySelector('#solution').value = {crashing}"));
    firefox.eval("document.querySelector('#code .check').click()");
    firefox.eval(&when(IS_DONE));
    assert_eq!(firefox.eval("document.querySelector('.marked-line').textContent"), "4");
}
