//! How far a player gets on too little health.
//!
//! Once the start is fixed, more health at a cell is always better. So this pass can run forwards,
//! which the search for the answer cannot.

use std::ops::Range;

use crate::Board;

/// The health at a cell that no route survives.
pub const DEAD: u64 = 0;

/// The last cell that the luckiest route survives.
#[derive(Clone, Copy)]
pub struct Furthest {
    /// Its row and column.
    pub cell: (usize, usize),
    /// The health on leaving it.
    pub health: u64,
}

/// The living cell that is the most moves from the start, and of those the one with most health.
/// There is none if the first cell kills.
pub fn furthest(board: &Board<'_>, start: u64) -> Option<Furthest> {
    let (mut best, mut record) = (None, (0, DEAD));
    for_each_living_row(board, start, |row, healths| {
        if let Some(col) = healths.iter().rposition(|&health| health != DEAD)
            && (row + col, healths[col]) > record
        {
            record = (row + col, healths[col]);
            best = Some(Furthest { cell: (row, col), health: healths[col] });
        }
    });
    best
}

/// The most health with which any route leaves each cell of these rows and columns.
pub fn most_health(
    board: &Board<'_>,
    start: u64,
    rows: Range<usize>,
    cols: Range<usize>,
) -> Vec<Vec<u64>> {
    let mut kept = vec![vec![DEAD; cols.len()]; rows.len()];
    for_each_living_row(board, start, |row, healths| {
        if rows.contains(&row) {
            kept[row - rows.start].copy_from_slice(&healths[cols.clone()]);
        }
    });
    kept
}

fn for_each_living_row(board: &Board<'_>, start: u64, mut visit: impl FnMut(usize, &[u64])) {
    let mut healths = vec![DEAD; board.cols()];
    healths[0] = start;
    for (row, cells) in board.iter_rows().enumerate() {
        let mut left = DEAD;
        for (above, &cell) in healths.iter_mut().zip(cells) {
            let before = left.max(*above);
            left = if before == DEAD { DEAD } else { before.saturating_add_signed(cell.into()) };
            *above = left;
        }
        if healths.iter().all(|&health| health == DEAD) {
            return;
        }
        visit(row, &healths);
    }
}
