//! Checking many solutions at once, such as all that a class handed in.
//!
//! The `roster` says which files belong to which student. `marking` has them checked side by side,
//! and gives a `MarkRow` for each solution and for each student without one. The rows go to the
//! terminal as a `table`, to a `spreadsheet`, and back to the students as `reports`.

mod marking;
pub mod reports;
mod roster;
mod row;
mod side_by_side;
pub mod spreadsheet;
pub mod table;

pub use marking::{Marks, mark};
pub use roster::{Roster, is_code};
