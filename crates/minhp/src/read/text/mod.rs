//! Bytes to tokens, for every text layout.
//!
//! A [`Window`] slides over the input and knows its lines and columns. The [`Lexer`] cuts
//! [`Token`]s from it by a [`Grammar`]. It takes plain integers from the vector scanner, a [`Scan`]
//! at a time, and has `number` read any other spelling. It stops at the [`Labels`] of a pasted page.
//!
//! `chars`, `code`, `decoration`, `latex` and `shortcut` each judge a few bytes, and keep no state.

pub(super) mod chars;
pub(super) mod code;
mod decoration;
mod grammar;
mod labels;
pub(super) mod latex;
mod lexer;
pub(super) mod number;
mod scan;
mod shortcut;
mod token;
mod window;

pub(super) use decoration::Decoration;
pub(super) use grammar::{Grammar, Notation};
pub(super) use labels::{Labels, SkippedParts};
pub(super) use lexer::Lexer;
pub(super) use scan::{Break, Scan};
pub(super) use token::Token;
pub(super) use window::{LineStart, Window};
