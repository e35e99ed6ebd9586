//! The sweep up a stored board, which leaves rows of debts behind if a route is wanted.

use crate::memory::{self, OutOfMemory};
use crate::sweep::{Feed, STRIP};

/// A band has at least this many cells, so that a narrow board gets few of them.
const MIN_BAND_CELLS: u64 = if cfg!(any(test, fuzzing)) { 1 } else { 1 << 18 };

/// The debts of a row, from which the band of rows above it can be worked out again.
pub(super) struct Checkpoint {
    pub rows_below: usize,
    pub debts: Vec<i64>,
}

pub(super) struct Climb {
    feed: Feed,
    cols: u64,
    cells: u64,
    /// The count of cells at which the next checkpoint is due.
    due: u64,
    checkpoints: Vec<Checkpoint>,
}

impl Climb {
    pub(super) fn new(cols: usize, with_route: bool) -> Self {
        let mut climb = Self {
            feed: Feed::new(cols),
            cols: cols as u64,
            cells: 0,
            due: 0,
            checkpoints: Vec::new(),
        };
        climb.due = if with_route { climb.band_cells() } else { u64::MAX };
        climb
    }

    /// Bands of 2√r rows, where r are below, make the checkpoints and one band equally large,
    /// at 8√r bytes a column each, and need no knowledge of how many rows are to come.
    fn band_cells(&self) -> u64 {
        let rows = (2 * (self.cells / self.cols).isqrt()).max(MIN_BAND_CELLS / self.cols).max(1);
        rows.next_multiple_of(STRIP as u64) * self.cols
    }

    /// Takes the cells that come just before those taken so far.
    pub(super) fn push(&mut self, mut cells: &[i32]) -> Result<(), OutOfMemory> {
        while !cells.is_empty() {
            if self.cells == self.due {
                let mut debts = memory::with_capacity(self.cols as usize)?;
                debts.extend_from_slice(self.feed.flush()?.debts()?);
                self.checkpoints
                    .push(Checkpoint { rows_below: (self.cells / self.cols) as usize, debts });
                self.due += self.band_cells();
            }
            let (len, taken) = ((self.due - self.cells).min(cells.len() as u64), cells);
            cells = &taken[..taken.len() - len as usize];
            self.feed.push(&taken[cells.len()..])?;
            self.cells += len;
        }
        Ok(())
    }

    /// The answer, and the checkpoints from the bottom up.
    pub(super) fn finish(mut self) -> Result<(u64, Vec<Checkpoint>), OutOfMemory> {
        Ok((self.feed.flush()?.first_need(), self.checkpoints))
    }
}
