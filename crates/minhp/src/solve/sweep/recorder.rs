//! What a vector kernel records at each step, besides the top row's debt.

use fearless_simd::{prelude::*, u32x8};

use super::load::{LANES, STRIP, lag_for};
use crate::model::Move;

/// Where row `r` of a whole strip stands in the record of a step: its vector, then its lane.
#[inline]
pub(super) fn place_of_row(r: usize) -> usize {
    r % 2 * LANES + r / 2
}

/// The step at which row `r` of a whole strip, which is `cols` wide, is at column `col`.
#[inline]
pub(super) fn step_of(r: usize, col: usize, cols: usize) -> usize {
    col + lag_for(cols) * r
}

#[inline]
pub(super) fn steps_in_strip(cols: usize) -> usize {
    step_of(STRIP - 1, cols, cols)
}

/// One step of the kernel. Each array has a debt for every row of the strip.
pub(super) struct Step<S: Simd, const K: usize> {
    /// Which step it is, as `step_of` counts them.
    pub x: usize,
    pub right: [u32x8<S>; K],
    pub under: [u32x8<S>; K],
    pub own: [u32x8<S>; K],
}

pub(super) trait Recorder {
    /// Some kernels are compiled only where nothing is recorded, to keep the code small.
    const IS_NOTHING: bool = false;

    fn record<S: Simd, const K: usize>(&mut self, step: Step<S, K>);
}

/// For the answer alone.
pub(super) struct Nothing;

impl Recorder for Nothing {
    const IS_NOTHING: bool = true;

    #[inline(always)]
    fn record<S: Simd, const K: usize>(&mut self, _: Step<S, K>) {}
}

/// For a route: a word for each step, with a bit set for each row that would go down.
pub(super) struct Downs<'a> {
    pub words: &'a mut [u16],
    pub ties: Move,
}

impl Recorder for Downs<'_> {
    #[inline(always)]
    fn record<S: Simd, const K: usize>(&mut self, Step { x, right, under, .. }: Step<S, K>) {
        let mut bits = 0;
        for v in 0..K {
            let down = match self.ties {
                Move::Right => under[v].simd_lt(right[v]),
                Move::Down => under[v].simd_le(right[v]),
            };
            bits |= down.to_bitmask() << (v * LANES);
        }
        self.words[x] = bits as u16;
    }
}

/// For a table: every debt of each step.
pub(super) struct AllDebts<'a>(pub &'a mut [[u32; STRIP]]);

impl AllDebts<'_> {
    /// Sets `items`, which are the strip's row after row, to `item` of each cell's debt.
    #[inline]
    pub(super) fn lay_out<T>(&self, items: &mut [T], item: impl Fn(u32) -> T) {
        /// The steps of so many columns stay in the L1 cache while every row reads them.
        const COLS_AT_ONCE: usize = 128;
        let cols = items.len() / STRIP;
        for first in (0..cols).step_by(COLS_AT_ONCE) {
            for r in 0..STRIP {
                let items = &mut items[r * cols..][first..cols.min(first + COLS_AT_ONCE)];
                for (slot, step) in items.iter_mut().zip(&self.0[step_of(r, first, cols)..]) {
                    *slot = item(step[place_of_row(r)]);
                }
            }
        }
    }
}

impl Recorder for AllDebts<'_> {
    #[inline(always)]
    fn record<S: Simd, const K: usize>(&mut self, Step { x, own, .. }: Step<S, K>) {
        for (debts, lanes) in own.into_iter().zip(self.0[x].as_chunks_mut::<LANES>().0) {
            *lanes = debts.into();
        }
    }
}
