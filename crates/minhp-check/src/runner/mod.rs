//! Putting boards to a running solution.

mod function;
mod program;

use std::process::ExitStatus;
use std::time::Duration;

use minhp::Board;

pub use function::Function;
pub use program::Program;

use crate::Error;

pub trait Runner {
    /// The replies to one or more of the first boards, got in the quickest way. The process may
    /// have seen other boards before.
    fn some(&mut self, boards: &[Board<'_>], limit: TimeLimit) -> Result<Vec<Reply>, Error>;

    /// Gives a new process all the boards in order. The result is for the last one, and is `None`
    /// if the process did not get that far.
    fn fresh(&mut self, boards: &[Board<'_>], limit: TimeLimit) -> Result<Option<Run>, Error>;

    /// The most boards that a judge would give to one process.
    fn most_boards(&self) -> usize;

    /// Stops doing what no judge would do to save time, and says whether that changes anything.
    fn stop_hurrying(&mut self) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Number(i64),
    /// An answer that is no whole number, as the solution wrote it.
    Other(String),
    /// It ended in this way, and left this on standard error.
    Crash(ExitStatus, String),
    Timeout(Duration),
}

impl Reply {
    pub fn is_right_for(&self, board: &Board<'_>) -> bool {
        *self == Self::Number(board.min_health() as i64)
    }

    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Other(_))
    }

    /// Whether both are answers, both crashes or both time-outs.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.is_answer() && other.is_answer())
            || std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// A reply, with what the solution printed on the way to it.
pub struct Run {
    pub reply: Reply,
    pub printed: String,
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

    pub fn fixed(limit: Duration) -> Self {
        Self { least: limit, per_cell: Duration::ZERO }
    }

    /// A shorter limit, for boards on which no verdict rests.
    pub fn brief(self) -> Self {
        Self { least: self.least.min(Duration::from_secs(2)), ..self }
    }

    fn of(self, board: &Board<'_>) -> Duration {
        // Whole seconds read better in a report.
        self.least + Duration::from_secs((self.per_cell * board.cells().len() as u32).as_secs())
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
