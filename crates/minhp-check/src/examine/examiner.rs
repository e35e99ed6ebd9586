//! Running the suite: confirming its first failure, and going on until each group has a standing.

use std::slice;
use std::time::Duration;

use minhp::Board;

use super::verdict::{Certainty, Fault, TINY, Verdict};
use crate::groups::{Group, Groups, Standing};
use crate::runner::{Attempt, Reply, Runner, TimeLimit};
use crate::shapes::Boards;
use crate::suite::{Density, stages};
use crate::wording::limit_in_seconds;
use crate::{Limits, Listing};

/// How long each of shrinking and naming may take. Small boards need a fraction of it.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// How long a function is given for a small board, once it has hung on a tiny one.
const SHORT_LIMIT: Duration = Duration::from_millis(250);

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
    /// Whether long and large boards are run after a failure too, as marks need.
    pub every_group: bool,
    /// The solution's lines, or none if they are not known.
    pub listing: &'a Listing,
    /// Is told, in a few words, what the examiner is busy with.
    pub progress: &'a dyn Fn(&str),
}

/// What the suite has shown so far.
#[derive(Default)]
struct Tally {
    /// The boards before the first failure.
    passed: Boards,
    /// The longest time for a board of the largest size.
    largest: Duration,
    /// The longest time for any answer.
    slowest: Duration,
    groups: Groups,
    /// Whether there was a wrong answer or a crash.
    has_erred: bool,
    fault: Option<Fault>,
}

