//! Cells that could be the parts of one number, cut at its decimal comma or its thousands.

use super::doubt::{self, Doubt};
use super::line::{Line, alike};
use crate::read::extract::{Field, Row};
use crate::read::number::{self, Spelling};
use crate::read::{Separator, Text, words};

/// So many fields of a row are looked at.
const MAX_FIELDS: usize = 64;
/// Stands between fields that are too far apart to be one number.
const APART: char = '\t';

/// For rows that are all split at spaces, though some have tabs between numbers that hold spaces.
pub fn question_tabs(lines: &[Line]) -> Option<Doubt> {
    let is_grouped = |text: &str| text.contains(' ') && number::is_number(text);
    let line = lines.iter().find(|line| line.is_numeric() && line.texts().any(is_grouped))?;
    Some(doubt::SPLIT_NUMBER.at(line.row.at).with("space"))
}

/// `above` is the line above the rows, which have no header.
pub fn question_rows(lines: &[Line], above: Option<&Line>) -> Option<Doubt> {
    let rows = alike(lines);
    let (mark, name) = match rows.first()?.row.separator {
        Separator::Comma => (',', "comma"),
        Separator::Spaces => (' ', "space"),
        _ => return None,
    };
    let texts: Vec<_> = rows.iter().map(|line| written(&line.row, mark)).collect();
    // A cell of 0 is too common for one or two of them to be a decimal place.
    let is_one_number = |part: &str| {
        (!part.ends_with(",0") || rows.len() > 2)
            && number::parse(part, Spelling::default()).is_ok()
    };
    let has_one_name = above.is_some_and(|line| line.fields == 1) && rows[0].fields == 2;
    let are_numbers = (mark == ',' || has_one_name)
        && texts.iter().all(|text| text.contains(mark) && text.split(APART).all(is_one_number));
    let is_split = |(text, line): &(&String, &Line)| {
        are_numbers || has_padded_part(text, mark) || mark == ' ' && has_grouping_spaces(&line.row)
    };
    texts
        .iter()
        .zip(rows)
        .find(is_split)
        .map(|(_, line)| doubt::SPLIT_NUMBER.at(line.row.at).with(name))
}

/// For the first lists of some code.
pub fn question_commas(head: &Text) -> Option<Doubt> {
    let mut lines = head
        .split(['\n', '\r'])
        .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len() + 1), line)));
    let (at, _) = lines.find(|(_, line)| {
        line.contains(['[', '{']) && !line.contains('"') && has_padded_part(line, ',')
    })?;
    Some(doubt::SPLIT_NUMBER.at(head.offset(at)).with("comma"))
}

/// Each of the first fields with the next, and the bytes of the input between them.
fn pairs(row: &Row) -> impl Iterator<Item = (Field<'_>, Field<'_>, u64)> {
    row.fields()
        .zip(row.fields().skip(1))
        .take(MAX_FIELDS)
        .map(|(a, b)| (a, b, b.at - a.at - u64::from(a.len)))
}

/// The first fields of a row, with `mark` between those that only it separates.
fn written(row: &Row, mark: char) -> String {
    let shown = |field: Field<'_>| if field.is_quoted { "?" } else { field.text }.to_owned();
    let rest = pairs(row).map(|(_, next, gap)| {
        format!("{}{}", if gap == 1 && !next.is_quoted { mark } else { APART }, shown(next))
    });
    shown(row.field(0)) + &rest.collect::<String>()
}

/// Whether a cell such as `000` or `050` follows another closely, where not all are padded alike.
fn has_padded_part(text: &str, mark: char) -> bool {
    let is_padded = |(first, second): (&str, &str)| {
        matches!(second.as_bytes(), [b'0', b'0'..=b'9'] | [b'0', b'0'..=b'9', b'0'..=b'9'])
            && words::has_digit(first)
            && first.len() != second.len()
    };
    text.split([APART, ']'])
        .any(|part| part.split(mark).zip(part.split(mark).skip(1)).any(is_padded))
}

/// Whether a row has spaces from beyond ASCII, and each stands where one would group thousands.
fn has_grouping_spaces(row: &Row) -> bool {
    let is_wide = |&(a, b, gap): &(Field<'_>, Field<'_>, u64)| {
        gap > u64::from(b.start_column().saturating_sub(a.end_column))
    };
    let mut wide = pairs(row).filter(is_wide).peekable();
    wide.peek().is_some()
        && wide.all(|(a, b, _)| {
            b.end_column == a.end_column + 4 && b.text.len() == 3 && words::is_like(b.text, "0")
        })
}
