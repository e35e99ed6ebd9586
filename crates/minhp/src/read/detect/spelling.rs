//! Cells that could be the parts of one number, cut apart at its decimal comma or its thousands.

use super::line::Line;
use super::table::Table;
use crate::read::doubt::Doubt;
use crate::read::text::number::{self, Comma};
use crate::read::text::{Grammar, Window, chars};

pub(super) fn doubt(table: &Table<'_>, grammar: Grammar, window: &mut Window<'_>) -> Option<Doubt> {
    let rows = table.sample();
    let has_quoted_comma =
        |row: &&Line| row.text.split(|&c| c == b';').any(|field| field.ends_with(b",000\""));
    if let Some(row) =
        rows.iter().find(has_quoted_comma).filter(|_| grammar.separator == Some(b';'))
    {
        return Some(Doubt::CommaMayBeDecimal(window.place(row.span.start)));
    }
    let has_one_name = table.last_above().is_some_and(|line| line.fields == 1);
    let (mark, row) = match grammar.separator {
        // A header says how many cells a row has.
        _ if table.has_header() => None,
        None if has_one_name && rows.iter().all(is_one_grouped_number) => {
            rows.first().map(|row| ("space", row))
        }
        Some(b',') if rows.iter().all(|row| are_whole_numbers(row, rows.len())) => {
            rows.first().map(|row| ("comma", row))
        }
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

/// The same doubt about the first lists of a text in brackets.
pub(super) fn doubt_in_brackets(lines: &[Line], window: &mut Window<'_>) -> Option<Doubt> {
    let line = lines.iter().find(|line| {
        (line.has_literal || line.has_short_list)
            && !line.text.contains(&b'"')
            && has_padded_part(line, b',')
    })?;
    Some(Doubt::CellsMayBeOne { place: window.place(line.span.start), mark: "comma" })
}

/// Whether one of `rows` rows is a number such as `-1,200` or `-2,00`, or several with `, ` between.
fn are_whole_numbers(row: &Line, rows: usize) -> bool {
    let text = String::from_utf8_lossy(row.text.trim_ascii());
    // A cell of 0 is too common for one or two of them to be a decimal place.
    let is_number = |part: &str| {
        (!part.ends_with(",0") || rows > 2)
            && !part.contains(' ')
            && number::parse(part.as_bytes(), Comma::Thousands).is_ok()
    };
    text.split(", ").all(is_number) && text.split(", ").any(|part| part.contains(','))
}

fn is_one_grouped_number(row: &Line) -> bool {
    let text = row.text.trim_ascii();
    let (first, rest) = text.split_at(chars::word_len(text, Grammar::SPACES));
    number::is_first_group(first) && number::group_len(rest) == Some(rest.len())
}

/// Whether a cell such as `000` or `050` follows another closely, where not all are padded alike.
fn has_padded_part(row: &Line, mark: u8) -> bool {
    let cells = row.text.trim_ascii().split(|&c| c == mark || c == b']');
    let is_padded =
        |cell: &[u8]| matches!(cell, [b'0', b'0'..=b'9'] | [b'0', b'0'..=b'9', b'0'..=b'9']);
    let is_cut = |(first, second): (&[u8], &[u8])| {
        is_padded(second) && chars::has_digit(first) && first.len() != second.len()
    };
    cells.clone().zip(cells.skip(1)).any(is_cut)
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
