//! Plain data: a [`Board`] of cells, and a [`Route`] across it. Nothing here solves.

mod board;
mod route;

pub(crate) use board::check_sides;
pub use board::{Board, BoardError};
pub use route::{Move, Route};
