//! What there is to say about a board, before any of it is drawn.
//!
//! A [`Puzzle`] is the board under its rules, and the only caller of the library's solvers. A
//! [`Story`] holds the one [`Finding`] that answers the user's question. Findings are made of a
//! [`Walk`], which is one route played from one start, or a [`Reach`], which is every route played
//! at once. `wording` puts them into sentences, which the text and the pictures share.

mod finding;
mod over_cap;
mod puzzle;
mod reach;
mod trial;
mod walk;
pub mod wording;

pub use finding::{Finding, Story};
pub use puzzle::{Cell, Puzzle};
pub use trial::{Parting, read_moves};
pub use walk::{Walk, cells};
