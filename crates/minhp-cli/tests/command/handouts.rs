//! What a teacher hands out: `gen --shape exercise`, and `explain --case all`.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::common::{Ran, command, have, root, run};

fn exercises(flags: &str) -> Ran {
    let mut command = command(&["gen", "--shape", "exercise", "--format", "brackets", "--seed=5"]);
    run(command.args(flags.split(' ')), "")
}

/// The need of every route from this cell on, each played by itself.
fn route_needs(board: &[Vec<i64>], (row, col): (usize, usize), sum: i64, low: i64) -> Vec<i64> {
    let Some(cell) = board.get(row).and_then(|cells| cells.get(col)) else { return Vec::new() };
    let (sum, low) = (sum + cell, low.min(sum + cell));
    if (row + 1, col + 1) == (board.len(), board[0].len()) {
        return vec![1 - low];
    }
    [(row, col + 1), (row + 1, col)].map(|next| route_needs(board, next, sum, low)).concat()
}

#[test]
fn exercises_differ_have_one_best_route_and_fool_the_forward_example() {
    let (mut all, mut answers) = (String::new(), Vec::new());
    for flags in [
        "--rows 4 --cols 4 --min -9 --max 9",
        "--rows 2 --cols 3 --min -3 --max 3",
        "--rows 7 --cols 5 --min -2 --max 20",
        "--rows 3 --cols 3 --min -2147483648 --max 2147483647",
    ] {
        let lines = exercises(&format!("{flags} --cases 30")).success();
        assert_eq!(lines.lines().collect::<HashSet<_>>().len(), 30, "{flags}");
        for line in lines.lines() {
            let board: Vec<Vec<i64>> = serde_json::from_str(line).unwrap();
            let mut needs = route_needs(&board, (0, 0), 0, 0);
            needs.sort_unstable();
            assert!(1 < needs[0] && needs[0] < needs[1], "{line}");
            answers.push(needs[0]);
        }
        all += &lines;
    }
    if have("python3") {
        let script = "exec(open('examples/solutions/forward.py').read())\n\
                      for line in open(0): print(Solution().calculateMinimumHP(eval(line)))";
        let given = run(Command::new("python3").args(["-c", script]).current_dir(root()), all);
        let given: Vec<i64> = given.success().lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(given.len(), answers.len());
        assert!(given.iter().zip(&answers).all(|(given, right)| given != right));
    }
}

#[test]
fn too_few_exercises_are_an_error_and_no_output() {
    for (flags, cause) in [
        ("--rows 1 --cols 9", "found no exercise of 1×9"),
        ("--rows 3 --cols 3 --min 0", "found no exercise of 3×3 with cells from 0 to 3000"),
        ("--rows 2 --cols 3 --min -2 --max 2 --cases 500", "different exercises of 2×3"),
        ("--rows 2147483648 --cols 2147483648", "at most 400 cells"),
    ] {
        let ran = exercises(flags);
        ran.assert_refused(cause);
    }
}

fn explain_all(folder: &TempDir, flags: &[&str], boards: &str) -> Ran {
    run(command(&["explain", "--case", "all"]).args(flags).current_dir(folder), boards)
}

#[test]
fn sheets_hold_every_board_and_only_the_key_has_answers() {
    let folder = TempDir::new().unwrap();
    let page = |show| {
        let flags = ["--show", show, "--title", "<b>Week {{3}}", "-o", "a.html"];
        let said = explain_all(&folder, &flags, "[[-7000,-500],[-900,-77]]\n[[-4000,-321]]");
        assert_eq!(said.success(), "Wrote a.html\n");
        fs::read_to_string(folder.path().join("a.html")).unwrap()
    };
    let (sheets, key) = (page("blank"), page("needs"));
    for page in [&sheets, &key] {
        assert_eq!(page.matches("<h1>&lt;b&gt;Week {{3}}</h1>").count(), 2);
        assert!(page.contains("Board 1 of 2") && page.contains("Board 2 of 2"));
    }
    for answer in ["7578", "4322", "<code>RD<"] {
        assert!(key.contains(answer) && !sheets.contains(answer), "{answer}");
    }
    for line in [">Name<", ">Least starting health<", ">Route <"] {
        assert_eq!(sheets.matches(line).count(), 2, "{line}");
    }
}

#[test]
fn pictures_are_numbered_and_text_has_every_board() {
    let (folder, boards) = (TempDir::new().unwrap(), "[[-1,-2]]\n".repeat(9) + "[[-70],[-7]]");
    let refused = explain_all(&folder, &["--try", "R", "-o", "a.b.svg"], &boards);
    assert!(refused.stderr.starts_with("error: board 10: --try"), "{refused:?}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let said = explain_all(&folder, &["--title", "Quiz", "-o", "a.b.svg"], &boards).success();
    assert_eq!(said, "Wrote a.b-01.svg to a.b-10.svg\n");
    let last = fs::read_to_string(folder.path().join("a.b-10.svg")).unwrap();
    assert!(last.contains(">Quiz<") && last.contains("health: 78<"), "{last}");

    let text = explain_all(&folder, &["--title", "Quiz"], &boards).success();
    assert!(text.starts_with("Quiz\nBoard 1 of 10: 1 row") && text.contains("health: 78\n"));
}
