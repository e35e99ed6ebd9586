//! A wrong answer: watching the solution on the failing board, and on others for comparison.

use std::slice;

use minhp::Board;

use super::examiner::Examiner;
use super::verdict::Fault;
use crate::Limits;
use crate::blame::{self, Trace};
use crate::runner::Reply;
use crate::shapes::{Boards, Random};

/// The trace of a larger board would be long to make and to send.
const WATCHED_CELLS: usize = 150;
/// How many boards are watched that the solution gets right, and how many that it gets wrong.
const RIGHT_SAMPLES: usize = 24;
const WRONG_SAMPLES: usize = 10;

impl<E> Examiner<'_, E> {
    pub(super) fn find_line(&mut self, fault: &mut Fault) -> Result<(), E> {
        if self.listing.is_empty() || fault.board.cells().len() > WATCHED_CELLS {
            return Ok(());
        }
        (self.progress)("watching the solution's values");
        let Some(failing) = self.trace(&fault.board, &fault.attempt.reply)? else { return Ok(()) };
        let mut boards = samples(self.limits);
        let (mut traces, mut right, mut wrong) = (Vec::new(), RIGHT_SAMPLES, WRONG_SAMPLES);
        while !boards.is_empty() && right + wrong > 0 {
            let board = boards.remove(0);
            let limit = self.time_limit.brief();
            let reply = self.runner.reply_quickly(slice::from_ref(&board), limit)?.remove(0).reply;
            let wanted = if reply.is_right_for(&board) { &mut right } else { &mut wrong };
            if reply.is_over_limit() {
                break;
            } else if !reply.is_answer() {
                // A crash costs a new process, and one says enough of this size.
                boards.retain(|other| (other.rows(), other.cols()) != (board.rows(), board.cols()));
            } else if *wanted > 0 {
                *wanted -= 1;
                traces.extend(self.trace(&board, &reply)?);
            }
        }
        fault.blame = blame::find(&failing, &traces, self.listing);
        Ok(())
    }

    /// `None` unless the solution, while it is watched, gives the same `reply` as before.
    fn trace(&mut self, board: &Board<'static>, reply: &Reply) -> Result<Option<Trace>, E> {
        let record = self.runner.watch(board, self.time_limit.brief())?;
        let trace = record.and_then(|record| Trace::parse(&record, board));
        Ok(trace.filter(|trace| trace.reply.number() == reply.number()))
    }
}

/// Small boards that need more than 1. They run from all losses to mostly zeros, so that a
/// solution with any one slip still gets some of them right.
pub(super) fn samples(limits: Limits) -> Boards {
    let (random, mut boards) = (&mut Random::new(0), Boards::new());
    for (highest, zeros_in_four) in [(-1, 0), (9, 0), (4, 1), (9, 2), (-1, 3)].repeat(8) {
        for (rows, cols) in [(2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 2), (2, 1)] {
            let mut cell = |_| {
                let is_zero = random.between(0, 3) < zeros_in_four;
                if is_zero { 0 } else { random.between(-9, highest) as i32 }
            };
            let cells: Vec<_> = (0..rows * cols).map(&mut cell).collect();
            let board = Board::new(rows, cols, cells).expect("the cells fill the size");
            boards.extend(limits.fit(board).filter(|board| board.min_health() > 1));
        }
    }
    boards
}
