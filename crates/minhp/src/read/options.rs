//! What the caller has settled about a reading.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use fearless_simd::Level;

use super::Format;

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
    /// For a text that was made from the input, and whose reading is no progress.
    pub(super) fn unobserved(self) -> Self {
        Self { progress: &|_| {}, ..self }
    }

    /// Whether a header or an index is said to be there, which only a grid can have.
    pub(super) fn asks_for_table(&self) -> bool {
        self.header == Some(true) || self.index == Some(true)
    }

    /// The most bytes of text to hold: as many as `max_cells` cells take, or as any paste does.
    pub(super) fn max_text(&self) -> u64 {
        self.max_cells.saturating_mul(size_of::<i32>() as u64).max(64 << 20)
    }

    /// The cell that the wall's word is read as, which no number may then be.
    pub(super) fn reserved(&self) -> Option<i32> {
        self.wall.map(|wall| wall.value)
    }

    pub(super) fn is_wall(&self, word: &str) -> bool {
        self.wall.is_some_and(|wall| word.eq_ignore_ascii_case(wall.word))
    }

    pub(super) fn walls_are_empty_cells(&self) -> bool {
        self.is_wall("")
    }
}

/// The cell that a wall's word is read as. If the input turns out to hold that number too, the
/// reader picks another and reads on, so ask for it when a board comes, and not before.
#[derive(Debug)]
pub struct StandIn(AtomicI32);

impl StandIn {
    /// The cell, for the boards that come now.
    pub fn cell(&self) -> i32 {
        self.0.load(Relaxed)
    }

    /// It is picked at random, so that no input can hold each one in turn.
    pub(super) fn pick_another(&self) -> i32 {
        let cell = RandomState::new().hash_one(self.cell()) as i32 | i32::MIN;
        self.0.store(cell, Relaxed);
        cell
    }
}

impl Default for StandIn {
    /// One that few boards hold.
    fn default() -> Self {
        Self(AtomicI32::new(-2_147_480_713))
    }
}

/// What marks a wall in the input, and the cell that it becomes.
#[derive(Clone, Copy)]
pub(crate) struct WallWord<'a> {
    pub word: &'a str,
    pub value: i32,
    /// Where the value is from, if the reader may change it.
    pub stand_in: Option<&'a StandIn>,
}
