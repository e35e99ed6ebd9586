//! A board's sides, as its cells are stored.

use super::{Kind, Result};
use crate::model::check_sides;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub rows: usize,
    pub cols: usize,
    /// Whether the stored rows are the board's columns.
    pub transposed: bool,
}

impl Shape {
    pub(super) fn new(rows: u64, cols: u64) -> Result<Self> {
        let side = |side| usize::try_from(side).unwrap_or(usize::MAX);
        check_sides(side(rows), side(cols))
            .map_err(|error| Kind::BadSize.error(error.to_string()))?;
        Ok(Self { rows: side(rows), cols: side(cols), transposed: false })
    }

    pub(super) fn cells(self) -> u64 {
        self.rows as u64 * self.cols as u64
    }

    /// The rows and columns of the board itself.
    #[inline]
    pub(crate) fn upright(self) -> (usize, usize) {
        if self.transposed { (self.cols, self.rows) } else { (self.rows, self.cols) }
    }
}
