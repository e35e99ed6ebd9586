//! What was checked, with its verdict.

use minhp::Format;

use crate::{Limits, Verdict};

/// What a solution turned out to be, and what it is held to.
pub struct Subject {
    /// A phrase for it, such as `minHealth in a.py`.
    pub description: String,
    /// The limits that its boards keep to.
    pub limits: Limits,
    /// How it gets them.
    pub role: Role,
    /// What the user should know whatever the verdict, a paragraph each.
    pub notes: Vec<String>,
}

/// How a solution gets its boards.
pub enum Role {
    /// It is called.
    Function,
    /// It reads them.
    Program {
        /// `Judge` with the number of boards first, or `Sized` without.
        format: Format,
        /// Whether its answers showed that it understands that layout.
        is_certain: bool,
        /// A function in it that could be checked alone.
        function: Option<String>,
    },
}

/// The result of a check.
pub struct Finding {
    /// What was checked.
    pub subject: Subject,
    /// How it did.
    pub verdict: Verdict,
}
