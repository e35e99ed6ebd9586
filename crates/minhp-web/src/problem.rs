//! What went wrong, or may have, in the form that the page shows.

use std::fmt::Display;

use minhp::Place;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Problem>;

/// A refusal, or a note on something that was done all the same.
#[derive(Debug, Serialize)]
pub struct Problem {
    pub message: String,
    pub excerpt: Option<Box<Excerpt>>,
    pub remedies: Vec<Remedy>,
}

/// A place in a text, and its line cut in three around it.
#[derive(Debug, Serialize)]
pub struct Excerpt {
    line: u64,
    column: u64,
    parts: [String; 3],
}

/// A button that reads a paste again.
#[derive(Debug, Serialize)]
pub struct Remedy {
    pub label: String,
    /// The `Reading` to send with it.
    pub reading: serde_json::Value,
}

impl Problem {
    /// Makes a sentence of `message`.
    pub fn new(message: impl Display) -> Self {
        let mut message = message.to_string();
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        if !message.ends_with(['.', '?']) {
            message.push('.');
        }
        Self { message, excerpt: None, remedies: Vec::new() }
    }
}

impl From<minhp::ReadError> for Problem {
    fn from(error: minhp::ReadError) -> Self {
        let mut problem = Problem::new(&error);
        problem.excerpt = error.place().map(|Place { line, column, excerpt, mark, .. }| {
            let parts = [&excerpt[..mark.start], &excerpt[mark.clone()], &excerpt[mark.end..]];
            Box::new(Excerpt { line: *line, column: *column, parts: parts.map(str::to_owned) })
        });
        problem
    }
}

impl From<minhp_draw::Error> for Problem {
    fn from(error: minhp_draw::Error) -> Self {
        match error {
            minhp_draw::Error::TooLargeForTable { rows, cols, most_cells, longest_side } => {
                Problem::new(format!(
                    "a board can be edited, played, filled in and stepped through with up to \
                     {most_cells} cells and {longest_side} a side, and {rows}×{cols} is more"
                ))
            }
            other => Problem::new(other),
        }
    }
}
