//! Whether the lines of a judge file agree with its sizes.
//!
//! The cells of a board may stand a row to a line, all on one line, or one to a line, and the
//! sizes of every board in the same way. The first line that does otherwise is the place to point
//! at: in a note if the count of values still comes out right, and else in the error.

use super::doubt::{self, Doubt};
use crate::read::error::count;
use crate::read::extract::{Row, Rows};
use crate::read::{Kind, ReadError, Result};

/// A board, counted from 1, and its sizes.
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    pub board: u64,
    pub rows: u64,
    pub cols: u64,
}

/// The value that has `index` others between a position and itself. The strict tier keeps no
/// offsets, so they are looked up when they are needed.
#[derive(Clone, Copy)]
pub struct Spot {
    pub position: u64,
    pub index: usize,
}

impl Spot {
    fn find(self, rows: &mut dyn Rows) -> Result<(Row, usize)> {
        let (mut row, mut index) = (Row::before(self.position), self.index);
        while rows.advance(&mut row)? && index >= row.len() {
            index -= row.len();
        }
        Ok((row, index))
    }

    pub fn offset(self, rows: &mut dyn Rows) -> Result<u64> {
        self.find(rows)
            .map(|(row, index)| row.fields().nth(index).map_or(row.end, |field| field.at))
    }

    pub fn line_end(self, rows: &mut dyn Rows) -> Result<u64> {
        self.find(rows).map(|(row, _)| row.end)
    }
}

/// Where a file puts the two sizes of a board.
#[derive(Clone, Copy, PartialEq)]
enum SizesStand {
    OnOneLine,
    OnTwoLines,
    BeforeTheCells,
}

#[derive(Clone, Copy, Default)]
struct LineSoFar {
    /// The sizes before its first cell.
    sizes: u64,
    /// Its values from its first cell on.
    values: u64,
    /// The board of that cell, and the cells of that board before it.
    of: Sizes,
    first_cell: u64,
}

#[derive(Default)]
pub struct LineCheck {
    line: LineSoFar,
    habit: Option<SizesStand>,
    /// The values of the line before.
    line_len: u64,
    pub follows_gap: bool,
    odd: Option<OddLine>,
}

#[derive(Clone, Copy)]
struct OddLine {
    line: LineSoFar,
    last_value: Spot,
    /// A first line of one value is odd only if the next is longer.
    is_certain: bool,
    /// Whether it looks like a way of wrapping lines, and not like a slip.
    is_wrapped: bool,
}

impl LineCheck {
    /// Takes the number of rows or columns of a board.
    pub fn take_size(&mut self, of: Sizes) {
        if self.line.values == 0 {
            (self.line.sizes, self.line.of) = (self.line.sizes + 1, of);
        } else {
            self.line.values += 1;
        }
    }

    pub fn take_cells(&mut self, cells: u64, of: Sizes, first_cell: u64) {
        if self.line.values == 0 {
            (self.line.of, self.line.first_cell) = (of, first_cell);
        }
        self.line.values += cells;
    }

    /// Whether sizes on a line of their own, and then a row on each line, would change nothing.
    pub fn expects_sizes(&self) -> bool {
        self.line.sizes + self.line.values == 0
            && self
                .odd
                .map_or(self.habit.is_none_or(|habit| habit == SizesStand::OnOneLine), |odd| {
                    odd.is_certain
                })
    }

    /// Takes lines of that kind.
    pub fn take_usual_board(&mut self) {
        (self.habit, self.follows_gap) = (Some(SizesStand::OnOneLine), false);
    }

    pub fn is_odd(&self) -> bool {
        self.odd.is_some()
    }

    #[inline]
    pub fn end_line(&mut self, ends_board: bool, last_value: Spot) {
        let line @ LineSoFar { sizes, values, of, first_cell } = std::mem::take(&mut self.line);
        self.follows_gap = sizes + values == 0;
        if self.follows_gap || self.odd.is_some_and(|odd| odd.is_certain) {
            return;
        }
        let had_habit = self.habit.is_some_and(|habit| habit != SizesStand::BeforeTheCells);
        let mut keeps_habit = |stand| *self.habit.get_or_insert(stand) == stand;
        let agrees = match (sizes, values) {
            (1, 0) => keeps_habit(SizesStand::OnTwoLines),
            (_, 0) => keeps_habit(SizesStand::OnOneLine),
            (1.., _) => sizes == 2 && keeps_habit(SizesStand::BeforeTheCells) && ends_board,
            (0, _) if first_cell == 0 => [of.cols, of.rows * of.cols, 1].contains(&values),
            (0, _) => values == self.line_len,
        };
        if let Some(odd) = self.odd.take().filter(|_| !agrees && values == of.cols) {
            self.odd = Some(OddLine { is_certain: true, ..odd });
        } else if !agrees || (sizes, values, first_cell) == (0, 1, 0) && of.cols > 1 {
            let is_wrapped = if sizes > 0 { !had_habit } else { values > 2 * of.cols + 2 };
            self.odd = Some(OddLine { line, last_value, is_certain: !agrees, is_wrapped });
        }
        self.line_len = values;
    }

    /// The error at the odd line, if there was one, which explains `outcome`.
    pub fn blame(&self, outcome: &str, rows: &mut dyn Rows) -> Result<Option<ReadError>> {
        let Some(OddLine { line, last_value, is_wrapped: false, .. }) = self.odd else {
            return Ok(None);
        };
        let is_short =
            if line.sizes > 0 { line.sizes + line.values < 2 } else { line.values < line.of.cols };
        let kind = if is_short { Kind::TooFewValues } else { Kind::TooManyValues };
        Ok(Some(
            kind.error(format!("this line {}, and {outcome}", line.disagreement()))
                .at(last_value.line_end(rows)?),
        ))
    }

    pub fn doubt(&self, rows: &mut dyn Rows) -> Result<Option<Doubt>> {
        let Some(OddLine { line, last_value, is_certain: true, .. }) = self.odd else {
            return Ok(None);
        };
        let may_be_swapped = line.sizes == 0 && line.first_cell == 0 && line.values == line.of.rows;
        let guess = if may_be_swapped { ", as if its sizes were swapped" } else { "" };
        Ok(Some(doubt::ODD_LINE.at(last_value.line_end(rows)?).with(line.disagreement() + guess)))
    }
}

impl LineSoFar {
    fn disagreement(self) -> String {
        let Sizes { board, cols, .. } = self.of;
        let expected = match self.sizes {
            0 => format!("board {board} has {}", count(cols, "column")),
            _ => format!("the two sizes of board {board} belong here"),
        };
        format!("has {}, but {expected}", count(self.sizes + self.values, "value"))
    }
}
