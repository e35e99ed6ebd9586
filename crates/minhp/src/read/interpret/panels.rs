//! A table that is too wide for a screen, which R, Octave and pandas print in panels.
//!
//! One rule covers them: a new heading over the same rows goes on with more columns.

use super::counting;
use super::doubt::Doubt;
use super::grid::{Block, GridReader, decoder};
use super::job::Job;
use super::line::{Line, indent};
use super::outline::Outline;
use super::spelling::Speller;
use crate::memory;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::extract::markings::is_r_label;
use crate::read::extract::{Role, Row, Rows};
use crate::read::shape::Shape;
use crate::read::text::{RowLabels, Separator, chars};

/// A program that wraps a table fills at least so much of a line first.
const FULL_LINE: u64 = 60;

/// What the first panel looks like.
struct Pattern<'h> {
    heading: Option<&'h Row>,
    heading_lines: usize,
    first_row: &'h Line,
    /// The fields of that row that label it.
    labels: usize,
}

/// Reads one board, and gives the position after it, and whether the heading of another is there.
pub(super) fn read(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    outline: &Outline<'_>,
) -> Result<(u64, bool)> {
    let (dialect, cols) = outline.dialect(job.options);
    let pattern = Pattern::of(outline, dialect.separator);
    let start = outline.rows[0].row.position;
    job.sink.begin(job.ahead.as_ref().map(|_| decoder(dialect)));
    let is_heading = |row: &Row, rows: &mut dyn Rows| Ok(pattern.rows_under(row, rows)?.is_some());
    let mut grid = GridReader {
        job,
        rows,
        speller: Speller::new(dialect, start),
        is_heading: &is_heading,
        may_use_strict: true,
    };
    let mut heading = pattern.heading.cloned().unwrap_or_default();
    follow_on(&heading, 0)?;
    let mut block = grid.read(start, cols)?;
    let mut widths = vec![block.cols.unwrap_or(0)];
    let (mut total, mut first) = (widths[0], None);
    while let Some((next_heading, position)) =
        pattern.next_panel(&mut grid, &heading, &block, total)?
    {
        // Only now is it known that the first panel must be held.
        let first = match &mut first {
            Some(first) => first,
            none => {
                grid.job.sink.begin(None);
                grid.may_use_strict = false;
                none.insert(grid.read(start, cols)?)
            }
        };
        let mut row = Row::default();
        if let (RowLabels::LeftOf(end), true) =
            (&mut grid.speller.dialect.labels, grid.rows.read(position, &mut row)?)
        {
            *end = row.fields().nth(pattern.labels).map_or(*end, |cell| cell.end_column);
        }
        (heading, block) = (next_heading, grid.read(position, None)?);
        if !block.has_labels_of(first) {
            let cause = "these columns have other rows than the first ones";
            return Err(ReadError::new(ReadErrorKind::Ragged, cause).at(heading.at));
        }
        memory::push(&mut widths, block.cols.unwrap_or(0))?;
        total += widths[widths.len() - 1];
    }
    let claimed =
        chars::digit_runs(heading.text()).next_back().filter(|_| heading.role == Role::Caption);
    if heading.is_wrapped || block.is_wrapped || claimed.is_some_and(|last| last as usize != total)
    {
        return Err(ReadError::new(
            ReadErrorKind::Elided,
            "some columns of this table are missing",
        )
        .at(heading.at));
    }
    let GridReader { job, speller, .. } = grid;
    if first.is_some() && !job.sink.only_counts() {
        job.sink.join_panels(block.rows as usize, &widths)?;
    }
    if block.rows > 1 && outline.may_count_rows(job.options) == Some(block.rows - 1) {
        job.notes.raise(Doubt::SizesAsCells)?;
    }
    if block.rows > 0 {
        job.sink.decode_by(decoder(speller.dialect));
        job.sink.finish(Shape::new(block.rows, total as u64)?, block.end)?;
    }
    Ok((block.next, block.has_heading))
}

/// Whether a heading that numbers its columns, as `[,5]` and `Columns 5 and 6` do, goes on after
/// `cols` others, and does not start again.
fn follow_on(heading: &Row, cols: usize) -> Result<Option<bool>> {
    let is_numbered = heading.role == Role::Caption
        || cols > 0 && heading.fields().next().is_some_and(|name| is_r_label(name.text));
    match chars::digit_runs(heading.text())
        .next()
        .filter(|_| is_numbered)
        .map(|first| first as usize)
    {
        Some(first) if first != 1 && first != cols + 1 => {
            let cause = format!("column {first} stands where column {} belongs", cols + 1);
            Err(ReadError::new(ReadErrorKind::Elided, cause).at(heading.at))
        }
        first => Ok(first.map(|first| first > 1)),
    }
}

impl<'h> Pattern<'h> {
    fn of(outline: &Outline<'h>, separator: Separator) -> Self {
        let caption = outline.above.last().filter(|line| line.row.role == Role::Caption);
        let header = outline.above.get(outline.above.len() - outline.header_lines);
        let labels = outline
            .index
            .filter(|_| separator == Separator::Spaces)
            .map_or(0, |index| index.columns);
        let heading = caption.or(header).map(|line| &line.row);
        Self {
            heading,
            heading_lines: outline.header_lines.max(1),
            first_row: &outline.rows[0],
            labels,
        }
    }

    /// The position of the rows under `row`, if it is a heading like the first.
    fn rows_under(&self, row: &Row, rows: &mut dyn Rows) -> Result<Option<u64>> {
        if row.role == Role::Caption {
            return Ok(self
                .heading
                .filter(|heading| heading.role == Role::Caption)
                .map(|_| row.next));
        }
        let Some(name) = row.fields().next().filter(|_| self.labels > 0) else { return Ok(None) };
        let has_no_label = indent(row) >= self.first_row.field(0).end_column
            || name.text.starts_with(b"[,")
            || self.heading.is_some_and(|heading| {
                heading.field(0).text == name.text && self.heading_lines > 1
            });
        let mut below = Row::default();
        below.next = row.next;
        for _ in 0..self.heading_lines {
            if !has_no_label || !rows.read(below.next, &mut below)? {
                return Ok(None);
            }
        }
        let is_first = below.len() > self.labels
            && (0..self.labels).all(|at| below.field(at).text == self.first_row.field(at).text);
        Ok(is_first.then_some(below.position))
    }

    /// The heading after `block` and the position of its rows, if they go on after `cols` columns.
    fn next_panel(
        &self,
        grid: &mut GridReader<'_, '_, '_>,
        heading: &Row,
        block: &Block,
        cols: usize,
    ) -> Result<Option<(Row, u64)>> {
        let mut next = Row::default();
        if !block.has_heading || !grid.rows.read(block.next, &mut next)? {
            return Ok(None);
        }
        let names = || heading.fields().chain(next.fields()).map(|name| name.text);
        let goes_on = match follow_on(&next, cols)? {
            Some(goes_on) => goes_on,
            None if heading.is_wrapped || block.is_wrapped => true,
            // R marks nothing, and leaves no gap. pandas, which counts rows from 0, always marks.
            None if block.is_apart
                || next.text() == heading.text()
                || self.first_row.field(0).text == b"0" =>
            {
                false
            }
            None => {
                let is_full = self.first_row.row.end - self.first_row.row.at >= FULL_LINE;
                if !is_full && counting::in_names(names()).is_none() {
                    grid.job.notes.raise(Doubt::JoinedPanel(next.at))?;
                }
                true
            }
        };
        Ok(self.rows_under(&next, grid.rows)?.filter(|_| goes_on).map(|position| (next, position)))
    }
}
