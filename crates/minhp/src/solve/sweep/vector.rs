//! The vector kernel: a strip of rows at once, one anti-diagonal at each step.
//!
//! A cell reads the cell to its right and the cell below, so the cells of an anti-diagonal do not
//! depend on each other. At step `x`, which counts down, row `r` of the strip is at column `x - r`:
//!
//! ```text
//!            x
//! row 0   . . . A a . .      A, B, C and D are worked out together,
//! row 1   . . B b . . .      from a, b, c and d of the step before:
//! row 2   . C c . . . .      A from a and b, B from b and c, C from c and d,
//! row 3   D d . . . . .      and D from d and the row below the strip.
//! ```
//!
//! Rows are dealt to `K` vectors in turn, so that only one of them needs a lane shift at each
//! step. A strip of fewer than `8 * K` rows leaves the top lanes to work out garbage, which only
//! flows upwards and is never read.
//!
//! For the cache's sake, some widths take a flatter diagonal, with row `r` at column `x - LAG * r`.
//! The debt under a cell is then that of `LAG` steps before.

use fearless_simd::{Level, i32x8, mask32x8, prelude::*, u32x8};

use super::lanes::Lanes;
use super::load::{self, LANES, LONG_LAG, RUN, STRIP};
use super::obstacles::Obstacles;
use super::recorder::{Recorder, Step};
use crate::vectors::with_vectors;

/// The top strip of a board takes in the left-over rows, if a third vector holds them.
pub(super) const MAX_TOP_ROWS: usize = STRIP + LANES;

/// The spare slots of a row of debts, before its first column and again after its last.
#[inline(always)]
pub(super) const fn pad_for(cols: usize) -> usize {
    if load::lag_for(cols) == LONG_LAG { LONG_LAG * STRIP } else { 2 * STRIP }
}

/// Rows to be swept, and where the results go.
pub(super) struct Strip<'a> {
    pub cells: &'a [i32],
    pub cols: usize,
    pub height: usize,
    pub obstacles: Obstacles,
    /// The debts of the row under the strip, padded.
    pub below: &'a [u32],
    /// Gets the debts of the strip's top row, padded, if the strip fills every lane.
    pub above: &'a mut [u32],
}

/// Sweeps a strip, and gives the debt of its first cell. It gives `None` if there are no vectors,
/// or if some debt passed 31 bits, and the other results are then garbage. If nothing is recorded,
/// the strip may have `MAX_TOP_ROWS`.
#[inline]
pub(super) fn sweep<R: Recorder>(level: Level, strip: &mut Strip<'_>, recorder: R) -> Option<u32> {
    if R::IS_NOTHING && strip.height > STRIP {
        sweep_lagging::<3, 1, R>(level, strip, recorder)
    } else if load::lag_for(strip.cols) == LONG_LAG {
        sweep_lagging::<2, LONG_LAG, R>(level, strip, recorder)
    } else {
        sweep_lagging::<2, 1, R>(level, strip, recorder)
    }
}

#[inline(always)]
fn sweep_lagging<const K: usize, const LAG: usize, R: Recorder>(
    level: Level,
    strip: &mut Strip<'_>,
    recorder: R,
) -> Option<u32> {
    if !strip.obstacles.any() {
        with_vectors!(level, |simd| kernel::<_, K, LAG, false>(simd, strip, recorder))?
    } else {
        with_vectors!(level, |simd| kernel::<_, K, LAG, true>(simd, strip, recorder))?
    }
}

