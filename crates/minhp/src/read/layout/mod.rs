//! One reader for each layout. Each goes forwards once, and works on a [`Job`]: it takes tokens
//! from the lexer, puts cells in the sink, and raises doubts in the notes.
//!
//! `judge`, `grid` (with R's `panels`), `brackets` and `npy` are the layouts. `latex` finds the
//! tables in a document for `grid` to read. `asides` skips what stands among and below rows.

mod asides;
mod brackets;
mod grid;
mod judge;
pub(super) mod latex;
mod panels;

use super::chunks::ahead::ReadAhead;
use super::doubt::{Doubt, Notes};
use super::error::{ReadError, Result};
use super::plan::Layout;
use super::sink::Sink;
use super::text::Lexer;

pub(super) struct Job<'a> {
    pub lexer: Lexer<'a>,
    pub sink: Sink<'a>,
    pub notes: Notes,
    pub ahead: ReadAhead<'a>,
}

/// Reads from the lexer's position to its next label.
pub(super) fn read(job: &mut Job<'_>, layout: Layout) -> Result<()> {
    let earlier_cells = job.sink.earlier_cells;
    job.lexer.points = Default::default();
    match layout {
        Layout::Nothing | Layout::Latex => {}
        Layout::Brackets => brackets::read(job)?,
        Layout::Judge(_) => judge::read(job, None)?,
        Layout::Sized => judge::read(job, Some(1))?,
        Layout::Grid(dialect) if dialect.has_panels => panels::read(job, dialect)?,
        Layout::Grid(dialect) => grid::read(job, dialect)?,
    }
    // A point has one meaning where every cell has one, unless semicolons speak of decimal commas.
    let has_whole_cells = job.lexer.points.count < job.sink.earlier_cells - earlier_cells;
    if let Some(place) = job.lexer.points.doubtful.take()
        && (has_whole_cells || job.lexer.grammar.separator == Some(b';'))
    {
        job.notes.raise(Doubt::PointMayGroup(place));
    }
    Ok(())
}

/// Gives an error of the sink the place of the numbers that were going in.
#[cold]
fn here(lexer: &mut Lexer<'_>, error: ReadError) -> ReadError {
    error.at(lexer.place_of(0))
}
