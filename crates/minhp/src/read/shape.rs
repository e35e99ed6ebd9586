//! How the cells of a board are stored.

use super::{Kind, Result};
use crate::model::check_sides;

/// A board's sides, as its cells are stored.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    pub rows: usize,
    pub cols: usize,
    /// Whether the stored rows are the board's columns.
    pub transposed: bool,
    /// The cell that the wall's word has been read as.
    pub stand_in: Option<i32>,
}

impl Shape {
    pub(super) fn new(rows: u64, cols: u64) -> Result<Self> {
        let [rows, cols] = [rows, cols].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        check_sides(rows, cols).map_err(|error| Kind::BadSize.error(error.to_string()))?;
        Ok(Self { rows, cols, ..Self::default() })
    }

    /// Of a board that is stored column by column.
    pub(super) fn by_columns(rows: u64, cols: u64) -> Result<Self> {
        Ok(Self { transposed: true, ..Self::new(cols, rows)? })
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
