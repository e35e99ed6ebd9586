//! The sweep one cell at a time, in 64 bits: for thin boards, left-over rows and vast debts.

use std::array;
use std::hint::select_unpredictable;

use super::obstacles::Obstacles;
use crate::model::{Board, Move, Rules};

/// The debt of a cell that is off the board, or from which no route keeps to the rules.
pub(super) const IMPOSSIBLE: i64 = i64::MAX;

/// The need that a debt stands for.
#[inline]
pub(crate) fn need_of(debt: i64, rules: Rules) -> Option<u64> {
    Some(debt as u64 + rules.get_floor()).filter(|&need| debt != IMPOSSIBLE && rules.allows(need))
}

/// The recurrence. Written with `min` and `max` it compiles to unpredictable branches, which
/// triple its time; the wrapping subtractions keep the compiler from seeing a `min` or `max`. They
/// wrap only where `after` is impossible, and the result is not used.
#[inline(always)]
fn debt<const CHECKED: bool>(cell: i32, right: i64, down: i64, obstacles: Obstacles) -> i64 {
    let after = select_unpredictable(down.wrapping_sub(right) < 0, down, right);
    let debt = select_unpredictable(after < cell.into(), 0, after.wrapping_sub(cell.into()));
    if !CHECKED {
        return debt;
    }
    // The least `after` that bars the cell, which `IMPOSSIBLE` always does.
    let bar = obstacles.too_much.saturating_add(cell.into());
    let bar = select_unpredictable(obstacles.wall == Some(cell), 0, bar);
    select_unpredictable(after >= bar, IMPOSSIBLE, debt)
}

/// Turns the debts below `rows` into those of their top row.
pub(super) fn sweep(rows: &[i32], debts: &mut [i64], obstacles: Obstacles) {
    let rows = rows.rchunks_exact(debts.len());
    if obstacles.any() {
        rows.for_each(|row| sweep_row::<true>(row, debts, obstacles));
    } else {
        rows.for_each(|row| sweep_row::<false>(row, debts, obstacles));
    }
}

#[inline(always)]
fn sweep_row<const CHECKED: bool>(row: &[i32], debts: &mut [i64], obstacles: Obstacles) {
    let mut right = IMPOSSIBLE;
    for (below, &cell) in debts.iter_mut().zip(row).rev() {
        right = debt::<CHECKED>(cell, right, *below, obstacles);
        *below = right;
    }
}

/// Sweeps one row, and tells `note` of each column and whether the route would go down there.
#[inline(always)]
pub(super) fn sweep_turning(
    row: &[i32],
    debts: &mut [i64],
    obstacles: Obstacles,
    ties: Move,
    mut note: impl FnMut(usize, bool),
) {
    let (mut right, head_start) = (IMPOSSIBLE, i64::from(ties == Move::Down));
    for (col, (below, &cell)) in debts.iter_mut().zip(row).enumerate().rev() {
        note(col, *below - head_start < right);
        right = debt::<true>(cell, right, *below, obstacles);
        *below = right;
    }
}

/// The first cell's debt, if a side is so short that all the state fits in registers.
#[inline]
pub(super) fn thin_board(board: &Board<'_>, obstacles: Obstacles) -> Option<i64> {
    let side = board.rows().min(board.cols());
    let solve = if obstacles.any() { for_side::<true>(side) } else { for_side::<false>(side) }?;
    Some(solve(board, obstacles))
}

fn for_side<const CHECKED: bool>(side: usize) -> Option<fn(&Board<'_>, Obstacles) -> i64> {
    Some(match side {
        1 if !CHECKED => line,
        1 => thin::<1, CHECKED>,
        2 => thin::<2, CHECKED>,
        3 => thin::<3, CHECKED>,
        4 => thin::<4, CHECKED>,
        5 => thin::<5, CHECKED>,
        6 => thin::<6, CHECKED>,
        7 => thin::<7, CHECKED>,
        8 => thin::<8, CHECKED>,
        _ => return None,
    })
}

/// One row or column. Each run of cells reduces to its sum and its own debt, independently of the
/// others, which shortens the dependency chain.
fn line(board: &Board<'_>, obstacles: Obstacles) -> i64 {
    let step = |after, &cell: &i32| debt::<false>(cell, after, after, obstacles);
    let (first, runs) = board.cells().as_rchunks::<8>();
    let after = runs.iter().rev().fold(0, |after, run| {
        let sum: i64 = run.iter().map(|&cell| i64::from(cell)).sum();
        run.iter().rev().fold(0, step).max(after - sum)
    });
    first.iter().rev().fold(after, step)
}

fn thin<const SIDE: usize, const CHECKED: bool>(board: &Board<'_>, obstacles: Obstacles) -> i64 {
    // Under the board all is impossible but the exit under the last cell.
    let mut debts: [_; SIDE] = array::from_fn(|col| if col + 1 == SIDE { 0 } else { IMPOSSIBLE });
    let mut sweep = |row: &[i32; SIDE]| sweep_row::<CHECKED>(row, &mut debts, obstacles);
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
