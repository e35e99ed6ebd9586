//! `minhp check` on whole programs: telling them from functions, their layouts and their judges.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::checking::{Workdir, assert_accepted, edited, example, verdict, verdict_of};
use crate::common::{have, run};
use serde_json::json;

/// A program in C, which starts quickly. It reads the number of boards if `count` says so.
fn program(count: &str, last_cell: &str) -> String {
    format!(
        r#"static int board[1000][1000], need[1001];
        static int next(void) {{ int number; scanf("%d", &number); return number; }}
        int main(void) {{
            for (int boards = {count}; boards--;) {{
                int rows = next(), cols = next();
                for (int at = 0; at < rows * cols; at++) board[at / cols][at % cols] = next();
                board[rows - 1][cols - 1] *= {last_cell};
                for (int col = 0; col <= cols; col++) need[col] = col == cols - 1 ? 1 : 1e9;
                for (int row = rows; row--;)
                    for (int col = cols; col--;)
                        need[col] = fmax(1, fmin(need[col], need[col + 1]) - board[row][col]);
                printf("%d\n", need[0]);
            }}
        }}"#
    )
}

#[test]
fn a_program_without_a_count_is_found_out_and_gets_its_own_layout_back() {
    if !have("gcc") {
        return;
    }
    let report = Workdir::with("a.c", program("1", "1")).check(&[]).success();
    assert!(report.contains("within the nowcoder limits"), "{report}");

    let workdir = Workdir::with("a.c", program("1", "0"));
    let report = workdir.check(&["--save", "board"]).stdout;
    assert!(
        report.contains(":\n\n1 1\n-1\n\n") && report.contains("ignoring the last"),
        "{report}"
    );
    assert_eq!(run(&mut workdir.command(&["board"]), "").success(), "2\n");
}

#[test]
fn a_program_that_leans_on_its_judges_promises_is_told_where_it_is_right() {
    if have("gcc") {
        let workdir = Workdir::with("a.c", program("next()", "0"));
        let found = verdict_of(&workdir.check(&["--json"]));
        assert_eq!((&found["board"], &found["right_within"]), (&json!([[-1]]), &json!(["spoj"])));
        let report = workdir.check(&[]).stdout;
        assert!(report.lines().take(3).any(|line| line.contains("--limits spoj")), "{report}");
        workdir.check(&["--limits", "spoj"]).success();
    }
}

#[test]
fn a_layout_that_the_judge_does_not_send_is_pointed_out() {
    if have("gcc") {
        let report = Workdir::with("a.c", program("1", "1")).check(&["--limits", "spoj"]).success();
        assert!(report.replace('\n', " ").contains("Mind that spoj sends one"), "{report}");
    }
}

#[test]
fn a_program_that_leaves_out_an_answer_is_told_so() {
    if have("gcc") {
        let report = Workdir::with("a.c", program("next() > 0", "1"))
            .check(&["--limits", "leetcode"])
            .stdout;
        assert!(report.contains("Expected: 1\\n1\nActual:   1\n"), "{report}");
        assert!(report.contains("left out an answer: it printed only 1 for 2 boards"), "{report}");
    }
}

#[test]
fn what_a_file_does_with_its_input_decides_whether_it_is_a_program() {
    if !have("python3") {
        return;
    }
    let function =
        "import os, time\ndef solve(board): return board[0][0]\nif __name__ == '__main__':\n  ";
    for (main, is_program) in [
        ("print(solve([os.read(0, os.fstat(0).st_size).split()]).decode())", true),
        ("solve([getattr(__import__('sys'), 'std' + 'in').read()])", true),
        ("lines = sys.stdin.readlines()", false),
        ("int(input()) // 0", true),
        ("read = sys.stdin.readline; print(solve([[3]]), time.time())", false),
        ("print(solve([[3]])); input()", false),
    ] {
        // The first line tells, so the rest is not waited for.
        let workdir = Workdir::with("a.py", format!("{function}{main}"));
        let mut child = workdir
            .command(&["check", "a.py", "--timeout", "3"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        let subject = if is_program { "the whole program" } else { "solve in" };
        assert!(line.starts_with(&format!("Checking {subject} a.py")), "{main}: {line}");
    }
    let report =
        Workdir::with("a.py", format!("{function}assert solve([[3]]) == 1")).check(&[]).stdout;
    assert!(report.contains("Only the function was checked"), "{report}");
    let ran = Workdir::with("a.py", "from sys import stdin").check(&[]);
    assert!(ran.status == Some(2) && ran.stderr.contains("does not read standard"), "{ran:?}");
}

#[test]
fn answers_run_together_are_wrong_but_are_not_called_state() {
    if have("python3") {
        let found =
            verdict("a.py", &edited(&example("program.py"), "need[0])", "need[0], end='')"));
        assert_eq!((&found["verdict"], found.get("mistake")), (&json!("wrong_answer"), None));
        assert_eq!(found["earlier"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_program_may_insist_on_the_judges_five_boards() {
    let text = r#"
        fn main() {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
            let mut next = || numbers.next().unwrap();
            let boards = next();
            assert!(boards <= 5);
            for _ in 0..boards {
                let (rows, cols) = (next() as usize, next() as usize);
                let cells: Vec<_> = (0..rows * cols).map(|_| next()).collect();
                let mut need = vec![1 << 40; cols + 1];
                need[cols - 1] = 1;
                for (at, cell) in cells.iter().enumerate().rev() {
                    need[at % cols] = 1.max(need[at % cols].min(need[at % cols + 1]) - cell);
                }
                println!("{}", need[0]);
            }
        }"#;
    if have("rustc") {
        assert_accepted("a.rs", text);
    }
}

#[test]
fn a_command_gets_the_judge_format() {
    let solver = env!("CARGO_BIN_EXE_minhp");
    let args = ["check", "--json", "--no-sandbox", "--limits", "leetcode", "--", solver, "solve"];
    assert_eq!(verdict_of(&crate::common::minhp(&args, ""))["verdict"], "accepted");
}
