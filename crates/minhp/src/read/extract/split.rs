//! One line to its fields.

use super::markings;
use super::row::{Field, Row};
use crate::read::error::Result;
use crate::read::text::{Separator, chars, number};

/// The separator that a line suggests by itself. A tab at its end counts if `keeps_last_tab`.
pub(super) fn separator_of(line: &[u8], keeps_last_tab: bool) -> Separator {
    use Separator::{Bar, Comma, Semicolon, Spaces, Tab};
    const BY_RANK: [Separator; 4] = [Bar, Semicolon, Tab, Comma];
    if line.iter().all(|c| matches!(c, b'0'..=b'9' | b' ' | b'-')) {
        return Spaces;
    }
    // Where each stands: before the first field, between two, or after the latest.
    let [mut before, mut between, mut after] = [[false; 4]; 3];
    let (mut at, mut previous, mut has_field, mut tabs_pad_commas) = (0, b' ', false, false);
    while let Some((c, mut len)) = chars::first(&line[at..]) {
        let is_in_r_label = c == b',' && (previous == b'[' || line.get(at + 1) == Some(&b']'));
        match BY_RANK.iter().position(|separator| separator.byte() == Some(c)) {
            Some(rank) if !is_in_r_label => {
                (if has_field { &mut after } else { &mut before })[rank] = true;
                tabs_pad_commas |= c == b'\t' && previous == b',';
            }
            _ if c == b' ' => {}
            _ => {
                let starts_field = b" \t,;|".contains(&previous);
                len = quoted(&line[at..]).filter(|_| starts_field).map_or(len, |(_, len)| len);
                between = std::array::from_fn(|rank| between[rank] || after[rank]);
                (after, has_field) = ([false; 4], true);
            }
        }
        (at, previous) = (at + len, c);
    }
    let words = |text| chars::words(text).map(|(_, word)| word);
    let suits = |separator: &Separator| match separator {
        // Between tabs, a space may only group thousands.
        Tab => {
            let is_several =
                |part| words(part).nth(1).is_some() && words(part).all(number::is_number);
            let is_cut = |part| is_several(part) && !number::is_number(chars::trim(part));
            !tabs_pad_commas && !line.split(|&c| c == b'\t').any(is_cut)
        }
        _ => true,
    };
    let tab_is_edge = keeps_last_tab
        || before[2] && has_field && (words(line).nth(1).is_none() || !chars::has_number(line));
    let inner = (0..4).filter(|&rank| between[rank]);
    let outer = [0, 1, 3, 2].into_iter().filter(|&rank| before[rank] || after[rank]);
    let ranks = inner.chain(outer.filter(|&rank| BY_RANK[rank] != Tab || tab_is_edge));
    ranks.map(|rank| BY_RANK[rank]).find(suits).unwrap_or(Spaces)
}

/// What stands between the quote that starts `text` and its twin, and the length of it all.
pub(super) fn quoted(text: &[u8]) -> Option<(&[u8], usize)> {
    /// No name is longer.
    const NEAR: usize = 1024;
    let (quote @ (b'"' | b'\''), start) = chars::first(text)? else { return None };
    let mut inside = chars::folded(&text[start..text.len().min(NEAR)]).peekable();
    loop {
        let (at, _) = inside.find(|&(_, c)| c == quote)?;
        // Two double quotes stand for one.
        if quote != b'"' || inside.next_if(|&(_, c)| c == quote).is_none() {
            let end = start + at;
            return Some((&text[start..end], end + chars::first(&text[end..])?.1));
        }
    }
}

/// Adds the fields of `line`, whose offset is `at`, to `row`, by the row's separator.
pub(super) fn split(line: &[u8], at: u64, row: &mut Row) -> Result<()> {
    let separator = row.separator.byte();
    let (mut from, mut column) = (0, 0);
    loop {
        let (field, len) = first_field(&line[from..], separator);
        let end = from + len;
        if separator.is_none() {
            column += chars::count(&line[from..end]) as u32;
        }
        // Bars stand around a row as well as between its cells.
        let is_outer = separator == Some(b'|') && (from == 0 || end == line.len());
        if field.is_quoted || !field.text.is_empty() || separator.is_some() && !is_outer {
            row.push(Field { at: at + from as u64 + field.at, end_column: column, ..field })?;
        }
        let Some((_, len)) = chars::first(&line[end..]) else { return Ok(()) };
        (from, column) = (end + len, column + 1);
    }
}

/// The field that starts `text`, and where the separator after it stands.
#[inline]
fn first_field(text: &[u8], separator: Option<u8>) -> (Field<'_>, usize) {
    let is_numeric = |c: &&u8| matches!(c, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e');
    let len = text.iter().take_while(is_numeric).count();
    if text.get(len).is_none_or(|&c| c == separator.unwrap_or(b' ')) {
        return (Field::plain(&text[..len], 0), len);
    }
    let is_space = |c: u8| c == b' ' || c == b'\t';
    let end_from = |from: usize| {
        let ends =
            |&(_, c): &(usize, u8)| separator.map_or(is_space(c), |separator| c == separator);
        chars::folded(&text[from..]).find(ends).map_or(text.len(), |(at, _)| from + at)
    };
    let start = chars::folded(text).find(|&(_, c)| !is_space(c) || Some(c) == separator);
    let start = start.map_or(text.len(), |(at, _)| at);
    if let Some((inside, len)) = quoted(&text[start..]) {
        let end = end_from(start + len);
        if chars::trim(&text[start + len..end]).is_empty() {
            return (
                Field { is_quoted: true, ..Field::plain(chars::trim(inside), start as u64) },
                end,
            );
        }
    }
    let end = end_from(start);
    (Field::plain(markings::bare(chars::trim(&text[start..end])), start as u64), end)
}
