//! Checking many solutions at once, such as all that a class handed in.
//!
//! The `roster` says which files belong to which student, by their folders or their `label`s. `marking`
//! copies each student's to a `stage`, has them checked side by side,
//! and gives a `MarkRow` for each solution and for each student without one. The rows go to the
//! terminal as a `table`, to a `spreadsheet`, and back to the students as `reports`.

mod label;
mod marking;
pub mod reports;
mod roster;
mod row;
mod side_by_side;
pub mod spreadsheet;
mod stage;
pub mod table;

pub use label::Label;
pub use marking::{Marker, Marks};
pub use roster::{Roster, Student, is_code};
pub use stage::Stage;
