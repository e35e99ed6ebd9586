//! The kernel for many boards: eight of one width side by side, each in a lane of its own.
//!
//! It is the scalar loop, on vectors. Unlike the diagonal of one small board, it has no lead-in.
//! The boards end together. The lane of a shorter board runs on through whatever lies before it,
//! and its answer is taken as it passes the board's top row.

use fearless_simd::{Level, i32x8, prelude::*, u32x8};

use super::lanes::{IMPOSSIBLE, Lanes};
use super::load::{self, LANES, RUN};
use super::obstacles::Obstacles;
use super::recorder::{Recorder, Step};
use crate::memory::{self, OutOfMemory};
use crate::vectors::{cold_path, with_vectors};

/// The debts of a wider row would crowd the L1 cache, and such a board fills the lanes alone.
const MAX_COLS: usize = 512;

/// A step takes about as long as the diagonal kernel does for so many cells...
const CELLS_PER_STEP: usize = 4;
/// ...and that kernel as long to start and end a board as for so many.
const CELLS_PER_START: usize = 400;

/// The boards in the lanes.
pub(super) struct Lineup<'a> {
    /// They have one length, a number of whole rows, and each ends with its board.
    pub cells: [&'a [i32]; LANES],
    pub rows: [u32; LANES],
    pub cols: usize,
}

/// Sweeps boards abreast, and reuses its row of debts.
#[derive(Clone, Debug)]
pub(super) struct Abreast {
    obstacles: Obstacles,
    level: Level,
    row: Vec<Debts>,
}

/// One for each lane. Aligned, so that none lies across two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Debts([u32; LANES]);

impl Abreast {
    #[inline]
    pub(super) fn new(obstacles: Obstacles, level: Level) -> Self {
        Self { obstacles, level, row: Vec::new() }
    }

    /// Whether so many `boards`, with so many `cells` in all, are quicker abreast than one by one.
    #[inline]
    pub(super) fn is_worth_it(boards: usize, cells: usize, longest: usize, cols: usize) -> bool {
        cols <= MAX_COLS && longest <= (cells + boards * CELLS_PER_START) / CELLS_PER_STEP
    }

    /// The debt of each board's first cell, or `None` if there are no vectors or some debt passed
    /// 31 bits. The steps that `recorder` gets are the cells, counted in row order.
    #[inline]
    pub(super) fn sweep<R: Recorder>(
        &mut self,
        boards: &Lineup<'_>,
        recorder: R,
    ) -> Result<Option<[u32; LANES]>, OutOfMemory> {
        if self.row.len() < boards.cols {
            memory::resize(&mut self.row, boards.cols)?;
        }
        let (row, obstacles, level) = (&mut self.row[..boards.cols], self.obstacles, self.level);
        let debts = if R::IS_NOTHING && !obstacles.any() {
            with_vectors!(level, |simd| kernel::<_, false>(simd, boards, row, obstacles, recorder))
        } else {
            with_vectors!(level, |simd| kernel::<_, true>(simd, boards, row, obstacles, recorder))
        };
        Ok(debts.flatten())
    }
}

#[inline(always)]
fn kernel<S: Simd, const CHECKED: bool>(
    simd: S,
    boards: &Lineup<'_>,
    row: &mut [Debts],
    obstacles: Obstacles,
    recorder: impl Recorder,
) -> Option<[u32; LANES]> {
    let len = boards.cells[0].len();
    // Once all are seen to have one length, one check of the bounds serves every lane.
    let mut lanes_cells = [boards.cells];
    for cells in &mut lanes_cells[0] {
        *cells = &cells[..len];
    }
    row.fill(Debts([IMPOSSIBLE; LANES]));
    row[row.len() - 1] = Debts([0; LANES]);
    let lanes = Lanes::<S, CHECKED>::new(simd, obstacles);
    let (right, rows_left) = (lanes.off_board(), u32x8::from_slice(simd, &boards.rows));
    let mut state =
        RowState { right, col: row.len(), row, rows_left, firsts: right, lanes, recorder };

    let mut x = len;
    while x >= RUN {
        x -= RUN;
        load::look_ahead_in_stack(simd, boards.cells[0], x);
        let run = load::transposed(simd, &lanes_cells, x);
        for step in (0..RUN).rev() {
            state.advance(run[step][0], x + step);
        }
    }
    for x in (0..x).rev() {
        state.advance(i32x8::from_fn(simd, |lane| lanes_cells[0][lane][x]), x);
    }
    state.end_row();
    state.lanes.are_exact().then(|| state.firsts.into())
}

/// Goes through the cells from the last to the first.
struct RowState<'a, S: Simd, const CHECKED: bool, R> {
    /// The debts of the present row from `col` on, and before that of the row below.
    row: &'a mut [Debts],
    col: usize,
    right: u32x8<S>,
    /// Of each board, with the present row. It wraps below 0.
    rows_left: u32x8<S>,
    /// The debt of each board's first cell, once it has no rows left.
    firsts: u32x8<S>,
    lanes: Lanes<S, CHECKED>,
    recorder: R,
}

impl<S: Simd, const CHECKED: bool, R: Recorder> RowState<'_, S, CHECKED, R> {
    #[inline(always)]
    fn end_row(&mut self) {
        self.rows_left -= 1;
        self.firsts = self.rows_left.simd_eq(0).select(self.right, self.firsts);
        (self.col, self.right) = (self.row.len() - 1, self.lanes.off_board());
    }

    #[inline(always)]
    fn advance(&mut self, cells: i32x8<S>, x: usize) {
        self.col = self.col.wrapping_sub(1);
        let slot = match self.row.get_mut(self.col) {
            Some(slot) => slot,
            None => {
                cold_path();
                self.end_row();
                &mut self.row[self.col]
            }
        };
        let (right, under) = (self.right, u32x8::from_slice(self.lanes.simd, &slot.0));
        self.right = self.lanes.debts(cells, right, under);
        slot.0 = self.right.into();
        self.recorder.record(Step { x, right: [right], under: [under], own: [self.right] });
    }
}
