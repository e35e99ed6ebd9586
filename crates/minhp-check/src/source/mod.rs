//! Reading a solution far enough to call it, and to change it.
//!
//! A [`Lexicon`] cuts a text into the tokens of [`Code`]. Each function that is found there is a
//! [`Definition`]: by patterns in a compiled language, and by a loader in Python and JavaScript,
//! whose facts are [`Loaded`]. A [`FunctionSurvey`] ranks them, and gives the [`EntryPoint`] that a
//! judge would call.

mod arguments;
mod lexer;
pub mod lexicons;
mod loaded;
mod pattern;
mod ranking;
mod rivals;
mod signature;
mod survey;

pub use arguments::Argument;
pub use lexer::{Code, Kind, Lexicon, Token};
pub use loaded::Loaded;
pub use pattern::{blank, is_among, line_at, regex, words};
pub use ranking::Definition;
pub use rivals::kept_twin;
pub use signature::{Holds, Parameter, Signature};
pub use survey::{
    EntryPoint, FunctionSurvey, Likelihood, Missing, Scope, has_known_stem, is_known,
};
