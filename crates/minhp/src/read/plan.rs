//! What detection has found out about a text, for a layout to carry out.

use super::doubt::Doubt;
use super::error::Hint;
use super::format::Format;
use super::text::Grammar;

pub(super) struct Plan {
    pub layout: Layout,
    /// The offset at which the layout starts. What lies before it is skipped.
    pub start: u64,
    pub doubts: Vec<Doubt>,
    /// For an error to name: the layout that came second, and what would mend the first row.
    pub other_format: Option<Format>,
    pub hint: Option<Hint>,
    /// Whether a stream was too long to try, so that an error may be the plan's own fault.
    pub is_untried: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// The text holds no board.
    Nothing,
    Brackets,
    /// Tables in LaTeX, each of which gets a plan of its own.
    Latex,
    /// If the number of boards has a line to itself, this is known ahead.
    Judge(Option<BoardCount>),
    Sized,
    Grid(Dialect),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct BoardCount {
    pub boards: u64,
    /// The offset of the line after it.
    pub end: u64,
}

/// How a grid is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dialect {
    pub grammar: Grammar,
    /// Whether each row starts with a label, as in the index column of pandas.
    pub labelled: bool,
    /// Whether more columns may follow below, as when R prints a wide matrix.
    pub has_panels: bool,
    /// What the first row would say, if it were the number of rows below it.
    pub may_count_rows: Option<u64>,
}

impl Plan {
    pub(super) fn new(layout: Layout, start: u64) -> Self {
        Self {
            layout,
            start,
            doubts: Vec::new(),
            other_format: None,
            hint: None,
            is_untried: false,
        }
    }
}
