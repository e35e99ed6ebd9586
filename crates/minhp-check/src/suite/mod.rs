//! The boards that a solution must get right.
//!
//! `stages` draws the thousands that a check runs, from small to large. `test_files` picks a few
//! dozen that do the same work in a judge's [`TestFile`]s, and `package` builds a whole problem
//! around those. Both come out as [`Document`]s, for the command to write.

mod document;
mod package;
mod stages;
mod test_files;

pub use document::Document;
pub use package::{Package, package};
pub use stages::{Density, stages};
pub use test_files::{TestFile, test_files, uncaught};
