//! The vector kernel for a long board with a side of at most eight: a lane for each line along it.
//!
//! The transposed board has the same answer, so the lines may be rows or columns. Each runs two
//! cells behind the next, which lets the shift between lanes overlap the step after it.
//!
//! ```text
//! lane 5   . . . . A a . .      A comes from a, of the step before,
//! lane 6   . . B b * . . .      and from *, of the step before that.
//! lane 7   C c . . . . . .
//! ```
//!
//! The last line is in the last lane. Spare lanes repeat the first line, and nothing reads them.

use std::array;

use fearless_simd::{Level, i32x8, prelude::*, u32x8};

use super::lanes::{Lanes, widen};
use super::load::LANES;
use super::obstacles::Obstacles;
use crate::model::Board;
use crate::vectors::with_vectors;

const LAG: usize = 2;
/// How far the first lane is behind the last.
const LEAD: usize = LAG * (LANES - 1);
/// On a narrower or shorter board the scalar loop is as fast.
const MIN_SIDE: usize = 4;
const MIN_LENGTH: usize = 100;

#[inline]
pub(super) fn suits(board: &Board<'_>) -> bool {
    let (rows, cols) = (board.rows(), board.cols());
    rows.max(cols) >= MIN_LENGTH && (MIN_SIDE..=LANES).contains(&rows.min(cols))
}

/// The first cell's debt, or `None` if there are no vectors or some debt passed 31 bits.
pub(super) fn sweep(board: &Board<'_>, obstacles: Obstacles, level: Level) -> Option<i64> {
    let debt = if obstacles.any() {
        with_vectors!(level, |simd| kernel::<_, true>(simd, board, obstacles))
    } else {
        with_vectors!(level, |simd| kernel::<_, false>(simd, board, obstacles))
    };
    debt?.map(widen)
}

#[inline(always)]
fn kernel<S: Simd, const CHECKED: bool>(
    simd: S,
    board: &Board<'_>,
    obstacles: Obstacles,
) -> Option<u32> {
    let (rows, cols) = (board.rows(), board.cols());
    let (length, spare) = (rows.max(cols), LANES - rows.min(cols));
    let (along, across) = if rows > cols { (cols, 1) } else { (1, cols) };
    let lines: [_; LANES] =
        array::from_fn(|lane| &board.cells()[lane.saturating_sub(spare) * across..]);
    // At step `x` a lane is at `x - LAG * lane`. Off the board, a cell of 0 leaves its debt as it is.
    let at_either_end = |x: usize| {
        array::from_fn(|lane| {
            x.checked_sub(LAG * lane)
                .filter(|&at| at < length)
                .map_or(0, |at| lines[lane][at * along])
        })
    };

    let mut front = Front::<S, CHECKED>::new(simd, obstacles);
    for x in (length..length + LEAD).rev() {
        front.advance(at_either_end(x));
    }
    // Once all are seen to have one length, one check of the bounds serves every lane.
    let (span, mut middles) = ((length - LEAD - 1) * along + 1, lines);
    for (lane, middle) in middles.iter_mut().enumerate() {
        *middle = &middle[(LEAD - LAG * lane) * along..][..span];
    }
    let (mut at, mut cells) = (span - 1, [0; LANES]);
    while at < span {
        for lane in 0..LANES {
            cells[lane] = middles[lane][at];
        }
        front.advance(cells);
        at = at.wrapping_sub(along);
    }
    for x in (LAG * spare..LEAD).rev() {
        front.advance(at_either_end(x));
    }
    let debts: [u32; LANES] = front.debts.into();
    front.lanes.are_exact().then_some(debts[spare])
}

/// The latest debt of each line.
struct Front<S: Simd, const CHECKED: bool> {
    lanes: Lanes<S, CHECKED>,
    debts: u32x8<S>,
    /// For each line, the debt beside it in the next line, at the coming steps.
    beside: [u32x8<S>; LAG],
}

impl<S: Simd, const CHECKED: bool> Front<S, CHECKED> {
    /// The exit lies beyond the end of the last line.
    #[inline(always)]
    fn new(simd: S, obstacles: Obstacles) -> Self {
        let lanes = Lanes::new(simd, obstacles);
        Self { debts: lanes.off_board().slide::<1>(0), beside: [lanes.off_board(); LAG], lanes }
    }

    #[inline(always)]
    fn advance(&mut self, cells: [i32; LANES]) {
        self.debts = self.lanes.debts(
            i32x8::from_slice(self.lanes.simd, &cells),
            self.debts,
            self.beside[0],
        );
        self.beside = [self.beside[1], self.debts.slide::<1>(self.lanes.off_board())];
    }
}
