//! What a check finds.

use std::time::Duration;

use minhp::Board;

use crate::change::FixOutcome;
use crate::mistakes::{Mistake, NO_ROUTE_SURVIVES, ROUTE_TOO_EARLY};
use crate::runner::{Attempt, Reply};
use crate::shapes::Size;
use crate::{Groups, Limits};

/// A time-out on a board with so few cells is tried again, as size cannot be its cause.
pub const TINY: usize = 25;

/// What a check finds.
pub enum Verdict {
    /// Every answer was right.
    Accepted {
        /// How many there were.
        boards: usize,
        /// The longest that a board of the largest size took.
        time: Duration,
        /// All that the judge sends have passed.
        groups: Groups,
    },
    /// The compiler's messages.
    CompileError(String),
    /// A wrong answer, a crash, or too much time or memory.
    Failed(Box<Fault>),
}

impl Verdict {
    /// The standing in each group.
    pub fn groups(&self) -> Groups {
        match self {
            Self::Accepted { groups, .. } => *groups,
            Self::CompileError(_) => Groups::default(),
            Self::Failed(fault) => fault.groups,
        }
    }
}

/// How a variant did in the whole suite.
pub enum Trial {
    /// It got every board right.
    Passed,
    /// It did not build, or failed on this board.
    Failed(Option<Board<'static>>),
}

/// The table or function from which a solution took its answer.
pub struct OwnTable {
    /// As the solution has it.
    pub name: String,
    /// Its value for each cell, row by row, where it has one.
    pub values: Vec<Option<String>>,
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
    /// The answers that show the family of a wrong idea, in lines to be quoted.
    pub evidence: Option<String>,
    /// The mistakes that account for the answers, but that only a fix can prove of the code.
    pub(crate) suspects: Vec<&'static Mistake>,
    /// How far it was pinned down.
    pub certainty: Certainty,
    /// How many boards were answered rightly before the first failure.
    pub passed: usize,
    /// Whether no board got a wrong answer or a crash.
    pub is_only_over_limit: bool,
    /// The standing in each group.
    pub groups: Groups,
    /// The table from which it took its answer, if that was seen.
    pub own_table: Option<OwnTable>,
    /// What the search for a fix came to.
    pub fix: FixOutcome,
    /// For a program whose judge was not named, the judges for which it is right.
    pub right_within: Vec<Limits>,
    /// After a time-out, the times on ever larger boards.
    pub timings: Vec<Timing>,
    /// A remark on a failure that is typical of the language.
    pub hint: Option<&'static str>,
}

impl Fault {
    pub(super) fn new(board: Board<'static>, attempt: Attempt, passed: usize) -> Self {
        Self {
            board,
            attempt,
            earlier: Vec::new(),
            mistake: None,
            certainty: Certainty::Settled,
            passed,
            is_only_over_limit: false,
            groups: Groups::default(),
            evidence: None,
            suspects: Vec::new(),
            own_table: None,
            fix: FixOutcome::NotTried,
            right_within: Vec::new(),
            timings: Vec::new(),
            hint: None,
        }
    }

    /// The failing input: the earlier boards, and then the one that fails.
    pub fn boards(&self) -> impl Iterator<Item = &Board<'static>> {
        self.earlier.iter().chain([&self.board])
    }

    /// Whether time ran out on a board so small that its size cannot be the cause.
    pub(crate) fn is_endless(&self) -> bool {
        matches!(self.attempt.reply, Reply::Timeout(_)) && self.board.cells().len() <= TINY
    }

    /// A fix shows which of the suspects is true of the code, and rules out a wrong idea.
    pub(crate) fn reconcile_with_fix(&mut self) {
        let FixOutcome::Found(steps) = &self.fix else { return };
        let is_proved =
            |suspect: &&Mistake| steps.iter().any(|step| suspect.is_undone_by(&step.change));
        let is_family =
            |mistake: &&Mistake| [ROUTE_TOO_EARLY.id, NO_ROUTE_SURVIVES.id].contains(&mistake.id);
        let standing = self.mistake.filter(|mistake| !is_family(mistake));
        self.mistake = self.suspects.iter().copied().find(is_proved).or(standing);
    }

    pub(super) fn is_within(&self, limits: Limits) -> bool {
        self.boards().all(|board| limits.allows(board))
    }
}

/// How long a board of some size took.
#[derive(Clone, Copy)]
pub struct Timing {
    /// Its rows and columns.
    pub size: Size,
    /// The time to its answer.
    pub time: Duration,
}

/// How far a failure was pinned down.
#[derive(Clone, Copy, PartialEq)]
pub enum Certainty {
    /// It shows every time, and any shrinking came to its end.
    Settled,
    /// Time ran out while it was being shrunk.
    PartlyShrunk,
    /// It did not show again every time.
    Unrepeatable,
}
