//! `minhp explain` in the terminal.

use crate::common::{command, minhp, run};
use crate::samples::{judge_text, noisy, one_line};
use minhp::Board;

fn explain(board: &Board, args: &[&str]) -> String {
    minhp(&[&["explain"], args].concat(), judge_text(board)).success()
}

/// The lines under a heading, up to the next blank one.
fn section<'a>(text: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = text.lines().skip_while(|line| !line.starts_with(heading));
    lines.skip(1).take_while(|line| !line.is_empty()).collect()
}

#[test]
fn shows_the_route_the_needs_and_the_reason() {
    let text = minhp(&["explain", "examples/sample-1.txt"], "").success();
    assert!(text.starts_with("examples/sample-1.txt, board 1 of 2: 3 rows, 3 columns"), "{text}");
    assert!(text.contains("Least starting health: 3\nRoute: RRDD\n"), "{text}");
    assert_eq!(text.matches("counted from 0").count(), 1);
    assert_eq!(
        section(&text, "Board")[1..],
        ["0  [ 1] *-3* [ 4]", "1   -6   -7  [ 2]", "2   15   20  [-4]"]
    );
    assert_eq!(
        section(&text, "Needs")[1..],
        ["0  [3] *4* [1]", "1   7   8  [3]", "2   1   1  [5]"]
    );
    assert_eq!(section(&text, "Health")[3], "    2  right  (0, 1)     -3       1  ■ bottleneck");
    let text = one_line(&text);
    assert!(text.contains("The bottleneck is (0, 1), step 2 of 5: it leaves 1 health"), "{text}");
    assert!(text.ends_with("moving right costs 3 while moving down costs 6."), "{text}");
}

#[test]
fn case_picks_the_board() {
    let text = minhp(&["explain", "examples/sample-1.txt", "--case", "2"], "").success();
    assert!(text.contains("board 2 of 2: 1 row, 1 column"), "{text}");
    assert!(text.contains("Least starting health: 5\nRoute: no moves\n"), "{text}");
}

#[test]
fn an_answer_of_one_blames_the_start_and_not_the_bottleneck() {
    let text = one_line(&explain(&Board::from_rows([[4, -1], [-9, 2]]).unwrap(), &[]));
    assert!(text.contains("(0, 1), step 2 of 3: it leaves 4 health"), "{text}");
    assert!(text.ends_with("health must be at least 1 at the start."), "{text}");
}

#[test]
fn bad_values_are_refused_by_name() {
    for (flag, value, cause) in [
        ("--case", "0", "numbered 1, 2, 3"),
        ("--hp", "-1", "whole number"),
        ("--hp", "18446744073709551616", "whole number"),
        ("--show", "all", "route, needs, blank"),
        ("--floor", "-1", "--floor"),
        ("-o", "route.gif", ".svg, .png or .html"),
        ("-o", "svg", ".svg, .png or .html"),
    ] {
        let ran = minhp(&["explain", "examples/sample-1.txt", flag, value], "");
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""));
        assert!(ran.stderr.contains(value) && ran.stderr.contains(cause), "{ran:?}");
    }
    assert_eq!(minhp(&["explain", "examples/sample-1.txt", "--case", "3"], "").status, Some(2));
}

