//! The kernel for a batch: eight boards side by side, each in a lane of its own.
//!
//! It is the scalar loop, on vectors. Unlike the diagonal of one small board, it has no lead-in.

use fearless_simd::{Level, i32x8, prelude::*, u32x8};

use super::lanes::{IMPOSSIBLE, Lanes};
use super::limits::Limits;
use super::load::{self, LANES, RUN};
use super::notes::{Notes, Step};
use crate::memory::{self, OutOfMemory};
use crate::model::Batch;
use crate::vectors::with_vectors;

/// Fewer boards would leave most lanes idle.
const MIN_BOARDS: usize = LANES / 2;

/// The boards of a batch from `first` on, as many as there are lanes.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    batch: &'a Batch<'a>,
    first: usize,
}

impl<'a> Group<'a> {
    /// The group, if it is worth sweeping abreast.
    #[inline]
    pub(super) fn at(batch: &'a Batch<'a>, first: usize) -> Option<Self> {
        let is_worth_it = batch.boards - first >= MIN_BOARDS && batch.rows * batch.cols >= RUN;
        is_worth_it.then_some(Self { batch, first })
    }
}

/// The row of debts, which is kept for its memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Abreast(Vec<[u32; LANES]>);

impl Abreast {
    /// The debt of each board's first cell, or `None` if some debt passed 31 bits. The steps that
    /// `notes` gets are the cells, counted in row order.
    #[inline]
    pub(super) fn sweep<N: Notes>(
        &mut self,
        group: Group<'_>,
        limits: Limits,
        level: Level,
        notes: N,
    ) -> Result<Option<[u32; LANES]>, OutOfMemory> {
        memory::resize(&mut self.0, group.batch.cols)?;
        let row = &mut self.0;
        let debts = if N::ARE_NONE && !limits.any() {
            with_vectors!(level, |simd| sweep_with::<_, false>(simd, group, row, limits, notes))
        } else {
            with_vectors!(level, |simd| sweep_with::<_, true>(simd, group, row, limits, notes))
        };
        Ok(debts.flatten())
    }
}

#[inline(always)]
fn sweep_with<S: Simd, const LIMITED: bool>(
    simd: S,
    Group { batch, first }: Group<'_>,
    row: &mut [[u32; LANES]],
    limits: Limits,
    notes: impl Notes,
) -> Option<[u32; LANES]> {
    // Idle lanes repeat the last board.
    let mut boards = [[batch.values; LANES]];
    for (lane, cells) in boards[0].iter_mut().enumerate() {
        *cells = batch.cells((first + lane).min(batch.boards - 1));
    }
    row.fill([IMPOSSIBLE; LANES]);
    row[row.len() - 1] = [0; LANES];
    let lanes = Lanes::<S, LIMITED>::new(simd, limits);
    let mut cursor = Cursor { right: lanes.off_board(), col: row.len(), row, lanes, notes };

    let mut x = batch.rows * batch.cols;
    while x >= RUN {
        x -= RUN;
        let run = load::transposed(simd, &boards, x);
        for step in (0..RUN).rev() {
            cursor.advance(run[step][0], x + step);
        }
    }
    let last_run = load::transposed(simd, &boards, 0);
    for step in (0..RUN - 1).rev() {
        if step < x {
            cursor.advance(last_run[step][0], step);
        }
    }
    cursor.lanes.are_exact().then(|| cursor.row[0])
}

/// Goes through the cells from the last to the first.
struct Cursor<'a, S: Simd, const LIMITED: bool, N> {
    /// The debts of the present row from `col` on, and before that of the row below.
    row: &'a mut [[u32; LANES]],
    col: usize,
    right: u32x8<S>,
    lanes: Lanes<S, LIMITED>,
    notes: N,
}

impl<S: Simd, const LIMITED: bool, N: Notes> Cursor<'_, S, LIMITED, N> {
    #[inline(always)]
    fn advance(&mut self, cells: i32x8<S>, x: usize) {
        self.col = self.col.wrapping_sub(1);
        if self.col >= self.row.len() {
            (self.col, self.right) = (self.row.len() - 1, self.lanes.off_board());
        }
        let (right, under) = (self.right, u32x8::from_slice(self.lanes.simd, &self.row[self.col]));
        self.right = self.lanes.debts(cells, right, under);
        self.row[self.col] = self.right.into();
        self.notes.take(Step { x, right: [right], under: [under], own: [self.right] });
    }
}
