//! The sweep for boards that are never whole in memory.

use fearless_simd::Level;

use super::debts::DebtRow;
use super::load::STRIP;
use crate::memory::{self, OutOfMemory};
use crate::model::{BoardError, Rules, check_sides};

/// Why a result under the plain rules is never `None`.
pub(crate) const ALWAYS_A_ROUTE: &str = "with no walls and no cap, every board has a route";

/// Gathers cells, which come from the end of the board in pieces of any size, into whole strips.
#[derive(Clone, Debug)]
pub struct Feed {
    debts: DebtRow,
    cols: usize,
    /// Filled from its end. The cells that wait are the last `waiting`.
    strip: Vec<i32>,
    waiting: usize,
}

impl Feed {
    /// Past this width a strip would take 16 MB, so rows are swept one at a time.
    pub const MAX_STRIP_COLS: usize = 1 << 18;

    /// Starts under a board of this width, which must not be 0.
    pub fn new(cols: usize, rules: Rules) -> Self {
        Self::at_level(cols, rules, Level::new())
    }

    pub(crate) fn at_level(cols: usize, rules: Rules, level: Level) -> Self {
        Self { debts: DebtRow::new(cols, rules, level), cols, strip: Vec::new(), waiting: 0 }
    }

    /// Pieces of any multiple of this many cells are swept where they lie, with no copy.
    pub fn strip_cells(&self) -> usize {
        self.cols * if self.cols <= Self::MAX_STRIP_COLS { STRIP } else { 1 }
    }

    /// Takes the cells that come just before those taken so far.
    pub fn push(&mut self, mut cells: &[i32]) -> Result<(), OutOfMemory> {
        let full = self.strip_cells();
        while !cells.is_empty() {
            let taken;
            if self.waiting == 0 && cells.len() >= full {
                (cells, taken) = cells.split_at(cells.len() % full);
                self.debts.sweep(taken)?;
                continue;
            }
            if self.strip.is_empty() {
                self.strip = memory::filled(full, 0)?;
            }
            let room = full - self.waiting;
            (cells, taken) = cells.split_at(cells.len().saturating_sub(room));
            self.strip[room - taken.len()..room].copy_from_slice(taken);
            self.waiting += taken.len();
            if self.waiting == full {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// As `push`, for whole rows only, and sets each item of `table` to `item` of its cell's need.
    pub fn push_into<T>(
        &mut self,
        rows: &[i32],
        table: &mut [T],
        item: impl Fn(Option<u64>) -> T,
    ) -> Result<(), OutOfMemory> {
        assert!(table.len() == rows.len() && rows.len().is_multiple_of(self.cols));
        self.flush()?.sweep_into(rows, table, item)
    }

    /// The answer for the cells taken, which must be one or more whole rows.
    pub fn finish(mut self) -> Result<Option<u64>, OutOfMemory> {
        self.debts.finish(&self.strip[self.strip.len() - self.waiting..], self.waiting / self.cols)
    }

    /// Sweeps what waits, which must be whole rows.
    pub(crate) fn flush(&mut self) -> Result<&mut DebtRow, OutOfMemory> {
        self.debts.sweep(&self.strip[self.strip.len() - self.waiting..])?;
        self.waiting = 0;
        Ok(&mut self.debts)
    }
}

/// The sweep, fed a board's rows from the bottom up. Its memory grows with the width alone.
///
/// ```
/// let mut sweep = minhp::Sweep::new(3)?;
/// for row in [[1, -3, 4], [-6, -7, 2], [15, 20, -4]].iter().rev() {
///     sweep.push(row)?;
/// }
/// assert_eq!(sweep.finish()?, 3);
/// # Ok::<(), minhp::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    feed: Feed,
    rows: usize,
}

impl Sweep {
    /// Starts under a board of this width, which must not be 0.
    ///
    /// ```
    /// assert!(minhp::Sweep::new(0).is_err());
    /// ```
    pub fn new(cols: usize) -> Result<Self, BoardError> {
        check_sides(1, cols)?;
        Ok(Self { feed: Feed::new(cols, Rules::new()), rows: 0 })
    }

    /// Takes the row just above those taken so far, or several such rows in their usual order.
    /// Cells that are not whole rows are refused and change nothing.
    ///
    /// ```
    /// let mut sweep = minhp::Sweep::new(2)?;
    /// sweep.push(&[0, -5, -9, 0])?;
    /// assert!(sweep.push(&[1, 2, 3]).is_err());
    /// # Ok::<(), minhp::BoardError>(())
    /// ```
    pub fn push(&mut self, rows: &[i32]) -> Result<(), BoardError> {
        let (cols, found) = (self.feed.cols, rows.len());
        if !found.is_multiple_of(cols) {
            return Err(BoardError::WrongCellCount { rows: found.div_ceil(cols), cols, found });
        }
        let count = self.rows.saturating_add(found / cols);
        check_sides(count.max(1), cols)?;
        memory::or_abort(self.feed.push(rows));
        self.rows = count;
        Ok(())
    }

    /// The least starting health for the rows taken, of which there must be at least one.
    ///
    /// ```
    /// assert_eq!(minhp::Sweep::new(5).unwrap().finish(), Err(minhp::BoardError::Empty));
    /// ```
    pub fn finish(self) -> Result<u64, BoardError> {
        check_sides(self.rows, self.feed.cols)?;
        Ok(memory::or_abort(self.feed.finish()).expect(ALWAYS_A_ROUTE))
    }
}
