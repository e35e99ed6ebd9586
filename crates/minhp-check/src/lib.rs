//! Testing solutions and making tests: the insides of `minhp check`, `gen`, `validate` and `suite`.
//! This crate promises nothing to other programs, and prints nothing.
//!
//! A judge's promises are its [`Limits`]. A [`Shape`] draws boards within them, [`mod@write`] turns
//! boards into bytes, and [`validate`] holds bytes to the promises. [`test_files`] and [`package`]
//! make what a judge needs.
//!
//! A [`Check`] takes a [`Solution`] to a [`Verdict`] in this way:
//!
//! ```text
//! file -> source -> languages, build -> runner <- examine <- suite
//!         finds the    make a program    puts boards  |      the boards, small to large
//!         function     of it             to it        +-> shrink, mistakes -> Verdict
//! ```

mod build;
mod check;
mod error;
mod examine;
mod interrupt;
mod judges;
mod languages;
mod memory_cap;
mod mistakes;
mod runner;
mod shapes;
mod shrink;
mod solution;
mod source;
mod suite;
pub mod wording;
pub mod write;

pub use check::{Check, Finding, Progress, Role, Subject};
pub use error::Error;
pub use examine::{Certainty, Fault, Timing, Verdict};
pub use interrupt::Interrupt;
pub use judges::{Limits, ValidateError, validate};
pub use mistakes::Mistake;
pub use runner::{Attempt, Reply};
pub use shapes::{Random, Shape, Size, Values};
pub use solution::Solution;
pub use suite::{Document, TestFile, package, test_files};
