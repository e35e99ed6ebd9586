//! Running a solution on this machine: the part of `minhp check` that needs files and processes.
//! This crate promises nothing to other programs, and prints nothing.
//!
//! A [`Check`] takes a [`Solution`] to a [`Finding`] in this way:
//!
//! ```text
//! file -> source -> languages, build -> runner <- the examiner of minhp-check
//!         finds the    make a program    puts boards
//!         function     of it             to it
//! ```

mod build;
mod check;
mod error;
mod interrupt;
mod languages;
mod memory_cap;
mod runner;
mod solution;
mod source;

pub use check::{Check, Progress};
pub use error::Error;
pub use interrupt::Interrupt;
pub use minhp_check::{Finding, Role, Subject};
use minhp_check::{Limits, wording, write};
pub use solution::Solution;
