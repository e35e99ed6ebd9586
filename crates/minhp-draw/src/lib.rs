//! A board and a title in; text, a picture or a page out.
//!
//! An [`Explanation`] solves a board once, and gives what it found in each form. Nothing here
//! touches a file or a terminal, so it also builds for WebAssembly. This crate is one of minhp's
//! insides, and promises nothing.

mod explanation;
mod heat;
mod html;
mod markup;
mod picture;
mod png;
mod svg;
pub mod terminal;
mod words;

pub use explanation::{Explanation, Options};
