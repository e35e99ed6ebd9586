//! Running the suite, and getting to the bottom of the first failure.
//!
//! An [`Examiner`] puts the suite's boards to a runner, and confirms the first [`Fault`] in a fresh
//! process. The other files each add one step to it, on the way to a [`Verdict`]:
//!
//! | file | for |
//! |---|---|
//! | `wrong_answers` | a wrong answer or a crash: shrinks the board and names the mistake |
//! | `wrong_ideas` | a wrong answer that no model matches: recognises its family |
//! | `watching` | a wrong answer: gets the solution's own table |
//! | `growth` | a time-out: measures how the time grows |
//! | `kept_state` | a board that passes alone: finds the earlier ones that spoil it |
//! | `any_judge` | a program whose judge is not known: finds where it is right |

mod any_judge;
mod examiner;
mod growth;
mod kept_state;
#[cfg(test)]
mod tests;
mod verdict;
mod watching;
mod wrong_answers;
mod wrong_ideas;

use minhp::Format;

pub use examiner::Examiner;
pub use verdict::{Certainty, Fault, OwnTable, Timing, Trial, Verdict};

use crate::{Group, Reply, Standing};

impl<E> Examiner<'_, E> {
    /// The verdict within the examiner's limits.
    pub fn verdict(&mut self) -> Result<Verdict, E> {
        let verdict = self.run_groups()?;
        self.explained(verdict)
    }

    /// The same, but with a board that as many judges as possible could send in this layout.
    pub fn verdict_for_any_judge(&mut self, format: Format) -> Result<Verdict, E> {
        let verdict = match self.run_groups()? {
            Verdict::Failed(fault) => Verdict::Failed(self.compare_judges(fault, format)?),
            accepted => accepted,
        };
        self.explained(verdict)
    }

    /// Runs the suite as far as its first failure, and explains nothing.
    pub fn trial(&mut self) -> Result<Trial, E> {
        Ok(match self.run_suite(|_| false)? {
            Verdict::Failed(fault) => Trial::Failed(Some(fault.board)),
            _ => Trial::Passed,
        })
    }

    fn run_groups(&mut self) -> Result<Verdict, E> {
        let every_group = self.every_group;
        self.run_suite(|group| every_group || group.is_small())
    }

    fn explained(&mut self, verdict: Verdict) -> Result<Verdict, E> {
        let Verdict::Failed(mut fault) = verdict else { return Ok(verdict) };
        if fault.certainty == Certainty::Settled && fault.earlier.is_empty() {
            match fault.attempt.reply {
                Reply::Timeout(_) => self.explain_timeout(&mut fault)?,
                Reply::MemoryLimit(_) => {}
                _ => self.explain_wrong_answer(&mut fault)?,
            }
        }
        fault.groups.note(Group::of(&fault.board), Standing::Failed);
        // Shrinking may have come upon a failure that a judge's suite had missed.
        let right_within = std::mem::take(&mut fault.right_within);
        fault.right_within =
            right_within.into_iter().filter(|&limits| !fault.is_within(limits)).collect();
        Ok(Verdict::Failed(fault))
    }
}
