//! Which function of a solution a judge would call, and with what.

use super::text::{Definition, Scope, Source, regex, words};

/// The names that judges give the function. Letter case and underscores do not count.
pub const NAMES: [&str; 6] =
    ["calculateMinimumHP", "minimumHP", "minHealth", "minimumHealth", "FindMinHealth", "minPoints"];

const ROW_COUNTS: [&str; 8] = ["n", "m", "rows", "nrows", "numrows", "rowcount", "h", "height"];
const COL_COUNTS: [&str; 8] =
    ["cols", "columns", "ncols", "numcols", "colcount", "columncount", "w", "width"];

pub struct Entry {
    pub name: String,
    pub scopes: Vec<Scope>,
    /// The parameters that must be given, as they are written.
    pub parameters: Vec<String>,
    /// What each of them gets: `board`, `rows` or `cols`.
    pub arguments: Vec<&'static str>,
    /// Whether it is declared with `self`.
    pub has_receiver: bool,
    /// Whether the rest of the file calls it.
    pub is_called: bool,
}

pub enum Missing {
    NoSuchName,
    /// Functions have the name, but none is an entry.
    OnlyHelpers(String),
}

impl Entry {
    /// Finds the function named `chosen`, or else one with a judge's name.
    pub fn find(source: &Source, chosen: Option<&str>) -> Result<Self, Missing> {
        let names = chosen.as_ref().map_or(&NAMES[..], std::slice::from_ref);
        let rank = |name: &str| names.iter().position(|known| fold(known) == fold(name));
        let functions = source.functions(|name| rank(name).is_some());
        let Some(first) = functions.first() else {
            return Self::malformed(source, |name| rank(name).is_some()).ok_or(Missing::NoSuchName);
        };
        let entries = functions.iter().rev().filter_map(|function| {
            let entry = Self::new(source, function, &functions)?;
            let serves_another = functions.iter().any(|other| {
                other.name != function.name && calls(source, other, &function.name) > 0
            });
            let order = (
                chosen.is_some_and(|chosen| chosen != entry.name),
                serves_another,
                entry.class() != Some("Solution"),
                entry.arguments.len(),
                rank(&entry.name),
                calls(source, function, &function.name),
            );
            Some((order, entry))
        });
        let best = entries.min_by_key(|(order, _)| *order);
        best.map(|(_, entry)| entry).ok_or_else(|| Missing::OnlyHelpers(first.name.clone()))
    }

    fn new(source: &Source, function: &Definition, all: &[Definition]) -> Option<Self> {
        let mut parameters = function.parameters.clone();
        let has_receiver =
            parameters.first().is_some_and(|p| ["self", "cls"].contains(&name_in(p)));
        parameters.drain(..usize::from(has_receiver));
        // Those with defaults need no value, nor do Python's `*args` and `/` or JavaScript's `...`.
        parameters.retain(|p| !p.contains('=') && !p.starts_with(['*', '/', '.']));

        let arguments = match &parameters[..] {
            [_] => vec!["board"],
            [first, middle, last] => {
                let board_first = boardliness(source, first) >= boardliness(source, last);
                let sizes = if board_first { [middle, last] } else { [first, middle] };
                let [a, b] = sizes.map(|size| fold(name_in(size)));
                let is_position = matches!((&*a, &*b), ("i", "j") | ("x", "y"));
                let own_calls = calls(source, function, &function.name);
                if !is_size(&a) && own_calls >= if is_position { 1 } else { 2 } {
                    return None;
                }
                let cols_first = COL_COUNTS.contains(&&*a);
                let mut order =
                    if cols_first { vec!["cols", "rows"] } else { vec!["rows", "cols"] };
                order.insert(if board_first { 0 } else { 2 }, "board");
                order
            }
            _ => return None,
        };
        let is_called = regex(&format!(r"\b{}\b", function.name))
            .find_iter(&source.code)
            .any(|used| !all.iter().any(|function| function.span.contains(&used.start())));
        let (name, scopes) = (function.name.clone(), function.scopes.clone());
        Some(Self { name, scopes, parameters, arguments, has_receiver, is_called })
    }

    /// A definition with a slip in it. The compiler will say what is wrong better than we could.
    fn malformed(source: &Source, wanted: impl Fn(&str) -> bool) -> Option<Self> {
        let pattern = regex(r"(\w+)\s*(?:\(|=\s*(?:lambda|function)\b)");
        let mut names = pattern.captures_iter(&source.code).filter_map(|found| found.get(1));
        names.find_map(|name| {
            Some(Self {
                scopes: wanted(name.as_str()).then(|| source.scopes(name.start()))??,
                name: name.as_str().into(),
                parameters: vec![String::new()],
                arguments: vec!["board"],
                has_receiver: false,
                is_called: true,
            })
        })
    }

    /// The class whose method this is.
    pub fn class(&self) -> Option<&str> {
        self.scopes.last().filter(|scope| scope.is_class).map(|scope| &*scope.name)
    }

    /// The names of its scopes, joined.
    pub fn path(&self, separator: &str) -> String {
        self.scopes.iter().map(|scope| &*scope.name).collect::<Vec<_>>().join(separator)
    }

