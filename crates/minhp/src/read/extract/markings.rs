//! Lines that stand among rows and are none, and the marks that a cell may carry.

use super::row::Role;
use crate::read::text::chars;

/// What a line is, which starts with no space.
#[inline]
pub(super) fn role_of(line: &[u8]) -> Role {
    const FRAMES: [&str; 6] = ["Copy", "复制", ">", ">>", ">>>", "julia>"];
    match line.trim_ascii_end() {
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => Role::Fields,
        [b'#'] | [b'`', b'`', b'`', ..] => Role::Frame,
        [b'#' | b'%', b' ', ..] | [b'/', b'/', ..] => Role::Comment,
        line if FRAMES.iter().any(|frame| line == frame.as_bytes()) => Role::Frame,
        // pandas writes a frame's sizes under it.
        line if is_like(line, "[0 rows x 0 columns]") => Role::Frame,
        line if is_caption(line) => Role::Caption,
        line if is_rule(line) => Role::Rule,
        _ => Role::Fields,
    }
}

/// Whether `line` is `pattern`, with any number in place of each `0`.
fn is_like(line: &[u8], pattern: &str) -> bool {
    let rest = pattern.bytes().try_fold(line, |rest, c| match c {
        b'0' => Some(rest.iter().take_while(|c| c.is_ascii_digit()).count())
            .filter(|&digits| digits > 0)
            .map(|digits| &rest[digits..]),
        _ => rest.strip_prefix(&[c]),
    });
    rest.is_some_and(<[u8]>::is_empty)
}

/// As Octave and MATLAB head each part of a wide matrix.
fn is_caption(line: &[u8]) -> bool {
    let line = line.strip_suffix(b":").unwrap_or(line);
    ["Column 0", "Columns 0 and 0", "Columns 0 through 0"].iter().any(|form| is_like(line, form))
}

fn is_rule(line: &[u8]) -> bool {
    let (mut has_stroke, mut previous) = (false, b' ');
    for (_, c) in chars::folded(line) {
        // Dashes between tabs are missing cells.
        if !b"-=:+| \t".contains(&c) || previous == b'\t' && c == b'-' && has_stroke {
            return false;
        }
        has_stroke |= matches!(&[previous, c], b"--" | b"==" | b":-" | b"-:");
        previous = c;
    }
    has_stroke
}

/// A line of a block quote without its `>` marks.
pub(super) fn without_quote_marks(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.trim_ascii_start().strip_prefix(b"> ") {
        line = rest;
    }
    line
}

/// A field without bold or code marks, and without the `(K)` and `(P)` of knight and princess.
#[inline]
pub(super) fn bare(field: &[u8]) -> &[u8] {
    if let [b'0'..=b'9'] | [b'0'..=b'9' | b'-', .., b'0'..=b'9'] = field {
        return field;
    }
    match without_person(field) {
        [b'*', b'*', inside @ .., b'*', b'*'] | [b'`', inside @ .., b'`'] if !inside.is_empty() => {
            without_person(inside)
        }
        field => field,
    }
}

fn without_person(field: &[u8]) -> &[u8] {
    const PEOPLE: [&str; 4] = ["(K)", "(P)", "（K）", "（P）"];
    let without = |mark: &[u8]| field.strip_suffix(mark).or(field.strip_prefix(mark));
    PEOPLE.iter().find_map(|mark| without(mark.as_bytes())).map_or(field, chars::trim)
}

/// Whether a word is `[3,]` or `[,3]`, as R labels the rows and columns of a matrix.
pub fn is_r_label(word: &[u8]) -> bool {
    is_like(word, "[0,]") || is_like(word, "[,0]")
}

/// Whether a line starts with such a label, and is no list of one cell with a trailing comma.
pub(super) fn starts_with_r_label(line: &[u8]) -> bool {
    let mut words = chars::words(line).map(|(_, word)| word);
    words.next().filter(|word| is_r_label(word)).is_some_and(|label| {
        label[1] == b',' || words.next().is_some_and(|cell| !b"[],;#/".contains(&cell[0]))
    })
}

/// How Octave's `save` has written a matrix, by a comment above it.
#[derive(Clone, Copy, PartialEq)]
pub enum SavedOrder {
    /// Its sizes, and then its cells column by column.
    Columns,
    /// Only some cells, or more than two dimensions.
    Other,
}

pub fn saved_order(comment: &[u8]) -> Option<SavedOrder> {
    const SPARSE: [&str; 4] = ["sparse", "diagonal", "permutation", "range"];
    let is_sparse = |name: &[u8]| {
        SPARSE.iter().any(|word| memchr::memmem::find(name, word.as_bytes()).is_some())
    };
    match comment {
        b"# ndims: 2" => Some(SavedOrder::Columns),
        _ if is_like(comment, "# ndims: 0") => Some(SavedOrder::Other),
        _ => comment
            .strip_prefix(b"# type: ")
            .filter(|name| is_sparse(name))
            .map(|_| SavedOrder::Other),
    }
}
