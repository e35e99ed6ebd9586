//! `minhp solve`, and how every command meets its input and output.

use std::fs::{self, File};
use std::io::Read;
use std::process::Stdio;

use crate::common::{command, minhp, run};

const SAMPLES: [&str; 2] = ["examples/sample-1.txt", "examples/sample-2.txt"];

#[test]
fn both_samples_by_every_approach() {
    assert_eq!(minhp(&SAMPLES, "").success(), "3\n5\n5\n1\n");
    for approach in ["recursion", "memo", "table", "sweep"] {
        let ran = minhp(&["solve", "--approach", approach, "--route", SAMPLES[0], SAMPLES[1]], "");
        assert_eq!(
            (&*ran.stdout, &*ran.stderr),
            ("3 RRDD\n5\n5 DRDRR\n1 RRDDDRDR\n", ""),
            "{approach}"
        );
    }
}

#[test]
fn json_has_one_object_a_line() {
    assert_eq!(
        minhp(&["--json", "-"], "[[-3, 5]]").success(),
        "{\"rows\":1,\"cols\":2,\"min_health\":4}\n"
    );
    assert_eq!(
        minhp(&["--json", "--route", SAMPLES[0]], "").success(),
        "{\"rows\":3,\"cols\":3,\"min_health\":3,\"route\":\"RRDD\",\"bottleneck\":[0,1]}\n\
         {\"rows\":1,\"cols\":1,\"min_health\":5,\"route\":\"\",\"bottleneck\":[0,0]}\n"
    );
}

#[test]
fn a_file_with_a_fault_prints_no_answers_and_the_others_do() {
    let ran = minhp(&["-", "no such file", SAMPLES[0]], "2\n1 1\n-4\n1 2\n输入 x\n");
    assert_eq!((ran.status, &*ran.stdout), (Some(2), "3\n5\n"));
    let expected = "error: standard input: line 5, column 1: `输入` is not a number\n  5 | 输入 x\n    | ^^^^\n";
    assert!(
        ran.stderr.starts_with(expected) && ran.stderr.contains("no such file: cannot be opened"),
        "{ran:?}"
    );
}

#[test]
fn every_command_takes_the_layout_and_the_limit() {
    for name in ["solve", "explain", "compare"] {
        let guessed = minhp(&[name], "2 2\n-1 -2\n-3 -4");
        assert!(
            guessed.stderr.lines().count() == 1 && guessed.stderr.contains("--format grid"),
            "{guessed:?}"
        );
        let told = minhp(&[name, "--format", "grid"], "2 2\n-1 -2\n-3 -4");
        assert!(told.stderr.is_empty() && told.success() != guessed.success());
        let refused = minhp(&[name, "--max-cells", "3"], "a = [[1,2],[3,4]]");
        refused.assert_refused("--max-cells");
    }
}

#[test]
fn every_approach_keeps_to_the_rules() {
    for (flags, board, expected) in [
        ("--wall -9999", "[[9000,9000,-9999,0],[-9999,-9999,-9999,0]]", "impossible"),
        ("--wall #", "0 #\n-2147483648 0", "2147483649 DR"),
        ("--wall -9.999e3", "0 -9999\n-10000 0", "10001 DR"),
        ("--wall ", "0,\n-4,0", "5 DR"),
        ("--floor 2", "[[0,15,-20,5,0]]", "7 RRRR"),
        ("--cap 12", "[[10,-6,-6]]", "impossible"),
        ("--cap 15", "[[0,20,-15],[-3,-15,0],[0,0,0]]", "4 DDRR"),
    ] {
        for approach in ["recursion", "memo", "table", "sweep"] {
            let args: Vec<_> =
                ["--route", "--approach", approach].into_iter().chain(flags.split(' ')).collect();
            let ran = minhp(&args, board);
            assert_eq!(
                (ran.status, ran.stdout.trim_end(), &*ran.stderr),
                (Some(0), expected, ""),
                "{args:?}"
            );
        }
    }
    assert_eq!(
        minhp(&["--json", "--route", "--wall", "x"], "[0, x]").success(),
        "{\"rows\":1,\"cols\":2,\"min_health\":null,\"route\":null,\"bottleneck\":null}\n"
    );
    for flags in [&["--cap", "1", "--floor", "2"][..], &["--wall", "1,2"], &["--wall", "--route"]] {
        assert_eq!(minhp(flags, "-1").status, Some(2), "{flags:?}");
    }
}

