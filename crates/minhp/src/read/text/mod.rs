//! What both tiers know about text. Nothing here reads an input, or decides what a text means.
//!
//! The vector scanner takes runs of plain integers by a [`Grammar`], a [`Scan`] at a time. `number`
//! reads one cell in any other spelling, and `chars` folds characters to ASCII. A [`Dialect`] is
//! what the lenient tier has found out about a table, for the strict tier to go on with.

pub(super) mod chars;
mod dialect;
mod grammar;
pub(super) mod number;
mod scan;

pub(super) use dialect::{Dialect, RowLabels, Separator};
pub(super) use grammar::Grammar;
pub(super) use scan::{Break, Scan};
