//! Lines that stand among rows and are none, and the marks that a cell may carry.

use super::row::Role;
use crate::read::words::is_like;

/// Prompts, the captions of buttons, and the sizes that pandas writes under a frame.
const FRAMES: [&str; 7] = ["Copy", "复制", ">", ">>", ">>>", "julia>", "[0 rows x 0 columns]"];
/// As Octave and MATLAB head each part of a wide matrix.
const CAPTIONS: [&str; 3] = ["Column 0", "Columns 0 and 0", "Columns 0 through 0"];

/// What a line is, which starts with no space.
#[inline]
pub fn role_of(line: &str) -> Role {
    let line = line.trim_ascii_end();
    let is_any = |forms: &[&str], line| forms.iter().any(|form| is_like(line, form));
    match line.as_bytes() {
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => Role::Fields,
        [b'#'] | [b'#' | b'%', b' ', ..] | [b'/', b'/', ..] => Role::Comment,
        _ if line.starts_with("```") || is_any(&FRAMES, line) => Role::Frame,
        _ if is_any(&CAPTIONS, line.strip_suffix(':').unwrap_or(line)) => Role::Caption,
        _ if is_rule(line) => Role::Rule,
        _ => Role::Fields,
    }
}

fn is_rule(line: &str) -> bool {
    let stroke = || ["--", "==", ":-", "-:"].iter().filter_map(|stroke| line.find(stroke)).min();
    // Dashes between tabs are missing cells.
    line.bytes().all(|c| b"-=:+| \t".contains(&c))
        && stroke().is_some_and(|at| !line[at..].contains("\t-"))
}

/// A line of a block quote without its `>` marks.
pub fn without_quote_marks(mut line: &str) -> &str {
    while let Some(rest) = line.trim_ascii_start().strip_prefix("> ") {
        line = rest;
    }
    line
}

/// A field without bold or code marks, and without the `(K)` and `(P)` of knight and princess.
#[inline]
pub fn bare(field: &str) -> &str {
    if let [b'0'..=b'9' | b'-', .., b'0'..=b'9'] | [_] = field.as_bytes() {
        return field;
    }
    let field = without_person(field);
    let inside = ["**", "`"].iter().find_map(|mark| field.strip_prefix(mark)?.strip_suffix(mark));
    inside.filter(|inside| !inside.is_empty()).map_or(field, without_person)
}

fn without_person(field: &str) -> &str {
    let without = |mark| field.strip_suffix(mark).or(field.strip_prefix(mark));
    ["(K)", "(P)"].into_iter().find_map(without).map_or(field, str::trim_ascii)
}

/// Whether a word is `[3,]` or `[,3]`, as R labels the rows and columns of a matrix.
pub fn is_r_label(word: &str) -> bool {
    is_like(word, "[0,]") || is_like(word, "[,0]")
}

/// Whether a line starts with such a label, and is no list of one cell with a trailing comma.
pub fn starts_with_r_label(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace();
    words.next().filter(|word| is_r_label(word)).is_some_and(|label| {
        label.starts_with("[,")
            || words.next().is_some_and(|cell| !cell.starts_with(['[', ']', ',', ';', '#', '/']))
    })
}

/// How Octave's `save` has written a matrix, by a comment above it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SavedOrder {
    /// Its sizes, and then its cells column by column.
    Columns,
    /// Only some cells, or more than two dimensions.
    Other,
}

pub fn saved_order(comment: &str) -> Option<SavedOrder> {
    let is_sparse = |name: &str| {
        ["sparse", "diagonal", "permutation", "range"].iter().any(|word| name.contains(word))
    };
    let is_other =
        is_like(comment, "# ndims: 0") || comment.strip_prefix("# type: ").is_some_and(is_sparse);
    if comment == "# ndims: 2" {
        Some(SavedOrder::Columns)
    } else {
        is_other.then_some(SavedOrder::Other)
    }
}
