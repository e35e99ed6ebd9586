//! A number for each cell of a board, or of a window on it, with some cells marked.

use std::iter;
use std::ops::Range;

use minhp::Board;

use super::columns::{Column, side_by_side, span};
use super::style::{ALARM, FAINT, ROUTE, styled};
use crate::story::Cell;

/// The part of a board that is shown.
pub struct Window {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Window {
    pub fn whole(board: &Board<'_>) -> Self {
        Self { rows: 0..board.rows(), cols: 0..board.cols() }
    }

    /// At most `rows` by `cols` cells, as nearly centred on `cell` as the board's edges allow.
    pub fn around(board: &Board<'_>, cell: Cell, rows: usize, cols: usize) -> Self {
        Self {
            rows: centred(cell.0, rows, board.rows()),
            cols: centred(cell.1, cols, board.cols()),
        }
    }

    pub fn contains(&self, (row, col): Cell) -> bool {
        self.rows.contains(&row) && self.cols.contains(&col)
    }

    /// `rows 3 to 9, column 0`.
    pub fn describe(&self) -> String {
        let range = |noun, range: &Range<usize>| match range.len() {
            1 => format!("{noun} {}", range.start),
            _ => format!("{noun}s {} to {}", range.start, range.end - 1),
        };
        format!("{}, {}", range("row", &self.rows), range("column", &self.cols))
    }
}

/// At most `count` of `0..total`, around `centre`.
pub fn centred(centre: usize, count: usize, total: usize) -> Range<usize> {
    let count = count.min(total);
    let start = centre.saturating_sub(count / 2).min(total - count);
    start..start + count
}

/// How a number stands out.
#[derive(Clone, Copy)]
pub enum Mark {
    /// Not at all.
    Plain,
    /// A label.
    Faint,
    /// On the route.
    Route,
    /// What the text is about.
    Focus,
}

impl Mark {
    /// The text, with one more character on each side.
    pub fn around(self, text: &str) -> String {
        match self {
            Self::Plain => format!(" {text} "),
            Self::Faint => format!(" {} ", styled(FAINT, text)),
            Self::Route => styled(ROUTE, &format!("[{text}]")),
            Self::Focus => styled(ALARM, &format!("*{text}*")),
        }
    }
}

/// What the marks of a route mean.
pub fn route_key(focus_meaning: &str) -> String {
    let (route, focus) = (Mark::Route.around("n"), Mark::Focus.around("n"));
    format!("{route} is on the route; {focus} is {focus_meaning}.")
}

/// What a grid shows for one cell.
#[derive(Clone)]
pub struct Entry {
    /// The number.
    pub text: String,
    /// How it stands out.
    pub mark: Mark,
}

impl Entry {
    /// An entry with this number.
    pub fn new(text: impl ToString, mark: Mark) -> Self {
        Self { text: text.to_string(), mark }
    }
}

/// The row numbers, and then each column of the window under its number.
pub fn columns(window: &Window, entry: impl Fn(Cell) -> Entry) -> Vec<Column> {
    let entries_of = |col| window.rows.clone().map(|row| entry((row, col))).collect::<Vec<_>>();
    let shown: Vec<_> = window.cols.clone().map(entries_of).collect();
    let digits = shown.iter().flatten().map(|entry| entry.text.chars().count()).max().unwrap_or(0);

    let row_numbers = window.rows.clone().map(|row| styled(FAINT, &row.to_string()) + " ");
    let labels = Column::right(iter::once(String::new()).chain(row_numbers));
    let column = |(col, entries): (usize, Vec<Entry>)| {
        let lines = iter::once(Entry::new(col, Mark::Faint)).chain(entries);
        Column::right(lines.map(|Entry { text, mark }| mark.around(&format!("{text:>digits$}"))))
    };
    iter::once(labels).chain(window.cols.clone().zip(shown).map(column)).collect()
}

/// Whether these columns fit in one block, with gaps between them.
pub fn fits(columns: &[Column], width: usize) -> bool {
    span(columns, 1) <= width
}

pub fn draw(columns: &[Column], width: usize) -> String {
    // Each number has a space or a mark on both sides, so a grid that is too wide can lose its gaps.
    let squeeze = !fits(columns, width) && span(columns, 0) <= width;
    side_by_side(columns, if squeeze { 0 } else { 1 }, width)
}

/// An entry for each cell of a small board.
pub struct Grid {
    /// What the entries are.
    pub title: String,
    /// The entries, row by row.
    pub rows: Vec<Vec<Entry>>,
}

/// Grids of one size, side by side if they fit, and else one under another.
pub fn grids(grids: &[Grid], width: usize) -> String {
    const GAP: usize = 4;
    let titled = |Grid { title, rows }: &Grid| {
        let window = Window { rows: 0..rows.len(), cols: 0..rows[0].len() };
        format!("{title}\n{}", draw(&columns(&window, |(row, col)| rows[row][col].clone()), width))
    };
    let drawn: Vec<_> = grids.iter().map(titled).collect();
    let blocks: Vec<_> =
        drawn.iter().map(|text| Column::left(text.lines().map(Into::into))).collect();
    let is_whole = drawn.iter().all(|text| !text.contains("\n\n"));
    if is_whole && span(&blocks, GAP) <= width {
        side_by_side(&blocks, GAP, width)
    } else {
        drawn.join("\n")
    }
}
