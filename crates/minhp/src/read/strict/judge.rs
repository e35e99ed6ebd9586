//! `judge` and `sized` as machines write them: a line of sizes, and then a row on each line.

use super::whole::{Cursor, whole_boards};
use crate::model::Batch;
use crate::read::chunks::ahead::Lines;
use crate::read::error::Result;
use crate::read::shape::Shape;
use crate::read::sink::Sink;

/// A board, counted from 1, and its sizes.
#[derive(Clone, Copy, Default)]
pub(in crate::read) struct Sizes {
    pub board: u64,
    pub rows: u64,
    pub cols: u64,
}

/// What the next value is.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Next {
    Boards,
    Rows,
    Cols,
    Cell,
    Nothing,
}

/// How far the values have got.
pub(in crate::read) struct Position {
    pub next: Next,
    pub boards: u64,
    /// Of the present board. Its rows and columns are the last board's until they are read.
    pub sizes: Sizes,
}

impl Position {
    pub(in crate::read) fn cells(&self) -> u64 {
        self.sizes.rows * self.sizes.cols
    }

    pub(in crate::read) fn shape(&self) -> Result<Shape> {
        Shape::new(self.sizes.rows, self.sizes.cols)
    }

    /// With the present one.
    fn boards_left(&self) -> u64 {
        self.boards + 1 - self.sizes.board
    }

    pub(in crate::read) fn end_boards(&mut self, boards: u64) {
        self.sizes.board += boards;
        self.next = if self.boards_left() == 0 { Next::Nothing } else { Next::Rows };
    }

    /// Takes the first of `lines` that are blank, or two sizes or one row where those are due.
    pub(in crate::read) fn take_lines(
        &mut self,
        lines: &Lines<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<usize> {
        let Lines { values, breaks, offset } = *lines;
        // The next line, and the next value.
        let (mut line, mut value) = (0, 0);
        loop {
            if self.next == Next::Rows && sink.could_hold(values.len()) {
                let mut at = Cursor { line, value };
                let members = whole_boards(values, breaks, &mut at, self.boards_left());
                if let Some(last) = members.last() {
                    sink.pass_on(&Batch { values, members: &members })?;
                    (self.sizes.rows, self.sizes.cols) = (last.rows.into(), last.cols.into());
                    Cursor { line, value } = at;
                    self.end_boards(members.len() as u64);
                }
            }
            while self.next != Next::Cell {
                let Some(end) = breaks.get(line) else { return Ok(line) };
                match values[value..end.values_before()] {
                    [] => {}
                    [rows @ 1..=i32::MAX, cols @ 1..=i32::MAX]
                        if self.next == Next::Rows && sink.allows(rows as u64 * cols as u64) =>
                    {
                        (self.sizes.rows, self.sizes.cols) = (rows as u64, cols as u64);
                        (self.next, value) = (Next::Cell, value + 2);
                        sink.expect(self.cells())?;
                    }
                    _ => return Ok(line),
                }
                line += 1;
            }
            let (first_line, first_value) = (line, value);
            let mut wanted = self.cells() - sink.count;
            while let Some(end) = breaks.get(line).filter(|_| wanted > 0) {
                let len = end.values_before() - value;
                if len as u64 != self.sizes.cols && len > 0 {
                    break;
                }
                (line, value, wanted) = (line + 1, value + len, wanted - len as u64);
            }
            let cells = &values[first_value..value];

            let end_of = |line: usize| {
                offset + line.checked_sub(1).map_or(0, |last| breaks[last].offset() as u64)
            };
            sink.mark(end_of(first_line), 0);
            sink.extend(cells)?;
            if wanted > 0 {
                return Ok(line);
            }
            sink.finish(self.shape()?, end_of(line))?;
            self.end_boards(1);
        }
    }
}
