//! A rectangle of cells that cannot be empty or ragged.

use std::borrow::Cow;
use std::ops::Index;
use std::slice::ChunksExact;

/// The most rows plus columns. A route then has under 2^32 cells, each within ±2^31, so every
/// need fits an `i64` and every health a `u64`.
pub(crate) const MAX_SIDES: u64 = 1 << 32;

/// A grid of `i32` cells in row order, owned or borrowed. It is never empty or ragged.
///
/// ```
/// let board = minhp::Board::new(2, 3, vec![1, -2, 3, -4, 5, -6])?;
/// assert_eq!(board[(1, 0)], -4);
/// # Ok::<(), minhp::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board<'a> {
    rows: usize,
    cols: usize,
    cells: Cow<'a, [i32]>,
}

/// Why some cells do not make a board.
///
/// ```
/// use minhp::{Board, BoardError};
///
/// let error = Board::from_rows([vec![1, 2], vec![3]]).unwrap_err();
/// assert!(matches!(error, BoardError::Ragged { row: 1, found: 1, expected: 2 }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows or no columns.
    #[error("a board needs at least one row and one column")]
    Empty,
    /// A row's length differs from the first row's.
    #[error("row {row} has length {found}, but row 0 has length {expected}")]
    Ragged {
        /// The row, counted from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// The number of cells is not rows times columns.
    #[error("{found} cells do not make a {rows}×{cols} board")]
    WrongCellCount {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
        /// The cells given.
        found: usize,
    },
    /// Rows plus columns pass 2^32, beyond which an answer might not fit 64 bits.
    #[error("rows plus columns must not pass 2^32")]
    TooLong,
    /// The cells of a stack end within a board.
    #[error("{found} cells do not make a whole number of {rows}×{cols} boards")]
    UnevenStack {
        /// The rows of each board.
        rows: usize,
        /// The columns of each board.
        cols: usize,
        /// The cells given.
        found: usize,
    },
}

/// Checks that a board of these sides can exist.
#[inline]
pub(crate) fn check_sides(rows: usize, cols: usize) -> Result<(), BoardError> {
    if rows == 0 || cols == 0 {
        Err(BoardError::Empty)
    } else if (rows as u64).saturating_add(cols as u64) > MAX_SIDES {
        Err(BoardError::TooLong)
    } else {
        Ok(())
    }
}

impl Board<'static> {
    /// Takes `rows * cols` cells, row after row.
    ///
    /// ```
    /// assert!(minhp::Board::new(2, 2, vec![1, 2, 3, 4]).is_ok());
    /// assert!(minhp::Board::new(2, 2, vec![1, 2, 3]).is_err());
    /// ```
    pub fn new(rows: usize, cols: usize, cells: Vec<i32>) -> Result<Self, BoardError> {
        Self::checked(rows, cols, Cow::Owned(cells))
    }

    /// Copies nested rows, which must all have one length.
    ///
    /// ```
    /// let board = minhp::Board::from_rows(vec![vec![-3, 5]])?;
    /// assert_eq!(board.min_health(), 4);
    /// # Ok::<(), minhp::BoardError>(())
    /// ```
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<[i32]>>) -> Result<Self, BoardError> {
        let (mut count, mut cols, mut cells) = (0, 0, Vec::new());
        for row in rows {
            let row = row.as_ref();
            if count > 0 && row.len() != cols {
                return Err(BoardError::Ragged { row: count, found: row.len(), expected: cols });
            }
            (count, cols) = (count + 1, row.len());
            cells.extend_from_slice(row);
        }
        Self::new(count, cols, cells)
    }
}

impl<'a> Board<'a> {
    /// Borrows `rows * cols` cells, row after row, without copying them.
    ///
    /// ```
    /// let cells = [0, -5, -9, 0];
    /// assert_eq!(minhp::Board::from_slice(2, 2, &cells)?.min_health(), 6);
    /// # Ok::<(), minhp::BoardError>(())
    /// ```
    #[inline]
    pub fn from_slice(rows: usize, cols: usize, cells: &'a [i32]) -> Result<Self, BoardError> {
        Self::checked(rows, cols, Cow::Borrowed(cells))
    }

    #[inline]
    fn checked(rows: usize, cols: usize, cells: Cow<'a, [i32]>) -> Result<Self, BoardError> {
        check_sides(rows, cols)?;
        if rows.checked_mul(cols) != Some(cells.len()) {
            return Err(BoardError::WrongCellCount { rows, cols, found: cells.len() });
        }
        Ok(Self { rows, cols, cells })
    }

    /// The number of rows, at least 1.
    ///
    /// ```
    /// assert_eq!(minhp::Board::from_rows([[1, 2, 3]]).unwrap().rows(), 1);
    /// ```
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns, at least 1.
    ///
    /// ```
    /// assert_eq!(minhp::Board::from_rows([[1, 2, 3]]).unwrap().cols(), 3);
    /// ```
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every cell, row after row.
    ///
    /// ```
    /// assert_eq!(minhp::Board::from_rows([[1, 2], [3, 4]]).unwrap().cells(), [1, 2, 3, 4]);
    /// ```
    pub fn cells(&self) -> &[i32] {
        &self.cells
    }

    /// The rows, from the top.
    ///
    /// ```
    /// let board = minhp::Board::from_rows([[1, 2], [3, 4]]).unwrap();
    /// assert_eq!(board.iter_rows().last().unwrap(), [3, 4]);
    /// ```
    pub fn iter_rows(&self) -> ChunksExact<'_, i32> {
        self.cells.chunks_exact(self.cols)
    }
}

/// The cell at `(row, col)`. Panics off the board.
impl Index<(usize, usize)> for Board<'_> {
    type Output = i32;

    #[inline]
    fn index(&self, (row, col): (usize, usize)) -> &i32 {
        assert!(row < self.rows && col < self.cols, "the cell is off the board");
        &self.cells[row * self.cols + col]
    }
}
