//! Cells that could be the parts of one number, cut apart at its decimal comma or its thousands.

use super::line::Line;
use super::table::Table;
use crate::read::doubt::Doubt;
use crate::read::text::number::{self, Comma};
use crate::read::text::{Grammar, Window, chars};

pub(super) fn doubt(table: &Table<'_>, grammar: Grammar, window: &mut Window<'_>) -> Option<Doubt> {
    let rows = table.sample();
    let (mark, row) = match grammar.separator {
        // A header says how many cells a row has.
        _ if table.has_header() => None,
        Some(b',') if is_one_column(rows) => rows.first().map(|row| ("comma", row)),
        Some(b',') => rows.iter().find(|row| has_padded_part(row, b',')).map(|row| ("comma", row)),
        None => {
            let is_doubtful =
                |row: &&Line| has_padded_part(row, b' ') || has_only_grouping_spaces(row);
            rows.iter().find(is_doubtful).map(|row| ("space", row))
        }
        Some(_) => None,
    }?;
    Some(Doubt::CellsMayBeOne { place: window.place(row.span.start), mark })
}

/// Whether every row is one whole number, such as `-1,200` or `-2,00`.
fn is_one_column(rows: &[Line]) -> bool {
    let is_number = |row: &Line| {
        let text = row.text.trim_ascii();
        // A cell of 0 is too common for one or two of them to be a decimal place.
        let is_telling = !text.ends_with(b",0") || rows.len() > 2;
        is_telling && !text.contains(&b' ') && number::parse(text, Comma::Thousands).is_ok()
    };
    rows.iter().all(is_number)
}

/// Whether a cell such as `000` or `050` follows another closely, where not all are padded alike.
fn has_padded_part(row: &Line, mark: u8) -> bool {
    let cells: Vec<&[u8]> = row.text.trim_ascii().split(|&c| c == mark).collect();
    let is_padded =
        |cell: &[u8]| matches!(cell, [b'0', b'0'..=b'9'] | [b'0', b'0'..=b'9', b'0'..=b'9']);
    let is_cut = |pair: &[&[u8]]| {
        chars::has_digit(pair[0]) && is_padded(pair[1]) && pair[0].len() != pair[1].len()
    };
    cells.windows(2).any(is_cut)
}

/// Whether a row has spaces from beyond ASCII, and each stands where one would group thousands.
fn has_only_grouping_spaces(row: &Line) -> bool {
    let text = &row.text;
    let mut spaces =
        chars::folded(text).filter(|&(at, c)| c == b' ' && !text[at].is_ascii()).peekable();
    let groups = |(at, _): (usize, u8)| {
        text[..at].last().is_some_and(u8::is_ascii_digit)
            && number::group_len(&text[at..]).is_some()
    };
    spaces.peek().is_some() && spaces.all(groups)
}
