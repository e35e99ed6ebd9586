//! Text for a terminal. Colour only repeats what the characters already say.

mod columns;
mod grid;
mod report;
mod steps;

use std::env;

use anstyle::{AnsiColor, Style};
use minhp::{Board, Route};

pub use columns::{Column, side_by_side};
use grid::{RouteMarks, Window};
pub use report::{explanation, verdict};

use super::words;
use crate::Chosen;

pub const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const ROUTE: Style = AnsiColor::Cyan.on_default().bold();
const ALARM: Style = AnsiColor::Magenta.on_default().bold();

/// Below this, hardly a number fits beside its label.
const NARROWEST: usize = 20;
/// Longer lines of prose are hard to read.
const WIDEST_PROSE: usize = 100;

/// The columns to fill: `COLUMNS`, or else the terminal's width, or else 80.
pub fn width() -> usize {
    let asked = env::var("COLUMNS").ok().and_then(|text| text.parse().ok()).filter(|&n| n > 0);
    let actual = || terminal_size::terminal_size().map(|(width, _)| width.0.into());
    asked.or_else(actual).unwrap_or(80).max(NARROWEST)
}

pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// Wrapped text that ends in a newline.
pub fn paragraph(text: &str, width: usize) -> String {
    words::wrap(text, width.min(WIDEST_PROSE)).join("\n") + "\n"
}

/// Which board this is, and how to see the file's others.
pub fn heading(chosen: &Chosen, width: usize) -> String {
    let hint = if chosen.cases > 1 { " (--case picks another)" } else { "" };
    paragraph(&(words::source(chosen) + hint), width)
}

/// A small board, whole, with its route marked and a line that explains the marks.
pub fn board_with_route(board: &Board<'_>, route: &Route) -> String {
    let (marks, width) = (RouteMarks::of(route), width());
    let grid =
        grid::columns(&Window::whole(board), |cell| (board[cell].to_string(), marks.at(cell)));
    grid::draw(&grid, width) + &paragraph(&RouteMarks::key(), width)
}
