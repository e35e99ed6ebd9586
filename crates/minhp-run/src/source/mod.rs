//! Reading a solution far enough to call it.
//!
//! A language's [`Syntax`] turns a file's text into [`SourceCode`]. Its [`FunctionSurvey`] has an
//! [`EntryPoint`] for each function that a judge might call. Python and JavaScript make their own
//! survey. In the compiled languages it is made here by patterns, and holds the [`Argument`] for
//! each parameter. When such a file does not build, `parts` says what the function can do without.

mod arguments;
mod definitions;
mod parts;
mod pattern;
mod ranking;
mod signature;
mod survey;
mod text;

pub use arguments::Argument;
pub use definitions::C_BEFORE_BODY;
pub use parts::{Complaint, FilePart, spare_parts};
pub use pattern::{blank, regex, words};
pub use signature::{Holds, Parameter, Signature};
pub use survey::{EntryPoint, FunctionSurvey, Likelihood, Missing, has_known_stem};
pub use text::{FunctionSyntax, SourceCode, Syntax};
