//! Text for a terminal of a given width. Colour only repeats what the characters already say.
//!
//! `report` sets out a story. It takes tables of cells from `grid` and the health step by step
//! from `steps`, and both of those are [`Column`]s set [`side_by_side`]. What is public here is for
//! the command's other reports, so that they look the same.

mod columns;
mod grid;
mod report;
mod steps;
mod style;

use minhp::{Board, Route};

pub use columns::{Column, side_by_side};
use grid::{Entry, Mark, Window};
pub use report::heading;
pub(crate) use report::{report, summary};
pub use style::{NARROWEST, STRONG, paragraph, styled};

/// A small board, whole, with its route marked and a line that explains the marks.
pub fn board_with_route(board: &Board<'_>, route: &Route, width: usize) -> String {
    let entry = |cell| {
        let mark = match route.cells().find(|&on_route| on_route == cell) {
            Some(cell) if cell == route.bottleneck() => Mark::Focus,
            Some(_) => Mark::Route,
            None => Mark::Plain,
        };
        Entry::new(board[cell], mark)
    };
    grid::draw(&grid::columns(&Window::whole(board), entry), width)
        + &paragraph(&grid::route_key("its bottleneck"), width)
}
