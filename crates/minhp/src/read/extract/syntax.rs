//! Which extractor a text is for, by its first lines.

use super::page::Labels;
use super::row::Role;
use super::{latex, markings};
use crate::read::error::Result;
use crate::read::options::Options;
use crate::read::source::Window;
use crate::read::text::{chars, number};

/// So many lines are looked at, so much of each, and so much in all.
const MAX_LINES: usize = 1000;
const LINE_BYTES: usize = 1 << 14;
const MAX_BYTES: usize = 1 << 24;
/// After this many rows of numbers, the text is a table.
const ENOUGH_ROWS: usize = 10;
/// A list that closes this soon may be part of a title, as in `Cave [-9, 9]`.
const SHORT_LIST: usize = 48;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Lines,
    Latex,
    Code,
}

/// A bracket that opens a list of cells.
#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Certain,
    /// A short list of this many numbers among words.
    InTitle(usize),
}

/// Judges the text from the window's position to the next label.
pub fn of(window: &mut Window<'_>, labels: Labels, options: &Options<'_>) -> Result<Syntax> {
    let (mut start, mut rows, mut cells, mut title_list) = (0, 0, 0, None);
    let (mut has_bracket, mut has_number) = (false, false);
    let mut are_sizes = true;
    let mut lines = 0;
    while lines < MAX_LINES && start < MAX_BYTES {
        let (end, next) = window.line(start, LINE_BYTES)?;
        let line = &window.rest()[start..end];
        let label = labels.end_in(line, false);
        let line = chars::trim(markings::without_quote_marks(&line[..label.unwrap_or(line.len())]));
        if latex::opens_table(line) {
            return Ok(Syntax::Latex);
        }
        let is_comment = markings::role_of(line) != Role::Fields;
        match opening(line, options).filter(|_| !is_comment) {
            Some(Opening::Certain) => {
                return Ok(if are_sizes { Syntax::Code } else { Syntax::Lines });
            }
            Some(Opening::InTitle(numbers)) if rows == 0 || are_sizes => title_list = Some(numbers),
            _ if is_comment => {}
            _ => {
                let after_name = || {
                    chars::words(line).nth(1).is_some_and(|(at, _)| chars::has_letter(&line[at..]))
                };
                let numbers = chars::numbers(line).take(SHORT_LIST).count();
                if numbers > 0 && !after_name() && !line.contains(&b'=') {
                    (rows, cells) = (rows + 1, cells + numbers);
                    are_sizes &= chars::has_letter(line)
                        || numbers <= 2 && !chars::has_negative_number(line);
                }
                has_bracket |= line.iter().any(|c| b"[{".contains(c));
                has_number |= numbers > 0 && !line.iter().any(|c| b"[{".contains(c));
            }
        }
        let is_cut = next == end && !line.is_empty();
        if label.is_some()
            || next == start
            || is_cut
            || rows == ENOUGH_ROWS
            || !are_sizes && title_list.is_none()
        {
            break;
        }
        (start, lines) = (next, lines + usize::from(!line.is_empty()));
    }
    // With no row at all, the reader of code can say what is amiss with its brackets.
    let is_code = match title_list {
        Some(numbers) => cells < numbers.max(2),
        None => has_bracket && rows == 0 && !has_number && labels != Labels::Labelled,
    };
    Ok(if is_code { Syntax::Code } else { Syntax::Lines })
}

fn opening(line: &[u8], options: &Options<'_>) -> Option<Opening> {
    if line.iter().all(|c| matches!(c, b'0'..=b'9' | b' ' | b'-' | b','))
        || markings::starts_with_r_label(line)
    {
        return None;
    }
    let (mut short, mut is_value) = (None, true);
    let mut has_assign = false;
    for (at, c) in chars::folded(line) {
        let (before, after) = (&line[..at], &line[at + chars::first(&line[at..])?.1..]);
        if b"[{(".contains(&c) && opens_list(c, before, after, is_value || has_assign, options) {
            let stop = after.iter().take(SHORT_LIST).position(|c| b"[]{}();".contains(c));
            match stop.filter(|&stop| short.is_none() && b"]})".contains(&after[stop])) {
                Some(stop) => {
                    short = Some(Opening::InTitle(chars::numbers(&after[..stop]).count()))
                }
                None => return Some(Opening::Certain),
            }
        }
        has_assign |= c == b'=' || c == b':';
        is_value &= c == b'"' || c == b'\'';
    }
    short.map(|short| if chars::has_letter(line) { short } else { Opening::Certain })
}

/// Whether a bracket opens a list of cells, unlike those of `Level [2]`, `Depth (m)` or `(1,200);5`.
/// It `is_value` at the start of its line, or after `=` or `:`.
fn opens_list(
    bracket: u8,
    before: &[u8],
    after: &[u8],
    is_value: bool,
    options: &Options<'_>,
) -> bool {
    let near = chars::trim_start(&after[..after.len().min(64)]);
    let mut inside = chars::folded(near).map(|(_, c)| c).peekable();
    let word = &near[..chars::word_len(near)];
    let is_cell = options.is_wall(word) && !word.is_empty() || number::is_missing(word);
    if before.ends_with(b"\\") || before.ends_with(b"\\left") {
        return false;
    }
    if bracket == b'(' {
        let name = before.rsplit(|c| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        let starts_well = is_cell || inside.peek().is_some_and(|c| b"0123456789-+([".contains(c));
        let mut parts = near.splitn(2, |&c| c == b')');
        let is_debt = parts.next().is_some_and(number::is_number)
            && matches!(parts.next(), Some([b';' | b'\t' | b'"' | b' ', _, ..] | [b'"']));
        let has_comma = inside.take_while(|&c| c != b')').any(|c| c == b',');
        return super::code::makes_list(name)
            || name.is_empty() && is_value && starts_well && has_comma && !is_debt;
    }
    match inside.peek() {
        None | Some(b'[' | b'{' | b'(' | b'-') => true,
        Some(b'"' | b'\'' | b']' | b'%' | b'/') => is_value,
        Some(b'.') => is_value && near.starts_with(b"..."),
        Some(b'0'..=b'9' | b'+') => is_value || inside.find(|c| !c.is_ascii_digit()) != Some(b']'),
        Some(_) => {
            let is_key =
                bracket == b'{' && chars::trim_start(&near[word.len()..]).starts_with(b":");
            is_value && (is_cell || is_key)
        }
    }
}
