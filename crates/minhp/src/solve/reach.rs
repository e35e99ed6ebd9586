//! How far a player gets from a given start.
//!
//! Once the start is fixed, more health at a cell is always better. So this pass can run forwards,
//! which the search for the answer cannot. From a start that the rules do not allow, no cell is
//! reached. Health stops at 2^64 - 2, far above every need.

use std::num::NonZeroU64;
use std::ops::Range;

use crate::memory::{self, OutOfMemory};
use crate::model::{Board, Rules};

/// The last cell that the luckiest route survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Furthest {
    /// Its row and column.
    pub cell: (usize, usize),
    /// The health on leaving it.
    pub health: u64,
}

/// The health on leaving a cell that is entered with `health`, if the player survives it.
#[inline]
fn enter(rules: Rules, health: u64, cell: i32) -> Option<u64> {
    let after = rules.health_after(health, cell);
    // The health stops at 0, which a floor of 0 would take for survival.
    let can_pay = i128::from(health) + i128::from(cell) >= 0;
    (can_pay && rules.allows(after) && !rules.is_wall(cell)).then_some(after)
}

/// The living cell that is the most moves from the start, and of those the one with most health.
/// There is none if the player does not survive the first cell.
pub fn furthest(
    board: &Board<'_>,
    rules: Rules,
    start: u64,
) -> Result<Option<Furthest>, OutOfMemory> {
    let rank = |Furthest { cell: (row, col), health }| (row + col, health);
    let mut best = None;
    for_each_living_row(board, rules, start, |row, healths| {
        let last_living =
            healths.iter().enumerate().rev().find_map(|(col, health)| {
                Some(Furthest { cell: (row, col), health: health.get()? })
            });
        if last_living.map(rank) > best.map(rank) {
            best = last_living;
        }
    })?;
    Ok(best)
}

/// The most health with which any route leaves each cell of these rows and columns, and `None`
/// for a cell that no route survives.
pub fn most_health(
    board: &Board<'_>,
    rules: Rules,
    start: u64,
    rows: Range<usize>,
    cols: Range<usize>,
) -> Result<Vec<Vec<Option<u64>>>, OutOfMemory> {
    let mut kept = memory::with_capacity(rows.len())?;
    for _ in rows.clone() {
        kept.push(memory::filled(cols.len(), None)?);
    }
    for_each_living_row(board, rules, start, |row, healths| {
        if rows.contains(&row) {
            for (kept, health) in kept[row - rows.start].iter_mut().zip(&healths[cols.clone()]) {
                *kept = health.get();
            }
        }
    })?;
    Ok(kept)
}

/// An `Option<u64>` in half the room, since a row can be most of the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Health(Option<NonZeroU64>);

impl Health {
    const DEAD: Self = Self(None);

    fn new(health: Option<u64>) -> Self {
        Self(health.map(|health| NonZeroU64::MIN.saturating_add(health)))
    }

    pub fn get(self) -> Option<u64> {
        self.0.map(|one_more| one_more.get() - 1)
    }
}

/// Visits each row, from the top until all are dead, with the most health on leaving its cells.
pub fn for_each_living_row(
    board: &Board<'_>,
    rules: Rules,
    start: u64,
    mut visit: impl FnMut(usize, &[Health]),
) -> Result<(), OutOfMemory> {
    let mut healths = memory::filled(board.cols(), Health::DEAD)?;
    healths[0] = Health::new(rules.allows(start).then_some(start));
    for (row, cells) in board.iter_rows().enumerate() {
        let mut left = Health::DEAD;
        for (above, &cell) in healths.iter_mut().zip(cells) {
            let before = left.max(*above).get();
            left = Health::new(before.and_then(|health| enter(rules, health, cell)));
            *above = left;
        }
        if healths.iter().all(|&health| health == Health::DEAD) {
            break;
        }
        visit(row, &healths);
    }
    Ok(())
}

#[test]
fn both_agree_with_playing_forwards() {
    let mut dice = crate::testing::Dice::new(9);
    for _ in 0..3000 {
        let (rows, cols) = (1 + dice.below(7), 1 + dice.below(7));
        let (board, rules) = dice.game(rows, cols);
        let near = rules.min_health(&board).or(rules.get_cap()).unwrap_or(0).min(1 << 40);
        let start = near.saturating_add_signed(dice.pick(&[-1000, -1, -1, 0, 1]));
        let played = crate::testing::play_forwards(&board, rules, start.into());
        let played: Vec<_> = played.iter().map(|most| most.map(|most| most as u64)).collect();
        assert_eq!(most_health(&board, rules, start, 0..rows, 0..cols).unwrap().concat(), played);

        let living = played.iter().enumerate().filter_map(|(at, &health)| {
            Some(Furthest { cell: (at / cols, at % cols), health: health? })
        });
        let first_best = living.rev().max_by_key(|at| (at.cell.0 + at.cell.1, at.health));
        assert_eq!(furthest(&board, rules, start), Ok(first_best), "{rules:?} {board:?}");
    }
}
