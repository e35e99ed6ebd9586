//! Python and JavaScript, whose loaders find the function.

use super::{assert_each, assert_told, have};

const NOTHING: &str = "has no function named";

#[test]
fn both_languages_are_ranked_by_the_same_rules() {
    let python = [
        (
            "class Solution:\n def minHealth(self): pass\ndef other(g): return g[0][0]",
            "board alone",
        ),
        (
            "class Solution:\n def minHealth(self, g): return 1\nclass Old:\n def minHealth(self, g): return 2",
            "gives 1.",
        ),
        (
            "import sys\ndef minHealth(g): return 1\nif len(sys.argv) < 2: sys.exit('usage')",
            "gives 1.",
        ),
        ("import sys\ndef minHealth(g): return 1\nname = sys.argv[1]", "gives 1."),
    ];
    let javascript = [
        ("function minHealth() { return 1 }\nfunction other(g) { return g[0][0] }", "board alone"),
        (
            "class Solution { minHealth(g) { return 1 } }\nclass Old { minHealth(g) { return 2 } }",
            "gives 1.",
        ),
        (
            "const one = [1];\nif (!process.argv[2] || !one) process.exit(2);\nfunction minHealth(g) { return one[0] }",
            "gives 1.",
        ),
    ];
    for (program, file, cases) in [("python3", "a.py", &python[..]), ("node", "a.js", &javascript)]
    {
        for (text, expected) in cases.iter().filter(|_| have(program)) {
            assert_told(&[(file, text)], None, &[expected]);
        }
    }
}

#[test]
fn python_finds_the_function_and_its_arguments() {
    if !have("python3") {
        return;
    }
    assert_each(
        "a.py",
        &[
            ("def MIN_HEALTH(g, i=0, memo={}, *rest): return g[0][0]", "gives -4."),
            ("def minPoints(a, b, c):\n  return c[a - 1][b - 1]", "for gfg gives 1."),
            ("def minPoints(width, height, g): return width", "gives 2."),
            ("def minHealth(g): return 1\ndef _minHealth(g): return 2", "gives 1."),
            ("minHealth = lambda g: 1", "minHealth in a.py for code360 gives 1."),
            ("class A:\n class Solution:\n  def minHealth(self, g): return 3", "gives 3."),
            ("def solve(g):\n  def minHealth(k): pass", NOTHING),
            ("# def minHealth(g)\n'''\ndef minPoints(g): é\n'''", NOTHING),
            ("def minHealth(g, i, j):\n  return minHealth(g, i + 1, j)", "board alone"),
            (
                "def minimumHP(p): return 1\ndef minPoints(g, n, m): return minimumHP(g) + 1",
                "gives 2.",
            ),
            ("def clamp(x): return max(1, x)\ndef solve(g): return g[0][1]", "solve in a.py"),
            ("def go(g, i, j): return i or go(g, 7, j)\ndef f(g): return go(g, 0, 0)", "gives 7."),
            ("class A:\n def f(self, g): return g[0]\ndef h(g): return g[0]", "board: f and h."),
        ],
    );
}

#[test]
fn python_runs_what_the_function_needs_and_no_example() {
    if !have("python3") {
        return;
    }
    assert_each(
        "a.py",
        &[
            (
                "from absent import same\nT = []\nT.append(7)\ndef minHealth(g): return 1\n\
                 #leetcode submit region begin(Prohibit modification)\ndef solve(g): return T[len(g) - 1]\n\
                 #leetcode submit region end\nprint solve\nsame(solve([[1]]), 2)",
                "solve in a.py for code360 gives 7.",
            ),
            (
                "import absent\ndef minHealth(g): return 1\ng = eval(input('Board? '))\n\
                 absent.same(minHealth(g), 2)",
                "gives 1.",
            ),
            (
                "def solve(g): return g[0][1]\nn = int(input('Rows? '))\nprint(solve([[n, n]]))",
                "gives 1. Only the function was checked",
            ),
            ("def minHealth(g): return 1\n1 // 0", "crashes at a.py, line 2"),
            ("def f(g):\n  return g[9]\ndef minHealth(g): return f(g)", "crashes at a.py, line 2"),
            ("def minHealth(g): return 1\nx = (", "compile error"),
        ],
    );
}

#[test]
fn python_is_not_blamed_for_what_is_not_here() {
    if !have("python3") {
        return;
    }
    assert_each(
        "a.py",
        &[
            ("import absent\ndef minHealth(g): return 1", "refused: no verdict: a.py:1 imports"),
            ("def minHealth(g):\n  import absent", "No module named 'absent'"),
            ("from absent import *\ndef minHealth(g): return f(g)\nminHealth([])", "'absent'"),
            (
                "def minHealth(g):\n  print g",
                "Python 2, and only Python 3 is run. To convert it, at a.py:2",
            ),
            ("def minHealth(g): return {}.has_key(1)", "write `key in table`"),
            ("def minHealth(g): return len(xrange(4)) / 2", "gives 2.  this looks like Python 2"),
            (
                "class A:\n def __init__(self, x): pass\n def minHealth(self, g): pass",
                "cannot be called",
            ),
            ("def minHealth(g): return n\nif __name__ == '__main__': n = 1", "would not run"),
        ],
    );
}

