//! The programs that the player shows, run as they are shown.

use std::fs;
use std::process::Command;

use minhp::{Board, Rules};
use serde_json::{Value, json};

use crate::common::checking::Workdir;
use crate::common::{have, minhp, run};
use crate::samples::noisy;

const WALL: i32 = -2;

/// Each approach's name and its program, on the page of a board that holds [`WALL`].
fn programs(language: &str, flags: &[&str]) -> Vec<(String, String)> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let explain = ["explain", "-o", path.to_str().unwrap()];
    minhp(&[&explain, flags].concat(), format!("[[0,{WALL}],[0,0]]")).success();
    let page = fs::read_to_string(path).unwrap();
    let (_, rest) = page.split_once("type=\"application/json\">").unwrap();
    let recording: Value = serde_json::from_str(rest.split("</script>").next().unwrap()).unwrap();
    let program = |trace: &Value| {
        let lines = trace["programs"][language].as_array().unwrap().iter();
        let text = lines.map(|line| line[0].as_str().unwrap().to_owned() + "\n").collect();
        (trace["name"].as_str().unwrap().to_owned(), text)
    };
    recording["traces"].as_array().unwrap().iter().map(program).collect()
}

fn pass_check(language: &str, file: &str) {
    let verdict = |(name, text): (String, String)| {
        let flags: &[&str] = if name == "recursion" { &["--timeout=0.5"] } else { &[] };
        format!("{name} {}", Workdir::with(file, text).verdict(flags)["verdict"].as_str().unwrap())
    };
    assert_eq!(
        programs(language, &[]).into_iter().map(verdict).collect::<Vec<_>>(),
        ["recursion timeout", "memo accepted", "table accepted", "one row accepted"]
    );
}

/// `print_each` prints the answer to each of `BOARDS` on a line.
fn keep_to_the_rules(language: &str, interpreter: &str, print_each: &str) {
    let board = |seed: usize| noisy(1 + seed % 4, 1 + seed % 5, -5..=5, seed);
    let boards: Vec<_> = (0..100).map(board).collect();
    let (wall, plain) = (&*format!("--wall={WALL}"), Rules::new());
    for (flags, rules) in [
        (vec!["--floor=0"], plain.floor(0)),
        (vec![wall], plain.wall(WALL)),
        (vec!["--cap=7"], plain.cap(7)),
        (vec![wall, "--floor=3", "--cap=9"], plain.wall(WALL).floor(3).cap(9)),
    ] {
        let cell = |&cell: &i32| if rules.is_wall(cell) { json!("#") } else { json!(cell) };
        let rows = |board: &Board<'_>| -> Value {
            board.iter_rows().map(|row| row.iter().map(cell).collect::<Value>()).collect()
        };
        let main =
            print_each.replace("BOARDS", &Value::from_iter(boards.iter().map(rows)).to_string());
        let expected: Vec<_> = boards.iter().map(|board| rules.min_health(board)).collect();
        for (name, text) in programs(language, &flags) {
            let printed = run(Command::new(interpreter).arg("-"), text + &main).success();
            let answer = |line: &str| match line {
                "inf" | "Infinity" => None,
                number => Some(number.parse::<u64>().unwrap()),
            };
            assert_eq!(
                printed.lines().map(answer).collect::<Vec<_>>(),
                expected,
                "{name} {flags:?}"
            );
        }
    }
}

#[test]
fn the_python_passes_check_and_keeps_to_the_rules() {
    if have("python3") {
        pass_check("Python", "shown.py");
        keep_to_the_rules("Python", "python3", "for b in BOARDS: print(calculateMinimumHP(b))");
    }
}

#[test]
fn the_javascript_passes_check_and_keeps_to_the_rules() {
    if have("node") {
        pass_check("JavaScript", "shown.js");
        let print_each = "console.log(BOARDS.map(calculateMinimumHP).join('\\n'))";
        keep_to_the_rules("JavaScript", "node", print_each);
    }
}
