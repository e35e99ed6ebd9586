//! `minhp check`: its verdicts, its reports, and what it leaves behind.

use std::fs;

use crate::common::checking::{Workdir, edited, example, verdict, verdict_of};
use crate::common::{have, minhp, run};
use serde_json::{Value, json};

/// The right Python solution, with one more statement at its start.
fn right_but(statement: &str) -> String {
    edited(&example("right.py"), "cols = len", &format!("{statement}\n        cols = len"))
}

#[test]
fn a_forward_table_gets_a_tiny_board_that_minhp_can_read_back() {
    if !have("python3") {
        return;
    }
    let workdir = Workdir::with("forward.py", example("forward.py"));
    for limits in ["leetcode", "code360"] {
        let found = verdict_of(&workdir.check(&["--json", "--limits", limits, "--save", "board"]));
        assert_eq!((&found["mistake"], found.get("line")), (&json!("forward_least_need"), None));
        let rows: Vec<Vec<i32>> = serde_json::from_value(found["board"].clone()).unwrap();
        let board = minhp::Board::from_rows(rows).unwrap();
        assert!(board.cells().len() <= 9 && board.cells().iter().all(|cell| cell.abs() <= 9));
        assert_eq!(found["route"], board.route().to_string());
        assert_eq!(found["expected"], board.min_health());
        let solved = run(&mut workdir.command(&["board"]), "");
        assert_eq!((solved.stdout, solved.stderr), (format!("{}\n", found["expected"]), "".into()));
    }
}

#[test]
fn the_limits_follow_the_name_and_are_stated() {
    if have("python3") {
        let stated = |name: &str, flags: &[&str]| {
            let ran = Workdir::with("a.py", format!("def {name}(board): return 0")).check(flags);
            ran.stdout.lines().next().unwrap().to_owned()
        };
        let line = |name, limits| format!("Checking {name} in a.py within the {limits} limits.");
        assert_eq!(stated("calculate_minimum_hp", &[]), line("calculate_minimum_hp", "leetcode"));
        assert_eq!(stated("minHealth", &[]), line("minHealth", "code360"));
        assert_eq!(stated("minInitialPoints", &[]), line("minInitialPoints", "gfg"));
        assert_eq!(stated("solve", &["--function", "solve"]), line("solve", "code360"));
    }
}

