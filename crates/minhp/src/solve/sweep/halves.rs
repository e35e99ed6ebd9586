//! A board far larger than the cache, swept on two threads.
//!
//! The right half of the board does not depend on the left. So one thread runs ahead up the right
//! half, and sends the debts of its first column to the other, which follows up the left half.

use std::sync::mpsc;
use std::{mem, panic, thread};

use fearless_simd::Level;

use super::debts::DebtRow;
use super::lanes::{IMPOSSIBLE, widen};
use super::limits::{Limits, STRIP};
use super::notes::{FirstColumn, Notes, Nothing};
use super::vector::{self, Strip, pad_for};
use crate::memory::{self, OutOfMemory};
use crate::model::{Board, Rules};
use crate::threads;

/// Two threads gained nothing at 3000×3000 and 1.4 times at 4096×4096. A narrow half is mostly lead-in.
const MIN_CELLS: usize = 12 << 20;
const MIN_COLS: usize = 512;
/// Strips whose edges are sent together, since waking a thread takes as long as sweeping one.
const BATCH: usize = 8;

/// Whether the board is large enough for a second thread, and there is a core for it.
#[inline]
pub(super) fn are_worth_it(board: &Board<'_>) -> bool {
    board.cells().len() >= MIN_CELLS
        && board.cols() >= MIN_COLS
        && board.rows() >= 4 * BATCH * STRIP
        && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
        && threads::affordable(1) == 1
}

/// A debt passed 31 bits, or a thread or memory could not be had. One thread must do the work.
#[derive(Debug)]
pub(super) struct GaveUp;

impl From<OutOfMemory> for GaveUp {
    fn from(_: OutOfMemory) -> Self {
        Self
    }
}

/// The answer.
pub(super) fn min_health(
    board: &Board<'_>,
    rules: Rules,
    level: Level,
) -> Result<Option<u64>, GaveUp> {
    let (cols, middle, limits) = (board.cols(), board.cols() / 2, Limits::of(rules));
    let top_height = board.rows() % STRIP;
    let (top, strips) = board.cells().split_at(top_height * cols);
    let batches = || strips.rchunks(BATCH * STRIP * cols).map(|batch| batch.rchunks(STRIP * cols));
    let mut left = Half::new(middle, cols, limits, level)?;
    let mut right = Half::new(cols - middle, cols, limits, level)?;
    right.below[pad_for(cols) + cols - middle - 1] = 0;

    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let right = &mut right;
        let ahead = threads::spawn_apart(scope, move || {
            batches().try_for_each(|batch| {
                let mut edges = [[0; STRIP]; BATCH];
                for (strip, edge) in batch.zip(&mut edges) {
                    right.sweep(&strip[middle..], None, FirstColumn(edge))?;
                }
                sender.send(edges).map_err(|_| GaveUp)
            })
        });
        let ahead = ahead.ok_or(GaveUp)?;
        for (batch, edges) in batches().zip(receiver) {
            batch
                .zip(&edges)
                .try_for_each(|(strip, edge)| left.sweep(strip, Some(edge), Nothing))?;
        }
        ahead.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })?;

    let mut debts = DebtRow::new(cols, rules, level);
    let halves = left.debts().iter().chain(right.debts());
    debts.widened()?.iter_mut().zip(halves).for_each(|(wide, &narrow)| *wide = widen(narrow));
    Ok(debts.finish(top, top_height)?)
}

/// The debts of some columns of the board, padded for the vector kernel.
struct Half {
    below: Vec<u32>,
    above: Vec<u32>,
    pitch: usize,
    limits: Limits,
    level: Level,
}

impl Half {
    fn new(cols: usize, pitch: usize, limits: Limits, level: Level) -> Result<Self, OutOfMemory> {
        let row = || memory::filled(cols + 2 * pad_for(pitch), IMPOSSIBLE);
        Ok(Self { below: row()?, above: row()?, pitch, limits, level })
    }

    fn sweep(
        &mut self,
        cells: &[i32],
        right_edge: Option<&[u32; STRIP]>,
        notes: impl Notes,
    ) -> Result<(), GaveUp> {
        let Self { below, above, pitch, limits, level } = self;
        let strip = Strip {
            cells,
            pitch: *pitch,
            height: STRIP,
            limits: *limits,
            below,
            above,
            right_edge,
        };
        vector::sweep(*level, strip, notes).ok_or(GaveUp)?;
        mem::swap(below, above);
        Ok(())
    }

    fn debts(&self) -> &[u32] {
        let pad = pad_for(self.pitch);
        &self.below[pad..self.below.len() - pad]
    }
}
