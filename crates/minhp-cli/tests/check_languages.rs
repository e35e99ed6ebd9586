//! `minhp check` in each language, with the real toolchains.

mod common;

use common::checking::{Desk, assert_accepted, edited, example, verdict, verdict_of};
use common::{have, run};
use serde_json::json;

/// Checks the example as it is and with health allowed to reach 0. Each of `faults` is a verdict, what
/// replaces the returned value to cause it, and how its message must name the line.
#[track_caller]
fn try_example(extension: &str, faults: &[(&str, &str, &str)]) {
    let (file, right) = (format!("my try.{extension}"), example(&format!("right.{extension}")));
    assert_accepted(&file, &right);

    let wrong = verdict(&file, &edited(&right, "ax(1,", "ax(0,"));
    let expected = json!({
        "verdict": "wrong_answer", "board": [[1]], "expected": 1, "actual": 0, "route": "",
        "mistake": "zero_health",
    });
    assert_eq!(wrong, expected);

    let line = right.lines().position(|line| line.contains("need[0]")).unwrap() + 1;
    for (kind, value, place) in faults {
        let found = verdict(&file, &edited(&right, "need[0]", value));
        let message = found["message"].as_str().unwrap_or_default();
        let place = format!("{file}{}", place.replace('#', &line.to_string()));
        assert_eq!(found["verdict"], *kind, "{found}");
        assert!(message.contains(&place), "no {place} in {message}");
        assert!(
            !message.to_lowercase().contains("harness") && !message.contains("minhp"),
            "{message}"
        );
    }
}

#[test]
fn python() {
    if have("python3") {
        try_example(
            "py",
            &[("compile_error", "1 +", "\", line #"), ("crash", "1 // 0", "\", line #")],
        );
        assert_accepted("program.py", &example("program.py"));
    }
}

#[test]
fn python_with_judges_imports_deep_recursion_prints_and_floats() {
    let text = "
input = sys.stdin.readline
def min_points(m, n, points: List[List[int]]):
    @lru_cache(None)
    def need(i, j):
        if i == m or j == n: return 1.0 if i + j == m + n - 1 else inf
        return max(1, min(need(i + 1, j), need(i, j + 1)) - points[i][j])
    def dig(depth): return dig(depth - 1) if depth else need(0, 0)
    print('debug', pow(2, 3, 5), end='')
    print('more', file=sys.stderr, end='')
    return dig(50_000 if m == 199 else 0)
print(min_points(1, 1, [[0]]))
";
    if have("python3") {
        assert_accepted("a.py", text);
    }
}

#[test]
fn cpp() {
    if have("g++") {
        try_example("cpp", &[("compile_error", "nothing", ":#:")]);
    }
}

#[test]
fn cpp_in_other_editors() {
    if !have("g++") {
        return;
    }
    let right = example("right.cpp");
    let signature = "minimumHP(vector<vector<int>> &board, int n, int m) {";
    let interviewbit = "Solution::minimumHP(int n, int m, int **board) {";
    assert_accepted("a.cpp", &edited(&right, signature, interviewbit));
    // `size` would clash with `std::size`, had this file not brought its own headers.
    let own_headers = format!(
        "#include <vector>\n#include <climits>\nusing std::vector, std::min;\nint size;\n\
         #define int long long\nint max(int a, int b) {{ return a > b ? a : b; }}\n{right}\n\
         signed main() {{ return size; }}"
    );
    assert_accepted("a.cpp", &own_headers);
}

#[test]
fn java() {
    if have("javac") {
        try_example("java", &[("compile_error", "nothing", ":#:"), ("crash", "need[-1]", ":#)")]);
    }
}

#[test]
fn java_with_a_package_lists_and_a_static_method() {
    if have("javac") {
        let text = edited(&example("right.java"), "dungeon[0].length", "dungeon.get(0).size()");
        let text = edited(&text, "dungeon.length", "dungeon.size()");
        let text = edited(&text, "dungeon[row][col]", "dungeon.get(row).get(col)");
        let text = edited(&text, "int[][] dungeon", "ArrayList<ArrayList<Integer>> dungeon");
        let text = edited(&text, "public int", "private static int");
        let text = edited(&text, "class Solution", "package a.b;\npublic class Main");
        assert_accepted("a.java", &text);
    }
}

#[test]
fn javascript() {
    if have("node") {
        try_example("js", &[("compile_error", "1 +", ":#"), ("crash", "nothing", ":#:")]);
        let method = "module.exports = { calculateMinimumHP: function";
        let text = edited(&example("right.js"), "var calculateMinimumHP = function", method);
        assert_accepted("interviewbit.js", &edited(&text, "};", "}};"));
    }
}

#[test]
fn csharp() {
    if !have("mcs") {
        return;
    }
    // Mono and .NET word the place in a stack trace differently, so only the file is looked for.
    try_example("cs", &[("compile_error", "nothing", "(#,"), ("crash", "need[cols + 1]", ":")]);
    let text = edited(&example("right.cs"), "int[][] dungeon", "int[,] dungeon");
    let text = edited(&text, "dungeon[0].Length", "dungeon.GetLength(1)");
    let text = edited(&text, "dungeon.Length", "dungeon.GetLength(0)");
    let text = edited(&text, "[row][col]", "[row, col]");
    let demo =
        "static void Main() { CalculateMinimumHP(new int[1, 1]); Console.ReadLine(); }\nstatic int";
    assert_accepted("a.cs", &edited(&text, "public int", demo));
}

