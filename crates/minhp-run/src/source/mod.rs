//! Reading a solution far enough to call it.
//!
//! A language's [`Syntax`] turns a file's text into a [`Source`], which lists its functions, each
//! with a [`Signature`]. Among them, [`Entry`] is the one that a judge would call, and knows the
//! [`Argument`] for each of its parameters.

mod arguments;
mod entry;
mod pattern;
mod signature;
mod text;

pub use arguments::Argument;
pub use entry::{Entry, Missing, known_names};
pub use pattern::{blank, regex};
pub use signature::{Holds, Parameter, Signature};
pub use text::{Blocks, C_BEFORE_BODY, C_NOISE, Source, Syntax};
