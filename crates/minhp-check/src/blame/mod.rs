//! Finding the line at fault, from the values that a solution works out.
//!
//! A watcher (`watcher.py`, `watcher.mjs`) only records: each number that a statement makes, and
//! the numbers that it was made from. That is a [`Trace`]. Everything else is decided here:
//!
//! | file | question |
//! |---|---|
//! | `meaning` | which of those numbers are the cells' needs, and in what form? |
//! | `working` | by which steps was one cell's number reached, and does each follow the recurrence? |
//! | `cause` | which cell is wrong though its neighbours are right, and is one line to blame? |
//! | `story` | how is that said? |
//!
//! The statement that stores a wrong number is often sound, and was only given a wrong one, or run
//! at the wrong time. So a line is named only when nothing else can account for the number.

mod cause;
mod meaning;
mod story;
mod trace;
mod working;

use meaning::{Meaning, Sheet};
pub use trace::Trace;

use crate::{Listing, Place};

/// The watcher for Python: `watch(call, board, filename, source)`.
pub const WATCHER_PY: &str = include_str!("watcher.py");
/// The watcher for JavaScript: `instrument(source)` and `watch(call, board)`.
pub const WATCHER_JS: &str = include_str!("watcher.mjs");

/// A meaning must fit every cell of this many boards before it is believed.
const CONFIRMING_BOARDS: usize = 3;

/// What watching a solution showed on the failing board.
pub struct Blame {
    /// The table or function that holds the solution's needs.
    pub name: String,
    /// Its value for each cell, row by row, where it has one.
    pub values: Vec<Option<String>>,
    /// The cell that is wrong though its neighbours are right. There is none if all are right.
    pub cell: Option<(usize, usize)>,
    /// What happened there, in a few sentences.
    pub story: String,
    /// The line at fault, if nothing else can account for it.
    pub line: Option<Place>,
}

/// `None` if the solution's values are not understood. `samples` are its traces on other boards.
pub fn find(failing: &Trace, samples: &[Trace], listing: &Listing) -> Option<Blame> {
    let meaning = Meaning::that_fits(samples)?;
    let sheet = Sheet::new(failing, &meaning);
    let others: Vec<_> = samples.iter().map(|trace| Sheet::new(trace, &meaning)).collect();
    let right = others.iter().filter(|sheet| sheet.trace.is_right() && sheet.fits());
    let is_confirmed = right.count() >= CONFIRMING_BOARDS;

    let cell = sheet.first_wrong();
    let cause = match cell {
        Some(cell) => cause::of_cell(&sheet, cell, &others),
        None => cause::of_answer(&sheet)?,
    };
    let line = cause.line().filter(|_| is_confirmed).and_then(|line| listing.get(&line));
    let value = |cell| sheet.result(cell).map(|event| failing.events[event].text.clone());
    Some(Blame {
        name: sheet.name(),
        values: sheet.cells().map(value).collect(),
        cell: cell.map(|(row, col)| (row as usize, col as usize)),
        story: story::tell(&sheet, cell, &cause, line.is_some(), listing),
        line: line.cloned(),
    })
}
