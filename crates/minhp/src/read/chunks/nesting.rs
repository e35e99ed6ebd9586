//! Plain JSON, rewritten in place as CSV: a row on each line, and an empty line after each board.

use crate::read::error::{leading_zero, malformed};
use crate::read::{Kind, ReadError, Result};

/// How the boards of a text stand.
#[derive(Clone, Copy)]
pub enum Nesting {
    /// One after the other, as in JSON lines.
    InTurn,
    InList,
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
pub fn past<'a>(text: &'a [u8], marks: &str) -> Option<&'a [u8]> {
    marks.bytes().try_fold(text.trim_ascii_start(), |rest, mark| {
        let rest = match mark {
            b'?' => rest.strip_prefix(b",").unwrap_or(rest),
            _ => rest.strip_prefix(&[mark])?,
        };
        Some(rest.trim_ascii_start())
    })
}
