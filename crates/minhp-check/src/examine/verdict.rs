//! What a check finds.

use minhp::Board;

use crate::mistakes::Mistake;
use crate::runner::Attempt;

/// What a check finds.
pub enum Verdict {
    /// Every answer was right.
    Accepted {
        /// How many there were.
        boards: usize,
    },
    /// The compiler's messages.
    CompileError(String),
    /// A wrong answer, a crash or a time-out.
    Failed(Box<Fault>),
}

/// A failure, pinned down as far as it could be.
pub struct Fault {
    /// The board that shows it.
    pub board: Board<'static>,
    /// What the solution made of that board.
    pub attempt: Attempt,
    /// The boards that must come first in the same process.
    pub earlier: Vec<Board<'static>>,
    /// The known mistake, where the evidence leaves no doubt.
    pub mistake: Option<&'static Mistake>,
    /// How far it was pinned down.
    pub certainty: Certainty,
    /// How many boards were answered rightly before the first failure.
    pub passed: usize,
}

/// How far a failure was pinned down.
#[derive(Clone, Copy, PartialEq)]
pub enum Certainty {
    /// There is nothing to add.
    Settled,
    /// Time ran out while it was being shrunk.
    PartlyShrunk,
    /// It did not show again every time.
    Unrepeatable,
}
