//! Reading a solution far enough to call it.
//!
//! A language's [`Syntax`] turns a file's text into a [`Source`], which lists its functions. Among
//! them, [`Entry`] is the one that a judge would call.

mod entry;
mod text;

pub use entry::{Entry, Missing, NAMES};
pub use text::{Blocks, C_NOISE, Source, Syntax, blank, regex};
