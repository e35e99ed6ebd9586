//! Plain JSON, rewritten in place as CSV: a row on each line, and an empty line after each board.

use super::lines::Lines;
use super::{Block, CHUNK_BYTES, Gaps, RowPlan};
use crate::read::error::{leading_zero, malformed};
use crate::read::number::{Spelling, has_grouping_commas};
use crate::read::path::HEAD_BYTES;
use crate::read::table::{Dialect, Separator};
use crate::read::{Kind, Options, ReadError, Result, Source};

/// How the boards of a text stand.
#[derive(Clone, Copy)]
pub enum Nesting {
    /// One after the other, as in JSON lines.
    InTurn,
    InList,
}

/// The plan for a text whose `head`, at `start`, is nothing but lists of rows.
pub fn plan(
    source: &Source<'_>,
    start: u64,
    head: &[u8],
    options: &Options<'_>,
) -> Result<Option<RowPlan>> {
    let Some(rest) = past(head, "[[") else { return Ok(None) };
    let (nesting, rest) =
        past(rest, "[").map_or((Nesting::InTurn, rest), |rest| (Nesting::InList, rest));
    let first_row = &rest[..memchr::memchr(b']', rest).unwrap_or(rest.len())];
    let has_points =
        rest.windows(3).take(first_row.len()).any(|bytes| matches!(bytes, b".0," | b".0]"));
    let spelling = if has_points { Spelling::TYPED } else { Spelling::default() };
    let dialect = Dialect { separator: Separator::Comma, spelling, ..Dialect::default() };
    let (start, json) = (start + (head.len() - rest.len()) as u64, Some(nesting));
    let lines = Lines { file: &source.file, options, start, dialect, json };
    if first_row.is_empty() || has_grouping_commas(&String::from_utf8_lossy(first_row)) {
        return Ok(None);
    }
    let (mut block, mut buffer) = (Block::default(), Vec::new());
    for number in 0..(source.reach(HEAD_BYTES)? - start).div_ceil(CHUNK_BYTES) {
        source.reach(start + (number + 1) * CHUNK_BYTES + 2 * super::SLACK + 1)?;
        block.load(&lines, number, &mut buffer)?;
        if block.fault.is_some() {
            return Ok(None);
        }
    }
    Ok(Some(RowPlan { start, dialect, json, cols: None, gaps: Gaps::EndBoards, is_ruled: false }))
}

impl Nesting {
    /// `text` runs from a cell up to another, or to the end of the file. Fails with where it must stop.
    pub(super) fn rewrite(
        self,
        text: &mut [u8],
        ends_file: bool,
    ) -> Result<(), (usize, ReadError)> {
        let (next_board, last_board) = match self {
            Self::InTurn => ("]?]?[[", "]?]?"),
            Self::InList => ("]?],[[", "]?]?]"),
        };
        for byte in text.iter_mut() {
            *byte = if matches!(*byte, b'\n' | b'\r') { b' ' } else { *byte };
        }
        let zero = first_leading_zero(text);
        let (mut at, end) = (0, zero.unwrap_or(text.len()));
        while let Some(found) = memchr::memchr(b']', &text[at..end.max(at)]) {
            let start = at + found;
            let gap = |marks| past(&text[start..], marks).filter(|rest| !rest.starts_with(b"]"));
            let is_end = |rest: &&[u8]| ends_file && past(rest, ";").unwrap_or(rest).is_empty();
            let last = gap(last_board).filter(is_end).map(|_| &[][..]);
            let is_cut = || {
                ends_file
                    && text[start..].iter().all(|byte| b"], ".contains(byte))
                    && past(&text[start..], last_board).is_none()
            };
            let fault = || if is_cut() { unclosed() } else { not_plain() };
            let (breaks, rest) = match gap("],[") {
                Some(rest) => (1, rest),
                None => (2, last.or(gap(next_board)).ok_or_else(|| (start, fault()))?),
            };
            let is_closed = last.is_some();
            at = text.len() - rest.len();
            text[start..at].fill(b' ');
            text[start..start + breaks].fill(b'\n');
            if is_closed {
                return Ok(());
            }
        }
        match zero {
            Some(at) => Err((at, leading_zero())),
            None if ends_file => Err((text.len(), unclosed())),
            None => Ok(()),
        }
    }
}

fn unclosed() -> ReadError {
    Kind::Unclosed.error("the text ends within a list")
}

fn not_plain() -> ReadError {
    malformed("no row or board follows here, as it would in a list of rows")
        .with_remedy("keep the lists alone in the file")
}

fn first_leading_zero(text: &[u8]) -> Option<usize> {
    let is_one = |before: u8, zero: u8, next: u8| {
        (zero == b'0')
            & next.is_ascii_digit()
            & !(before.is_ascii_digit() | (before == b'.') | (before == b'+'))
    };
    let (second, third) = (text.get(1..)?, text.get(2..)?);
    let mut triples = text.iter().zip(second).zip(third).map(|((&a, &b), &c)| is_one(a, b, c));
    if is_one(b' ', text[0], text[1]) {
        return Some(0);
    }
    // With no early exit, many bytes are checked at a time.
    triples
        .clone()
        .fold(false, |any, is| any | is)
        .then(|| triples.position(|is| is).unwrap_or(0) + 1)
}

/// What follows `marks`, which may have white space around and among them. `?` is a comma or none.
fn past<'a>(text: &'a [u8], marks: &str) -> Option<&'a [u8]> {
    marks.bytes().try_fold(text.trim_ascii_start(), |rest, mark| {
        let rest = match mark {
            b'?' => rest.strip_prefix(b",").unwrap_or(rest),
            _ => rest.strip_prefix(&[mark])?,
        };
        Some(rest.trim_ascii_start())
    })
}
