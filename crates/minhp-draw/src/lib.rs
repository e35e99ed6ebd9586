//! A board, its rules and a title in; text, a picture or a page out.
//!
//! ```
//! use minhp_draw::{Explanation, Options, Show};
//!
//! let board = minhp::Board::from_rows([[1, -3, 4], [-6, -7, 2], [15, 20, -4]])?;
//! let options = Options { title: "Lecture 4", show: Show::Needs, ..Options::default() };
//! let explanation = Explanation::new(&board, options)?;
//! assert_eq!(explanation.headline(), "Least starting health: 3");
//! assert!(explanation.svg()?.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Explanation`] answers the question that its [`Options`] put. `story` asks the library and
//! words what it finds. [`terminal`] sets that story as text, and `svg` draws it. `png` paints
//! that drawing, and `html` puts its panels on a page with the player. A [`Lesson`] is a small board
//! to edit, play and fill in, for the playground.
//!
//! Nothing here touches a file or a terminal, so it also builds for WebAssembly. This crate is
//! internal to minhp, and has no stable interface.

mod error;
mod explanation;
mod html;
mod lesson;
pub mod link;
mod markup;
mod memory;
mod options;
mod pixels;
#[cfg(feature = "png")]
mod png;
mod story;
mod svg;
pub mod terminal;
mod words;

pub use error::Error;
pub use explanation::{Explanation, FileKind};
pub use lesson::{Ending, Feedback, Game, Lesson, Solution};
pub use options::{Options, Show};
pub use story::Cell;
pub use svg::{Diagram, dark_style};
