//! The one row of state, and the choice of kernel that carries it up each strip.

use fearless_simd::Level;

use super::limits::{Limits, STRIP};
use super::scalar;
use super::turns::Turns;
use super::vector::{self, PAD, Strip};
use crate::memory::{self, OutOfMemory};
use crate::model::{Move, Rules};

/// Narrower strips are mostly lead-in and run-out, and the scalar loop is as fast.
const MIN_VECTOR_COLS: usize = 12;

/// The debts of the topmost row swept so far.
#[derive(Clone, Debug)]
pub(crate) struct DebtRow {
    cols: usize,
    rules: Rules,
    limits: Limits,
    level: Level,
    holder: Holder,
    /// Padded for the vector kernel, which writes `spare` so that `narrow` survives an overflow.
    /// Like `wide`, they are empty until they are needed.
    narrow: Vec<u32>,
    spare: Vec<u32>,
    wide: Vec<i64>,
}

/// Which row holds the debts now.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Holder {
    /// Nothing is swept yet. Below the board all is impossible but the exit under the last cell.
    Neither,
    Narrow,
    Wide,
}

impl DebtRow {
    pub(crate) fn new(cols: usize, rules: Rules, level: Level) -> Self {
        Self {
            cols,
            rules,
            limits: Limits::of(rules),
            level,
            holder: Holder::Neither,
            narrow: Vec::new(),
            spare: Vec::new(),
            wide: Vec::new(),
        }
    }

    /// Starts under another board, and keeps the memory.
    pub(crate) fn restart(&mut self, cols: usize) {
        (self.cols, self.holder) = (cols, Holder::Neither);
        self.narrow.clear();
        self.spare.clear();
        self.wide.clear();
    }

    /// Carries on from a row that `widened` gave, or from the right-hand part of one.
    pub(crate) fn resume(&mut self, debts: &[i64]) -> Result<(), OutOfMemory> {
        self.restart(debts.len());
        self.widened()?.copy_from_slice(debts);
        Ok(())
    }

    /// The need of a cell of the last row swept, unless it is impossible.
    pub(crate) fn need(&self, col: usize) -> Option<u64> {
        scalar::need_of(self.debt(col), self.rules)
    }

    fn debt(&self, col: usize) -> i64 {
        match self.holder {
            Holder::Neither if col + 1 == self.cols => 0,
            Holder::Neither => scalar::IMPOSSIBLE,
            Holder::Narrow => widen(self.narrow[PAD + col]),
            Holder::Wide => self.wide[col],
        }
    }

    /// The debts in 64 bits.
    pub(crate) fn widened(&mut self) -> Result<&mut [i64], OutOfMemory> {
        if self.wide.is_empty() {
            memory::refill(&mut self.wide, self.cols, scalar::IMPOSSIBLE)?;
        }
        match self.holder {
            Holder::Neither => self.wide[self.cols - 1] = 0,
            Holder::Narrow => {
                let narrow = self.narrow[PAD..].iter();
                self.wide.iter_mut().zip(narrow).for_each(|(wide, &narrow)| *wide = widen(narrow));
            }
            Holder::Wide => {}
        }
        self.holder = Holder::Wide;
        Ok(&mut self.wide)
    }

    /// Sweeps whole rows that lie above those swept so far.
    pub(crate) fn sweep(&mut self, rows: &[i32]) -> Result<(), OutOfMemory> {
        if self.cols < MIN_VECTOR_COLS {
            return self.sweep_scalar(rows);
        }
        let half = STRIP / 2 * self.cols;
        for strip in rows.rchunks(2 * half) {
            let lower_half = &strip[strip.len().saturating_sub(half)..];
            let rest = match strip.len() / half {
                2 if self.sweep_vector::<2, false>(strip, &mut [], Move::Right)? => continue,
                1 if self.sweep_vector::<1, false>(lower_half, &mut [], Move::Right)? => {
                    &strip[..strip.len() - half]
                }
                _ => strip,
            };
            self.sweep_scalar(rest)?;
        }
        Ok(())
    }

    fn sweep_scalar(&mut self, rows: &[i32]) -> Result<(), OutOfMemory> {
        if !rows.is_empty() {
            let limits = self.limits;
            scalar::sweep(rows, self.widened()?, limits);
        }
        Ok(())
    }

    /// As `sweep`, and notes in `turns` which way to go from each cell.
    pub(crate) fn sweep_turning(
        &mut self,
        rows: &[i32],
        ties: Move,
        turns: &mut Turns,
    ) -> Result<(), OutOfMemory> {
        let (cols, limits) = (self.cols, self.limits);
        turns.restart(rows.len() / cols, cols)?;
        for (strip, downs) in rows.rchunks(STRIP * cols).zip(turns.strips_mut()) {
            if strip.len() == STRIP * cols && self.sweep_vector::<2, true>(strip, downs, ties)? {
                continue;
            }
            downs.fill(0);
            for (row, r) in strip.rchunks_exact(cols).zip((0..STRIP).rev()) {
                let (downs, bit) = (&mut downs[r..][..cols], vector::bit_of_row(r));
                scalar::sweep_turning(row, self.widened()?, limits, downs, bit, ties);
            }
        }
        Ok(())
    }

    /// Sweeps a strip in 32-bit lanes, or gives `false` and leaves the debts as they were.
    fn sweep_vector<const K: usize, const TURNS: bool>(
        &mut self,
        cells: &[i32],
        downs: &mut [u16],
        ties: Move,
    ) -> Result<bool, OutOfMemory> {
        let passes_31_bits = |&debt: &i64| debt >> 31 != 0 && debt != scalar::IMPOSSIBLE;
        let too_wide = self.holder == Holder::Wide && self.wide.iter().any(passes_31_bits);
        if self.cols < MIN_VECTOR_COLS || too_wide {
            return Ok(false);
        }
        if self.spare.is_empty() {
            memory::refill(&mut self.narrow, self.cols + 2 * PAD, vector::IMPOSSIBLE)?;
            memory::refill(&mut self.spare, self.cols + 2 * PAD, vector::IMPOSSIBLE)?;
        }
        match self.holder {
            Holder::Neither => self.narrow[PAD + self.cols - 1] = 0,
            Holder::Wide => {
                // The low half of the one `IMPOSSIBLE` is the other.
                let narrow = self.narrow[PAD..].iter_mut();
                narrow.zip(&self.wide).for_each(|(narrow, &wide)| *narrow = wide as u32);
            }
            Holder::Narrow => {}
        }
        let (below, above) = (&self.narrow[..], &mut self.spare[..]);
        let strip = Strip { cells, limits: self.limits, below, above, downs, ties };
        let fits = vector::sweep::<K, TURNS>(self.level, strip);
        if fits {
            std::mem::swap(&mut self.narrow, &mut self.spare);
            self.holder = Holder::Narrow;
        }
        Ok(fits)
    }
}

fn widen(debt: u32) -> i64 {
    if debt == vector::IMPOSSIBLE { scalar::IMPOSSIBLE } else { debt.into() }
}
