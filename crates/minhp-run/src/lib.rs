//! Running a solution on this machine: the part of `minhp check` that needs files and processes.
//! This crate promises nothing to other programs, and prints nothing.
//!
//! A [`Check`] takes a [`Solution`] to a [`Finding`] in this way:
//!
//! ```text
//! code_file -> source -> languages, build -> runner <- the examiner of minhp-check
//! the code     finds the    make a program    puts boards
//! of a file    function     of it             to it
//! ```
//!
//! After a failure, `workshop` builds and runs the variants among which a fix is looked for.
//! All that builds or runs the solution does so in the `sandbox`.

mod build;
mod check;
mod code_file;
mod error;
mod identify;
mod interrupt;
mod languages;
mod memory_cap;
mod messages;
mod runner;
mod sandbox;
mod siblings;
mod solution;
mod source;
#[cfg(test)]
mod tests;
mod workshop;
mod write_up;

pub use check::{Check, Progress};
pub use error::Error;
pub use interrupt::{Conditions, Interrupt};
pub use languages::{LOADER_PY, WATCHER_PY};
pub use minhp_check::{Finding, Role, Subject};
use minhp_check::{Limits, wording, write};
pub use sandbox::probe;
pub use siblings::Home;
pub use solution::Solution;
