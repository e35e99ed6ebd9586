//! Text for a terminal of a given width. Colour only repeats what the characters already say.
//!
//! `report` sets out a story. It takes tables of cells from `grid` and the health step by step
//! from `steps`, and both of those are [`Column`]s set [`side_by_side`]. What is public here is for
//! the command's other reports, so that they look the same.

mod columns;
mod grid;
mod report;
mod steps;
mod style;

pub use columns::{Column, side_by_side};
pub use grid::{Entry, Grid, Mark, grids};
pub use report::heading;
pub(crate) use report::{report, summary};
pub use style::{NARROWEST, STRONG, paragraph, styled};
