//! Which way to go from each cell: one bit each, in the order in which the kernel finds them.

use super::load::STRIP;
use super::recorder::{place_of_row, step_of, steps_in_strip};
use crate::memory::{self, OutOfMemory};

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
        memory::refill(&mut self.downs, rows.div_ceil(STRIP) * steps_in_strip(cols), 0)
    }

    pub(super) fn strips_mut(&mut self) -> impl Iterator<Item = &mut [u16]> {
        self.downs.chunks_exact_mut(steps_in_strip(self.cols))
    }

    /// In the last column the bit means nothing.
    #[inline]
    pub(crate) fn goes_down(&self, row: usize, col: usize) -> bool {
        let from_bottom = self.rows - 1 - row;
        let r = STRIP - 1 - from_bottom % STRIP;
        let strip_start = from_bottom / STRIP * steps_in_strip(self.cols);
        self.downs[strip_start + step_of(r, col, self.cols)] >> place_of_row(r) & 1 == 1
    }
}