#[test]
fn an_answer_that_is_no_number_is_shown_with_the_prints() {
    if have("python3") {
        let workdir =
            Workdir::with("a.py", "def minHealth(g):\n    print('at \\x1b[2J')\n    return inf");
        assert_eq!(workdir.verdict(&[])["actual"], "inf");
        let text = workdir.check(&[]).stdout;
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
fn a_failure_that_does_not_repeat_is_reported_and_not_named() {
    if have("python3") {
        let once = "if not __import__('os').path.exists('flag'): open('flag', 'w'); return 0";
        let text = Workdir::with("a.py", right_but(once)).check(&[]).stdout;
        assert!(text.contains("does not show every time") && !text.contains("Known"), "{text}");
    }
}

#[test]
fn a_large_board_is_summarised_and_saved_under_a_new_name() {
    if have("python3") {
        let workdir = Workdir::with("a.py", right_but("if len(dungeon) == 200: return 0"));
        let path = |number| workdir.folder.path().join(format!("minhp-failure-{number}.txt"));
        fs::write(path(1), "mine").unwrap();
        let text = workdir.check(&[]).stdout;
        assert!(text.contains("200×1 board") && text.contains("cells are all 0"), "{text}");
        assert!(text.ends_with("    minhp explain minhp-failure-2.txt\n"), "{text}");
        assert_eq!(fs::read_to_string(path(1)).unwrap(), "mine");
        assert_eq!(fs::read_to_string(path(2)).unwrap(), format!("{}\n", json!(vec![[0]; 200])));
    }
}

#[test]
fn the_users_own_board_comes_first_and_is_shrunk() {
    if !have("python3") {
        return;
    }
    // The suite would never find this.
    let workdir =
        Workdir::with("a.py", right_but("if [-613, 77] in [row[:2] for row in dungeon]: return 0"));
    fs::write(workdir.folder.path().join("mine"), "[[4,5,6],[-613,77,8],[1,2,3]]").unwrap();
    assert_eq!(workdir.verdict(&["--board", "mine"])["board"], json!([[-613, 77]]));

    fs::write(workdir.folder.path().join("wide"), "[[1],[2]]\n[[-2000]]").unwrap();
    let ran = workdir.check(&["--board", "wide"]);
    let cause =
        "your board 2 is outside the leetcode limits: it has a cell of -2000. --limits code360";
    assert!(ran.status == Some(2) && ran.stderr.contains(cause), "{ran:?}");
    assert!(
        workdir
            .check(&["--board", "mine", "--save", "mine"])
            .stderr
            .contains("would replace an input")
    );
}

#[test]
fn several_files_get_a_row_each_whatever_befalls_the_others() {
    if !have("python3") {
        return;
    }
    let workdir = Workdir::with("none.txt", "");
    for file in ["forward.py", "right.py"] {
        fs::write(workdir.folder.path().join(file), example(file)).unwrap();
    }
    let ran = workdir.check(&["forward.py", "right.py", "--json"]);
    let objects: Vec<Value> = ran.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let rows: Vec<_> = objects.iter().map(|object| [&object["file"], &object["verdict"]]).collect();
    assert_eq!(
        rows,
        [["none.txt", "error"], ["forward.py", "wrong_answer"], ["right.py", "accepted"]]
    );
    assert!(ran.status == Some(1) && ran.stderr.contains("language of none.txt"), "{ran:?}");

    let ran = workdir.check(&["right.py"]);
    assert!(ran.status == Some(2) && ran.stdout.contains("right.py  Accepted"), "{ran:?}");
}

#[test]
fn exponential_time_is_named_on_a_board_that_is_printed_with_the_prints() {
    let text = "
def calculateMinimumHP(d):
    print('rows:', len(d))
    memo = [[-1] * len(d[0]) for _ in d]
    def low(i, j):
        if i == len(d) or j == len(d[0]): return 0 if i + j == len(d) + len(d[0]) - 1 else -inf
        if memo[i][j] == -1: memo[i][j] = min(0, d[i][j] + max(low(i + 1, j), low(i, j + 1)))
        return memo[i][j]
    return 1 - low(0, 0)
";
    if have("python3") {
        let report = Workdir::with("a.py", text).check(&["--timeout", "2"]).stdout;
        assert!(report.contains("Time-out") && report.contains("printed:\nrows: "), "{report}");
        // On a very busy machine the times may prove nothing, and then nothing is named.
        let is_named = report.contains("mark is also a result") && report.contains("[[0,0,0,");
        assert!(is_named || !report.contains("Known mistake"), "{report}");
    }
}

#[test]
fn a_file_saved_as_utf16_is_read() {
    if have("python3") {
        let text = format!("\u{feff}{}", example("right.py").replace('\n', "\r\n"));
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(Workdir::with("a.py", bytes).verdict(&[])["verdict"], "accepted");
    }
}

#[test]
fn bad_usage_names_the_remedy() {
    let refusal = |file, text, flags: &[&str]| {
        let ran = Workdir::with(file, text).check(flags);
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{ran:?}");
        ran.stderr
    };
    let right = "def minHealth(g): pass";
    assert!(refusal("a.rb", "", &[]).contains("minhp check -- COMMAND"));
    assert!(refusal("a.c", "int twice(int n) { return 2 * n; }", &[]).contains("--function NAME"));
    assert!(
        refusal("a.go", "func minHealth(g [][]int, n int) int {}", &[]).contains("board alone")
    );
    let two = "int f(int[][] g) { return 1; } int h(int[][] g) { return 2; }";
    assert!(refusal("a.java", two, &[]).contains("could take a board: f and h."));
    assert!(refusal("a.py", right, &["b.py", "--save", "board"]).contains("check that file alone"));
    assert!(refusal("a.c", "", &["--function", "f"]).contains("no function named f"));
    assert!(refusal("a.py", right, &["--timeout", "0"]).contains("number of seconds"));
    assert!(refusal("a.py", right, &["--save", "./a.py"]).contains("replace a solution"));
    assert!(minhp(&["check", "none.py"], "").stderr.contains("cannot read none.py"));
    assert_eq!(minhp(&["check", "--", "no-such-program"], "").status, Some(2));
}

#[cfg(unix)]
mod processes {
    use std::cell::RefCell;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;
    use crate::common::sh;

    /// A solution that, on its first 2×3 board, starts a child, writes both ids to a file and
    /// hangs. So it must run with no sandbox.
    fn hanging() -> (Workdir, tempfile::NamedTempFile) {
        let ids = tempfile::NamedTempFile::new().unwrap();
        let hang = format!(
            "if (len(dungeon), len(dungeon[0])) == (2, 3): import os, subprocess as s; \
             child = s.Popen(['sleep', '600']); \
             print(os.getpid(), child.pid, file=open({:?}, 'a'), flush=True); child.wait()",
            ids.path()
        );
        (Workdir::with("a.py", right_but(&hang)), ids)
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
            let (workdir, ids) = hanging();
            let found = workdir.verdict(&["--timeout", "2", "--no-sandbox"]);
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
        for (name, status) in [("INT", 130), ("TERM", 143)] {
            let (workdir, ids) = hanging();
            let mut command =
                hearing_ctrl_c(&workdir.command_line("check a.py --timeout 60 --no-sandbox"));
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            eventually("it hung", || fs::read_to_string(&ids).unwrap().ends_with('\n'));
            signal(name, &child);
            assert_eq!(child.wait().unwrap().code(), Some(status));
            assert_all_ended(&ids);
            workdir.assert_tidy();
        }
    }

    #[test]
    fn ctrl_c_ends_a_whole_class_and_writes_no_sheet() {
        if have("python3") && have("ps") {
            let (workdir, ids) = hanging();
            for copy in ["b.py", "c.py"] {
                fs::copy(workdir.folder.path().join("a.py"), workdir.folder.path().join(copy))
                    .unwrap();
            }
            let check = workdir.command_line("check . --timeout 600 --no-sandbox --csv marks.csv");
            let mut child = hearing_ctrl_c(&check).stdout(Stdio::null()).spawn().unwrap();
            eventually("it hung", || fs::read_to_string(&ids).unwrap().ends_with('\n'));
            signal("INT", &child);
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert_all_ended(&ids);
            workdir.assert_tidy();
            assert!(!workdir.folder.path().join("marks.csv").exists());
        }
    }

    /// A shell's background job ignores Ctrl-C, and if the tests are one, so would the command.
    fn hearing_ctrl_c(command: &Command) -> Command {
        let script = "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); \
                      os.execv(sys.argv[1], sys.argv[1:])";
        let mut python = Command::new("python3");
        python.args(["-c", script]).arg(command.get_program()).args(command.get_args());
        python.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        python.current_dir(command.get_current_dir().unwrap());
        python
    }

    fn signal(name: &str, child: &Child) {
        run(&mut sh(&format!("kill -{name} {}", child.id())), "").success();
    }

    #[test]
    fn a_signal_that_was_ignored_stays_ignored() {
        if have("python3") && have("ps") {
            let (workdir, ids) = hanging();
            let script = r#"trap '' HUP; exec "$0" check a.py --timeout 600 --no-sandbox"#;
            let mut child =
                sh(script).current_dir(&workdir.folder).stdout(Stdio::null()).spawn().unwrap();
            eventually("it hung", || fs::read_to_string(&ids).unwrap().ends_with('\n'));
            signal("HUP", &child);
            sleep(Duration::from_millis(300));
            signal("TERM", &child);
            assert_eq!(child.wait().unwrap().code(), Some(143));
        }
    }

    #[test]
    fn a_signal_still_works_while_the_verdict_is_written() {
        // Nobody reads this pipe, so once it is full the verdict cannot be written.
        let (_reader, writer) = std::io::pipe().unwrap();
        let mut filler = writer.try_clone().unwrap();
        std::thread::spawn(move || std::io::copy(&mut std::io::repeat(0), &mut filler));
        sleep(Duration::from_millis(100));
        let workdir = Workdir::with("unused", "");
        let mut command = workdir.command(&["check", "--json", "--save", "board", "--", "true"]);
        let child = command.stdout(writer).stderr(Stdio::null()).spawn().unwrap();
        eventually("it had a verdict", || workdir.folder.path().join("board").exists());
        signal("TERM", &child);
        let child = RefCell::new(child);
        eventually("it ended", || child.borrow_mut().try_wait().unwrap().is_some());
        assert_eq!(child.into_inner().wait().unwrap().signal(), Some(15));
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
        let ran = crate::common::command(&["check", "--", "true"]).stdout(writer).output().unwrap();
        assert_eq!((ran.status.code(), &*ran.stderr), (Some(1), &b""[..]));
    }
}