#[test]
fn colour_changes_nothing_else_and_obeys_no_color() {
    let with = |variables: &[&str]| {
        let mut command = command(&["explain", "examples/dungeon.txt"]);
        run(command.envs(variables.iter().map(|name| (name, "1"))), "").success()
    };
    let (plain, coloured) = (with(&[]), with(&["CLICOLOR_FORCE"]));
    assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(with(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);
}

#[test]
fn enough_health_reports_what_is_spare() {
    let board = Board::from_rows([[-3, 5]]).unwrap();
    assert!(explain(&board, &["--hp", "4"]).contains("Yes: 4 suffices, with 0 to spare."));
    let text = explain(&board, &["--hp", "10"]);
    assert!(text.contains("with 6 to spare") && text.contains("it leaves 7 health"), "{text}");
    let text = explain(&board, &["--hp", &u64::MAX.to_string()]);
    assert!(text.contains(&(u128::from(u64::MAX) + 2).to_string()), "{text}");
}

#[test]
fn no_health_fails_even_on_a_kind_board() {
    let text = explain(&Board::from_rows([[5]]).unwrap(), &["--hp", "0"]);
    assert!(text.contains("No: 0 falls short by 1.") && text.contains("at least 1 at the start"));
}

/// Walks every route: the most cells that one survives, and the most health it then has.
fn furthest(board: &Board, (row, col): (usize, usize), before: i64) -> (usize, i64) {
    if row == board.rows() || col == board.cols() || before + i64::from(board[(row, col)]) < 1 {
        return (row + col, before);
    }
    let health = before + i64::from(board[(row, col)]);
    furthest(board, (row, col + 1), health).max(furthest(board, (row + 1, col), health))
}

#[test]
fn too_little_health_gets_as_far_as_trying_every_route_does() {
    let mut stalls = 0;
    for seed in 0..60 {
        let board = noisy(1 + seed % 5, 1 + seed / 5 % 6, -9..=4, seed);
        for start in [board.min_health() - 1, board.min_health() / 2].into_iter().filter(|&n| n > 0)
        {
            let text = one_line(&explain(&board, &["--hp", &start.to_string()]));
            let short = board.min_health() - start;
            assert!(text.contains(&format!("No: {start} falls short by {short}.")), "{text}");
            match furthest(&board, (0, 0), start as i64) {
                (0, _) => assert!(text.contains("none survives the first cell"), "{text}"),
                (steps, health) => {
                    assert!(text.contains(&format!("none gets past step {steps} of")), "{text}");
                    assert!(text.contains(&format!(") with {health}, and")), "{text}");
                    assert!(text.contains(&format!("{health}*")), "{text}");
                    stalls += 1;
                }
            }
        }
    }
    assert!(stalls > 40, "only {stalls} boards tested the search");
}

#[test]
fn every_shape_fits_every_width_in_under_150_lines() {
    let shapes = [(1, 1), (5, 5), (10, 10), (20, 20), (30, 30), (1, 90), (90, 1), (101, 101)];
    for (seed, (rows, cols)) in shapes.into_iter().enumerate() {
        for values in [-9..=3, i32::MIN..=1 << 29] {
            let board = noisy(rows, cols, values, seed);
            let (enough, short) = (board.min_health(), board.min_health() - 1);
            let (enough, short) = (format!("--hp={enough}"), format!("--hp={short}"));
            let tried = format!("--try={}{}", "D".repeat(rows - 1), "R".repeat(cols - 1));
            for width in [20, 33, 80, 200] {
                let with_needs = ["explain", &short, "--show=needs"];
                let tried = ["explain", &tried, "--floor=3"];
                for args in [&["explain"][..], &["explain", &enough], &with_needs, &tried] {
                    let mut command = command(args);
                    let text = run(command.env("COLUMNS", width.to_string()), judge_text(&board))
                        .success();
                    assert!(text.lines().count() < 150, "{text}");
                    assert!(text.lines().all(|line| line.chars().count() <= width), "{text}");
                }
            }
        }
    }
}

#[test]
fn a_large_board_gets_a_window_around_its_bottleneck() {
    for (rows, cols, pit) in
        [(1, 300_000, (0, 123_456)), (300_000, 1, (299_999, 0)), (300, 300, (0, 0))]
    {
        let mut cells = vec![0; rows * cols];
        cells[pit.0 * cols + pit.1] = -77;
        let text = explain(&Board::new(rows, cols, cells).unwrap(), &[]);
        assert!(text.lines().count() < 150, "{text}");
        assert!(text.contains("*-77*") && text.contains("*78*"), "{text}");
        let text = one_line(&text);
        assert!(text.contains("a window around the bottleneck"), "{text}");
        assert!(text.contains("values run from -77 to 0"), "{text}");
        assert!(text.contains(&format!("The bottleneck is {pit:?}")), "{text}");
    }
}

#[test]
fn a_tried_route_is_marked_and_judged() {
    let text = minhp(&["explain", "examples/sample-1.txt", "--try", "d, d, R R"], "").success();
    let opening = "This route needs 6. The least starting health is 3.\nRoute: DDRR\nBest:  RRDD\n";
    assert!(text.contains(opening), "{text}");
    assert_eq!(
        section(&text, "Board")[1..],
        ["0  [ 1]  -3    4", "1  *-6*  -7    2", "2  [15] [20] [-4]"]
    );
    let args = ["explain", "examples/sample-1.txt", "--try", "DDRR", "--hp", "4"];
    let text = minhp(&args, "").success();
    assert!(text.contains("No: 4 falls short on this route by 2."), "{text}");
    assert_eq!(section(&text, "Health")[3..], ["    2  down   (1, 0)     -6      -1  dies"]);
}

#[test]
fn questions_with_no_answer_are_refused_with_the_cause() {
    for (args, cause) in [
        ("--try RRR", "--try: move 3 (step 4) goes right from (0, 2), off the board"),
        ("--try RRDDD", "--try: move 5 (step 6) goes down from (2, 2), off the board"),
        ("--try RL", "--try: move 2 (step 3) is 'L', but a move is R or D"),
        ("--try R\x1b", "is '\u{fffd}'"),
        (
            "--try RRD",
            "stops at (1, 2), step 4 of 5, after 3 moves: it needs 0 more R and 1 more D",
        ),
        ("--try RDRD --wall -7", "move 2 (step 3) goes down from (0, 1), into the wall at (1, 1)"),
        ("--try RRDD --wall 1", "step 1 meets the wall at (0, 0)"),
        ("--hp 9 --cap 8", "--hp: a starting health of 9 is above the cap of 8"),
        ("--floor 9 --cap 8", "--cap 8 is below the floor of 9"),
        ("--show blank --hp 3", "leave out --hp and --try"),
        ("--show blank --try RRDD", "leave out --hp and --try"),
    ] {
        let args: Vec<_> =
            "explain examples/sample-1.txt".split(' ').chain(args.split(' ')).collect();
        let ran = minhp(&args, "");
        ran.assert_refused(cause);
    }
}

#[test]
fn walls_and_the_cap_show_in_the_grids() {
    let board = Board::from_rows([[9, -4, -5], [0, 77, 0], [-9, 0, 0]]).unwrap();
    let text = explain(&board, &["--wall", "77", "--floor", "0", "--cap", "9"]);
    assert!(text.contains("at least 0, and is capped at 9.\nLeast starting health: 0\n"), "{text}");
    assert_eq!(section(&text, "Board")[2], "1    0    #  [ 0]");

    let text = explain(&board, &["--wall", "77", "--cap", "9", "--show", "needs"]);
    assert!(text.contains("Least starting health: impossible\n"), "{text}");
    assert_eq!(
        section(&text, "Needs")[2..],
        ["0  [x] *x* *6*", "1   x   #  [1]", "2   x   1  [1]"]
    );
    assert!(section(&text, "Health step")[2].ends_with("9  ■■■■■■■■■ capped"), "{text}");
}

/// The boards are small enough for a quick test, and the caps are around what they take.
#[cfg(target_os = "linux")]
#[test]
fn under_a_memory_cap_it_answers_or_refuses() {
    let folder = tempfile::tempdir().unwrap();
    let capped = |megabytes: usize, args: &str| {
        let script = format!("ulimit -v {}; exec \"$0\" {args}", megabytes << 10);
        run(crate::common::sh(&script).current_dir(&folder), "")
    };
    let to_start = (4..1024).step_by(4).find(|&cap| capped(cap, "--help").status == Some(0));

    let (mut answered, mut refused) = (0, 0);
    for (rows, cols) in [(1, 2_000_000), (1500, 1500), (12, 12)] {
        let board = noisy(rows, cols, -9..=5, 0);
        std::fs::write(folder.path().join("board"), judge_text(&board)).unwrap();
        let tried = format!("--try {}{}", "D".repeat(rows - 1), "R".repeat(cols.min(5000) - 1));
        for args in ["", "--hp 9 -o a.html", "--cap 4", &tried, "-o a.png"] {
            for spare in [12, 24, 36] {
                let ran = capped(to_start.unwrap() + spare, &format!("explain board {args}"));
                assert!(matches!(ran.status, Some(0 | 2)), "{rows}×{cols} {args}: {ran:?}");
                answered += usize::from(ran.status == Some(0));
                refused += usize::from(ran.stderr.contains("out of memory for"));
            }
        }
    }
    assert!(answered >= 3 && refused >= 3, "{answered} answered and {refused} refused");
}
