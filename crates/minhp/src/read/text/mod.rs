//! Bytes to tokens, for every text layout.

pub(super) mod chars;
pub(super) mod encoding;
mod lexer;
pub(super) mod number;
pub(super) mod page;
pub(super) mod scan;
mod window;

pub(super) use lexer::{Lexer, Token};
pub(super) use scan::Grammar;
pub(super) use window::Window;
