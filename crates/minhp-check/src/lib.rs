//! Testing solutions and making tests: the insides of `minhp check`, `gen`, `validate` and `suite`.
//! This crate promises nothing to other programs, and prints nothing.
//!
//! A judge's promises are its [`Limits`]. A [`Shape`] draws boards within them, [`write`] turns
//! boards into bytes, and [`validate`] holds bytes to the promises.
//!
//! [`Solution::check`] gives a [`Verdict`] in this way:
//!
//! ```text
//! file -> source -> languages, build -> runner <- examine <- suite
//!         finds the    make a program    puts boards  |      the boards, small to large
//!         function     of it             to it        +-> shrink, mistakes -> Verdict
//! ```

mod build;
mod error;
mod examine;
mod interrupt;
mod judges;
mod languages;
mod mistakes;
mod runner;
mod shapes;
mod shrink;
mod solution;
mod source;
mod suite;
pub mod wording;
pub mod write;

pub use error::Error;
pub use examine::{Certainty, Fault, Progress, Verdict};
pub use interrupt::Interrupt;
pub use judges::{Limits, ValidateError, validate};
pub use mistakes::Mistake;
pub use runner::{Attempt, Reply, TimeLimit};
pub use shapes::{Random, Shape, Size, Values};
pub use solution::Solution;
pub use suite::test_files;