#[test]
fn no_number_is_refused_beside_a_word_for_walls() {
    let board = format!("{} #\n0 0", i32::MIN);
    for command in [&["solve"][..], &["solve", "--approach", "table"], &["explain"], &["compare"]] {
        let printed = minhp(&[command, &["--wall", "#"]].concat(), &board).success();
        assert!(printed.replace(',', "").contains("2147483649"), "{printed}");
    }
}

#[test]
fn the_flag_that_a_message_names_settles_it() {
    for (board, flag, answer) in [
        ("0 1 2\n-4 5 -6", ["--header", "yes"], "6"),
        ("0,1,2\n-4,5,-6", ["--header", "no"], "1"),
        ("1 -4\n2 -5\n3 0", ["--index", "yes"], "10"),
        ("0 nan\n-4 0", ["--wall", "nan"], "5"),
    ] {
        assert!(minhp(&[], board).stderr.contains(&flag.join(" ")), "{board}");
        let ran = minhp(&flag, board);
        assert_eq!((ran.stdout.trim_end(), &*ran.stderr), (answer, ""), "{board}");
    }
}

#[test]
fn a_mistyped_or_misplaced_command_is_not_taken_for_a_file() {
    for args in [&["explian", SAMPLES[0]][..], &["--json", "explain", SAMPLES[0]]] {
        let ran = minhp(args, "");
        ran.assert_refused("`minhp explain`");
    }
}

#[test]
fn a_board_can_be_an_argument_unless_a_file_has_that_name() {
    let board = "[[-2,-3],[4,-9]]";
    assert_eq!(minhp(&[board, "0 -5", SAMPLES[0]], "").success(), "8\n6\n3\n5\n");
    assert!(minhp(&["explain", board], "").success().contains("Least starting health: 8"));
    assert!(minhp(&["compare", "--json", board], "").success().contains("\"min_health\":8"));
    assert!(minhp(&["[[1,2],[3]]"], "").stderr.starts_with("error: command line: line 1, column"));
    assert!(minhp(&["board[1]"], "").stderr.contains("cannot be opened"));

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(board), "[[-4]]").unwrap();
    assert_eq!(run(command(&[board]).current_dir(&folder), "").success(), "5\n");
}

#[test]
fn a_program_is_sent_to_check() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        run(command(&[name]).current_dir(&folder), "")
    };
    for language in ["py", "cpp", "java", "js", "go", "rs", "c", "cs"] {
        let ran = minhp(&[&format!("examples/solutions/right.{language}")], "");
        assert_eq!((ran.status, &*ran.stdout), (Some(2), ""), "{ran:?}");
        assert!(ran.stderr.contains("like a program") && ran.stderr.contains("`minhp check`"));
    }
    let ragged = solve("data.py", "dungeon = [[1, 2], [3]]");
    assert!(ragged.stderr.contains("line 1") && !ragged.stderr.contains("program"), "{ragged:?}");
    let both = solve("both.py", "def f(d):\n    return 0\n\ndungeon = [[-2, -3], [4, -9]]\n");
    assert!(both.stdout == "8\n" && both.stderr.contains("`minhp check`"), "{both:?}");
}

#[test]
fn a_usage_error_quotes_no_control_character() {
    let title = "\x1b]0;title\x07\r";
    for start in ["-", "--x", "--approach=", "--floor=", "--route="] {
        // With no colours, clap strips escape sequences itself.
        let ran = run(command(&[&format!("{start}{title}")]).env("CLICOLOR_FORCE", "1"), "");
        assert!(ran.status == Some(2) && ran.stderr.contains('\u{fffd}'), "{ran:?}");
        assert!(!ran.stderr.contains("\x1b]") && !ran.stderr.contains(['\x07', '\r']), "{ran:?}");
    }
}

#[test]
fn recursion_refuses_a_large_board() {
    let ran = minhp(&["--approach", "recursion"], format!("2 1 1 -4 17 17 {}", "0 ".repeat(289)));
    ran.assert_refused("board 2: recursion would make 3465051659 calls");
}

