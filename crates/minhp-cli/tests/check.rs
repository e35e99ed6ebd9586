//! `minhp check`: its verdicts, its reports, and what it leaves behind.

mod common;

use std::fs;

use common::checking::{Desk, assert_accepted, edited, example, verdict, verdict_of};
use common::{have, minhp, run};
use serde_json::json;

/// The right Python solution, with one more statement at its start.
fn right_but(statement: &str) -> String {
    edited(&example("right.py"), "cols = len", &format!("{statement}\n        cols = len"))
}

#[test]
fn a_forward_table_gets_a_tiny_board_that_minhp_can_read_back() {
    if !have("python3") {
        return;
    }
    let desk = Desk::with("forward.py", example("forward.py"));
    for limits in ["leetcode", "code360"] {
        let found = verdict_of(&desk.check(&["--json", "--limits", limits, "--save", "board"]));
        assert_eq!(found["mistake"], "forward_least_need");
        let rows: Vec<Vec<i32>> = serde_json::from_value(found["board"].clone()).unwrap();
        let board = minhp::Board::from_rows(rows).unwrap();
        assert!(board.cells().len() <= 9 && board.cells().iter().all(|cell| cell.abs() <= 9));
        assert_eq!(found["route"], board.route().to_string());
        assert_eq!(found["expected"], board.min_health());
        let solved = run(&mut desk.command(&["board"]), "");
        assert_eq!((solved.stdout, solved.stderr), (format!("{}\n", found["expected"]), "".into()));
    }
}

#[test]
fn the_limits_follow_the_name_and_are_stated() {
    if have("python3") {
        let stated = |name: &str, flags: &[&str]| {
            let ran = Desk::with("a.py", format!("def {name}(board): return 0")).check(flags);
            ran.stdout.lines().next().unwrap().to_owned()
        };
        let line = |name, limits| format!("Checking {name} in a.py within the {limits} limits.");
        assert_eq!(stated("calculate_minimum_hp", &[]), line("calculate_minimum_hp", "leetcode"));
        assert_eq!(stated("minHealth", &[]), line("minHealth", "code360"));
        assert_eq!(stated("solve", &["--function", "solve"]), line("solve", "code360"));
    }
}

#[test]
fn an_answer_that_is_no_number_is_shown_with_the_prints() {
    if have("python3") {
        let desk =
            Desk::with("a.py", "def minHealth(g):\n    print('at \\x1b[2J')\n    return inf");
        assert_eq!(desk.verdict(&[])["actual"], "inf");
        let text = desk.check(&[]).stdout;
        assert!(
            text.contains("Actual:   inf\n\nThe solution printed:\nat \u{fffd}[2J\n"),
            "{text}"
        );
    }
}

