//! Which way to go from each cell: one bit each, in the order in which the kernel finds them.

use super::limits::STRIP;
use super::vector::bit_of_row;
use crate::memory::{self, OutOfMemory};
use crate::model::{Move, Route, Rules};

/// For each strip from the bottom up, a word for each anti-diagonal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turns {
    rows: usize,
    cols: usize,
    downs: Vec<u16>,
}

impl Turns {
    /// Makes room for a board of this shape.
    pub(super) fn restart(&mut self, rows: usize, cols: usize) -> Result<(), OutOfMemory> {
        (self.rows, self.cols) = (rows, cols);
        memory::refill(&mut self.downs, rows.div_ceil(STRIP) * (cols + STRIP - 1), 0)
    }

    pub(super) fn strips_mut(&mut self) -> impl Iterator<Item = &mut [u16]> {
        self.downs.chunks_exact_mut(self.cols + STRIP - 1)
    }

    fn goes_down(&self, row: usize, col: usize) -> bool {
        let from_bottom = self.rows - 1 - row;
        let r = STRIP - 1 - from_bottom % STRIP;
        self.downs[from_bottom / STRIP * (self.cols + STRIP - 1) + col + r] >> bit_of_row(r) & 1
            == 1
    }

    /// Extends `route` across `cells`, from their top left to where it leaves the last row, and
    /// gives that column. If they end the board, it leaves by the last cell.
    pub(crate) fn walk(
        &self,
        cells: &[i32],
        rules: Rules,
        ends_board: bool,
        route: &mut Route,
    ) -> usize {
        let (mut row, mut col) = (0, 0);
        while row < self.rows {
            let exit = match (col + 1 == self.cols, ends_board && row + 1 == self.rows) {
                (true, true) => None,
                (true, false) => Some(Move::Down),
                (false, false) if self.goes_down(row, col) => Some(Move::Down),
                (false, _) => Some(Move::Right),
            };
            route.visit(cells[row * self.cols + col], rules, exit);
            *if exit == Some(Move::Right) { &mut col } else { &mut row } += 1;
        }
        col
    }
}
