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
    Some(debt as u64 + rules.get_floor()).filter(|&need| debt != IMPOSSIBLE && rules.allows(need))
}

/// The recurrence. Written with `min` and `max` it compiles to branches, which are coin tosses
/// and triple its time; the wrapping subtractions keep them out of sight. They wrap only where
/// `after` is impossible, and the result is not used.
#[inline(always)]
fn debt<const LIMITED: bool>(cell: i32, right: i64, down: i64, limits: Limits) -> i64 {
    let after = select_unpredictable(down.wrapping_sub(right) < 0, down, right);
    let debt = select_unpredictable(after < cell.into(), 0, after.wrapping_sub(cell.into()));
    if !LIMITED {
        return debt;
    }
    // The least `after` that bars the cell, which `IMPOSSIBLE` always does.
    let bar = limits.too_much.saturating_add(cell.into());
    let bar = select_unpredictable(limits.wall == Some(cell), 0, bar);
    select_unpredictable(after >= bar, IMPOSSIBLE, debt)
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

/// Sweeps one row, and tells `note` of each column and whether the route would go down there.
#[inline(always)]
pub(super) fn sweep_turning(
    row: &[i32],
    debts: &mut [i64],
    limits: Limits,
    ties: Move,
    mut note: impl FnMut(usize, bool),
) {
    let (mut right, head_start) = (IMPOSSIBLE, i64::from(ties == Move::Down));
    for (col, (below, &cell)) in debts.iter_mut().zip(row).enumerate().rev() {
        note(col, *below - head_start < right);
        right = debt::<true>(cell, right, *below, limits);
        *below = right;
    }
}

/// The first cell's debt, if a side is so short that all the state fits in registers.
#[inline]
pub(super) fn thin_board(board: &Board<'_>, limits: Limits) -> Option<i64> {
    let side = board.rows().min(board.cols());
    let solve = if limits.any() { for_side::<true>(side) } else { for_side::<false>(side) }?;
    Some(solve(board, limits))
}

fn for_side<const LIMITED: bool>(side: usize) -> Option<fn(&Board<'_>, Limits) -> i64> {
    Some(match side {
        1 if !LIMITED => line,
        1 => thin::<1, LIMITED>,
        2 => thin::<2, LIMITED>,
        3 => thin::<3, LIMITED>,
        4 => thin::<4, LIMITED>,
        5 => thin::<5, LIMITED>,
        6 => thin::<6, LIMITED>,
        7 => thin::<7, LIMITED>,
        8 => thin::<8, LIMITED>,
        _ => return None,
    })
}

/// Along one line a run of cells is its sum and its lowest point, so no run waits for the one after it.
fn line(board: &Board<'_>, limits: Limits) -> i64 {
    let step = |after, &cell: &i32| debt::<false>(cell, after, after, limits);
    let (first, runs) = board.cells().as_rchunks::<8>();
    let after = runs.iter().rev().fold(0, |after, run| {
        let sum: i64 = run.iter().map(|&cell| i64::from(cell)).sum();
        run.iter().rev().fold(0, step).max(after - sum)
    });
    first.iter().rev().fold(after, step)
}

fn thin<const SIDE: usize, const LIMITED: bool>(board: &Board<'_>, limits: Limits) -> i64 {
    // Under the board all is impossible but the exit under the last cell.
    let mut debts: [_; SIDE] = array::from_fn(|col| if col + 1 == SIDE { 0 } else { IMPOSSIBLE });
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
