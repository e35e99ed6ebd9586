//! Running the suite, and getting to the bottom of the first failure.

use std::slice;
use std::time::{Duration, Instant};

use minhp::Board;

use super::verdict::{Certainty, Fault, Verdict};
use crate::mistakes::{self, KEPT_STATE, Observation};
use crate::runner::{Attempt, Reply, Runner, TimeLimit};
use crate::shapes::Boards;
use crate::shrink::{halves, shrink};
use crate::{Error, Limits, suite};

/// How long each of shrinking and naming may take. Small boards need a fraction of it.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// A time-out on a board with so few cells is tried again, as size cannot be its cause.
const TINY: usize = 25;
/// How often kept state must show, so that chance is not taken for it.
const REPEATS: usize = 5;

/// Is told, in a few words, what a check is busy with.
pub type Progress<'a> = &'a dyn Fn(&str);

pub struct Examiner<'a> {
    pub runner: &'a mut dyn Runner,
    pub limits: Limits,
    pub time_limit: TimeLimit,
    pub progress: Progress<'a>,
}

impl Examiner<'_> {
    pub fn run_suite(&mut self, seed: u64) -> Result<Verdict, Error> {
        let mut boards = Boards::new();
        let mut passed = 0;
        for stage in suite::stages() {
            boards.extend(stage.boards(self.limits, seed));
            while passed < boards.len() {
                (self.progress)(&format!("{passed} boards passed; trying {}", stage.name));
                for reply in self.runner.reply_quickly(&boards[passed..], self.time_limit)? {
                    if !reply.is_right_for(&boards[passed]) {
                        match self.investigate(&boards[..=passed], reply)? {
                            Some(fault) => return Ok(Verdict::Failed(Box::new(fault))),
                            None => passed += 1,
                        }
                        break;
                    }
                    passed += 1;
                }
            }
        }
        Ok(Verdict::Accepted { boards: passed })
    }

    /// Explains `reply` to the last of `boards`, unless it proves not to be the solution's fault.
    fn investigate(
        &mut self,
        boards: &[Board<'static>],
        reply: Reply,
    ) -> Result<Option<Fault>, Error> {
        let (board, history) = boards.split_last().expect("a board has failed");
        let timed_out = matches!(reply, Reply::Timeout(_));
        let mut fault = Fault {
            board: board.clone(),
            attempt: Attempt { reply, printed: String::new() },
            earlier: Vec::new(),
            mistake: None,
            certainty: Certainty::Settled,
            passed: history.len(),
        };
        if timed_out && (history.is_empty() || board.cells().len() > TINY) {
            return Ok(Some(fault));
        }
        (self.progress)("found a failure; trying it in a fresh process");
        if let Some(run) = self.fails(&[], board)? {
            fault.attempt = run;
            if !matches!(fault.attempt.reply, Reply::Timeout(_)) {
                self.shrink_alone(&mut fault)?;
                self.name_mistake(&mut fault)?;
            }
        } else if !self.find_kept_state(&mut fault, history)? {
            // A busy machine, or our own packing of boards, is no fault of the solution.
            if self.runner.stop_overpacking() || timed_out {
                return Ok(None);
            }
            fault.certainty = Certainty::Unrepeatable;
        }
        Ok(Some(fault))
    }

    /// The run, if a fresh process fails on `board` after `earlier`.
    fn fails(
        &mut self,
        earlier: &[Board<'static>],
        board: &Board<'static>,
    ) -> Result<Option<Attempt>, Error> {
        let boards = [earlier, slice::from_ref(board)].concat();
        let run = self.runner.run_fresh(&boards, self.time_limit)?;
        Ok(run.filter(|run| !run.reply.is_right_for(board)))
    }

    /// Shrinks in the running process, which is quick. If what that process remembers has misled
    /// the search, it starts again with a fresh process for every board.
    fn shrink_alone(&mut self, fault: &mut Fault) -> Result<(), Error> {
        (self.progress)("found a failure; shrinking it");
        let (kind, limit) = (fault.attempt.reply.clone(), self.time_limit.brief());
        for fresh in [false, true] {
            let (values, deadline) = (self.limits.values, Instant::now() + SEARCH_TIME);
            let shrunk = shrink(fault.board.clone(), values, deadline, &mut |boards| {
                let replies = if fresh {
                    Vec::from_iter(self.runner.run_fresh(&boards[..1], limit)?.map(|run| run.reply))
                } else {
                    self.runner.reply_quickly(boards, limit)?
                };
                let fails = |(reply, board): (&Reply, _)| {
                    reply.is_like(&kind) && !reply.is_right_for(board)
                };
                Ok(replies.iter().zip(boards).map(fails).collect())
            })?;
            if let Some(run) =
                self.fails(&[], &shrunk.board)?.filter(|run| run.reply.is_like(&kind))
            {
                fault.certainty =
                    if shrunk.finished { Certainty::Settled } else { Certainty::PartlyShrunk };
                (fault.board, fault.attempt) = (shrunk.board, run);
                return Ok(());
            }
        }
        fault.certainty = Certainty::Unrepeatable;
        Ok(())
    }

    fn name_mistake(&mut self, fault: &mut Fault) -> Result<(), Error> {
        let Reply::Number(actual) = fault.attempt.reply else { return Ok(()) };
        let mut observations = vec![Observation::new(fault.board.clone(), Some(actual))];
        let mistake = if self.probe(&fault.board, &mut observations)? {
            mistakes::identify(&observations)
        } else {
            mistakes::identify_from_part(&observations)
        };
        let Some(mistake) = mistake else { return Ok(()) };
        // The board that is shown must be an example of the mistake that is named.
        if !mistake.explains(&observations[0]) {
            let Some(example) =
                observations.iter().find(|observation| mistake.explains(observation))
            else {
                return Ok(());
            };
            let Some(run) = self.fails(&[], &example.board)? else { return Ok(()) };
            (fault.board, fault.attempt) = (example.board.clone(), run);
            self.shrink_alone(fault)?;
        }
        let shown = Observation::new(fault.board.clone(), fault.attempt.reply.number());
        fault.mistake = mistake.explains(&shown).then_some(mistake);
        Ok(())
    }

    /// Adds the answers to boards that tell mistakes apart, and says whether it got to their end.
    fn probe(
        &mut self,
        failed: &Board<'_>,
        observations: &mut Vec<Observation>,
    ) -> Result<bool, Error> {
        (self.progress)("comparing the answers with known mistakes");
        let deadline = Instant::now() + SEARCH_TIME;
        for group in mistakes::probes(failed, self.limits) {
            let mut rest = &group[..];
            while !rest.is_empty() {
                let replies = self.runner.reply_quickly(rest, self.time_limit.brief())?;
                if matches!(replies.last(), Some(Reply::Timeout(_))) || Instant::now() > deadline {
                    return Ok(false);
                }
                for (reply, board) in replies.iter().zip(rest) {
                    observations.push(Observation::new(board.clone(), reply.number()));
                }
                // A crash or a stray answer costs a new process, and one says enough of this size.
                let broke = replies.last().is_some_and(|reply| reply.number().is_none());
                rest = if broke { &[] } else { &rest[replies.len()..] };
            }
        }
        Ok(true)
    }

    /// Looks in `history` for the fewest boards after which the fault shows every time.
    fn find_kept_state(
        &mut self,
        fault: &mut Fault,
        history: &[Board<'static>],
    ) -> Result<bool, Error> {
        (self.progress)("the board passes alone; trying it after earlier ones");
        let history = &history[history.len().saturating_sub(self.runner.most_boards() - 1)..];
        let mut length = 0;
        let earlier = loop {
            if length == history.len() {
                return Ok(false);
            }
            length = history.len().min(if length < 4 { length + 1 } else { length * 4 });
            let earlier = &history[history.len() - length..];
            if self.fails(earlier, &fault.board)?.is_some() {
                break earlier.to_vec();
            }
        };
        let boards = self.shrink_sequence([earlier, vec![fault.board.clone()]].concat())?;
        let mut run = None;
        for _ in 0..REPEATS {
            run = self.fails_only_in_sequence(&boards)?;
            match &run {
                None => return Ok(false),
                Some(Attempt { reply: Reply::Timeout(_), .. }) => break,
                Some(_) => {}
            }
        }
        fault.attempt = run.expect("the last repeat failed too");
        fault.earlier = boards;
        fault.board = fault.earlier.pop().expect("the sequence ends in the board");
        // A program that gives no list of numbers may simply not expect several boards.
        let is_program = self.runner.most_boards() < usize::MAX;
        fault.mistake =
            (!is_program || fault.attempt.reply.number().is_some()).then_some(&KEPT_STATE);
        Ok(true)
    }

    /// The run, if the last board fails after the others but not alone.
    fn fails_only_in_sequence(
        &mut self,
        boards: &[Board<'static>],
    ) -> Result<Option<Attempt>, Error> {
        let (board, earlier) = boards.split_last().expect("a sequence has a board");
        Ok(match self.fails(earlier, board)? {
            Some(run) if self.fails(&[], board)?.is_none() => Some(run),
            _ => None,
        })
    }

    /// Drops earlier boards, and then shrinks those that are left.
    fn shrink_sequence(&mut self, mut boards: Boards) -> Result<Boards, Error> {
        let deadline = Instant::now() + SEARCH_TIME;
        for length in halves((boards.len() - 1) / 2) {
            let mut at = 0;
            while at + length < boards.len() && Instant::now() < deadline {
                let fewer = [&boards[..at], &boards[at + length..]].concat();
                match self.fails_only_in_sequence(&fewer)? {
                    Some(_) => boards = fewer,
                    None => at += length,
                }
            }
        }
        for at in (0..boards.len()).rev() {
            let (mut trial, values) = (boards.clone(), self.limits.values);
            let shrunk = shrink(boards[at].clone(), values, deadline, &mut |candidates| {
                trial[at] = candidates[0].clone();
                Ok(vec![self.fails_only_in_sequence(&trial)?.is_some()])
            })?;
            boards[at] = shrunk.board;
            if !shrunk.finished {
                break;
            }
        }
        Ok(boards)
    }
}
