//! Text for a terminal. Colour only repeats what the characters already say.

mod columns;
mod grid;
mod report;
mod steps;

use anstyle::{AnsiColor, Style};
use minhp::{Board, Route};

pub use columns::{Column, side_by_side};
use grid::{RouteMarks, Window};
pub(crate) use report::{explanation, verdict};

use super::words;

/// For headings.
pub const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const ALARM: Style = AnsiColor::Magenta.on_default().bold();

/// Below this, hardly a number fits beside its label.
pub const NARROWEST: usize = 20;
/// Longer lines of prose are hard to read.
const WIDEST_PROSE: usize = 100;

/// The text in this style.
pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// Wrapped text that ends in a newline.
pub fn paragraph(text: &str, width: usize) -> String {
    words::wrap(text, width.min(WIDEST_PROSE)).join("\n") + "\n"
}

/// Which board this is, its size, and any remark in brackets.
pub fn heading(board: &Board<'_>, title: &str, aside: Option<&str>, width: usize) -> String {
    let aside = aside.map(|aside| format!(" ({aside})")).unwrap_or_default();
    paragraph(&(words::source(board, title) + &aside), width)
}

/// A small board, whole, with its route marked and a line that explains the marks.
pub fn board_with_route(board: &Board<'_>, route: &Route, width: usize) -> String {
    let marks = RouteMarks::of(route);
    let grid =
        grid::columns(&Window::whole(board), |cell| (board[cell].to_string(), marks.at(cell)));
    grid::draw(&grid, width) + &paragraph(&RouteMarks::key(), width)
}
