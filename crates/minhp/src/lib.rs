//! The least starting health with which a player can cross a grid, moving right or down.
//!
//! Every cell entered is added to the player's health, which must never fall below 1. The problem
//! is known as Minimum HP and as Dungeon Game. Rows and columns are counted from 0.
//!
//! ```
//! use minhp::Board;
//!
//! let board = Board::from_rows([[1, -3, 4], [-6, -7, 2], [15, 20, -4]])?;
//! assert_eq!(board.min_health(), 3);
//! assert_eq!(board.route().to_string(), "RRDD");
//! # Ok::<(), minhp::BoardError>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | solve a board in memory | [`Board::min_health`], [`Board::route`] |
//! | solve many boards of one shape | [`min_health_each`] |
//! | add walls, a health cap or another floor | [`Rules`] |
//! | learn how it is done | [`recursion`], [`memo`], [`table`], [`Approach::trace`] |
//! | solve rows as they come, from the bottom up | [`Sweep`] |
//! | read boards, or solve a file larger than memory | [`Reader`] |

mod element;
mod memory;
mod model;
mod printable;
mod read;
mod reader;
mod solve;
#[cfg(test)]
mod testing;
mod threads;
mod vectors;

pub use model::{Board, BoardError, Move, Route, Rules};
pub use read::{Choice, Format, Hint, Input, Note, Place, ReadError, ReadErrorKind};
pub use reader::{Answer, Outcome, Reader, read};
pub use solve::approach::{
    Approach, CallCount, Event, Needs, SolveError, Table, memo, recursion, table,
};
pub use solve::stack::min_health_each;
pub use solve::sweep::{Sweep, sweep};

/// What the other minhp crates share with this one. None of it is a promise.
#[doc(hidden)]
pub mod internal {
    pub use crate::element::{BadNumber, Element, ForeignWall, Marker, Numbers};
    pub use crate::memory::OutOfMemory;
    pub use crate::model::letters;
    pub use crate::printable::{name_of, printable};
    pub use crate::read::{ROUNDING_REMEDY, cell_spelled, stand_in, stand_ins};
    pub use crate::solve::reach::{Furthest, for_each_living_row, furthest, most_health};
    pub use crate::solve::sweep::{Feed, Solver};
    pub use crate::vectors::vectors_at;
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
