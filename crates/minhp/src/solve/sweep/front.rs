//! The one row of state, and the choice of kernel that carries it up each strip.

use fearless_simd::Level;

use super::turns::Turns;
use super::vector::{self, PAD};
use super::{STRIP, scalar};
use crate::memory::{self, OutOfMemory};

/// Narrower strips are mostly lead-in and run-out, and the scalar loop is as fast.
const MIN_VECTOR_COLS: usize = 12;

/// The debts of the topmost row swept so far.
#[derive(Clone, Debug)]
pub(crate) struct Front {
    cols: usize,
    level: Level,
    holder: Holder,
    /// Padded for the vector kernel, which writes `spare` so that `narrow` survives an overflow.
    narrow: Vec<i32>,
    spare: Vec<i32>,
    wide: Vec<i64>,
}

/// Which row holds the debts now.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Holder {
    /// Nothing is swept yet. Below the board there is only wall, and the exit under the last cell.
    Neither,
    Narrow,
    Wide,
}

impl Front {
    pub(crate) fn new(cols: usize, level: Level) -> Self {
        let (narrow, spare, wide) = Default::default();
        Self { cols, level, holder: Holder::Neither, narrow, spare, wide }
    }

    /// Carries on from a row that `debts` gave, or from the right-hand part of one.
    pub(crate) fn resume(debts: Vec<i64>, level: Level) -> Self {
        let cols = debts.len();
        Self { holder: Holder::Wide, wide: debts, ..Self::new(cols, level) }
    }

    /// The need of the first cell of the last row swept.
    pub(crate) fn first_need(&self) -> u64 {
        1 + if self.holder == Holder::Narrow {
            self.narrow[PAD] as u64
        } else {
            self.wide[0] as u64
        }
    }

    pub(crate) fn debts(&mut self) -> Result<&mut [i64], OutOfMemory> {
        if self.wide.is_empty() {
            self.wide = memory::filled(self.cols, scalar::WALL)?;
        }
        match self.holder {
            Holder::Neither => self.wide[self.cols - 1] = 0,
            Holder::Narrow => {
                let narrow = self.narrow[PAD..].iter();
                self.wide.iter_mut().zip(narrow).for_each(|(wide, &narrow)| *wide = narrow.into());
            }
            Holder::Wide => {}
        }
        self.holder = Holder::Wide;
        Ok(&mut self.wide)
    }

    /// Sweeps whole rows that lie above those swept so far.
    pub(crate) fn climb(&mut self, rows: &[i32]) -> Result<(), OutOfMemory> {
        if self.cols < MIN_VECTOR_COLS {
            return self.climb_scalar(rows);
        }
        let half = STRIP / 2 * self.cols;
        for strip in rows.rchunks(2 * half) {
            let rest = match strip.len() / half {
                2 if self.climb_vector::<2, false>(strip, &mut [], 0)? => continue,
                1 if self.climb_vector::<1, false>(&strip[strip.len() - half..], &mut [], 0)? => {
                    &strip[..strip.len() - half]
                }
                _ => strip,
            };
            self.climb_scalar(rest)?;
        }
        Ok(())
    }

    fn climb_scalar(&mut self, rows: &[i32]) -> Result<(), OutOfMemory> {
        if !rows.is_empty() {
            let debts = self.debts()?;
            rows.rchunks_exact(debts.len()).for_each(|row| scalar::climb(row, debts));
        }
        Ok(())
    }

    /// As `climb`, and notes which way to go from each cell. A `tie` of 1 sends ties down.
    pub(crate) fn climb_turning(&mut self, rows: &[i32], tie: i32) -> Result<Turns, OutOfMemory> {
        let cols = self.cols;
        let mut turns = Turns::new(rows.len() / cols, cols)?;
        for (strip, downs) in rows.rchunks(STRIP * cols).zip(turns.strips_mut()) {
            if strip.len() == STRIP * cols && self.climb_vector::<2, true>(strip, downs, tie)? {
                continue;
            }
            downs.fill(0);
            for (row, r) in strip.rchunks_exact(cols).zip((0..STRIP).rev()) {
                let downs = &mut downs[r..][..cols];
                scalar::climb_turning(row, self.debts()?, downs, vector::bit_of_row(r), tie);
            }
        }
        Ok(turns)
    }

    /// Sweeps a strip in 32-bit lanes, or gives `false` and leaves the debts as they were.
    fn climb_vector<const K: usize, const TURNS: bool>(
        &mut self,
        strip: &[i32],
        downs: &mut [u16],
        tie: i32,
    ) -> Result<bool, OutOfMemory> {
        let too_wide = self.holder == Holder::Wide && self.wide.iter().any(|&debt| debt >> 31 != 0);
        if self.cols < MIN_VECTOR_COLS || too_wide {
            return Ok(false);
        }
        if self.spare.is_empty() {
            self.narrow = memory::filled(self.cols + 2 * PAD, vector::WALL)?;
            self.spare = memory::filled(self.cols + 2 * PAD, vector::WALL)?;
        }
        match self.holder {
            Holder::Neither => self.narrow[PAD + self.cols - 1] = 0,
            Holder::Wide => {
                let narrow = self.narrow[PAD..].iter_mut();
                narrow.zip(&self.wide).for_each(|(narrow, &wide)| *narrow = wide as i32);
            }
            Holder::Narrow => {}
        }
        let rows = (&self.narrow[..], &mut self.spare[..]);
        let fits = vector::climb::<K, TURNS>(self.level, strip, rows, (downs, tie));
        if fits {
            std::mem::swap(&mut self.narrow, &mut self.spare);
            self.holder = Holder::Narrow;
        }
        Ok(fits)
    }
}