impl<E> Examiner<'_, E> {
    /// After the first failure, only the groups that are `wanted` go on, each up to a failure of
    /// its own. A fault in the verdict is confirmed, but not yet explained.
    pub(super) fn run_suite(&mut self, wanted: impl Fn(Group) -> bool) -> Result<Verdict, E> {
        let (limits, seed, density) = (self.limits, self.seed, self.density());
        let is_open = |tally: &Tally, group| {
            tally.fault.is_none() || (wanted(group) && tally.groups.get(group) != Standing::Failed)
        };
        let mut tally = Tally::default();
        let own = self.own_boards.iter().filter(|board| limits.allows(board)).cloned().collect();
        self.run_stage("your boards", own, &mut tally, &is_open)?;
        for stage in stages(density) {
            let groups = stage.groups(limits);
            if groups.iter().any(|&group| is_open(&tally, group)) {
                let boards = stage.boards(limits, seed, density);
                self.run_stage(stage.name, boards, &mut tally, &is_open)?;
            } else {
                groups.iter().for_each(|&group| tally.groups.note(group, Standing::Skipped));
            }
        }
        let Tally { passed, largest: time, groups, has_erred, fault, .. } = tally;
        Ok(match fault {
            Some(fault) => {
                Verdict::Failed(Box::new(Fault { groups, is_only_over_limit: !has_erred, ..fault }))
            }
            None => Verdict::Accepted { boards: passed.len(), time, groups },
        })
    }

    fn run_stage(
        &mut self,
        name: &str,
        mut boards: Boards,
        tally: &mut Tally,
        is_open: &dyn Fn(&Tally, Group) -> bool,
    ) -> Result<(), E> {
        while !boards.is_empty() {
            let (open, closed): (Boards, Boards) =
                boards.into_iter().partition(|board| is_open(tally, Group::of(board)));
            closed.iter().for_each(|board| tally.groups.note(Group::of(board), Standing::Skipped));
            boards = open;
            let done = self.run_until_failure(name, &boards, tally)?;
            if tally.fault.is_none() {
                tally.passed.extend(boards.drain(..done));
            } else {
                boards.drain(..done);
            }
        }
        Ok(())
    }

    /// Says how many of `boards` it got through, counting the one that failed.
    fn run_until_failure(
        &mut self,
        stage: &str,
        boards: &[Board<'static>],
        tally: &mut Tally,
    ) -> Result<usize, E> {
        let (limits, mut done) = (self.limits, 0);
        while done < boards.len() {
            // A solution that hangs in every group must not use up the whole limit in each.
            let limit = match &tally.fault {
                Some(fault) if fault.is_endless() && !self.every_group => {
                    self.short_limit(tally.slowest)
                }
                Some(fault) if fault.is_endless() && Group::of(&boards[done]).is_small() => {
                    self.time_limit.at_most(Duration::from_secs(1).max(10 * tally.slowest))
                }
                Some(_) if !self.every_group => self.time_limit.brief_beside(tally.slowest),
                _ => self.time_limit,
            };
            let standing = match tally.fault {
                None => format!("{} {limits} boards passed", tally.passed.len() + done),
                Some(_) => "found a failure; seeing what works".into(),
            };
            let (next, time) = (&boards[done], limit_in_seconds(limit.of(&boards[done])));
            let size = format!("{}×{}", next.rows(), next.cols());
            (self.progress)(&format!(
                "{standing}; in {stage}, waiting up to {time} for a {size} board"
            ));
            for attempt in self.runner.reply_quickly(&boards[done..], limit)? {
                let board = &boards[done];
                done += 1;
                if attempt.reply.is_answer() {
                    tally.slowest = tally.slowest.max(attempt.time);
                }
                if !attempt.reply.is_right_for(board) {
                    let is_error = !attempt.reply.is_over_limit();
                    let failed = self.is_own_failure(&boards[..done], attempt, tally)?;
                    tally.has_erred |= failed && is_error;
                    let standing = if failed { Standing::Failed } else { Standing::Passed };
                    tally.groups.note(Group::of(board), standing);
                    return Ok(done);
                }
                tally.groups.note(Group::of(board), Standing::Passed);
                if board.cells().len() == limits.longest_side.pow(2) {
                    tally.largest = tally.largest.max(attempt.time);
                }
            }
        }
        Ok(done)
    }

    /// Whether a failed attempt at the last of `boards` is the solution's fault. The first such
    /// is kept.
    fn is_own_failure(
        &mut self,
        boards: &[Board<'static>],
        attempt: Attempt,
        tally: &mut Tally,
    ) -> Result<bool, E> {
        let (board, before) = boards.split_last().expect("a board has failed");
        if tally.fault.is_none() {
            let length = tally.passed.len();
            tally.passed.extend_from_slice(before);
            tally.fault = self.confirm(board, &tally.passed, attempt)?;
            tally.passed.truncate(length);
            return Ok(tally.fault.is_some());
        }
        // Only a program's boards are packed, which may be what it could not take.
        let is_packed = self.is_program() && self.runner.most_boards() > 1;
        Ok(!is_packed
            || attempt.reply.is_over_limit()
            || self.fails(&[], board)?.is_some()
            || !self.runner.stop_overpacking())
    }

    /// The fault in an attempt at `board`, unless it proves not to be the solution's.
    fn confirm(
        &mut self,
        board: &Board<'static>,
        history: &[Board<'static>],
        attempt: Attempt,
    ) -> Result<Option<Fault>, E> {
        let timed_out = matches!(attempt.reply, Reply::Timeout(_));
        let is_over_memory = matches!(attempt.reply, Reply::MemoryLimit(_));
        let mut fault = Fault::new(board.clone(), attempt, history.len());
        if timed_out && (history.is_empty() || board.cells().len() > TINY) {
            return Ok(Some(fault));
        }
        (self.progress)("found a failure; trying it in a fresh process");
        // A tiny board has had its whole limit once, so a short wait tells a hang from a busy machine.
        if timed_out && self.times_out(board, self.time_limit.at_most(Duration::from_secs(1)))? {
            return Ok(Some(fault));
        }
        if let Some(attempt) = self.fails(&[], board)? {
            fault.attempt = attempt;
        } else if is_over_memory {
            // No judge gives one process thousands of boards.
            return Ok(None);
        } else if !self.find_kept_state(&mut fault, history)? {
            // A busy machine, or our own packing of boards, is no fault of the solution.
            if self.runner.stop_overpacking() || timed_out {
                return Ok(None);
            }
            fault.certainty = Certainty::Unrepeatable;
        }
        Ok(Some(fault))
    }

    pub(super) fn times_out(
        &mut self,
        board: &Board<'static>,
        limit: TimeLimit,
    ) -> Result<bool, E> {
        let attempt = self.runner.run_fresh(slice::from_ref(board), limit)?;
        Ok(attempt.is_some_and(|attempt| matches!(attempt.reply, Reply::Timeout(_))))
    }

    /// Ample time for a small board, from a solution whose answers have taken `slowest`. A program's
    /// start is on the clock too.
    pub(super) fn short_limit(&self, slowest: Duration) -> TimeLimit {
        self.time_limit
            .at_most((SHORT_LIMIT * if self.is_program() { 3 } else { 1 }).max(10 * slowest))
    }

    pub(super) fn is_program(&self) -> bool {
        self.runner.most_boards() < usize::MAX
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
