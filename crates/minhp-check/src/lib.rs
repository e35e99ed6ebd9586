//! Checking somebody's own solution.
//!
//! `source` and `entry` find the function, `languages` and `build` turn it into a program, and a
//! `runner` puts boards to that. The `judge` runs the `suite`, and hands the first failure to
//! `shrink` and `mistakes`. `report` words the verdict.

pub mod boards;
mod build;
mod entry;
mod error;
mod interrupt;
mod judge;
mod languages;
mod mistakes;
mod process;
pub mod quoting;
mod runner;
mod selection;
mod shrink;
mod solution;
mod source;
mod suite;
#[cfg(test)]
mod tests;

pub use error::Error;
pub use interrupt::Interrupt;
pub use judge::{Fault, Standing, Verdict};
pub use runner::{Reply, TimeLimit};
pub use selection::test_files;
pub use solution::Solution;
