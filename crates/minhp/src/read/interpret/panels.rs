//! A table that is too wide for a screen, which R, Octave and pandas print in panels.
//!
//! One rule covers them: a new heading over the same rows goes on with more columns.

use super::grid::{GridReader, Panel, decoder};
use super::job::{Job, Stop};
use super::outline::Outline;
use super::spelling::Speller;
use super::{counting, doubt};
use crate::memory;
use crate::read::extract::markings::is_r_label;
use crate::read::extract::{Role, Row, Rows};
use crate::read::text::RowLabels;
use crate::read::{Kind, Result, Separator, Shape, words};

/// A program that wraps a table fills at least so much of a line first.
const FULL_LINE: u64 = 60;

/// What the first panel looks like.
struct Pattern<'h> {
    heading: Option<&'h Row>,
    heading_lines: usize,
    first_row: &'h Row,
    /// The fields of that row that label it.
    labels: usize,
}

/// Reads one board.
pub fn read(job: &mut Job<'_, '_>, rows: &mut dyn Rows, outline: &Outline<'_>) -> Result<Stop> {
    let (pattern, start) = (Pattern::of(outline), outline.rows[0].row.position);
    let is_heading = &|row: &Row, rows: &mut dyn Rows| Ok(pattern.row_under(row, rows)?.is_some());
    job.sink.begin(decoder(outline.dialect));
    let mut grid = GridReader {
        job,
        rows,
        speller: Speller::new(outline.dialect, start),
        is_heading,
        compares_labels: false,
    };
    let mut heading = pattern.heading.cloned().unwrap_or_default();
    follow_on(&heading, 0)?;
    let mut panel = grid.read(start, outline.cols)?;
    let mut cols = panel.cols.unwrap_or(0);
    let (mut widths, mut first) = (vec![cols], Panel::default());
    while pattern.goes_on(grid.job, &heading, &panel, cols)? {
        if !grid.compares_labels {
            // Only now is it known that the first panel must be held.
            grid.job.sink.begin(None);
            grid.compares_labels = true;
            first = grid.read(start, outline.cols)?;
        }
        heading = panel.heading.unwrap_or_default();
        let row = pattern.row_under(&heading, grid.rows)?.unwrap_or_default();
        if let RowLabels::LeftOf(end) = &mut grid.speller.dialect.labels {
            *end = row.fields().nth(pattern.labels).map_or(*end, |cell| cell.end_column);
        }
        panel = grid.read(row.position, None)?;
        if !panel.has_labels_of(&first) {
            return Err(Kind::Ragged
                .error("these columns have other rows than the first ones")
                .at(heading.at));
        }
        memory::push(&mut widths, panel.cols.unwrap_or(0))?;
        cols += panel.cols.unwrap_or(0);
    }
    let claimed =
        words::digit_runs(heading.text()).next_back().filter(|_| heading.role == Role::Caption);
    if heading.is_wrapped || panel.is_wrapped || claimed.is_some_and(|last| last as usize != cols) {
        return Err(Kind::Elided.error("some columns of this table are missing").at(heading.at));
    }
    let GridReader { job, speller, .. } = grid;
    if widths.len() > 1 && !job.sink.only_counts() {
        job.sink.join_panels(panel.rows as usize, &widths)?;
    }
    if panel.rows > 1 && outline.may_count_rows(job.options) == Some(panel.rows - 1) {
        job.raise(doubt::SIZES_AS_CELLS)?;
    }
    if panel.rows > 0 {
        job.sink.decode_by(decoder(speller.dialect));
        job.sink.finish(Shape::new(panel.rows, cols as u64)?, panel.end)?;
    }
    Ok(Stop { position: panel.next, has_more: panel.heading.is_some() })
}

/// Whether a heading that numbers its columns, as `[,5]` and `Columns 5 and 6` do, goes on after
/// `cols` others, and does not start again.
fn follow_on(heading: &Row, cols: usize) -> Result<Option<bool>> {
    let is_numbered = heading.role == Role::Caption
        || cols > 0 && heading.fields().next().is_some_and(|name| is_r_label(name.text));
    match words::digit_runs(heading.text()).next().filter(|_| is_numbered) {
        Some(first) if first != 1 && first as usize != cols + 1 => Err(Kind::Elided
            .error(format!("column {first} stands where column {} belongs", cols + 1))
            .at(heading.at)),
        first => Ok(first.map(|first| first > 1)),
    }
}

impl<'h> Pattern<'h> {
    fn of(outline: &Outline<'h>) -> Self {
        let caption = outline.above.last().filter(|line| line.row.role == Role::Caption);
        let header = outline.above.get(outline.above.len() - outline.header_lines);
        let index = outline.index.filter(|_| outline.dialect.separator == Separator::Spaces);
        Self {
            heading: caption.or(header).map(|line| &line.row),
            heading_lines: outline.header_lines.max(1),
            first_row: &outline.rows[0].row,
            labels: index.map_or(0, |index| index.columns),
        }
    }

    /// The first line under `row`, if that is a heading like the first.
    fn row_under(&self, row: &Row, rows: &mut dyn Rows) -> Result<Option<Row>> {
        if row.role == Role::Caption {
            let is_like_first = self.heading.is_some_and(|heading| heading.role == Role::Caption);
            return Ok(rows.row_at(row.next)?.filter(|_| is_like_first));
        }
        let Some(name) = row.fields().next().filter(|_| self.labels > 0) else { return Ok(None) };
        let has_no_label = row.indent() >= self.first_row.field(0).end_column
            || name.text.starts_with("[,")
            || self.heading_lines > 1
                && self.heading.is_some_and(|heading| heading.field(0).text == name.text);
        let mut below = Row::before(row.next);
        for _ in 0..self.heading_lines {
            if !has_no_label || !rows.advance(&mut below)? {
                return Ok(None);
            }
        }
        let is_first = below.len() > self.labels
            && (0..self.labels).all(|at| below.field(at).text == self.first_row.field(at).text);
        Ok(is_first.then_some(below))
    }

    /// Whether the heading after `panel` goes on after `cols` columns. `heading` is its own.
    fn goes_on(
        &self,
        job: &mut Job<'_, '_>,
        heading: &Row,
        panel: &Panel,
        cols: usize,
    ) -> Result<bool> {
        let Some(next) = &panel.heading else { return Ok(false) };
        Ok(match follow_on(next, cols)? {
            Some(goes_on) => goes_on,
            None if heading.is_wrapped || panel.is_wrapped => true,
            // R marks nothing, and leaves no gap. pandas, which counts rows from 0, always marks.
            None if panel.spacing.is_open()
                || next.text() == heading.text()
                || self.first_row.field(0).text == "0" =>
            {
                false
            }
            None => {
                let names = heading.fields().chain(next.fields()).map(|name| name.text);
                if self.first_row.end - self.first_row.at < FULL_LINE
                    && counting::in_names(names).is_none()
                {
                    job.raise(doubt::JOINED_PANEL.at(next.at))?;
                }
                true
            }
        })
    }
}
