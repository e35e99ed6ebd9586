//! Running the suite up to its first failure, and confirming that.

use std::slice;
use std::time::Duration;

use minhp::Board;

use super::verdict::{Certainty, Fault, Verdict};
use crate::Limits;
use crate::runner::{Attempt, Reply, Runner, TimeLimit};
use crate::shapes::Boards;
use crate::suite::{Density, stages};

/// How long each of shrinking and naming may take. Small boards need a fraction of it.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// A time-out on a board with so few cells is tried again, as size cannot be its cause.
pub const TINY: usize = 25;

/// Finds out whether a solution is right, and if not, where it goes wrong.
pub struct Examiner<'a, E> {
    /// Runs the solution.
    pub runner: &'a mut dyn Runner<Error = E>,
    /// What the boards keep to.
    pub limits: Limits,
    /// Chooses the boards.
    pub seed: u64,
    /// The time for each board.
    pub time_limit: TimeLimit,
    /// The user's boards, which come first wherever the limits allow them.
    pub own_boards: &'a [Board<'static>],
    /// Is told, in a few words, what the examiner is busy with.
    pub progress: &'a dyn Fn(&str),
}

impl<E> Examiner<'_, E> {
    /// A fault in the verdict is confirmed, but not yet explained.
    pub(super) fn run_suite(&mut self) -> Result<Verdict, E> {
        let (limits, seed, density) = (self.limits, self.seed, self.density());
        let own: Boards =
            self.own_boards.iter().filter(|board| limits.allows(board)).cloned().collect();
        let stages = stages(density).map(|stage| (stage.name, stage.boards(limits, seed, density)));
        let (mut boards, mut passed, mut time) = (Boards::new(), 0, Duration::ZERO);
        for (stage, drawn) in [("your boards", own)].into_iter().chain(stages) {
            boards.extend(drawn);
            while passed < boards.len() {
                (self.progress)(&format!("{passed} {limits} boards passed; trying {stage}"));
                for attempt in self.runner.reply_quickly(&boards[passed..], self.time_limit)? {
                    let board = &boards[passed];
                    passed += 1;
                    if !attempt.reply.is_right_for(board) {
                        match self.confirm(&boards[..passed], attempt)? {
                            Some(fault) => return Ok(Verdict::Failed(Box::new(fault))),
                            None => break,
                        }
                    } else if board.cells().len() == limits.longest_side.pow(2) {
                        time = time.max(attempt.time);
                    }
                }
            }
        }
        Ok(Verdict::Accepted { boards: passed, time })
    }

    /// The fault in an attempt at the last of `boards`, unless it proves not to be the solution's.
    fn confirm(&mut self, boards: &[Board<'static>], attempt: Attempt) -> Result<Option<Fault>, E> {
        let (board, history) = boards.split_last().expect("a board has failed");
        let timed_out = matches!(attempt.reply, Reply::Timeout(_));
        let mut fault = Fault::new(board.clone(), attempt, history.len());
        if timed_out && (history.is_empty() || board.cells().len() > TINY) {
            return Ok(Some(fault));
        }
        (self.progress)("found a failure; trying it in a fresh process");
        if let Some(attempt) = self.fails(&[], board)? {
            fault.attempt = attempt;
        } else if !self.find_kept_state(&mut fault, history)? {
            // A busy machine, or our own packing of boards, is no fault of the solution.
            if self.runner.stop_overpacking() || timed_out {
                return Ok(None);
            }
            fault.certainty = Certainty::Unrepeatable;
        }
        Ok(Some(fault))
    }

    /// The attempt, if a fresh process fails on `board` after `earlier`.
    pub(super) fn fails(
        &mut self,
        earlier: &[Board<'static>],
        board: &Board<'static>,
    ) -> Result<Option<Attempt>, E> {
        let boards = [earlier, slice::from_ref(board)].concat();
        let attempt = self.runner.run_fresh(&boards, self.time_limit)?;
        Ok(attempt.filter(|attempt| !attempt.reply.is_right_for(board)))
    }

    pub(super) fn density(&self) -> Density {
        if self.runner.most_boards() == 1 { Density::Thin } else { Density::Full }
    }

    /// A process for every board needs longer.
    pub(super) fn search_time(&self) -> Duration {
        SEARCH_TIME * if self.density() == Density::Thin { 3 } else { 1 }
    }
}
