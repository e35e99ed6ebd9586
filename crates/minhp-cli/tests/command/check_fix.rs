//! `minhp check`: the fix, and what is said where there is none.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::common::checking::{Workdir, edited, example};
use crate::common::{have, run};

const RECURSION: &str = "def minHealth(g):
    m, n = len(g), len(g[0])
    @cache
    def go(i, j):
        if i == m or j == n:
            return inf
        if i == m - 1 and j == n - 1:
            return max(1, 1 - g[i][j])
        return max(1, min(go(i + 1, j), go(i, j + 1)) - g[i][j])
    return go(0, 0)
";

#[test]
fn the_place_is_named_and_the_change_is_kept_back() {
    if have("python3") {
        let workdir = Workdir::with("a.py", edited(RECURSION, " and ", " or "));
        let text = workdir.check_with_fix(&["--limits", "leetcode"]).stdout;
        let marked = "One small change to line 7 makes it right:\n    if i == m - 1 or j == n - 1:\n                  ^^\n";
        assert!(text.contains(marked) && text.contains("Your go()"), "{text}");
        // It answers as a free step off the board does, but has none.
        assert!(!text.contains("1 and j") && !text.contains("Known mistake"), "{text}");
        let found = workdir.verdict(&[]);
        assert_eq!((found.get("fix"), found.get("line")), (None, None));
    }
}

#[test]
fn patch_takes_the_diff_of_two_changes_however_the_file_was_saved() {
    let slipped = edited(&edited(RECURSION, "return inf", "return 0"), "    @cache\n", "");
    let fenced =
        format!("1. Mine:\n\n   ```py\n   {}\n   ```", slipped.trim().replace('\n', "\n   "));
    for (file, text) in [("my try.py", slipped.replace('\n', "\r\n")), ("a.md", fenced)] {
        if have("python3") && have("patch") {
            let workdir = Workdir::with(file, &text);
            let report = workdir.check_with_fix(&["--limits", "leetcode", "--fix"]).stdout;
            assert!(
                report.contains("Two small changes") && report.contains("costs nothing"),
                "{report}"
            );
            assert_eq!(fs::read_to_string(workdir.folder.path().join(file)).unwrap(), text);
            run(Command::new("patch").current_dir(&workdir.folder), &report).success();
            assert_eq!(workdir.verdict(&[])["verdict"], "accepted");
        }
    }
}

#[test]
fn a_whole_program_is_mended_after_a_wrong_answer_a_crash_or_a_time_out() {
    let cpp = "#include <bits/stdc++.h>\nusing namespace std;\nint a[1002][1002], d[1002];\nint main() {\nint t, n, m;\n\
        for (cin >> t; t--;) {\ncin >> n >> m;\nfor (int i = 0; i < n * m; i++) cin >> a[i / m][i % m];\n\
        fill(d, d + m + 1, 1 << 30);\nd[m - 1] = 1;\nwhile (n--)\nfor (int j = m - 1; j > 0; j--)\n\
        d[j] = max(1, min(d[j], d[j + 1]) - a[n][j]);\ncout << d[0] << endl;\n}\n}\n";
    let python = example("program.py");
    let endless = "col = cols - 1\n        while col >= 0:\n            need[col] = max(1, min(need[col], need[col + 1]) - row[col])\n            col -= 0\n    print";
    let (head, _) = python.split_once("for col").unwrap();
    for (program, file, text, verdict, line) in [
        ("g++", "a.cpp", cpp.to_owned(), "wrong_answer", 12),
        ("python3", "a.py", edited(&python, "(cols + 1)", "(cols)"), "crash", 4),
        ("python3", "a.py", format!("{head}{endless}(need[0])\n"), "timeout", 10),
    ] {
        if have(program) {
            let found = Workdir::with(file, text).verdict_with_fix(&["--timeout", "1"]);
            assert_eq!(
                (&found["verdict"], &found["fix"][0]["line"]),
                (&json!(verdict), &json!(line)),
                "{found}"
            );
        }
    }
}

#[test]
fn a_wrong_idea_is_shown_on_a_pair_of_boards_though_it_is_also_off_by_one() {
    if have("python3") {
        let text = format!(
            "{}\ndef one_short(g): return Solution().calculateMinimumHP(g) - 1\n",
            example("forward.py")
        );
        let text = Workdir::with("a.py", text).check_with_fix(&["--function", "one_short"]).stdout;
        for words in [
            "this 2×4 board",
            "Both answers are what DRRR needs, less 1.",
            "No small change makes it right",
        ] {
            assert!(text.contains(words), "{text}");
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_the_search_leaves_the_verdict_standing() {
    use std::io::{BufRead, BufReader, Read};

    if have("python3") {
        let workdir = Workdir::with(
            "a.py",
            edited(RECURSION, "return go(0, 0)", "return __import__('time').sleep(0.05) or 'no'"),
        );
        let mut child = workdir
            .command(&["check", "a.py"])
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        assert!(output.by_ref().lines().any(|line| line.unwrap().starts_with("Groups failed")));
        run(Command::new("kill").args(["-TERM", &child.id().to_string()]), "").success();
        assert!(!std::io::read_to_string(output).unwrap().contains("small change"));
        assert!(!child.wait().unwrap().success());
        workdir.assert_tidy();
    }
}
