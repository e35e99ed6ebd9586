//! A wrong answer or a crash: shrinking its board, and naming the mistake.

use super::examiner::Examiner;
use super::verdict::{Certainty, Fault, TINY};
use crate::mistakes::{self, Observation};
use crate::runner::{Attempt, Reply};
use crate::shrink::shrink;
use crate::suite::Density;

impl<E> Examiner<'_, E> {
    pub(super) fn explain_wrong_answer(&mut self, fault: &mut Fault) -> Result<(), E> {
        self.shrink_alone(fault)?;
        self.name_mistake(fault)?;
        if fault.attempt.reply.is_answer() && fault.certainty != Certainty::Unrepeatable {
            self.find_own_table(fault)?;
        }
        Ok(())
    }

    /// Shrinks in the running process, which is quick. If what that process remembers has misled
    /// the search, it starts again with a fresh process for every board.
    pub(super) fn shrink_alone(&mut self, fault: &mut Fault) -> Result<(), E> {
        (self.progress)("found a failure; shrinking it");
        let (kind, limit) = (fault.attempt.reply.clone(), self.time_limit.brief());
        for fresh in [false, true] {
            let (limits, deadline) = (self.limits, self.runner.now() + self.search_time());
            let shrunk = shrink(fault.board.clone(), limits, &mut |boards| {
                if self.runner.now() >= deadline {
                    return Ok(None);
                }
                let replies = if fresh {
                    Vec::from_iter(self.runner.run_fresh(&boards[..1], limit)?)
                } else {
                    self.runner.reply_quickly(boards, limit)?
                };
                let fails = |(Attempt { reply, .. }, board): (&Attempt, _)| {
                    reply.is_like(&kind) && !reply.is_right_for(board)
                };
                Ok(Some(replies.iter().zip(boards).map(fails).collect()))
            })?;
            if let Some(attempt) =
                self.fails(&[], &shrunk.board)?.filter(|attempt| attempt.reply.is_like(&kind))
            {
                fault.certainty =
                    if shrunk.finished { Certainty::Settled } else { Certainty::PartlyShrunk };
                (fault.board, fault.attempt) = (shrunk.board, attempt);
                return Ok(());
            }
        }
        fault.certainty = Certainty::Unrepeatable;
        Ok(())
    }

    fn name_mistake(&mut self, fault: &mut Fault) -> Result<(), E> {
        if let Reply::Crash(crash) = &fault.attempt.reply {
            // A larger board may have outgrown an array, and a program may have misread its input.
            let is_telling = fault.board.cells().len() <= TINY && fault.passed > 0;
            fault.mistake = mistakes::in_crash(&crash.log).filter(|_| is_telling);
        }
        let Reply::Number(actual) = fault.attempt.reply else { return Ok(()) };
        let mut observations = vec![Observation::new(fault.board.clone(), Some(actual))];
        let is_whole = self.probe(&mut observations)?;
        let (suspects, named): (Vec<_>, Vec<_>) =
            mistakes::identify(&observations, is_whole).partition(|mistake| mistake.needs_fix());
        fault.suspects = suspects.into_iter().filter(|it| it.explains(&observations[0])).collect();
        let Some(&mistake) = named.first() else {
            return self.recognise_idea(fault, &observations);
        };
        // The board that is shown must be an example of the mistake that is named.
        if !mistake.explains(&observations[0]) {
            let Some(example) =
                observations.iter().find(|observation| mistake.explains(observation))
            else {
                return Ok(());
            };
            let Some(attempt) = self.fails(&[], &example.board)? else { return Ok(()) };
            (fault.board, fault.attempt) = (example.board.clone(), attempt);
            self.shrink_alone(fault)?;
        }
        let shown = Observation::new(fault.board.clone(), fault.attempt.reply.number());
        fault.mistake = mistake.explains(&shown).then_some(mistake);
        Ok(())
    }

    /// To the failure, adds the answers to boards that tell mistakes apart. Says whether it got to
    /// their end.
    fn probe(&mut self, observations: &mut Vec<Observation>) -> Result<bool, E> {
        (self.progress)("comparing the answers with known mistakes");
        let deadline = self.runner.now() + self.search_time();
        let groups = match self.density() {
            Density::Full => mistakes::probes(&observations[0].board, self.limits),
            Density::Thin => mistakes::few_probes(&observations[0], self.limits),
        };
        for group in groups {
            let mut rest = &group[..];
            while !rest.is_empty() {
                let attempts = self.runner.reply_quickly(rest, self.time_limit.brief())?;
                let replies: Vec<_> = attempts.into_iter().map(|attempt| attempt.reply).collect();
                if replies.last().is_some_and(Reply::is_over_limit) || self.runner.now() > deadline
                {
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
}
