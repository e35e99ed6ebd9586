//! Checking many solutions at once, such as all that a class handed in.
//!
//! The `roster` says which files belong to which `student`, by their folders or their `label`s, once
//! each `archive` is unpacked. `marking` copies each student's to a `stage`, has them checked side by
//! side, and gives a `row` for each solution and for each student without one. `flags` sends the rows to
//! the terminal as a `table`, to a `spreadsheet`, into the `gradebook`, and back as `reports`.

mod archive;
mod flags;
mod folder;
mod gradebook;
mod label;
mod marking;
mod reports;
mod roster;
mod row;
mod side_by_side;
mod spreadsheet;
mod stage;
mod student;
mod summary;
mod table;

pub use flags::{ClassArgs, Job};
pub use stage::Stage;
pub use student::Student;
