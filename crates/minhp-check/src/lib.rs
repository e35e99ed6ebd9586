//! Examining solutions and making tests: the insides of `minhp check`, `gen`, `validate` and
//! `suite`. This crate promises nothing to other programs. It has no process, file or clock of its
//! own, so it builds for WebAssembly.
//!
//! A judge's promises are its [`Limits`]. A [`Shape`] draws boards within them, [`mod@write`] turns
//! boards into bytes, and [`validate`] holds bytes to the promises. [`test_files`] and [`package`]
//! make what a judge needs.
//!
//! An [`Examiner`] puts the suite to a [`Runner`], and comes to a [`Verdict`]: the standing in
//! each [`Group`], a shrunk board and a known [`Mistake`]. [`source`] finds the function to call, and
//! [`fix`] a small [`Change`] that mends it. [`report`] tells it all.

mod change;
mod examine;
mod exercise;
mod finding;
pub mod fix;
mod groups;
mod judges;
mod mistakes;
pub mod report;
mod runner;
mod shapes;
mod shrink;
pub mod source;
mod source_line;
mod suite;
mod walk;
pub mod wording;
pub mod write;

pub use change::{Change, FixOutcome, Step, Variant, changed};
pub use examine::{Certainty, Examiner, Fault, OwnTable, Timing, Trial, Verdict};
pub use exercise::{MOST_EXERCISE_CELLS, MOST_EXERCISES, exercises};
pub use finding::{Finding, Role, Subject};
pub use groups::{Group, Groups, Standing};
pub use judges::{Limits, ValidateError, folded, function_names, validate};
pub use mistakes::{Mistake, models};
pub use runner::{Attempt, Crash, Reply, Runner, TimeLimit};
pub use shapes::{Random, Shape, Size, Values};
pub use source_line::{Listing, SourceLine, blamed_frame};
pub use suite::{Document, Package, TestFile, package, test_files, uncaught};
pub use walk::Walk;
