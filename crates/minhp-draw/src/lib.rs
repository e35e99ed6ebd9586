//! Boards and routes for people to look at.
//!
//! A [`Picture`] says what there is to see, and `svg`, `png` and `html` each render it.

mod chosen;
mod heat;
pub mod html;
mod markup;
mod picture;
pub mod png;
pub mod svg;
pub mod terminal;
pub mod words;

pub use chosen::Chosen;
pub use picture::Picture;
