//! The few boards on which every variant is tried.

use std::time::Duration;

use minhp::Board;

use crate::shapes::{Boards, Random, Shape, with_rival_routes};
use crate::{Fault, Group, Limits, Runner, Standing, TimeLimit};

/// One of each small group, and more where slips hide.
const SIZES: [(usize, usize); 9] =
    [(1, 1), (1, 2), (1, 4), (2, 1), (4, 1), (2, 2), (3, 3), (2, 4), (5, 3)];
/// Walking every route of such a square takes too long, and two numbers side by side meet in it.
const TELLING_SIDE: usize = 16;
/// A board with more cells may be slow in a right solution too, so it is tried late.
const CHEAP_CELLS: usize = 100;
/// Many variants never end, so the wait for each is short.
const PATIENCE: Duration = Duration::from_millis(100);

/// Boards in the order in which they are tried, and the time for each.
#[derive(Clone)]
pub struct Screen {
    /// A variant's score is how many of them it gets right before its first failure.
    pub boards: Boards,
    /// For a function. A runner that starts a process for each board must add to it.
    pub limit: TimeLimit,
}

impl Screen {
    /// A change that does nothing passes all that the solution passes, so the failing board comes
    /// first. If that is slow to run, it follows the quick boards that weed out harmful changes.
    pub(super) fn new(fault: &Fault, limits: Limits) -> Self {
        let random = &mut Random::new(0);
        let mut boards = Boards::new();
        for size in limits.nearest_sizes(SIZES) {
            boards.extend(
                [3, 3, 9]
                    .map(|most| Shape::Random.board(size, limits.values.near_zero(most), random)),
            );
            boards.push(Shape::Harsh.board(size, limits.values, random));
            boards.extend(
                (size.0.min(size.1) > 1).then(|| with_rival_routes(size, limits.values, random)),
            );
        }
        boards.push(Shape::Lowest.board(limits.nearest_size((2, 100)), limits.values, random));
        let telling = limits.nearest_size((TELLING_SIDE, TELLING_SIDE));
        boards.push(Shape::Harsh.board(telling, limits.values, random));
        let mut boards: Boards = boards.into_iter().filter_map(|board| limits.fit(board)).collect();

        let is_slow = fault.attempt.reply.is_over_limit();
        let is_passed = |board: &&Board<'_>| fault.groups.get(Group::of(board)) == Standing::Passed;
        let is_costly = is_slow || fault.board.cells().len() > CHEAP_CELLS;
        let place = boards.iter().take_while(|board| is_costly && is_passed(board)).count();
        boards.splice(place..place, fault.boards().cloned());
        let needed =
            if fault.attempt.reply.is_answer() { fault.attempt.time } else { Duration::ZERO };
        Self { boards, limit: TimeLimit::DEFAULT.at_most(PATIENCE).longer_by(3 * needed) }
    }

    /// The same boards, for the changes to a variant that failed on the one at `place`.
    pub(super) fn after(&self, place: usize) -> Self {
        let mut screen = self.clone();
        if screen.boards.get(place).is_some_and(|board| board.cells().len() <= CHEAP_CELLS) {
            screen.boards[..=place].rotate_right(1);
        }
        screen
    }

    /// How many of the boards a variant gets right before its first failure.
    pub fn score<E>(&self, runner: &mut dyn Runner<Error = E>) -> Result<usize, E> {
        let mut passed = 0;
        while passed < self.boards.len() {
            // Most variants fail the first, so no other is sent with it.
            let boards = if passed == 0 { &self.boards[..1] } else { &self.boards[passed..] };
            for (attempt, board) in runner.reply_quickly(boards, self.limit)?.iter().zip(boards) {
                if !attempt.reply.is_right_for(board) {
                    return Ok(passed);
                }
                passed += 1;
            }
        }
        Ok(passed)
    }
}
