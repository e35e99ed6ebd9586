//! The baseline for every benchmark.

use std::hint::select_unpredictable;

/// Above every debt of the benchmarks, with room for one more cell.
const BLOCKED: i32 = i32::MAX - 10_000;

/// The fastest scalar sweep found: 32 bits with no check, and no branch.
#[inline]
pub fn sweep(cells: &[i32], cols: usize, debts: &mut Vec<i32>) -> u64 {
    debts.clear();
    debts.resize(cols, BLOCKED);
    debts[cols - 1] = 0;
    for row in cells.rchunks_exact(cols) {
        let mut right = BLOCKED;
        for (below, &cell) in debts.iter_mut().zip(row).rev() {
            let debt = |after: i32| select_unpredictable(after < cell, 0, after.wrapping_sub(cell));
            right = select_unpredictable(right < *below, debt(right), debt(*below));
            *below = right;
        }
    }
    debts[0] as u64 + 1
}
