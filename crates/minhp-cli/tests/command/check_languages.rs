//! `minhp check` in each language, with the real toolchains.

use crate::common::checking::{Workdir, assert_accepted, edited, example, verdict, verdict_of};
use crate::common::{have, run};
use serde_json::json;

/// Checks the example as it is and with health allowed to reach 0. Each of `faults` is a verdict,
/// what replaces the returned value to cause it, and how its message must name the line.
#[track_caller]
fn try_example(extension: &str, faults: &[(&str, &str, &str)]) {
    let (file, right) = (format!("my try.{extension}"), example(&format!("right.{extension}")));
    assert_accepted(&file, &right);

    let wrong = Workdir::with(&file, edited(&right, "ax(1,", "ax(0,")).verdict_with_fix(&[]);
    let (line, mended) = (1..).zip(right.lines()).find(|(_, line)| line.contains("ax(1,")).unwrap();
    let fix = json!([{ "line": line, "old": mended.replace("ax(1,", "ax(0,"), "new": mended }]);
    assert_eq!((&wrong["fix"], &wrong["line"]), (&fix, &json!(line)));
    let facts = ["verdict", "board", "expected", "actual", "mistake"].map(|key| &wrong[key]);
    assert_eq!(json!(facts), json!(["wrong_answer", [[1]], 1, 0, "zero_health"]));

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
fn a_function_that_returns_nothing_is_told_so() {
    for (program, file, text, remark) in [
        ("python3", "a.py", "def minHealth(g): print(1 - g[0][0])", "It prints the answer"),
        ("node", "a.js", "function minHealth(g) { g.length }", "returns nothing on this board"),
        ("g++", "a.cpp", "void minHealth(vector<vector<int>> g) {}", "returns nothing"),
        ("gcc", "a.c", "void minHealth(int **g, int n, int m) {}", "returns nothing"),
        ("go", "a.go", "func minHealth(g [][]int) {}", "returns nothing"),
    ] {
        if have(program) {
            let found = verdict(file, text);
            assert!(found["message"].as_str().is_some_and(|it| it.contains(remark)), "{found}");
        }
    }
}

#[cfg(unix)]
#[test]
fn python_recurses_deeply_where_the_main_stack_is_small() {
    if have("python3") {
        let deep = "@cache\ndef dig(n): return n and dig(n - 1)\ndig(5000)\n";
        let workdir = Workdir::with("a.py", deep.to_owned() + &example("right.py"));
        let script = r#"ulimit -s 1000; exec "$0" check --json a.py"#;
        let ran = run(crate::common::sh(script).current_dir(&workdir.folder), "");
        assert_eq!(verdict_of(&ran)["verdict"], "accepted");
    }
}

#[cfg(unix)]
#[test]
fn python_is_found_under_the_name_of_the_windows_launcher() {
    if have("python3") {
        let workdir = Workdir::with("a.py", example("right.py"));
        let ask = ["-c", "import sys; print(sys.executable, end='')"];
        let python = run(std::process::Command::new("python3").args(ask), "").stdout;
        std::os::unix::fs::symlink(python, workdir.folder.path().join("py")).unwrap();
        let ran = run(
            workdir.command(&["check", "--json", "a.py"]).env("PATH", workdir.folder.path()),
            "",
        );
        assert_eq!(verdict_of(&ran)["verdict"], "accepted");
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
input = io.BytesIO(sys.stdin.buffer.read() + open(0, 'rb', closefd=False).read()).readline
unused = array.array('q'), json.dumps(0), statistics.mean([0])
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
        try_example("cpp", &[("compile_error", "nothing", ":#:"), ("crash", "need[m + 1]", ":#:")]);
    }
}

#[test]
fn c() {
    if have("gcc") {
        try_example(
            "c",
            &[("compile_error", "nothing", ":#:"), ("crash", "dungeon[0][cols]", ":#:")],
        );
    }
}

#[test]
fn go() {
    if have("go") {
        try_example("go", &[("compile_error", "nothing", ":#:"), ("crash", "need[cols+1]", ":#")]);
        let own = "package cave\nimport \"math\"\nfunc min(a, b int) int { if a < b { return a }; return b }";
        assert_accepted("a.go", &format!("{own}\n{}\nfunc main() {{}}", example("right.go")));
    }
}

#[test]
fn a_go_that_is_too_old_gives_no_verdict() {
    if have("go") {
        let text = edited(&example("right.go"), "range need", "range cols + 1");
        let ran = Workdir::with("a.go", text).check(&[]);
        assert!(
            ran.status == Some(0) || (ran.status == Some(2) && ran.stderr.contains("Go 1.22")),
            "{ran:?}"
        );
    }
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
        let template = "const lines = require('fs').readFileSync(0, 'utf8');\n";
        assert_accepted("interviewbit.js", &(template.to_owned() + &edited(&text, "};", "}};")));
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
fn a_missing_compiler_is_named() {
    let names = [
        ("py", "Python 3"),
        ("cpp", "g++"),
        ("c", "gcc"),
        ("go", "Go"),
        ("java", "JDK"),
        ("js", "Node.js"),
        ("cs", "Mono"),
        ("rs", "rustc"),
    ];
    for (extension, install) in names {
        let file = format!("right.{extension}");
        let workdir = Workdir::with(&file, example(&file));
        let ran = run(workdir.command(&["check", &file]).env("PATH", ""), "");
        assert!(ran.status == Some(2) && ran.stderr.contains(install), "{ran:?}");
    }
}

#[test]
fn python_2_division_gets_a_hint() {
    if have("python3") {
        for (answer, hinted) in [("3 / 2", true), ("inf", false), ("7", false)] {
            let ran =
                Workdir::with("a.py", format!("def minHealth(b): return {answer}")).check(&[]);
            assert_eq!((ran.status, ran.stdout.contains("//")), (Some(1), hinted), "{ran:?}");
        }
    }
}

#[test]
fn mono_is_said_to_know_only_older_csharp() {
    if have("mcs") {
        let text = "class A { int MinHealth(int[][] b) { int One() { return 1; } return One(); } }";
        let ran = Workdir::with("a.cs", text).check(&[]);
        // The .NET SDK builds it, and then it is merely wrong.
        let is_explained = ran.status == Some(2) && ran.stderr.contains(".NET SDK");
        assert!(is_explained || ran.stdout.contains("Wrong answer"), "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_toolchain_that_cannot_run_gives_no_verdict() {
    use std::os::unix::fs::symlink;

    for (step, compiler) in [("build", "false"), ("run", "true")] {
        let workdir = Workdir::with("a.java", example("right.java"));
        for (tool, stand_in) in [("javac", compiler), ("java", "false")] {
            symlink(which::which(stand_in).unwrap(), workdir.folder.path().join(tool)).unwrap();
        }
        let ran = run(workdir.command(&["check", "a.java"]).env("PATH", workdir.folder.path()), "");
        assert_eq!(ran.status, Some(2), "{ran:?}");
        // On macOS it is taken for the system's stub.
        assert!(
            ran.stderr.contains(&format!("cannot {step}")) || ran.stderr.contains("JDK"),
            "{ran:?}"
        );
        workdir.assert_tidy();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_shrinks_under_a_cap_on_memory() {
    let script = r#"ulimit -v 1048576; exec "$0" check --json -- sh -c 'ulimit -s'"#;
    let ran = run(&mut crate::common::sh(script), "");
    assert_eq!(verdict_of(&ran)["actual"], 65536);
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_capped_memory_gives_no_verdict() {
    if have("python3") {
        let workdir = Workdir::with("a.py", "def minHealth(board): return len(bytearray(1 << 30))");
        let mut shell = crate::common::sh(r#"ulimit -v 262144; exec "$0" check a.py"#);
        let ran = run(shell.current_dir(&workdir.folder), "");
        assert!(ran.status == Some(2) && ran.stderr.contains("cap on memory (256 MiB"), "{ran:?}");
        assert!(ran.stderr.contains("512 MiB. Do not lift it"), "{ran:?}");
    }
}
