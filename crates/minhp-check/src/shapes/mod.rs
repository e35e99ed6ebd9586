//! Drawing boards from a seed.
//!
//! A [`Shape`] takes a [`Size`], a range of [`Values`] and a [`Random`], and gives cells.
//! `rival_routes` draws shapes until the choice of route is hard, and a `plateau` gives every
//! cell the same need.

mod plateau;
mod random;
mod rival_routes;
mod shape;

use minhp::Board;

pub use plateau::{SMALL_LOSSES, plateau};
pub use random::Random;
pub use rival_routes::with_rival_routes;
pub use shape::{Shape, Size, Values};

pub type Boards = Vec<Board<'static>>;

/// Every size up to `side` by `side`, the fewest cells first.
pub fn sizes_up_to(side: usize) -> Vec<Size> {
    let mut sizes: Vec<_> = (1..=side).flat_map(|r| (1..=side).map(move |c| (r, c))).collect();
    sizes.sort_by_key(|(rows, cols)| rows * cols);
    sizes
}
