//! The compiled languages: what is left out, what is added, and who is blamed.

use super::{assert_each, assert_told, have};

#[test]
fn cpp() {
    if !have("g++") {
        return;
    }
    assert_each(
        "a.cpp",
        &[
            (
                "#define read(x) scanf(\"%d\", &x)\n#define serve }\n#define N 200\nauto s = R\"(\n{)\";\n\
                 class A { class Solution { int minHealth(int g[N][N], int n, int m) { return g[N - 1][0] + 3; } }; };",
                "for leetcode gives 3. The function's array is too small",
            ),
            (
                "#include \"../absent.h\"\nconst int SEVEN = 7;\n// @lc code=start\n\
                 struct Solution { int minHealth(vector<vector<int>> &g) { return SEVEN; } };\n\
                 // @lc code=end\nTEST(A, B) { SAME(Solution().minHealth({}), 1); }",
                "gives 7. The file does not build here as it stands. It was checked without what starts at line 1 and line 6,",
            ),
            (
                "struct A { A(int); int minHealth(vector<vector<int>> g) { return 1; } };",
                "refused: the code that calls",
            ),
        ],
    );
    let helper = "struct Solution {\nint at(vector<vector<int>> &g) { return g[1][0]; }\n\
                  int minHealth(vector<vector<int>> &g) { return at(g) + 1; } };";
    assert_each("a.cpp", &[(helper, "crashes at a.cpp, line 2")]);
    let files = [
        (
            "a.cpp",
            "#include \"solution.h\"\nint Solution::minHealth(int **g, int n, int m) { return at(g, 5); }",
        ),
        (
            "solution.h",
            "struct Solution { int minHealth(int **, int, int); };\nint at(int **, int);",
        ),
        ("solution.cpp", "int at(int **g, int col) {\n  return g[0][col];\n}"),
    ];
    assert_told(&files, None, &["crashes at solution.cpp, line 2"]);
}

#[test]
fn c() {
    if !have("gcc") {
        return;
    }
    let function = "int minHealth(int **g, int n, int m) { return 1; }\n";
    assert_each(
        "a.c",
        &[
            (
                "#define int long long\n#define cell 1 +\nint minHealth(int (*g)[9], int n, int m) { return g[0][1]; }",
                "gives 1.",
            ),
            ("int minHealth(int g[1][1], int n, int m) { return 1; }", "1×2 does not fit"),
            (
                &format!(
                    "#if 0\n{function}#endif\nint solve(int **g, int n, int m) {{ return 2; }}"
                ),
                "gives 2.",
            ),
            (&format!("#include <absent.h>\n{function}"), "line 1, has `#include <absent.h>`"),
            (&format!("{function}int unused() {{ return nothing; }}"), "compile error"),
            (&format!("{function}int x"), "compile error"),
            (
                &format!("{function}int main() {{ scanf(\"%d\", &n); minHealth(0, 0, 0); }}"),
                "compile error",
            ),
            (
                &format!(
                    "{function}int main() {{ int n; puts(\"Rows?\"); scanf(\"%d\", &n); minHealth(0, n, n); }}"
                ),
                "minHealth in a.c for code360 gives 1.",
            ),
        ],
    );
}

#[test]
fn java() {
    if !have("javac") {
        return;
    }
    let text = "package a.b;\nimport org.absent.Test;\nimport a.c.Far;\npublic class A {\n\
                @Test void test() { new Solution().minHealth(null); }\n\
                class Solution { int minHealth(int[][] g) { return Near.ONE + Far.TWO; } }\n\
                String s = \"\"\"\n}\"\"\"; }";
    let files = [
        ("a/b/A.java", text),
        ("a/b/Bob.java", "class Near { int minHealth(int[][] g) { return no; } }"),
        (
            "a/b/Near.java",
            "package a.b; class Near { static int ONE = new ArrayList<>().size() + 1; }",
        ),
        ("a/c/Far.java", "package a.c; public class Far { public static int TWO = 2; }"),
    ];
    assert_told(&files, None, &["gives 3."]);
    assert_each(
        "a.java",
        &[
            (
                "import org.absent.Max;\nint minHealth(int[][] g) { return Max.of(g); }",
                "`import org.absent.Max;`",
            ),
            (
                "import module java.base;\nvoid main() { IO.readln(); IO.readln();\n\
                 IO.println(1 - Integer.parseInt(IO.readln().split(\" \")[1])); }",
                "whole program a.java for code360 reads boards",
            ),
        ],
    );
}

#[test]
fn csharp() {
    if have("mcs") {
        let text = "using Absent;\nnamespace N.题 { class 甲 { class Solution {\n\
                    string s = @\"\\\"; int MinHealth(int[,] g) { return Near.One; }\n\
                    [Test] void Test() { Assert.That(MinHealth(null)); } } } }";
        let files = [("a.cs", text), ("b.cs", "class Near { public const int One = 1; }")];
        assert_told(&files, None, &["gives 1."]);
    }
}

#[test]
fn go() {
    if !have("go") {
        return;
    }
    let text = "package a\n// import \"math\"\nimport (\n\t\"fmt\" // \"sort\"\n\t\"absent.example/check\"\n)\n\
                func minHealth(g [][]int) int { return 1 }\n\
                func minHealth(g [][]int) int { return near() + math.MaxInt8 + sort.SearchInts(nil, 0) }\n\
                func main() { check.Same(minHealth(nil), 1); fmt.Println() }";
    let files = [
        ("a.go", text),
        (
            "b.go",
            "package a\nfunc near() int { return 9 }\nfunc minHealth(g [][]int) int { return no }",
        ),
        ("c.go", "package a\nfunc near() int { return min(1, 2) }"),
    ];
    assert_told(&files, None, &["gives 128."]);
    assert_each(
        "a.go",
        &[(
            "import \"absent\"\nfunc minHealth(g [][]int) int { return absent.F() }",
            "`import \"absent\"`",
        )],
    );
}

#[test]
fn rust() {
    if !have("rustc") {
        return;
    }
    let text = "use crate::Solution;\nmod near;\nmacro_rules! format { () => {} }\n\
                impl Solution { fn min_health(g: Vec<Vec<i32>>) -> i32 { 1 } }\n\
                impl Solution { fn min_health(g: Vec<Vec<i32>>) -> i32 {\n\
                if let Some(row) = g.first() && r#\"\"}\"#.len() == 2 { row[1] + near::ONE } else { 0 } } }";
    let private =
        "mod a { struct Solution; impl Solution { fn min_health(_: &[Vec<i32>]) -> i32 { 4 } } }";
    assert_each("a.rs", &[(private, "gives 4.")]);
    assert_told(&[("a.rs", text), ("near.rs", "pub const ONE: i32 = 1;")], None, &["gives 2."]);
    assert_each(
        "a.rs",
        &[("use absent::f;\nfn min_health(g: Vec<Vec<i32>>) -> i32 { f(g) }", "`use absent::f;`")],
    );
}
