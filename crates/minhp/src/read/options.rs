//! What the caller has settled about a reading.

use std::num::NonZeroUsize;

use fearless_simd::Level;

use super::error::malformed;
use super::text::folded;
use super::{Format, Result, cell_spelled, stand_ins};

/// Told the length of each read.
pub(crate) type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// The settings of a [`Reader`](crate::Reader), whose methods explain them.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub format: Option<Format>,
    pub header: Option<bool>,
    pub index: Option<bool>,
    /// What marks a wall, if that is no cell.
    pub wall_word: Option<&'a str>,
    /// The cell that the word is read as. With none, each board gets one that it does not hold.
    pub stand_in: Option<i32>,
    /// The cell that marks walls, which a `.npy` file of floats may hold only rounded.
    pub wall_cell: Option<i32>,
    pub max_cells: u64,
    pub max_stream_bytes: u64,
    pub threads: Option<NonZeroUsize>,
    pub progress: Progress<'a>,
    /// The vector level of every scan. `None` turns the scanner off, for tests to compare.
    pub level: Option<Level>,
}

impl<'a> Options<'a> {
    /// For a text that was made from the input, which must not count as progress.
    pub(super) fn unobserved(self) -> Self {
        Self { progress: &|_| {}, ..self }
    }

    /// With walls that are marked by this word or number.
    pub(crate) fn with_wall(self, word: &'a str) -> Self {
        let wall_cell = cell_spelled(word.trim());
        Self { wall_word: wall_cell.is_none().then_some(word.trim()), wall_cell, ..self }
    }

    /// What walls are read as, unless the board turns out to hold that cell.
    pub(super) fn first_stand_in(&self) -> Option<i32> {
        self.wall_word.map(|_| self.stand_in.unwrap_or(*stand_ins().start()))
    }

    /// Whether a header or an index is said to be there, which only a table can have.
    pub(super) fn asks_for_table(&self) -> bool {
        self.header == Some(true) || self.index == Some(true)
    }

    /// For a layout that is given with a header or an index, and can have neither.
    pub(super) fn refuse_table_settings(&self, format: Format) -> Result<()> {
        let cause =
            || format!("this is {}, and only a grid has a header or an index", format.described());
        if self.asks_for_table() { Err(malformed(cause())) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn is_wall(&self, field: &str) -> bool {
        self.wall_word.is_some_and(|word| {
            word.chars()
                .map(|c| folded(c).to_ascii_lowercase())
                .eq(field.chars().map(|c| c.to_ascii_lowercase()))
        })
    }
}
