//! Plain data: a [`Board`] of cells, the [`Rules`] for crossing it, and a [`Route`] across it.
//! Nothing here solves.

mod batch;
mod board;
mod route;
mod rules;

pub(crate) use batch::{Batch, Member};
pub(crate) use board::check_sides;
pub use board::{Board, BoardError};
pub use route::{Move, Route, letters};
pub use rules::Rules;
