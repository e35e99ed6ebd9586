//! All that the examiner knows of a solution: a [`Runner`], which gives a [`Reply`] to each board.

use std::time::Duration;

use minhp::Board;

use crate::SourceLine;

/// Puts boards to a solution, wherever that runs.
pub trait Runner {
    /// Why there can be no verdict, such as an interrupt. The examiner only passes it on.
    type Error;

    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// The replies to one or more of the first boards, got in the quickest way. The process may
    /// have seen other boards before.
    fn reply_quickly(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Vec<Attempt>, Self::Error>;

    /// Gives a new process all the boards in order. The result is for the last one, and is `None`
    /// if the process did not get that far.
    fn run_fresh(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Option<Attempt>, Self::Error>;

    /// What a new process prints in its first moments on a board that it will not finish.
    fn prints_within(
        &mut self,
        _board: &Board<'_>,
        _time: Duration,
    ) -> Result<String, Self::Error> {
        Ok(String::new())
    }

    /// The tables that the language's watcher sees on a board. There is nothing if the language has no
    /// watcher, or the solution gives no answer.
    fn watch(
        &mut self,
        _board: &Board<'_>,
        _limit: TimeLimit,
    ) -> Result<Option<String>, Self::Error> {
        Ok(None)
    }

    /// The most boards that a judge would give to one process. A function may get any number.
    fn most_boards(&self) -> usize {
        usize::MAX
    }

    /// From now on, never packs more boards into an input than a judge would. Says whether that
    /// changes anything.
    fn stop_overpacking(&mut self) -> bool {
        false
    }
}

/// What a solution made of a board.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// A whole number, right or not.
    Number(i64),
    /// An answer that is no whole number, as the solution wrote it.
    Other(String),
    /// It ended without an answer.
    Crash(Crash),
    /// It was stopped after this long.
    Timeout(Duration),
    /// It was stopped for taking more than this many megabytes.
    MemoryLimit(u64),
}

/// How a solution ended without an answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crash {
    /// How it ended, as a phrase: `it exited with status 1`.
    pub cause: String,
    /// What it left on standard error, such as a traceback.
    pub log: String,
    /// Its exit status, if it was a process and has one.
    pub status: Option<i32>,
    /// The signal that ended it, if one did.
    pub signal: Option<i32>,
    /// The innermost line of the user's code that was running.
    pub place: Option<SourceLine>,
}

impl Reply {
    /// What a function returned, given as text. A table that starts from a floating-point infinity
    /// often ends in `7.0`, which is 7.
    pub fn from_answer(answer: &str) -> Self {
        let whole = |value: &f64| value.fract() == 0.0 && value.abs() < 1e15;
        let float = || answer.parse().ok().filter(whole).map(|value| value as i64);
        answer.parse().ok().or_else(float).map_or_else(|| Self::Other(answer.into()), Self::Number)
    }

    /// Whether it is the answer.
    pub fn is_right_for(&self, board: &Board<'_>) -> bool {
        *self == Self::Number(board.min_health() as i64)
    }

    /// The whole number, if it is one.
    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// Whether the solution came to its end.
    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Other(_))
    }

    /// Whether the solution was stopped, for its time or its memory.
    pub fn is_over_limit(&self) -> bool {
        matches!(self, Self::Timeout(_) | Self::MemoryLimit(_))
    }

    /// Whether both are answers, or both failed to be one in the same way.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.is_answer() && other.is_answer())
            || std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// A reply, with what the solution printed on the way to it.
pub struct Attempt {
    /// The answer, or why there is none.
    pub reply: Reply,
    /// Its own prints, which are no part of the answer.
    pub printed: String,
    /// From handing over the input to getting the answer. For a program that includes its start.
    pub time: Duration,
}

/// The time allowed for a board.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    least: Duration,
    per_cell: Duration,
}

impl TimeLimit {
    /// Room for Python's binary search over a million cells on a busy machine, while a small board
    /// soon stops an endless loop.
    pub const DEFAULT: Self =
        Self { least: Duration::from_secs(5), per_cell: Duration::from_micros(55) };

    /// The same limit for every board.
    pub fn fixed(limit: Duration) -> Self {
        Self { least: limit, per_cell: Duration::ZERO }
    }

    /// A shorter limit, for boards on which no verdict rests.
    pub fn brief(self) -> Self {
        self.at_most(Duration::from_secs(2))
    }

    /// The same, but with no more than this for the smallest boards.
    pub(crate) fn at_most(self, time: Duration) -> Self {
        Self { least: self.least.min(time), ..self }
    }

    /// The same, but with this much more for every board.
    pub fn longer_by(self, time: Duration) -> Self {
        Self { least: self.least + time, ..self }
    }

    /// The same, but with ample room for a solution that has needed `time` for an answer.
    pub(crate) fn brief_beside(self, time: Duration) -> Self {
        Self { least: self.brief().least.max(10 * time).min(self.least), ..self }
    }

    /// The time for the smallest boards.
    pub fn least(self) -> Duration {
        self.least
    }

    /// The time for this board.
    pub fn of(self, board: &Board<'_>) -> Duration {
        // Whole seconds read better in a report.
        self.least + Duration::from_secs((self.per_cell * board.cells().len() as u32).as_secs())
    }
}
