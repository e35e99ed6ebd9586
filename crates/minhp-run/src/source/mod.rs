//! Finding the functions of a compiled language by patterns.
//!
//! A language's [`Syntax`] turns a file's text into [`SourceCode`], whose definitions are ranked by
//! `minhp_check::source`. When such a file does not build, `parts` says what the function can do
//! without.

mod definitions;
mod parts;
mod text;

pub use definitions::C_BEFORE_BODY;
pub use minhp_check::source::*;
pub use parts::{Complaint, FilePart, spare_parts};
pub use text::{FunctionSyntax, SourceCode, Syntax};
