//! One line of a table.
//!
//! A [`Separator`] splits it into `fields`, a [`Line`] tells what those hold, and a [`Dialect`] says
//! which of them are cells.

mod dialect;
mod fields;
mod line;

pub use dialect::{Dialect, Labels, edge_of, refuse_total};
pub use fields::Separator;
pub use line::{Content, Entry, Line, Width, comment, is_elision, is_rule};
