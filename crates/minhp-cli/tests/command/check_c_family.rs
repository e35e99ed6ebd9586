//! `minhp check` on C and C++: their signatures, compilers and sanitizers.

#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use crate::common::checking::{Workdir, assert_accepted, edited, example, verdict, verdict_of};
use crate::common::{Ran, have, run};
use serde_json::json;

/// Checks a file with a shell script in the place of `g++`.
fn with_compiler(script: &str, text: &str) -> Ran {
    let workdir = Workdir::with("a.cpp", text);
    let (path, tool) = (env::var("PATH").unwrap(), workdir.folder.path().join("g++"));
    fs::write(&tool, format!("#!/bin/sh\nPATH='{path}'\n{script}\n")).unwrap();
    fs::set_permissions(&tool, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command =
        workdir.command(&["check", "a.cpp", "--json", "--no-fix", "--limits", "leetcode"]);
    run(command.env("PATH", workdir.folder.path()), "")
}

/// It reads one cell past a row, and makes no use of it.
fn past_the_end() -> String {
    edited(
        &example("right.cpp"),
        "    need[m - 1] = 1;",
        "    int row[m], unused = row[m];\n    need[m - 1] = 1;",
    )
}

const EXPLICIT_THIS: &str = "#include <bits/stdc++.h>
int minHealth(vector<vector<int>> &board) {
    int n = board.size(), m = board[0].size();
    vector memo(n, vector<int>(m));
    auto need = [&](this auto &&need, int i, int j) -> int {
        if (i == n || j == m) return i + j == n + m - 1 ? 1 : 1e9;
        if (!memo[i][j]) memo[i][j] = max(1, min(need(i + 1, j), need(i, j + 1)) - board[i][j]);
        return memo[i][j];
    };
    return need(0, 0);
}";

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
fn c_takes_a_block_of_any_width() {
    if have("gcc") {
        let right = edited(&example("right.c"), "dungeonColSize[0]", "m");
        for signature in [
            "int dungeonSize, int m, int dungeon[][m]",
            "const long dungeon[200][200], int dungeonSize, int m",
        ] {
            assert_accepted(
                "a.c",
                &edited(&right, "int **dungeon, int dungeonSize, int *dungeonColSize", signature),
            );
        }
    }
}

#[test]
fn a_program_may_use_names_that_newer_standards_took() {
    let text = "#include <cstdio>\n#include <vector>\nusing namespace std;\nint data, next;\n\
                int main() { scanf(\"%d\", &data); printf(\"read %d\", data + next); }";
    if have("g++") {
        assert_eq!(verdict("a.cpp", text)["actual"], "read 1");
    }
}

#[test]
fn overflow_that_the_optimiser_would_hide_is_a_crash_on_its_line() {
    if have("g++") {
        let text = edited(
            &example("right.cpp"),
            "min(need[col], need[col + 1]) - board[row][col]",
            "min(need[col] - board[row][col], need[col + 1] - board[row][col])",
        );
        let found = verdict("a.cpp", &text);
        assert_eq!((&found["verdict"], &found["board"]), (&json!("crash"), &json!([[-1]])));
        let message = found["message"].as_str().unwrap();
        assert!(message.contains("a.cpp:6:") && message.contains("integer overflow"), "{found}");
    }
}

#[test]
fn a_write_just_before_the_first_global_array_is_a_crash_on_its_line() {
    for (compiler, file) in [("gcc", "a.c"), ("g++", "a.cpp")] {
        // Arrays with and without initial values lie in different sections.
        for array in ["int table[9];", "int table[9] = {1};"].into_iter().filter(|_| have(compiler))
        {
            let text = format!(
                "{array}\nint minHealth(int **board, int rows, int cols) {{\n\
                 int *row = table;\nrow[cols - 2] = 0;\nreturn 1;\n}}"
            );
            let found = verdict(file, &text);
            assert!(found["verdict"] == "crash" && found["line"] == 4, "{file}, {array} {found}");
        }
    }
}

#[test]
fn a_finding_that_the_judge_would_let_pass_is_told_but_accepted() {
    if have("gcc") {
        let text = edited(
            &example("right.c"),
            "return need[0]",
            "volatile int unused = dungeon[0][cols]; return need[0]",
        );
        let workdir = Workdir::with("a.c", text);
        // On a busy machine the sanitizer is slow to write its report.
        assert_eq!(workdir.verdict(&["--timeout", "60"])["verdict"], "crash");
        let found = verdict_of(&workdir.check(&["--json", "--limits", "spoj", "--timeout", "60"]));
        let note = found["notes"][0].as_str().unwrap_or_default();
        assert!(found["verdict"] == "accepted" && note.contains("outside an array"), "{found}");
    }
}

#[test]
fn without_the_sanitizers_library_a_bad_index_still_traps() {
    if have("g++") {
        let script = r#"case "$*" in *=address*) exit 1; esac; exec g++ "$@""#;
        let found = verdict_of(&with_compiler(script, &past_the_end()));
        assert!(found["message"].as_str().unwrap().contains("index was out of bounds"), "{found}");
    }
}

#[test]
fn a_sanitized_program_that_hangs_at_its_start_gives_way_to_the_traps() {
    if have("g++") {
        let script = r#"case "$*" in *=address*) printf '#!/bin/sh\nexec /bin/sleep 600' >empty; chmod +x empty; exit; esac; exec g++ "$@""#;
        let found = verdict_of(&with_compiler(script, &past_the_end()));
        assert!(found["message"].as_str().unwrap().contains("index was out of bounds"), "{found}");
    }
}

#[test]
fn apples_linker_gives_a_compile_error() {
    if have("g++") {
        let script = r#"grep -qs absent submission.cpp || exec g++ "$@"; echo 'Undefined symbols for architecture arm64:'; exit 1"#;
        let text = "int absent();\nint minHealth(vector<vector<int>> &board) { return absent(); }";
        assert_eq!(verdict_of(&with_compiler(script, text))["verdict"], "compile_error");
    }
}

#[test]
fn a_name_that_only_the_whole_library_takes_is_still_refused() {
    if have("g++") {
        let text = format!("#include <bits/stdc++.h>\nint y1;\n{}", example("right.cpp"));
        assert_eq!(
            verdict_of(&with_compiler(r#"exec g++ "$@""#, &text))["verdict"],
            "compile_error"
        );
    }
}

#[test]
fn clang_with_libcxx_takes_the_newest_cpp_and_checks_bounds() {
    if have("clang++-19") {
        let script = r#"exec clang++-19 -stdlib=libc++ "$@""#;
        assert_eq!(verdict_of(&with_compiler(script, EXPLICIT_THIS))["verdict"], "accepted");
        let found = verdict_of(&with_compiler(script, &past_the_end()));
        assert!(found["message"].as_str().unwrap().contains("a.cpp:3:"), "{found}");
    }
}

#[test]
fn a_compiler_that_is_too_old_gives_no_verdict() {
    let ran = with_compiler("exit 1", EXPLICIT_THIS);
    assert!(ran.status == Some(2) && ran.stderr.contains("g++ 14 or clang++ 18"), "{ran:?}");
}
