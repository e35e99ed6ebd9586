//! The boards that a solution must get right.
//!
//! `stages` draws the thousands that a check runs, from small to large. `files` picks a few dozen
//! that do the same work as a judge's test files.

mod files;
mod stages;

pub use files::test_files;
pub use stages::stages;
