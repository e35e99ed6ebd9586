//! Finding the function by patterns, which needs no toolchain.

use crate::languages::Language;
use crate::source::{FunctionSurvey, Missing, SourceCode};

fn survey(file: &str, text: &str) -> FunctionSurvey {
    let source = SourceCode::new(text.into(), &Language::of(file.as_ref()).unwrap().syntax);
    source.survey().unwrap()
}

fn found(file: &str, text: &str) -> String {
    match survey(file, text).choose(None) {
        Ok(entry) => {
            format!("{}:{}({})", entry.path("."), entry.name, entry.argument_list("", " "))
        }
        Err(Missing::NoSuchName) => "none".into(),
        Err(Missing::Unfit(name)) => format!("helper {name}"),
        Err(Missing::Several(names)) => names.join(" or "),
    }
}

#[test]
fn a_judges_name_is_found() {
    for (file, text, entry) in [
        (
            "a.cpp",
            "int minimumHP(int r, int c, VV &g) { minimumHP(r + 1, c, g); minimumHP(r, c + 1, g); }
             int minimumHP(VV &g, int n, int m) { return minimumHP(0, 0, g); }",
            ":minimumHP(board rows cols)",
        ),
        ("a.cpp", "int minPoints(int n, int m, int a[][9]) {}", ":minPoints(rows cols board)"),
        (
            "a.cpp",
            "int Solution::minHealth(std::vector<Row, Pool> &A) const {}",
            "Solution:minHealth(board)",
        ),
        ("a.cpp", "int solve(V g) { int minHealth = 1; if (minPoints(g)) {} }", "none"),
        (
            "a.java",
            "class Old { int minHealth(int[][] g) {} } class Solution { char c = '}';
             int minHealth(int[][] g) throws E {} } class New { int minHealth(int[][] g) {} }",
            "Solution:minHealth(board)",
        ),
        (
            "a.cs",
            "namespace A; class B : C { int FindMinHealth(int[,] g) => 1; }",
            "B:FindMinHealth(board)",
        ),
        (
            "a.c",
            "int minHealth(int** d, int dSize, int* dColSize) {}",
            ":minHealth(board rows widths)",
        ),
        ("a.c", "int minPoints(int m, int n, int (*p)[n]) {}", ":minPoints(rows cols board)"),
        ("a.c", "int minInitialPoints(int points[][C]) {}", "helper minInitialPoints"),
        ("a.go", "func minPoints(m, n int, p [][]int) (ans int) {}", ":minPoints(rows cols board)"),
        ("a.go", "func (s *Cave) MinHealth(g[][]int32) int {}", "Cave:MinHealth(board)"),
        (
            "a.rs",
            "struct A; impl A { fn min_health<'a>(&self, g: &'a G) -> i32 {} }",
            "A:min_health(board)",
        ),
    ] {
        assert_eq!(found(file, text), entry, "{text}");
    }
}

#[test]
fn with_no_known_name_the_only_function_that_takes_a_board_is_found() {
    for (file, text, entry) in [
        (
            "a.cpp",
            "int sum(vector<int> &r) { return 0; } int f(vector<vi> &g) { return g[0][0]; }",
            ":f(board)",
        ),
        ("a.java", "class A { int f(int[][] g, int[][] dp, int n) { return 1; } }", "none"),
        (
            "a.java",
            "class A { int f(int[][] g) { return 1; } void main(String[] a) { f(g); } }",
            "A:f(board)",
        ),
        (
            "a.go",
            "func abs(x int) int { return x }\nfunc f(g [][]int) int { return abs(1) }",
            ":f(board)",
        ),
        ("a.rs", "fn clamp(x: i32) -> i32 { x } fn f(g: &[Vec<i32>]) -> i32 { 1 }", ":f(board)"),
    ] {
        assert_eq!(found(file, text), entry, "{text}");
    }
}

#[test]
fn a_function_can_be_chosen_by_its_class() {
    let text = "class A { int f(int[][] g) {} } class Solution { int f(int[][] g) {} }";
    let survey = survey("a.java", text);
    let class = |path| survey.choose(Some(path)).ok().map(|entry| entry.path("."));
    let expected = [Some("Solution"), Some("A"), Some("A"), None];
    assert_eq!(["f", "A.f", "A::f", "B.f"].map(class), expected.map(|name| name.map(String::from)));
}