    pub fn is_leetcodes(&self) -> bool {
        fold(&self.name) == fold(NAMES[0])
    }
}

fn fold(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// How many times the body of `function` calls `name`.
fn calls(source: &Source, function: &Definition, name: &str) -> usize {
    let body = &source.code[function.span.start + function.name.len()..function.span.end];
    regex(&format!(r"\b{name}\s*\(")).find_iter(body).count()
}

/// The name in `int grid[][9]`, `const std::vector<Row>& grid` or `grid: List[List[int]]`.
fn name_in(parameter: &str) -> &str {
    let annotation = regex(r"[^:]:(?:[^:]|$)").find(parameter).map(|colon| colon.end());
    let name = match annotation {
        Some(end) => parameter[..end].rsplit_once(':').map_or("", |(name, _)| name),
        None if parameter.ends_with(']') => parameter.split('[').next().unwrap_or(""),
        None => parameter,
    };
    words(name).next_back().unwrap_or("")
}

fn is_size(folded_name: &str) -> bool {
    ROW_COUNTS.contains(&folded_name) || COL_COUNTS.contains(&folded_name)
}

/// How much a parameter looks like the board: by its type, then by its use, then by its name.
fn boardliness(source: &Source, parameter: &str) -> (bool, bool, bool, bool, usize) {
    let name = name_in(parameter);
    let is_number = words(parameter).any(|word| ["int", "long", "size_t", "usize"].contains(&word));
    let is_indexed = source.has(&format!(r"\b{}\s*\[", regex_lite::escape(name)));
    (parameter.contains(['[', '<', '*']), !is_number, is_indexed, !is_size(&fold(name)), name.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::Language;

    fn found(file: &str, text: &str) -> String {
        let source = Source::new(text.into(), &Language::of(file.as_ref()).unwrap().syntax);
        match Entry::find(&source, None) {
            Ok(entry) => {
                format!("{}:{}({})", entry.path("."), entry.name, entry.arguments.join(" "))
            }
            Err(Missing::NoSuchName) => "none".into(),
            Err(Missing::OnlyHelpers(name)) => format!("helper {name}"),
        }
    }

    #[test]
    fn python() {
        for (text, entry) in [
            ("def MIN_HEALTH(g): pass", ":MIN_HEALTH(board)"),
            ("def minHealth(g, i=0, j=0, memo={}, *rest): pass", ":minHealth(board)"),
            ("def minPoints(a, b, c):\n  return c[a][b]", ":minPoints(rows cols board)"),
            ("def minPoints(width, height, g): pass", ":minPoints(cols rows board)"),
            (
                "def minimumHP(A: List[List[int]], N: int, M: int): pass",
                ":minimumHP(board rows cols)",
            ),
            (
                "class A:\n  x = 1\nclass B(A):\n\n  def minHealth(self, g): pass",
                "B:minHealth(board)",
            ),
            ("def minHealth(g):\n  def minHealth(k): pass", ":minHealth(board)"),
            ("def solve(g):\n  def minHealth(k): pass", "none"),
            ("# def minHealth(g)\n'''\ndef minPoints(g): é\n'''", "none"),
            ("def minHealth(g, i, j):\n  return minHealth(g, i + 1, j)", "helper minHealth"),
            (
                "def minimumHP(p): pass\ndef minPoints(g, n, m):\n  minimumHP(g[0])",
                ":minPoints(board rows cols)",
            ),
            ("minHealth = lambda g: 1", ":minHealth(board)"),
        ] {
            assert_eq!(found("a.py", text), entry, "{text}");
        }
    }

    #[test]
    fn languages_with_braces() {
        for (file, text, entry) in [
            (
                "a.cpp",
                "int minimumHP(int r, int c, VV &g) { minimumHP(r + 1, c, g); minimumHP(r, c + 1, g); }
                 int minimumHP(VV &g, int n, int m) { return minimumHP(0, 0, g); }",
                ":minimumHP(board rows cols)",
            ),
            ("a.cpp", "int minPoints(int n, int m, int a[][9]) {}", ":minPoints(rows cols board)"),
            ("a.cpp", "int Solution::minHealth(std::map<int, V> &A) const {}", "Solution:minHealth(board)"),
            ("a.cpp", "int solve(V g) { int minHealth = 1; if (minPoints(g)) {} }", "none"),
            (
                "a.java",
                "class Old { int minHealth(int[][] g) {} } class Solution { char c = '}';
                 int minHealth(int[][] g) throws E {} } class New { int minHealth(int[][] g) {} }",
                "Solution:minHealth(board)",
            ),
            ("a.cs", "namespace A; class B : C { int FindMinHealth(int[,] g) => 1; }", "B:FindMinHealth(board)"),
            ("a.js", "const minHealth = (n, m, grid) => grid[0][0]", ":minHealth(rows cols board)"),
            ("a.js", "A.prototype.minHealth = function (g) {}", "A.prototype:minHealth(board)"),
            ("a.js", "const a = { minHealth(g) {} }", "a:minHealth(board)"),
            ("a.rs", "struct A; impl A { fn min_health<'a>(&self, g: &'a G) -> i32 {} }", "A:min_health(board)"),
        ] {
            assert_eq!(found(file, text), entry, "{text}");
        }
    }
}
