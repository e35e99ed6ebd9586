//! Whether the lines of a judge file agree with its sizes.
//!
//! The cells of a board may stand a row to a line, all on one line, or one to a line, and the
//! sizes of every board in the same way. The first line that does otherwise is the place to point
//! at: in a note if the count of values still comes out right, and else in the error.

use super::doubt::Doubt;
use crate::read::error::{ReadError, ReadErrorKind, count};
use crate::read::strict::judge::Sizes;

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
pub(super) struct LineCheck {
    line: LineSoFar,
    habit: Option<SizesStand>,
    /// The length of the present board's lines so far.
    line_len: u64,
    odd: Option<OddLine>,
}

struct OddLine {
    line: LineSoFar,
    /// Where its last value ends.
    end: u64,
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

    /// Whether sizes on a line of their own, and then a row on each line, would raise no doubt.
    /// The present board has `cells` cells so far.
    pub fn expects_rows(&self, cols: u64, cells: u64) -> bool {
        self.habit.is_none_or(|habit| habit == SizesStand::OnOneLine)
            && (cells == 0 || self.line_len == cols && cells.is_multiple_of(cols))
            && self.odd.as_ref().is_none_or(|odd| odd.is_certain)
    }

    pub fn is_odd(&self) -> bool {
        self.odd.is_some()
    }

    /// Takes lines of that kind.
    pub fn take_rows(&mut self, cols: u64) {
        (self.habit, self.line_len) = (Some(SizesStand::OnOneLine), cols);
    }

    pub fn end_line(&mut self, ends_board: bool, end: u64) {
        let line @ LineSoFar { sizes, values, of, first_cell } = std::mem::take(&mut self.line);
        if sizes + values == 0 || self.odd.as_ref().is_some_and(|odd| odd.is_certain) {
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
            self.odd = Some(OddLine { line, end, is_certain: !agrees, is_wrapped });
        }
        self.line_len = values;
    }

    /// The error at the odd line, if there was one, which explains `outcome`.
    pub fn blame(&self, outcome: &str) -> Option<ReadError> {
        let OddLine { line, end, .. } = *self.odd.as_ref().filter(|odd| !odd.is_wrapped)?;
        let is_short =
            if line.sizes > 0 { line.sizes + line.values < 2 } else { line.values < line.of.cols };
        let kind =
            if is_short { ReadErrorKind::TooFewValues } else { ReadErrorKind::TooManyValues };
        let cause = format!("this line {}, and {outcome}", line.disagreement());
        Some(ReadError::new(kind, cause).at(end))
    }

    pub fn doubt(&self) -> Option<Doubt> {
        let OddLine { line: odd, end, .. } = *self.odd.as_ref().filter(|odd| odd.is_certain)?;
        let may_be_swapped = odd.sizes == 0 && odd.first_cell == 0 && odd.values == odd.of.rows;
        let guess = if may_be_swapped { ", as if its sizes were swapped" } else { "" };
        Some(Doubt::OddLine { at: end, disagreement: odd.disagreement() + guess })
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
