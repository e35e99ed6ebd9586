//! The need of every cell: [`Needs`] under any rules, and [`Table`] where none is impossible.

use std::ops::Index;

use super::need::possible;
use crate::memory::OutOfMemory;
use crate::model::{Board, Route, Rules};

/// For each cell, the least health with which to arrive there, or `None` if no route from there
/// keeps to the rules. [`Rules::table`] makes it.
///
/// ```
/// let board = minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap();
/// let needs = minhp::Rules::new().cap(9).table(&board).unwrap();
/// assert_eq!((needs.need(0, 1), needs.need(1, 0)), (Some(6), None));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needs {
    cols: usize,
    needs: Vec<u64>,
}

impl Needs {
    pub(super) fn new(cols: usize, needs: Vec<u64>) -> Self {
        Self { cols, needs }
    }

    /// The need of the first cell: the board's answer.
    pub fn min_health(&self) -> Option<u64> {
        self.need(0, 0)
    }

    /// The need of one cell. Panics off the board.
    pub fn need(&self, row: usize, col: usize) -> Option<u64> {
        possible(*self.stored(row, col))
    }

    /// Every need, row after row, in the order of [`Board::cells`].
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<u64>> + Clone + '_ {
        self.needs.iter().copied().map(possible)
    }

    fn stored(&self, row: usize, col: usize) -> &u64 {
        assert!(col < self.cols, "the cell is off the board");
        &self.needs[row * self.cols..][col]
    }

    /// Steps to the neighbour with the smaller need, and right on a tie.
    pub(super) fn route(
        &self,
        board: &Board<'_>,
        rules: Rules,
    ) -> Result<Option<Route>, OutOfMemory> {
        let Some(min_health) = self.min_health() else { return Ok(None) };
        let mut route = Route::start(min_health, board.rows() + board.cols() - 1)?;
        route.walk(0, board, rules, |row, col| {
            let has_choice = row + 1 < board.rows() && col + 1 < board.cols();
            has_choice && self.stored(row + 1, col) < self.stored(row, col + 1)
        });
        Ok(Some(route))
    }
}

/// For each cell, the least health with which to arrive there, before the cell takes effect.
///
/// ```
/// let table = minhp::table(&minhp::Board::from_rows([[0, -5], [-9, 0]]).unwrap()).unwrap();
/// assert_eq!(table[(1, 0)], 10);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table(pub(super) Needs);

impl Table {
    /// The need of the first cell: the board's answer.
    ///
    /// ```
    /// let table = minhp::table(&minhp::Board::from_rows([[-3, 5]]).unwrap()).unwrap();
    /// assert_eq!(table.min_health(), 4);
    /// ```
    pub fn min_health(&self) -> u64 {
        self.0.needs[0]
    }

    /// Every need, row after row, in the order of [`Board::cells`].
    ///
    /// ```
    /// let table = minhp::table(&minhp::Board::from_rows([[-3, 5]]).unwrap()).unwrap();
    /// assert_eq!(table.needs(), [4, 1]);
    /// ```
    pub fn needs(&self) -> &[u64] {
        &self.0.needs
    }
}

/// The need at `(row, col)`. Panics off the board.
impl Index<(usize, usize)> for Table {
    type Output = u64;

    fn index(&self, (row, col): (usize, usize)) -> &u64 {
        self.0.stored(row, col)
    }
}
