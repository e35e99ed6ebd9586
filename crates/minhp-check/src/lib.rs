//! Examining solutions and making tests: the insides of `minhp check`, `gen`, `validate` and
//! `suite`. This crate promises nothing to other programs. It has no process, file or clock of its
//! own, so it builds for WebAssembly.
//!
//! A judge's promises are its [`Limits`]. A [`Shape`] draws boards within them, [`mod@write`] turns
//! boards into bytes, and [`validate`] holds bytes to the promises. [`test_files`] and [`package`]
//! make what a judge needs.
//!
//! An [`Examiner`] puts the suite to a [`Runner`], and comes to a [`Verdict`].

mod examine;
mod judges;
mod mistakes;
mod runner;
mod shapes;
mod shrink;
mod suite;
pub mod wording;
pub mod write;

pub use examine::{Certainty, Examiner, Fault, Timing, Verdict};
pub use judges::{Limits, ValidateError, validate};
pub use mistakes::Mistake;
pub use runner::{Attempt, Crash, Reply, Runner, TimeLimit};
pub use shapes::{MOST_EXERCISE_CELLS, MOST_EXERCISES, Random, Shape, Size, Values, exercises};
pub use suite::{Document, TestFile, package, test_files};
