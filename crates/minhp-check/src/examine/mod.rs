//! Running the suite, and getting to the bottom of the first failure.
//!
//! An [`Examiner`] puts the suite's boards to a runner. It shrinks the first that fails, looks for a
//! known mistake, and gives a [`Verdict`].

mod examiner;
#[cfg(test)]
mod tests;
mod verdict;

pub use examiner::{Examiner, Progress};
pub use verdict::{Certainty, Fault, Verdict};