#[test]
fn state_kept_between_calls_is_shown_on_two_boards() {
    if have("python3") {
        let text =
            edited(&example("right.py"), "return need[0]", "return seen.setdefault(cols, need[0])");
        let found = verdict("a.py", &format!("seen = {{}}\n{text}"));
        assert_eq!(found["mistake"], "state_kept_between_calls");
        assert_eq!((&found["earlier"], &found["board"]), (&json!([[[-1]]]), &json!([[0]])));

        let text =
            edited(&example("program.py"), "print(need[0])", "top = max(top, need[0]); print(top)");
        assert_eq!(
            verdict("a.py", &format!("top = 0\n{text}"))["mistake"],
            "state_kept_between_calls"
        );
    }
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
fn a_failure_that_does_not_repeat_is_reported_and_not_named() {
    if have("python3") {
        let once = "if not __import__('os').path.exists('flag'): open('flag', 'w'); return 0";
        let text = Desk::with("a.py", right_but(once)).check(&[]).stdout;
        assert!(text.contains("does not show every time") && !text.contains("Known"), "{text}");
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
fn a_large_board_is_summarised_and_saved_under_a_new_name() {
    if have("python3") {
        let desk = Desk::with("a.py", right_but("if len(dungeon) == 200: return 0"));
        let path = |number| desk.folder.path().join(format!("minhp-failure-{number}.txt"));
        fs::write(path(1), "mine").unwrap();
        let text = desk.check(&[]).stdout;
        assert!(text.contains("200×1 board") && text.contains("cells are all 0"), "{text}");
        assert!(text.ends_with("Saved in minhp-failure-2.txt.\n"), "{text}");
        assert_eq!(fs::read_to_string(path(1)).unwrap(), "mine");
        assert_eq!(fs::read_to_string(path(2)).unwrap(), format!("{}\n", json!(vec![[0]; 200])));
    }
}

#[test]
fn a_file_saved_as_utf16_is_read() {
    if have("python3") {
        let text = format!("\u{feff}{}", example("right.py").replace('\n', "\r\n"));
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Desk::with("a.py", bytes).verdict(&[])["verdict"], "accepted");
    }
}

#[test]
fn bad_usage_names_the_remedy() {
    let refusal = |file, text, flags: &[&str]| {
        let ran = Desk::with(file, text).check(flags);
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{ran:?}");
        ran.stderr
    };
    let right = "def minHealth(g): pass";
    assert!(refusal("a.go", "", &[]).contains("minhp check -- COMMAND"));
    assert!(refusal("a.py", "def solve(g): pass", &[]).contains("--function NAME"));
    assert!(refusal("a.py", "def minHealth(g, n): pass", &[]).contains("takes the board alone"));
    assert!(refusal("a.py", right, &["--function", "f"]).contains("no function named f"));
    assert!(refusal("a.py", right, &["--timeout", "0"]).contains("number of seconds"));
    assert!(refusal("a.py", right, &["--save", "./a.py"]).contains("the solution itself"));
    assert!(minhp(&["check", "none.py"], "").stderr.contains("cannot read none.py"));
    assert_eq!(minhp(&["check", "--", "no-such-program"], "").status, Some(2));
}

#[cfg(unix)]
mod processes {
    use std::process::{Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;

    /// A solution that, on its first 2×3 board, starts a child, writes both ids to a file and hangs.
    fn hanging() -> (Desk, tempfile::NamedTempFile) {
        let ids = tempfile::NamedTempFile::new().unwrap();
        let hang = format!(
            "if (len(dungeon), len(dungeon[0])) == (2, 3): import os, subprocess as s; \
             child = s.Popen(['sleep', '600']); \
             print(os.getpid(), child.pid, file=open({:?}, 'a'), flush=True); child.wait()",
            ids.path()
        );
        (Desk::with("a.py", right_but(&hang)), ids)
    }

    fn eventually(what: &str, holds: impl Fn() -> bool) {
        let held = (0..1200).any(|_| holds() || (sleep(Duration::from_millis(50)), false).1);
        assert!(held, "waited in vain until {what}");
    }

    fn assert_all_ended(ids: &tempfile::NamedTempFile) {
        let ids = fs::read_to_string(ids).unwrap();
        assert!(!ids.is_empty());
        for id in ids.split_whitespace() {
            eventually("the children ended", || {
                let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap();
                matches!(state.stdout.trim_ascii(), [] | [b'Z', ..])
            });
        }
    }

    #[test]
    fn a_time_out_names_the_board_and_ends_the_whole_group() {
        if have("python3") && have("ps") {
            let (desk, ids) = hanging();
            let found = desk.verdict(&["--timeout", "2"]);
            assert_eq!((&found["verdict"], found.get("mistake")), (&json!("timeout"), None));
            assert_eq!(found["board"].as_array().unwrap().len(), 2);
            assert_all_ended(&ids);
        }
    }

    #[test]
    fn a_signal_leaves_no_process_and_no_folder() {
        if !(have("python3") && have("ps")) {
            return;
        }
        for (signal, status) in [("INT", 130), ("TERM", 143)] {
            let (desk, ids) = hanging();
            let mut command = desk.command(&["check", "a.py", "--timeout", "600"]);
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            eventually("it hung", || fs::read_to_string(&ids).unwrap().ends_with('\n'));
            run(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]), "")
                .success();
            assert_eq!(child.wait().unwrap().code(), Some(status));
            assert_all_ended(&ids);
            desk.assert_tidy();
        }
    }

    #[test]
    fn endless_output_is_capped() {
        let found = verdict_of(&minhp(&["check", "--json", "--", "yes"], ""));
        assert_eq!(found["actual"], "(more than 1 MiB of output)");
        let noisy = "yes | head -c 9000000 >&2; exit 3";
        let found = verdict_of(&minhp(&["check", "--json", "--", "sh", "-c", noisy], ""));
        let message = found["message"].as_str().unwrap();
        assert!(message.starts_with("it exited with status 3") && message.len() < 40_000);
    }

    #[test]
    fn a_verdict_stands_when_nobody_reads_it() {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = common::command(&["check", "--", "true"]).stdout(writer).output().unwrap();
        assert_eq!((ran.status.code(), &*ran.stderr), (Some(1), &b""[..]));
    }
}