#[inline(always)]
fn kernel<S: Simd, const K: usize, const LAG: usize, const CHECKED: bool>(
    simd: S,
    &mut Strip { cells, cols, height, obstacles, below, ref mut above }: &mut Strip<'_>,
    recorder: impl Recorder,
) -> Option<u32> {
    let (pad, lead) = (pad_for(cols), LAG * (height - 1));
    let (steps, idle_lanes) = (cols + lead, K * LANES - height);
    debug_assert!(cols >= RUN && lead <= pad);
    let rows = load::deal::<K>(cells, height, cols - LAG, steps);
    let mut diagonal = Diagonal::<S, K, CHECKED>::new(simd, idle_lanes, obstacles);
    let mut track = Track::<S, K, LAG, _> {
        below: &below[pad - lead..][..steps],
        above: &mut above[pad..][..steps],
        earlier: &mut [diagonal.debts; LAG],
        recorder,
    };

    // At first the upper rows are still right of the board. The odd steps go before whole runs.
    let lanes_off_board =
        |x: usize| idle_lanes as i32 + 1 + (x.wrapping_sub(cols) as i32).div_euclid(LAG as i32);
    let mut x = steps;
    let first_run = load::transposed(simd, &rows, x - RUN);
    for cells in first_run.into_iter().rev().take(x % RUN) {
        x -= 1;
        diagonal.advance_by([diagonal.blanked(cells, lanes_off_board(x))], x, &mut track);
    }
    while x > cols {
        x -= RUN;
        let mut run = load::transposed(simd, &rows, x);
        for (step, cells) in run.iter_mut().enumerate() {
            *cells = diagonal.blanked(*cells, lanes_off_board(x + step));
        }
        diagonal.advance_by(run, x, &mut track);
    }
    // At the end the lower rows run on, left of the board, where nothing reads their debts.
    while x >= RUN {
        x -= RUN;
        if cols >= load::PREFETCH_COLS {
            load::look_ahead(simd, &rows, x);
        }
        diagonal.advance_by(load::transposed(simd, &rows, x), x, &mut track);
    }
    let debts = diagonal.debts;
    diagonal.lanes.are_exact().then(|| debts[idle_lanes % K][idle_lanes / K])
}

/// What the steps read and write besides the cells, each indexed by the step.
struct Track<'a, S: Simd, const K: usize, const LAG: usize, R> {
    below: &'a [u32],
    above: &'a mut [u32],
    /// The debts of the latest steps, in a ring. Only a lag above 1 needs them.
    earlier: &'a mut [[u32x8<S>; K]; LAG],
    recorder: R,
}

/// The debts along one anti-diagonal.
struct Diagonal<S: Simd, const K: usize, const CHECKED: bool> {
    lanes: Lanes<S, CHECKED>,
    debts: [u32x8<S>; K],
}

impl<S: Simd, const K: usize, const CHECKED: bool> Diagonal<S, K, CHECKED> {
    /// It starts right of the board. Idle lanes start at 0, so as not to overflow.
    #[inline(always)]
    fn new(simd: S, idle_lanes: usize, obstacles: Obstacles) -> Self {
        let lanes = Lanes::new(simd, obstacles);
        let mut debts = [lanes.off_board(); K];
        for (v, debts) in debts.iter_mut().enumerate() {
            *debts =
                Self::top_lanes(simd, v, idle_lanes as i32).select(u32x8::splat(simd, 0), *debts);
        }
        Self { lanes, debts }
    }

    /// Those of vector `v` that are among the top `count` of all.
    #[inline(always)]
    fn top_lanes(simd: S, v: usize, count: i32) -> mask32x8<S> {
        i32x8::from_fn(simd, |lane| (lane * K + v) as i32).simd_lt(count)
    }

    /// `cells` with 0 in the top `count` lanes, which leaves their debts as they started.
    #[inline(always)]
    fn blanked(&self, mut cells: [i32x8<S>; K], count: i32) -> [i32x8<S>; K] {
        for (v, cells) in cells.iter_mut().enumerate() {
            *cells = Self::top_lanes(self.lanes.simd, v, count)
                .select(i32x8::splat(self.lanes.simd, 0), *cells);
        }
        cells
    }

    /// Takes the steps `x..x + STEPS`.
    #[inline(always)]
    fn advance_by<const STEPS: usize, const LAG: usize>(
        &mut self,
        run: [[i32x8<S>; K]; STEPS],
        x: usize,
        Track { below, above, earlier, recorder }: &mut Track<'_, S, K, LAG, impl Recorder>,
    ) {
        let (below, above) = (&below[x..x + STEPS], &mut above[x..x + STEPS]);
        let earlier = if LAG > 1 { &mut earlier[x % LAG..][..STEPS] } else { &mut [] };
        for step in (0..STEPS).rev() {
            let (x, right) = (x + step, self.debts);
            let under = one_row_down(if LAG > 1 { earlier[step] } else { right }, below[step]);
            for (v, cells) in run[step].into_iter().enumerate() {
                self.debts[v] = self.lanes.debts(cells, right[v], under[v]);
            }
            if LAG > 1 {
                earlier[step] = self.debts;
            }
            above[step] = self.debts[0][0];
            recorder.record(Step { x, right, under, own: self.debts });
        }
    }
}

/// For each row, the debt of the row under it.
#[inline(always)]
fn one_row_down<S: Simd, const K: usize>(debts: [u32x8<S>; K], below_strip: u32) -> [u32x8<S>; K] {
    let mut under = debts;
    under[..K - 1].copy_from_slice(&debts[1..]);
    under[K - 1] = debts[0].slide::<1>(below_strip);
    under
}
