//! The sweep one cell at a time, in 64 bits: for thin boards, left-over rows and vast debts.

use std::array;
use std::hint::select_unpredictable;

use crate::Board;

/// The debt of a cell off the board.
pub(super) const WALL: i64 = i64::MAX;

/// The recurrence. Written with `min` and `max` it compiles to branches, which are coin tosses
/// and triple its time; the wrapping subtractions, which never wrap, keep them out of sight.
#[inline(always)]
fn debt(cell: i32, right: i64, down: i64) -> i64 {
    let after = select_unpredictable(down.wrapping_sub(right) < 0, down, right);
    select_unpredictable(after < cell.into(), 0, after.wrapping_sub(cell.into()))
}

/// Turns the debts below `row` into its own.
#[inline(always)]
pub(super) fn climb(row: &[i32], debts: &mut [i64]) {
    let mut right = WALL;
    for (below, &cell) in debts.iter_mut().zip(row).rev() {
        right = debt(cell, right, *below);
        *below = right;
    }
}

/// As `climb`, and sets `bit` of `downs[col]` where `down < right + tie`.
pub(super) fn climb_turning(
    row: &[i32],
    debts: &mut [i64],
    downs: &mut [u16],
    bit: usize,
    tie: i32,
) {
    let mut right = WALL;
    for ((below, &cell), downs) in debts.iter_mut().zip(row).zip(downs).rev() {
        *downs |= u16::from(*below - i64::from(tie) < right) << bit;
        right = debt(cell, right, *below);
        *below = right;
    }
}

/// The first cell's debt, if a side is so short that all the state fits in registers.
pub(super) fn thin_board(board: &Board<'_>) -> Option<i64> {
    let solve = match board.rows().min(board.cols()) {
        1 => thin::<1>,
        2 => thin::<2>,
        3 => thin::<3>,
        4 => thin::<4>,
        5 => thin::<5>,
        6 => thin::<6>,
        7 => thin::<7>,
        8 => thin::<8>,
        _ => return None,
    };
    Some(solve(board))
}

fn thin<const SIDE: usize>(board: &Board<'_>) -> i64 {
    let mut debts = [WALL; SIDE];
    debts[SIDE - 1] = 0;
    let (cells, cols) = (board.cells(), board.cols());
    if cols == SIDE {
        cells.as_chunks::<SIDE>().0.iter().rev().for_each(|row| climb(row, &mut debts));
    } else {
        // The transposed board has the same answer.
        let rows: [&[i32]; SIDE] = array::from_fn(|row| &cells[row * cols..][..cols]);
        (0..cols).rev().for_each(|col| climb(&rows.map(|row| row[col]), &mut debts));
    }
    debts[0]
}
