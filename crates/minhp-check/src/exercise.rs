//! Boards to be worked by hand, on which the tempting method fails.
//!
//! An exercise has an answer above 1 and exactly one best route, and the forward table gets it
//! wrong. One random 4×4 board in 200 is like that, and far fewer large ones. So a random board is
//! mended a cell at a time, keeping each change that leaves it no further from an exercise.
//!
//! As with a [`Shape`], the boards that a seed gives must never change.

use std::collections::HashSet;

use minhp::{Board, Rules};

use crate::mistakes::models::{better, forward};
use crate::shapes::{Boards, Random, Shape, Size, Values};

/// The most cells in an exercise, and the most exercises at once. Both are far beyond a class.
pub const MOST_EXERCISE_CELLS: usize = 400;
/// See [`MOST_EXERCISE_CELLS`].
pub const MOST_EXERCISES: usize = 10_000;
/// A board that is no exercise after so many changes for each cell is dropped.
const CHANGES_PER_CELL: usize = 8;
/// The search ends after so many changes without a new exercise.
const PATIENCE: usize = 100_000;

/// Up to `count` different exercises. There are fewer if the search stops finding new ones.
pub fn exercises(count: usize, size: Size, values: Values, random: &mut Random) -> Boards {
    // Without both gains and losses, or without a choice of route, a forward table is right.
    let even_bound = values.max.min(values.min.saturating_neg());
    if even_bound <= 0 || size.0.min(size.1) == 1 {
        return Boards::new();
    }
    // In a lopsided range, the exercises are mostly where gains and losses are of one size. On a
    // large board they are where losses outweigh gains, so that the last moves still matter.
    let even = Values::within(even_bound);
    let ranges = [values, even, Values { max: even_bound - even_bound / 2, ..even }];
    let changes = CHANGES_PER_CELL * size.0 * size.1;
    let (mut found, mut seen, mut fruitless) = (Boards::new(), HashSet::new(), 0);
    while found.len() < count && fruitless < PATIENCE {
        let range = random.pick(&ranges);
        match mended(Shape::Random.board(size, range, random), changes, range, random) {
            Some(board) if seen.insert(board.cells().to_vec()) => {
                found.push(board);
                fruitless = 0;
            }
            _ => fruitless += changes,
        }
    }
    found
}

fn mended(
    mut board: Board<'static>,
    changes: usize,
    Values { min, max }: Values,
    random: &mut Random,
) -> Option<Board<'static>> {
    let mut distance = distance_from_exercise(&board);
    for _ in 0..changes {
        let mut cells = board.cells().to_vec();
        let at = random.between(0, cells.len() as i64 - 1) as usize;
        cells[at] = random.between(min.into(), max.into()) as i32;
        let changed = Board::new(board.rows(), board.cols(), cells).expect("the size is the same");
        let new_distance = distance_from_exercise(&changed);
        if new_distance <= distance {
            (board, distance) = (changed, new_distance);
        }
        if distance == 0 {
            return Some(board);
        }
    }
    None
}

/// The spare turns of a best route, and one for each other demand that the board does not meet.
fn distance_from_exercise(board: &Board<'_>) -> usize {
    let answer = board.min_health() as i64;
    let kept = forward(board, |above, left, cell| better(above, left, |walk| walk).enter(cell));
    spare_turns(board) + usize::from(answer == 1) + usize::from(kept.need() == answer)
}

/// At how many cells of the best route both moves would do. With none, it is the only best route,
/// as any other would have to leave it somewhere.
fn spare_turns(board: &Board<'_>) -> usize {
    let (needs, route) = (Rules::new().table(board).expect("an exercise is small"), board.route());
    let has_two_ways = |&((row, col), &health): &((usize, usize), &u64)| {
        let would_do = |row, col| needs.need(row, col).is_some_and(|need| need <= health);
        let has_both = row + 1 < board.rows() && col + 1 < board.cols();
        has_both && would_do(row + 1, col) && would_do(row, col + 1)
    };
    route.cells().zip(route.health()).filter(has_two_ways).count()
}
