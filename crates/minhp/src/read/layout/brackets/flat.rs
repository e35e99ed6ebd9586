//! A list with no lists in it. It is one row, unless semicolons or bare line breaks cut it into
//! several, as in MATLAB and Julia.

use super::surroundings::UNEVEN_LINE;
use crate::read::doubt::Doubt;
use crate::read::error::{ReadErrorKind, Result, ragged};
use crate::read::layout::Job;
use crate::read::text::Lexer;
use crate::read::text::number::{self, Comma};

/// NumPy wraps a flat array so that no line is longer.
const NUMPY_LINE: u64 = 75;

pub(super) struct FlatList {
    /// Only square brackets, with no macro before them, can be a matrix.
    may_hold_rows: bool,
    /// Whether it is all of `(1,200)`, which in accounts is one number.
    may_be_number: bool,
    /// The sink's count at its start, and at the start of its present line.
    start: u64,
    line_start: u64,
    /// Its finished lines, and the cells of the first.
    lines: u64,
    first_len: u64,
    /// The cells of the first line that has another number of them, and whether more lines follow.
    uneven: Option<u64>,
    is_uneven_within: bool,
    has_semicolon: bool,
    after_semicolon: bool,
    /// Whether commas carry it over its line breaks, once that shows.
    commas: Option<bool>,
    has_inner_comma: bool,
    /// Where the present line of text starts, and how wide the first two were.
    text_start: u64,
    widths: Vec<u64>,
}

impl FlatList {
    /// The lexer's latest token is its `bracket`.
    pub(super) fn new(lexer: &Lexer<'_>, bracket: u8, start: u64) -> Self {
        let (before, rest) = (lexer.window.before(lexer.span.start), lexer.window.rest());
        let inside = rest[..rest.len().min(16)].split(|&c| c == b')').next().unwrap_or_default();
        let is_grouped =
            || inside.contains(&b',') && !inside.contains(&b' ') && !inside.ends_with(b",0");
        Self {
            may_hold_rows: bracket == b'[' && !before.ends_with(b"!"),
            may_be_number: bracket == b'('
                && is_grouped()
                && number::parse(inside, Comma::Thousands).is_ok(),
            start,
            line_start: start,
            lines: 0,
            first_len: 0,
            uneven: None,
            is_uneven_within: false,
            has_semicolon: false,
            after_semicolon: false,
            commas: None,
            has_inner_comma: false,
            text_start: lexer.span.start,
            widths: Vec::new(),
        }
    }

    pub(super) fn may_hold_rows(&self) -> bool {
        self.may_hold_rows
    }

    /// Whether more line breaks can change nothing.
    pub(super) fn has_seen_enough(&self) -> bool {
        self.commas == Some(true) && (self.first_len == 1 || self.uneven.is_some())
    }

    pub(super) fn take_semicolon(&mut self) {
        (self.has_semicolon, self.after_semicolon) = (true, true);
    }

    pub(super) fn end_line(&mut self, offset: u64) {
        if self.widths.len() < 2 {
            self.widths.push(offset - self.text_start);
        }
        self.text_start = offset + 1;
    }

    /// Takes the lexer's numbers, which follow `count` cells. Gives whether they start a row.
    pub(super) fn take_cells(
        &mut self,
        lexer: &mut Lexer<'_>,
        count: u64,
        after_comma: bool,
        starts_line: bool,
    ) -> Result<bool> {
        let after_semicolon = std::mem::take(&mut self.after_semicolon);
        let breaks =
            count > self.line_start && (after_semicolon || starts_line) && !self.has_seen_enough();
        self.has_inner_comma |=
            after_comma || lexer.numbers().len() > 1 && lexer.grammar.separator.is_some();
        if breaks {
            self.finish_line(count);
            if *self.commas.get_or_insert(after_comma) != after_comma {
                let cause = "commas end some lines of this list, and not others";
                return Err(lexer.error(ReadErrorKind::Malformed, cause));
            }
        }
        if count == self.line_start && self.uneven.is_none() {
            lexer.window.pin(UNEVEN_LINE, lexer.span.start);
        }
        Ok(breaks && !after_comma && self.may_hold_rows)
    }

    fn finish_line(&mut self, count: u64) {
        let len = count - std::mem::replace(&mut self.line_start, count);
        self.is_uneven_within |= self.uneven.is_some();
        if self.lines == 0 {
            self.first_len = len;
        } else if len != self.first_len {
            self.uneven.get_or_insert(len);
        }
        self.lines += 1;
    }

    /// How many rows it holds. If it `is_cut` by the sizes beside it, its lines raise no doubt.
    pub(super) fn close(mut self, job: &mut Job<'_>, is_cut: bool) -> Result<u64> {
        let Job { lexer, sink, notes, .. } = job;
        self.finish_line(sink.count);
        self.end_line(lexer.span.start);
        let Self { lines, first_len, uneven, .. } = self;
        let mut as_one_row = |is_doubtful: bool| {
            if is_doubtful && !is_cut {
                notes.raise(Doubt::ListOnLines { lines });
            }
            Ok(1)
        };
        let is_matrix = self.has_semicolon
            || self.may_hold_rows && self.commas == Some(false) && self.has_inner_comma;
        match uneven {
            _ if self.may_be_number => {
                notes.raise(Doubt::CellsMayBeOne {
                    place: lexer.window.pinned(UNEVEN_LINE),
                    mark: "comma",
                });
                Ok(1)
            }
            Some(found) if is_matrix => {
                Err(ragged(found, first_len).at(lexer.window.pinned(UNEVEN_LINE)))
            }
            None if is_matrix => {
                // In Rust, `[7; 3]` is three sevens.
                if sink.count - self.start == 2 && lines == 2 {
                    notes.raise(Doubt::CodeNotRun(lexer.place()));
                }
                Ok(lines)
            }
            _ if lines == 1
                || self.commas == Some(true) && (uneven.is_some() || first_len == 1) =>
            {
                Ok(1)
            }
            Some(last) => {
                as_one_row(!(self.is_full_line() && !self.is_uneven_within && last < first_len))
            }
            None if first_len == 1 => Ok(1),
            None if self.commas == Some(true) || !self.may_hold_rows => as_one_row(true),
            None if self.is_full_line() && self.widths[0].abs_diff(self.widths[1]) <= 1 => {
                as_one_row(true)
            }
            None => Ok(lines),
        }
    }

    /// Whether NumPy would have ended the first line just there.
    fn is_full_line(&self) -> bool {
        let width = self.widths[0];
        width <= NUMPY_LINE && width + width / self.first_len >= NUMPY_LINE
    }
}
