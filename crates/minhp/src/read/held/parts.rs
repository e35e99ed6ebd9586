//! The parts of a problem's page that lie between its labels and hold boards.

use std::ops::Range;

use crate::read::brackets::first_nested;
use crate::read::number::is_number;
use crate::read::table::Origin;
use crate::read::text::is_digit;
use crate::read::{Kind, Result, Text, labels};

type Part = (Range<usize>, Origin);

/// The parts that hold boards, if the text has labels.
pub fn inputs(text: &Text) -> Result<Option<Vec<Part>>> {
    let labels = labels::find(text);
    let Some(first) = labels.first() else { return Ok(None) };
    let has_inputs = labels.iter().any(|label| label.is_input);
    let ends = labels.iter().skip(1).map(|next| next.span.start).chain([text.len()]);
    let labelled = labels
        .iter()
        .zip(ends)
        .map(|(label, end)| (label.span.end..end, label.is_input, Origin::Labelled));
    let mut parts = Vec::new();
    for (range, is_input, origin) in
        [(0..first.span.start, !has_inputs, Origin::Plain)].into_iter().chain(labelled)
    {
        let part = &text[range.clone()];
        let board = first_nested(part).or(first_rows(part));
        if is_input && (board.is_some() || !is_prose(part)) {
            parts.push((range, origin));
        } else if let Some(stray) = board {
            return Err(Kind::Ambiguous
                .error("this may be a board, but stands outside the parts labelled `Input`")
                .with_remedy("put `Input:` above it, or delete it")
                .at(text.offset_of(stray)));
        }
    }
    Ok(Some(parts))
}

/// A page may also have a part that says what the input will be.
fn is_prose(part: &str) -> bool {
    let words = part.split_whitespace();
    let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
    let has_cells = part.contains("= [")
        || words.clone().zip(words.clone().skip(1)).any(|(a, b)| is_number(a) && is_number(b));
    !part.contains(is_digit)
        || !has_cells && is_word(&part.trim_start()) && words.filter(is_word).count() > 3
}

/// The first of two lines in turn that are each several numbers.
fn first_rows(part: &str) -> Option<&str> {
    let is_row = |line: &str| {
        let fields = line.split([' ', '\t', ',', ';', '|']).filter(|field| !field.is_empty());
        fields.clone().all(is_number) && fields.count() > 1
    };
    part.lines()
        .zip(part.lines().skip(1))
        .find(|(line, next)| is_row(line) && is_row(next))
        .map(|(line, _)| line.trim_ascii())
}
