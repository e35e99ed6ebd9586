//! The sweep one cell at a time, in 64 bits: for thin boards, left-over rows and vast debts.

use std::array;
use std::hint::select_unpredictable;

use super::limits::Limits;
use crate::model::{Board, Move, Rules};

/// The debt of a cell that is off the board, or from which no route keeps to the rules.
pub(super) const IMPOSSIBLE: i64 = i64::MAX;

/// The need that a debt stands for.
#[inline]
pub(crate) fn need_of(debt: i64, rules: Rules) -> Option<u64> {
    (debt != IMPOSSIBLE).then(|| debt as u64 + rules.get_floor())
}

/// The recurrence. Written with `min` and `max` it compiles to branches, which are coin tosses
/// and triple its time; the wrapping subtractions keep them out of sight. They wrap only where
/// `after` is impossible, and the result is not used.
#[inline(always)]
fn debt<const LIMITED: bool>(cell: i32, right: i64, down: i64, limits: Limits) -> i64 {
    let after = select_unpredictable(down.wrapping_sub(right) < 0, down, right);
    let debt = select_unpredictable(after < cell.into(), 0, after.wrapping_sub(cell.into()));
    let barred = (after == IMPOSSIBLE) | (limits.wall == Some(cell)) | (debt >= limits.too_much);
    if LIMITED { select_unpredictable(barred, IMPOSSIBLE, debt) } else { debt }
}

/// Turns the debts below `rows` into those of their top row.
pub(super) fn sweep(rows: &[i32], debts: &mut [i64], limits: Limits) {
    let rows = rows.rchunks_exact(debts.len());
    if limits.any() {
        rows.for_each(|row| sweep_row::<true>(row, debts, limits));
    } else {
        rows.for_each(|row| sweep_row::<false>(row, debts, limits));
    }
}

#[inline(always)]
fn sweep_row<const LIMITED: bool>(row: &[i32], debts: &mut [i64], limits: Limits) {
    let mut right = IMPOSSIBLE;
    for (below, &cell) in debts.iter_mut().zip(row).rev() {
        right = debt::<LIMITED>(cell, right, *below, limits);
        *below = right;
    }
}

/// Sweeps one row, and sets `bit` of `downs[col]` where the route would go down.
pub(super) fn sweep_turning(
    row: &[i32],
    debts: &mut [i64],
    limits: Limits,
    downs: &mut [u16],
    bit: usize,
    ties: Move,
) {
    let (mut right, head_start) = (IMPOSSIBLE, i64::from(ties == Move::Down));
    for ((below, &cell), downs) in debts.iter_mut().zip(row).zip(downs).rev() {
        *downs |= u16::from(*below - head_start < right) << bit;
        right = if limits.any() {
            debt::<true>(cell, right, *below, limits)
        } else {
            debt::<false>(cell, right, *below, limits)
        };
        *below = right;
    }
}

/// The first cell's debt, if a side is so short that all the state fits in registers.
#[inline]
pub(super) fn thin_board(board: &Board<'_>, limits: Limits) -> Option<i64> {
    if limits.any() { by_side::<true>(board, limits) } else { by_side::<false>(board, limits) }
}

#[inline]
fn by_side<const LIMITED: bool>(board: &Board<'_>, limits: Limits) -> Option<i64> {
    let solve = match board.rows().min(board.cols()) {
        1 => thin::<1, LIMITED>,
        2 => thin::<2, LIMITED>,
        3 => thin::<3, LIMITED>,
        4 => thin::<4, LIMITED>,
        5 => thin::<5, LIMITED>,
        6 => thin::<6, LIMITED>,
        7 => thin::<7, LIMITED>,
        8 => thin::<8, LIMITED>,
        _ => return None,
    };
    Some(solve(board, limits))
}

fn thin<const SIDE: usize, const LIMITED: bool>(board: &Board<'_>, limits: Limits) -> i64 {
    let mut debts = [IMPOSSIBLE; SIDE];
    debts[SIDE - 1] = 0;
    let mut sweep = |row: &[i32; SIDE]| sweep_row::<LIMITED>(row, &mut debts, limits);
    let (cells, cols) = (board.cells(), board.cols());
    if cols == SIDE {
        cells.as_chunks::<SIDE>().0.iter().rev().for_each(sweep);
    } else {
        // The transposed board has the same answer.
        let rows: [&[i32]; SIDE] = array::from_fn(|row| &cells[row * cols..][..cols]);
        (0..cols).rev().for_each(|col| sweep(&rows.map(|row| row[col])));
    }
    debts[0]
}