/// At the real size of a chunk, which the library's own tests shrink.
#[test]
fn a_large_file_gives_the_same_by_every_path() {
    let row = |r: i64| {
        (0..1500)
            .map(|c| ((r * c * 7919 + r * 31 + c * c) % 4001 - 3000).to_string())
            .collect::<Vec<_>>()
    };
    let grid: String = (0..700).map(|r| row(r).join(" ") + "\n").collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board");
    let expected = minhp(&["--route", "--approach", "table"], &grid).success();
    for text in [
        format!("1\n700 1500\n{grid}"),
        format!("1 700 1500 {grid}").replace('\n', " "),
        grid.replace(' ', ","),
    ] {
        fs::write(&path, &text).unwrap();
        assert_eq!(minhp(&["--route"], &text).success(), expected);
        for threads in ["1", "3"] {
            let args = ["--route", "--threads", threads, "--max-cells", "1"];
            let redirected = command(&args).stdin(File::open(&path).unwrap()).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&redirected.stdout), expected);
        }
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(
        &mut file,
        format!("200000\n{}", "1 1\n-4\n".repeat(200_000)).as_bytes(),
    )
    .unwrap();
    let mut solve = command(&[]);
    let mut child =
        solve.arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::Command;

    use super::*;
    use crate::common::have;

    fn shell(program: &str, flag: &str, line: &str) -> crate::common::Ran {
        let mut shell = Command::new(program);
        shell.args([flag, line]).args((program == "script").then_some("/dev/null"));
        run(
            shell
                .env("MINHP", env!("CARGO_BIN_EXE_minhp"))
                .env("TERM", "xterm")
                .env("SHELL", "/bin/sh"),
            "",
        )
    }

    #[test]
    fn a_full_disk_is_an_error() {
        for args in [&SAMPLES[..], &["--help"]] {
            let ended = command(args).stdout(File::create("/dev/full").unwrap()).output().unwrap();
            assert_eq!(ended.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot write"));
        }
    }

    /// Unlike Ctrl-C, the signal for a file that is too large always comes during the write.
    #[test]
    fn a_signal_during_a_write_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let line = "ulimit -f 1; $MINHP explain '[[-4]]' -o why.html";
        let ran = shell("sh", "-c", &format!("cd {}; {line}", folder.path().display()));
        ran.assert_refused("cannot write why.html");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }

    #[test]
    fn running_out_of_memory_is_an_error() {
        for line in [
            "yes -- '-1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0' | $MINHP explain",
            "yes -- -1 | head -n 3000000 | $MINHP --approach memo",
        ] {
            let ran = shell("sh", "-c", &format!("ulimit -v 150000; {line}"));
            ran.assert_refused("out of memory");
        }
    }

    #[test]
    fn an_endless_pipe_is_refused() {
        for (line, words) in [
            ("yes | $MINHP", "no board"),
            ("yes '1 -2 3' | $MINHP --max-bytes 100000", "--max-bytes"),
            ("yes '1 -2 3' | TMPDIR=/nowhere $MINHP", "TMPDIR"),
            ("ulimit -f 100; yes '1 -2 3' | $MINHP", "TMPDIR"),
        ] {
            let ran = shell("sh", "-c", line);
            ran.assert_refused(words);
        }
    }

    #[test]
    fn a_pipe_larger_than_memory_is_spilled_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let rows = "yes -- \"$(printf -- '-1000000 %.0s' $(seq 1000))\" | head -n 10000";
        let solve = format!("(ulimit -v 80000; TMPDIR={} $MINHP)", folder.path().display());
        assert_eq!(shell("sh", "-c", &format!("{rows} | {solve}")).success(), "10999000001\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn many_threads_under_a_memory_cap_still_answer() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let boards =
            minhp(&["gen", "--rows", "700", "--cols", "700", "--cases", "5", "--seed", "1"], "")
                .success();
        fs::write(&file, &boards).unwrap();
        let expected = minhp(&["--route"], boards).success();
        for mebibytes in [128, 256, 512, 1024] {
            let line = format!(
                "ulimit -v {}; $MINHP --threads 32 --route {}",
                mebibytes * 1024,
                file.path().display()
            );
            assert_eq!(shell("sh", "-c", &line).success(), expected);
        }
    }

    #[test]
    fn a_terminal_is_told_how_to_end_the_input_and_shown_progress() {
        if !have("script") {
            return;
        }
        assert!(shell("script", "-qc", "$MINHP").stdout.contains("Ctrl-D"));
        let slow = "(echo -1; sleep 1; echo -2) | $MINHP";
        assert!(shell("script", "-qc", slow).stdout.contains("standard input 6 B"));
        assert_eq!(shell("sh", "-c", slow).stderr, "");
    }
}

#[test]
fn every_help_has_an_example() {
    let help = minhp(&["--help"], "").success();
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<_> =
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(help.contains("Example") && names.len() > 3);
    assert!(help.lines().count() <= 25, "it no longer fits a screen:\n{help}");
    for name in names.into_iter().filter(|name| !["", "help"].contains(name)) {
        assert!(minhp(&[name, "--help"], "").success().contains("Example"), "{name}");
    }
}
