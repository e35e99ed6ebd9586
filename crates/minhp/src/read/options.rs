//! What the caller has settled about a reading.

use std::num::NonZeroUsize;

use fearless_simd::Level;

use super::format::Format;

/// Told the length of each read.
pub(crate) type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// The settings of a [`Reader`](crate::Reader), whose methods explain them.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub format: Option<Format>,
    pub header: Option<bool>,
    pub index: Option<bool>,
    pub wall: Option<WallWord<'a>>,
    /// The cell that marks walls, which a `.npy` file of floats may hold only rounded.
    pub wall_cell: Option<i32>,
    pub max_cells: u64,
    pub threads: Option<NonZeroUsize>,
    pub progress: Progress<'a>,
    /// The vector level of every scan. `None` turns the scanner off, for tests to compare.
    pub level: Option<Level>,
}

impl Options<'_> {
    /// Whether a header or an index is said to be there, which only a grid can have.
    pub(super) fn asks_for_table(&self) -> bool {
        self.header == Some(true) || self.index == Some(true)
    }

    pub(super) fn walls_are_empty_cells(&self) -> bool {
        self.wall.is_some_and(|wall| wall.word.is_empty())
    }
}

/// A cell for a wall's word to be read as. Few boards hold it, and the reader refuses one that does.
pub const WALL_STAND_IN: i32 = -2_147_480_713;

/// What marks a wall in the input, and the cell that it becomes.
#[derive(Clone, Copy)]
pub(crate) struct WallWord<'a> {
    pub word: &'a str,
    pub value: i32,
}

impl WallWord<'_> {
    pub(super) fn is(self, word: &[u8]) -> bool {
        word.eq_ignore_ascii_case(self.word.as_bytes())
    }
}
