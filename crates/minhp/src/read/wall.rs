//! Walls that are no cells, such as `#` or NaN. Each becomes the lowest cell that its board lacks.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The cells that may stand in for a wall, in the order in which they are tried.
pub fn stand_ins() -> RangeInclusive<i32> {
    i32::MIN..=i32::MIN + (1 << 20)
}

/// The first stand-in that is none of these cells.
pub fn stand_in(cells: impl IntoIterator<Item = i32>) -> Option<i32> {
    let mut search = StandIn::new(None);
    search.see(cells);
    search.pick()
}

/// The same search, for cells that come in pieces and are not kept.
pub(super) struct StandIn {
    candidates: RangeInclusive<i32>,
    taken: BTreeSet<i32>,
}

impl StandIn {
    /// The caller may insist on one cell.
    pub fn new(fixed: Option<i32>) -> Self {
        Self {
            candidates: fixed.map_or_else(stand_ins, |cell| cell..=cell),
            taken: BTreeSet::new(),
        }
    }

    pub fn see(&mut self, cells: impl IntoIterator<Item = i32>) {
        self.taken.extend(cells.into_iter().filter(|cell| self.candidates.contains(cell)));
    }

    /// Ends the search for one board.
    pub fn pick(&mut self) -> Option<i32> {
        let taken = std::mem::take(&mut self.taken);
        self.candidates.clone().find(|cell| !taken.contains(cell))
    }
}
