//! What both tiers know about text. Nothing here reads an input, or decides what a text means.
//!
//! The vector scanner takes runs of plain integers by a [`Grammar`], a [`Scan`] at a time. All else
//! is first folded to a [`Text`], in which `words` finds words and `number` reads a cell. A
//! [`Dialect`] is what the lenient tier has found out about a table, for the strict tier to go on with.

mod dialect;
mod fold;
pub mod number;
mod scan;
pub mod words;

pub use dialect::{Dialect, RowLabels, Separator};
pub use fold::{BYTE_ORDER_MARK, Text, line_break};
pub use scan::{Break, Grammar, Scan};