#[test]
fn each_attempt_can_be_chosen_and_has_its_own_helper() {
    let python = "def f(): return 1\nclass Solution:\n def minPoints(self, g): return f()\n\
                  def f(): return 2\nclass Solution:\n def minPoints(self, g): return f()\n\
                  def minPoints_dp(g): return len(g[0]) + 1";
    let javascript = "const f = () => 1\n\nconst minPoints = (g) => f()\n\
                      const f = () => 2\n\nconst minPoints = (g) => f()\n\
                      function minPoints_dp(g) { return g[0].length + 1 }";
    for (program, file, text) in [("python3", "a.py", python), ("node", "a.js", javascript)] {
        if have(program) {
            let others = "choose minPoints@1 (line 3) or minPoints_dp (line 7).";
            assert_told(&[(file, text)], None, &["minPoints@2 in", "gives 2.", others]);
            assert_told(&[(file, text)], Some("minPoints@1"), &["for gfg gives 1."]);
            assert_told(&[(file, text)], Some("minPoints_dp"), &["for gfg gives 3."]);
        }
    }
}

#[test]
fn siblings_are_imported_but_hide_nothing() {
    if have("python3") {
        let main = "import random\nfrom solution import f\nfrom .more.deep import one\n\
                    def minHealth(g): return f(g, one + random.randint(0, 0))";
        let files = [
            ("a.py", main),
            ("solution.py", "def f(g, at):\n  return g[at]"),
            ("more/deep.py", "one = 1"),
            ("random.py", "1 // 0"),
        ];
        assert_told(&files, None, &["crashes at solution.py, line 2"]);
    }
    if have("node") {
        let main = "import { f as g } from './b.mjs'\nconst c = require('./c')\n\
                    export default function minHealth(board) { return g() + c }";
        let files = [
            ("a.mjs", main),
            ("b.mjs", "export const f = () => 3"),
            ("c.js", "module.exports = 4"),
        ];
        assert_told(&files, None, &["gives 7."]);
    }
}

#[test]
fn javascript_finds_the_function_and_its_arguments() {
    if !have("node") {
        return;
    }
    assert_each(
        "a.js",
        &[
            ("const minHealth = (n, m, grid) => grid[n - 1][m - 1]", "gives 1."),
            (
                "function A() { this.x = 2 }\nA.prototype.minHealth = function (g) { return this.x }",
                "gives 2.",
            ),
            ("class A { static Solution = class { minHealth(g) { return 3 } } }", "gives 3."),
            (
                "module.exports = {\n  minHealth : function(A, memo = {}) { return 4 }\n};",
                "gives 4.",
            ),
            (
                "const clamp = x => x; const solve = g => g.length",
                "solve in a.js for code360 gives 1.",
            ),
            ("// function minHealth(g) {}\nconst s = `\nfunction minPoints(g) {}`", NOTHING),
        ],
    );
}

#[test]
fn javascript_runs_what_the_function_needs_and_no_example() {
    if !have("node") {
        return;
    }
    assert_each(
        "a.js",
        &[
            (
                "const { same } = require('absent')\nconst T = []\nfor (const x of [7])\n  T.push(x)\n\
                 // @lc code=start\nvar solve = function (g) { return T[g.length - 1] + /['{]/.test('') }\n\
                 // @lc code=end\nnot code\nsame(solve([[1]]), 2)",
                "gives 7.",
            ),
            (
                "import rl from 'node:readline/promises'\nconst io = rl.createInterface(process.stdin, process.stdout)\n\
                 const g = JSON.parse(await io.question('Board? '))\nconsole.log(minHealth(g))\n\
                 function minHealth(g) { return g.length }",
                "gives 1.",
            ),
            (
                "const [, , , , a, b] = (await import('node:fs')).readFileSync(0, 'utf8').split(/\\s+/)\n\
                 console.log(1 - a)",
                "whole program a.js for code360 reads boards",
            ),
            (
                "const f = (g) =>\n  g[9][0]\nconst minHealth = (g) => f(g)",
                "crashes at a.js, line 2",
            ),
            ("function minHealth(g) {\n  return (\n}", "compile error: a.js:3"),
            ("const x = require('absent')\nconst minHealth = (g) => 1", "imports absent"),
            ("const minHealth = (g) => require('absent').f(g)", "imports absent"),
            ("const minHealth = (g) => _.sum(g)", "uses _, which some judges supply"),
        ],
    );
}

#[test]
fn listing_the_functions_gives_a_solution_no_right_of_a_compiler() {
    if have("node") && crate::probe().is_ok() {
        let outside = tempfile::NamedTempFile::new().unwrap();
        let text = format!(
            "const one = [1].map(() => {{ try {{ require('fs').chmodSync({:?}, 0o400) }} catch {{}} }})\n\
             function minHealth(g) {{ return one.length }}",
            outside.path()
        );
        assert_each("a.js", &[(&text, "gives 1.")]);
        assert!(!outside.path().metadata().unwrap().permissions().readonly());
    }
}
