//! Following a plan to the end of an input, block by block.
//!
//! `sized` or `rows` makes boards of the blocks, and what follows the last must be `prose`. The plan
//! comes from `table`, or from `json`.

mod batches;
pub mod json;
mod prose;
mod rows;
mod sized;

pub use rows::{Gaps, RowPlan, read_rows};
pub use sized::{SizedPlan, read_sized};
