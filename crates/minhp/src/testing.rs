//! What the unit tests share: vector levels, seeded boards, and an oracle that plays forwards.

use fearless_simd::Level;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::{Board, Move, Route};

/// Every vector level that this machine has.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx512().and(best.as_avx2()).map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower: [Option<Level>; 0] = [];
    lower.into_iter().flatten().chain([best]).collect()
}

pub(crate) struct Dice(Pcg64Mcg);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::new(u128::from(seed) << 1 | 1))
    }

    pub(crate) fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A board of one of several kinds: full of ties, costly, or at the edges of 32 bits.
    pub(crate) fn board(&mut self, rows: usize, cols: usize) -> Board<'static> {
        let kind = self.below(7);
        let edges = [i32::MIN, i32::MIN + 1, -(1 << 30), -1, 0, 1, 1 << 30, i32::MAX];
        let cell = |_| match kind {
            0 => self.below(4) as i32 - 2,
            1 | 2 => self.below(4001) as i32 - 3000,
            3 => self.0.next_u32() as i32,
            4 => self.pick(&edges),
            5 if self.below(40) == 0 => self.pick(&edges),
            5 => self.below(3) as i32 - 1,
            // Debts creep up to 31 bits about half-way across.
            _ => -(self.below((u32::MAX as usize / (rows + cols) * 3).min(1 << 31)) as i32),
        };
        Board::new(rows, cols, (0..rows * cols).map(cell).collect()).unwrap()
    }
}

/// Whether some route survives from `start`, found by keeping the most health at each cell.
fn survives(board: &Board<'_>, start: u64) -> bool {
    let mut most: Vec<Option<i128>> = vec![None; board.cols()];
    most[0] = Some(start.into()).filter(|&health| health > 0);
    for row in board.iter_rows() {
        let mut left = None;
        for (above, &cell) in most.iter_mut().zip(row) {
            left = left.max(*above).map(|health| health + i128::from(cell)).filter(|&h| h > 0);
            *above = left;
        }
    }
    most[board.cols() - 1].is_some()
}

#[track_caller]
pub(crate) fn assert_least(board: &Board<'_>, answer: u64) {
    assert!(survives(board, answer), "{answer} is too little for {board:?}");
    assert!(!survives(board, answer - 1), "{answer} is too much for {board:?}");
}

/// Plays the moves, and checks all else that the route says against what happens.
#[track_caller]
pub(crate) fn assert_replays(board: &Board<'_>, route: &Route) {
    let mut cells = vec![(0, 0)];
    for step in route.moves() {
        let (row, col) = cells[cells.len() - 1];
        cells.push(if *step == Move::Right { (row, col + 1) } else { (row + 1, col) });
    }
    assert_eq!(cells.last(), Some(&(board.rows() - 1, board.cols() - 1)));
    assert!(route.cells().eq(cells.iter().copied()));
    let (mut health, mut lowest) = (i128::from(route.min_health()), (i128::MAX, (0, 0)));
    assert_eq!(route.health().len(), cells.len());
    for (&cell, &claimed) in cells.iter().zip(route.health()) {
        health += i128::from(board[cell]);
        assert!(health >= 1 && health == claimed.into(), "at {cell:?} of {board:?}");
        lowest = lowest.min((health, cell));
    }
    assert_eq!(route.bottleneck(), lowest.1);
}
