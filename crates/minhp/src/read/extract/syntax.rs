//! Which extractor a text is for, by its first lines.

use super::labels::Labels;
use super::page::Page;
use super::row::Role;
use super::{code, latex, markings};
use crate::read::{Options, Result, number, words};

/// So many lines are looked at, so much of each, and so much in all.
const MAX_LINES: usize = 1000;
const LINE_BYTES: usize = 1 << 14;
const MAX_BYTES: u64 = 1 << 24;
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

/// Judges the text from `start` to the next label.
pub fn of(page: &mut Page<'_>, start: u64, options: &Options<'_>) -> Result<Syntax> {
    let (mut position, mut lines, mut rows, mut cells) = (start, 0, 0, 0);
    let (mut has_bracket, mut has_number, mut are_sizes, mut title_list) =
        (false, false, true, None);
    while lines < MAX_LINES
        && position < start + MAX_BYTES
        && rows < ENOUGH_ROWS
        && (are_sizes || title_list.is_some())
    {
        page.start_at(position);
        page.line(LINE_BYTES, false)?;
        let line = markings::without_quote_marks(&page.text).trim_ascii();
        if latex::opens_table(line) {
            return Ok(Syntax::Latex);
        }
        match opening(line, options) {
            _ if markings::role_of(line) != Role::Fields => {}
            Some(Opening::Certain) => {
                return Ok(if are_sizes { Syntax::Code } else { Syntax::Lines });
            }
            Some(Opening::InTitle(numbers)) if rows == 0 || are_sizes => title_list = Some(numbers),
            _ => {
                let numbers = words::numbers(line).take(SHORT_LIST).count();
                let is_prose = || {
                    line.split_once([' ', '\t']).is_some_and(|(_, rest)| words::has_letter(rest))
                };
                if numbers > 0 && !is_prose() && !line.contains('=') {
                    (rows, cells) = (rows + 1, cells + numbers);
                    are_sizes &= words::has_letter(line)
                        || numbers <= 2 && !words::has_negative_number(line);
                }
                has_bracket |= line.contains(['[', '{']);
                has_number |= numbers > 0 && !line.contains(['[', '{']);
            }
        }
        if page.window.position == position || page.is_cut && !line.is_empty() {
            break;
        }
        (position, lines) = (page.window.position, lines + usize::from(!line.is_empty()));
    }
    // With no row at all, the reader of code can say what is amiss with its brackets.
    let is_code = match title_list {
        Some(numbers) => cells < numbers.max(2),
        None => has_bracket && !has_number && rows == 0 && page.labels != Labels::Labelled,
    };
    Ok(if is_code { Syntax::Code } else { Syntax::Lines })
}

fn opening(line: &str, options: &Options<'_>) -> Option<Opening> {
    let assign = line.find(['=', ':']).unwrap_or(line.len());
    let quotes = words::leading(line, |c| matches!(c, '"' | '\'')).len();
    let mut short = None;
    for at in memchr::memchr3_iter(b'[', b'{', b'(', line.as_bytes()) {
        if opens_list(line, at, at == quotes || at > assign, options) {
            let after = words::near(&line[at + 1..], SHORT_LIST);
            let stop = after
                .find(|c| "[]{}();".contains(c))
                .filter(|&stop| after[stop..].starts_with([']', '}', ')']));
            short = Some(match (short, stop) {
                (None, Some(stop)) if words::has_letter(line) => {
                    Opening::InTitle(words::numbers(&after[..stop]).count())
                }
                _ => return (!markings::starts_with_r_label(line)).then_some(Opening::Certain),
            });
        }
    }
    short.filter(|_| !markings::starts_with_r_label(line))
}

/// Whether the bracket `at` opens a list of cells, unlike those of `Level [2]`, `Depth (m)` or
/// `(1,200);5`. It `is_value` at the start of its line, or after `=` or `:`.
fn opens_list(line: &str, at: usize, is_value: bool, options: &Options<'_>) -> bool {
    let (before, bracket) = (&line[..at], line.as_bytes()[at]);
    let near = words::near(&line[at + 1..], 64).trim_ascii_start();
    let word = words::first_word(near);
    let is_cell = options.is_wall(word) && !word.is_empty() || number::is_missing(word);
    if before.ends_with('\\') || before.ends_with("\\left") {
        return false;
    }
    if bracket == b'(' {
        let name = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        let starts_well = is_cell || near.starts_with(|c| "0123456789-+([".contains(c));
        let (inside, after) = near.split_once(')').unwrap_or((near, ""));
        let is_debt = number::is_number(inside)
            && matches!(after.as_bytes(), [b';' | b'\t' | b'"' | b' ', _, ..] | [b'"']);
        return code::makes_list(name)
            || name.is_empty() && is_value && starts_well && inside.contains(',') && !is_debt;
    }
    match near.as_bytes() {
        [] | [b'[' | b'{' | b'(' | b'-', ..] => true,
        [b'"' | b'\'' | b']' | b'%' | b'/', ..] | [b'.', b'.', b'.', ..] => is_value,
        [b'0'..=b'9' | b'+', ..] => {
            is_value || !near.trim_start_matches(words::is_digit).starts_with(']')
        }
        _ => {
            is_value
                && (is_cell
                    || bracket == b'{' && near[word.len()..].trim_ascii_start().starts_with(':'))
        }
    }
}
