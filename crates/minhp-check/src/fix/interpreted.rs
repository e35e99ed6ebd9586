//! The workshop of a runner that can load another text at any time.

use std::time::Duration;

use super::{Screen, Workshop};
use crate::{Examiner, Limits, Listing, Runner, TimeLimit, Trial, Variant, changed};

/// A runner that needs no build.
pub trait Interpreter: Runner {
    /// From now on, runs this text in place of the solution's, and takes a crash for a wrong answer.
    /// One that is only `screened` may be altered, so that it is quick to stop.
    fn take_up(&mut self, text: &str, is_screened: bool) -> Result<(), Self::Error>;
}

/// An interpreter, with what it needs to run the suite.
pub struct Interpreted<'a, I> {
    /// Runs each variant.
    pub interpreter: &'a mut I,
    /// The solution's own text.
    pub text: &'a str,
    /// The limits that the solution was checked within.
    pub limits: Limits,
    /// The seed of that check.
    pub seed: u64,
    /// Its time for each board.
    pub time_limit: TimeLimit,
}

impl<I: Interpreter> Workshop for Interpreted<'_, I> {
    type Error = I::Error;

    fn now(&self) -> Duration {
        self.interpreter.now()
    }

    fn screen(
        &mut self,
        variants: &[Variant],
        screen: &Screen,
        deadline: Duration,
    ) -> Result<Vec<usize>, I::Error> {
        let mut scores = Vec::new();
        for variant in variants {
            if self.now() >= deadline || scores.last() == Some(&screen.boards.len()) {
                break;
            }
            self.interpreter.take_up(&changed(self.text, variant, 0).unwrap_or_default(), true)?;
            scores.push(screen.score(self.interpreter)?);
        }
        Ok(scores)
    }

    fn try_whole(&mut self, text: &str) -> Result<Trial, I::Error> {
        self.interpreter.take_up(text, false)?;
        Examiner {
            runner: self.interpreter,
            limits: self.limits,
            seed: self.seed,
            time_limit: self.time_limit,
            own_boards: &[],
            every_group: false,
            listing: &Listing::new(),
            progress: &|_| (),
        }
        .trial()
    }
}