#[test]
fn rust() {
    if have("rustc") {
        try_example(
            "rs",
            &[("compile_error", "nothing", ":#:"), ("crash", "need[cols + 1]", ":#:")],
        );
        let text = edited(&example("right.rs"), "Vec<Vec<i32>>", "&[Vec<i32>]");
        assert_accepted("a.rs", &format!("struct Solution;\n{text}\nfn main() {{}}"));
    }
}

#[test]
fn an_unclosed_brace_is_blamed_on_the_users_own_lines() {
    if have("rustc") {
        let found = verdict("a.rs", "fn min_health(board: Vec<Vec<i32>>) -> i32 {\n    1\n");
        let message = found["message"].as_str().unwrap();
        assert!(message.contains("a.rs:2:") && !message.contains("minhp"), "{message}");
    }
}

#[test]
fn a_command_gets_the_judge_format() {
    let solver = env!("CARGO_BIN_EXE_minhp");
    let args = ["check", "--json", "--limits", "leetcode", "--", solver, "solve"];
    assert_eq!(verdict_of(&common::minhp(&args, ""))["verdict"], "accepted");
}

#[test]
fn a_missing_compiler_is_named() {
    let names = [
        ("py", "Python 3"),
        ("cpp", "g++"),
        ("java", "JDK"),
        ("js", "Node.js"),
        ("cs", "Mono"),
        ("rs", "rustc"),
    ];
    for (extension, install) in names {
        let file = format!("right.{extension}");
        let desk = Desk::with(&file, example(&file));
        let ran = run(desk.command(&["check", &file]).env("PATH", ""), "");
        assert!(ran.status == Some(2) && ran.stderr.contains(install), "{ran:?}");
    }
}

#[test]
fn cpp_overflow_that_the_optimiser_would_hide_is_a_crash() {
    if have("g++") {
        let text = edited(
            &example("right.cpp"),
            "min(need[col], need[col + 1]) - board[row][col]",
            "min(need[col] - board[row][col], need[col + 1] - board[row][col])",
        );
        let found = verdict("a.cpp", &text);
        assert_eq!((&found["verdict"], &found["board"]), (&json!("crash"), &json!([[-1]])));
        assert!(found["message"].as_str().unwrap().contains("integer overflowed"), "{found}");
    }
}

#[test]
fn python_2_division_gets_a_hint() {
    if have("python3") {
        for (answer, hinted) in [("3 / 2", true), ("inf", false), ("7", false)] {
            let ran = Desk::with("a.py", format!("def minHealth(b): return {answer}")).check(&[]);
            assert_eq!((ran.status, ran.stdout.contains("//")), (Some(1), hinted), "{ran:?}");
        }
    }
}

#[test]
fn any_way_of_reading_standard_input_makes_a_whole_program() {
    for (text, is_program) in [
        ("import sys\nlines = [line for line in sys.stdin if line]", true),
        ("from sys import stdin\nfirst, *rest = next(stdin, ''), 0", true),
        ("from sys import stdin as lines\nlist(lines)", true),
        ("open('/dev/stdin').read()", true),
        ("import os\nos.fdopen(0).read()", true),
        ("from sys import argv, stdin, stdout", false),
        ("from sys import stdin\ninput = stdin.readline", false),
    ] {
        // The first line comes before any toolchain is looked for.
        let desk = Desk::with("a.py", text);
        let ran = run(desk.command(&["check", "a.py"]).env("PATH", ""), "");
        assert_eq!(ran.stdout.contains("the whole program"), is_program, "{text}: {ran:?}");
    }
}

#[test]
fn mono_is_said_to_know_only_older_csharp() {
    if have("mcs") {
        let text = "class A { int MinHealth(int[][] b) { int One() { return 1; } return One(); } }";
        let found = verdict("a.cs", text);
        // The .NET SDK builds it, and then it is merely wrong.
        let explained = found["message"].as_str().is_some_and(|text| text.contains(".NET SDK"));
        assert!(explained || found["verdict"] == "wrong_answer", "{found}");
    }
}

#[cfg(unix)]
#[test]
fn a_toolchain_that_cannot_run_gives_no_verdict() {
    use std::os::unix::fs::symlink;

    for (step, compiler) in [("build", "false"), ("run", "true")] {
        let desk = Desk::with("a.java", example("right.java"));
        for (tool, stand_in) in [("javac", compiler), ("java", "false")] {
            symlink(which::which(stand_in).unwrap(), desk.folder.path().join(tool)).unwrap();
        }
        let ran = run(desk.command(&["check", "a.java"]).env("PATH", desk.folder.path()), "");
        assert_eq!(ran.status, Some(2), "{ran:?}");
        // On macOS it is taken for the system's stub.
        assert!(
            ran.stderr.contains(&format!("cannot {step}")) || ran.stderr.contains("JDK"),
            "{ran:?}"
        );
        desk.assert_tidy();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_shrinks_under_a_cap_on_memory() {
    let script = r#"ulimit -v 1048576; exec "$0" check --json -- sh -c 'ulimit -s'"#;
    let mut shell = std::process::Command::new("sh");
    let ran = run(shell.args(["-c", script, env!("CARGO_BIN_EXE_minhp")]), "");
    assert_eq!(verdict_of(&ran)["actual"], 65536);
}
