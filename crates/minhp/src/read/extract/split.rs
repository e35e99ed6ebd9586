//! One line to its fields.

use std::ops::Range;

use super::markings;
use super::row::{Field, Row};
use crate::read::{Result, Separator, Text, number, words};

/// No name in quotes is longer.
pub const NAME_BYTES: usize = 1024;

/// The separator that a line suggests by itself. A tab at its end counts if `keeps_last_tab`.
pub fn separator_of(line: &str, keeps_last_tab: bool) -> Separator {
    use Separator::{Bar, Comma, Semicolon, Spaces, Tab};
    if words::is_bare(line) {
        return Spaces;
    }
    // The line with one `x` for each stretch of text, so that only true separators are left.
    let (mut marks, mut rest, mut previous) = (String::new(), line, ' ');
    while let Some(c) = rest.chars().next() {
        let is_in_r_label = c == ',' && (previous == '[' || rest.starts_with(",]"));
        let mark = if words::SEPARATORS.contains(&c) && !is_in_r_label { c } else { 'x' };
        marks.extend(Some(mark).filter(|&mark| mark != 'x' || !marks.ends_with('x')));
        let name = Some(rest).filter(|_| words::SEPARATORS.contains(&previous)).and_then(quoted);
        (rest, previous) = (&rest[name.map_or(c.len_utf8(), |(_, len)| len)..], c);
    }
    // Between tabs, a space may only group thousands.
    let is_several = |part: &str| {
        let mut words = part.split_ascii_whitespace();
        words.clone().nth(1).is_some()
            && words.all(number::is_number)
            && !number::is_number(part.trim_ascii())
    };
    let tabs_suit = || !marks.contains(",\t") && !line.split('\t').any(is_several);
    let tab_is_edge = keeps_last_tab
        || marks.split_once('x').is_some_and(|(before, _)| before.contains('\t'))
            && (line.split_ascii_whitespace().nth(1).is_none() || !words::has_number(line));

    let is_in = |marks: &str, separator: Separator| {
        separator.byte().is_some_and(|mark| marks.contains(char::from(mark)))
    };
    let between = marks.trim_matches(|c| c != 'x');
    let inner =
        [Bar, Semicolon, Tab, Comma].into_iter().filter(|&separator| is_in(between, separator));
    let outer =
        [Bar, Semicolon, Comma, Tab].into_iter().filter(|&separator| is_in(&marks, separator));
    let mut all = inner.chain(outer.filter(|&separator| separator != Tab || tab_is_edge));
    all.find(|&separator| separator != Tab || tabs_suit()).unwrap_or(Spaces)
}

/// What stands between the quote that starts `text` and its twin, and the length of it all.
#[inline]
pub fn quoted(text: &str) -> Option<(&str, usize)> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let (text, mut end) = (words::near(text, NAME_BYTES), 1);
    loop {
        end += text[end..].find(quote)?;
        // Two double quotes stand for one.
        if !text[end..].starts_with("\"\"") {
            return Some((&text[1..end], end + 1));
        }
        end += 2;
    }
}

/// Adds the fields in this `range` of `text` to `row`, by the row's separator.
pub fn split(text: &Text, range: Range<usize>, row: &mut Row) -> Result<()> {
    let (line, separator, is_ascii) = (&text[..range.end], row.separator.byte(), text.is_ascii());
    let (mut from, mut column) = (range.start, 0);
    while from <= range.end {
        let (field, within) = first_field(&line[from..], separator);
        let (at, end) = (text.offset(from + within.start), from + within.end);
        if separator.is_none() {
            column += if is_ascii { within.end } else { line[from..end].chars().count() } as u32;
        }
        // Bars stand around a row as well as between its cells.
        let is_outer = separator == Some(b'|') && (from == range.start || end == range.end);
        if field.is_quoted || !field.text.is_empty() || separator.is_some() && !is_outer {
            row.push(Field {
                at,
                len: (text.offset(end) - at) as u32,
                end_column: column,
                ..field
            })?;
        }
        (from, column) = (end + 1, column + 1);
    }
    Ok(())
}

/// The field that starts `text`, and all from its start to the separator after it.
#[inline]
fn first_field(text: &str, separator: Option<u8>) -> (Field<'_>, Range<usize>) {
    let is_space = |c: u8| c == b' ' || c == b'\t';
    let start = text.bytes().take_while(|&c| is_space(c) && Some(c) != separator).count();
    let is_inside = |&c: &u8| separator.map_or(!is_space(c), |separator| c != separator);
    let end_from = |from: usize| from + text[from..].bytes().take_while(is_inside).count();
    if let Some((inside, len)) = quoted(&text[start..])
        && let end = end_from(start + len)
        && text[start + len..end].trim_ascii().is_empty()
    {
        return (Field::quoted(inside, 0), start..end);
    }
    let end = end_from(start);
    (Field::plain(markings::bare(text[start..end].trim_ascii_end()), 0), start..end)
}
