//! `judge` and `sized`: sizes say how many values follow, and any white space separates them.
//!
//! The sizes alone decide what is read. A `LineCheck` looks on, to say where the lines disagree.

use super::asides;
use super::grid::decoder;
use super::job::Job;
use super::odd_lines::LineCheck;
use super::spelling::Speller;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::extract::{Row, Rows};
use crate::read::shape::Shape;
use crate::read::strict::Lines;
use crate::read::strict::judge::{Next, Position, Sizes};
use crate::read::text::{Dialect, chars};

/// With the input's end this near, a count of values makes a better error than the limit on cells.
const NEAR_END: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SizedLayout {
    /// The first value is the number of boards.
    Judge,
    OneBoard,
    /// One board, whose cells come column by column.
    ByColumns,
}

struct SizedReader<'r, 'j, 'a> {
    job: &'r mut Job<'j, 'a>,
    rows: &'r mut dyn Rows,
    layout: SizedLayout,
    at: Position,
    lines: LineCheck,
    /// Where the latest value ends.
    end: u64,
}

/// Reads from the row at `start`, and gives the position after the boards.
pub(super) fn read(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    start: u64,
    layout: SizedLayout,
    mut speller: Speller,
) -> Result<u64> {
    rows.settle(Some(Dialect::default()));
    job.sink.begin(job.ahead.as_ref().map(|_| decoder(Dialect::default())));
    let next = if layout == SizedLayout::Judge { Next::Boards } else { Next::Rows };
    let at = Position { next, boards: 1, sizes: Sizes { board: 1, rows: 0, cols: 0 } };
    let mut reader = SizedReader { job, rows, layout, at, lines: LineCheck::default(), end: start };
    let (mut row, mut position, mut is_apart) = (Row::default(), start, false);
    row.allows_values = true;
    loop {
        if !row.goes_on
            && let Some(next) = reader.take_plain_lines(position)?
        {
            (position, is_apart) = (next, false);
        }
        if !reader.rows.read(position, &mut row)? {
            break;
        }
        position = row.next;
        let fields = reader.at.sizes.cols as usize;
        if asides::is_decoration(reader.job, &row, fields)? || row.len() == 0 && !row.goes_on {
            is_apart = true;
        } else {
            let spelled = speller.read(reader.job, reader.rows, &row, 0..row.len());
            reader.take_values(&row, &speller.cells)?;
            match spelled {
                Err(fault)
                    if reader.at.next == Next::Nothing
                        && speller.cells.is_empty()
                        && asides::is_prose(&row, fields, is_apart) =>
                {
                    position = asides::skip_prose(
                        reader.job,
                        reader.rows,
                        &mut row,
                        (fields, is_apart),
                        fault,
                    )?;
                    break;
                }
                spelled => spelled?,
            }
            is_apart = false;
        }
        if !row.goes_on {
            reader.end_line();
        }
    }
    reader.end_line();
    if reader.at.next != Next::Nothing {
        return Err(reader.too_few());
    }
    let doubt = reader.lines.doubt().filter(|_| layout != SizedLayout::ByColumns);
    job.notes.raise_any(doubt).map(|()| position)
}

impl SizedReader<'_, '_, '_> {
    /// Hands the lines at `position` to the strict tier. If it takes any, gives the position after.
    fn take_plain_lines(&mut self, position: u64) -> Result<Option<u64>> {
        let (Job { sink, ahead, options, .. }, at) = (&mut *self.job, &mut self.at);
        let is_due = match at.next {
            Next::Rows => true,
            Next::Cell => sink.allows(at.cells()),
            _ => false,
        };
        let is_due = is_due
            && self.layout != SizedLayout::ByColumns
            && self.lines.expects_rows(at.sizes.cols, sink.count);
        let Some(ahead) = ahead.as_mut().filter(|_| is_due) else { return Ok(None) };
        // A trial, a note on an odd line and a second reading under a wall's word all look back.
        let source = Some(ahead.source)
            .filter(|_| !sink.only_counts() && !self.lines.is_odd() && options.wall.is_none());
        let take = |lines: Lines<'_>| {
            let count = at.take_lines(&lines, sink)?;
            if let Some(source) = source.filter(|_| {
                lines.breaks[..count].last().is_some_and(|line| line.values_before() > 0)
            }) {
                source.release(sink.needs_file_from().unwrap_or(lines.offset))?;
            }
            Ok(count)
        };
        let Some(taken) = ahead.offer(position, Dialect::default(), take)? else { return Ok(None) };
        self.lines.take_rows(at.sizes.cols);
        self.end = taken.end;
        Ok(Some(taken.next))
    }

    /// Takes the first `values` of `row`.
    fn take_values(&mut self, row: &Row, values: &[i32]) -> Result<()> {
        if !values.is_empty() {
            self.end = row.end_of_text;
        }
        let mut index = 0;
        while index < values.len() {
            index += match self.at.next {
                Next::Cell => self.take_cells(row, &values[index..], index)?,
                Next::Nothing => {
                    let at = row.offset_of(index, self.rows)?;
                    return Err(self.too_many(at));
                }
                _ => self.take_size(row, values[index], index).map(|()| 1)?,
            };
        }
        Ok(())
    }

    fn take_size(&mut self, row: &Row, value: i32, index: usize) -> Result<()> {
        let is_wall = Some(value) == self.job.options.reserved();
        let Some(size) = u64::try_from(value).ok().filter(|&size| size > 0 && !is_wall) else {
            let shown = if is_wall {
                format!("`{}`", chars::shortened(row.field(index).text, 30))
            } else {
                value.to_string()
            };
            let at = row.offset_of(index, self.rows)?;
            return Err(self.bad_size(&shown, at));
        };
        if self.at.next != Next::Boards {
            self.lines.take_size(self.at.sizes);
        }
        match self.at.next {
            Next::Boards => (self.at.boards, self.at.next) = (size, Next::Rows),
            Next::Rows => (self.at.sizes.rows, self.at.next) = (size, Next::Cols),
            _ => (self.at.sizes.cols, self.at.next) = (size, Next::Cell),
        }
        let (Job { sink, ahead, .. }, cells) = (&mut *self.job, self.at.cells());
        let is_long =
            || ahead.as_ref().map_or(Ok(false), |ahead| ahead.source.exceeds(row.at + NEAR_END));
        if self.at.next == Next::Cell && (sink.allows(cells) || is_long()?) {
            sink.expect(cells).map_err(|error| error.at(row.at))?;
        }
        Ok(())
    }

    /// Takes those of `values` that the board lacks, which follow `index` others in `row`.
    fn take_cells(&mut self, row: &Row, values: &[i32], index: usize) -> Result<usize> {
        let sink = &mut *self.job.sink;
        let wanted = self.at.cells() - sink.count;
        let taken = wanted.min(values.len() as u64);
        self.lines.take_cells(taken, self.at.sizes, sink.count);
        sink.mark(row.position, index);
        sink.extend(&values[..taken as usize]).map_err(|error| error.at(row.at))?;
        if taken == wanted {
            let Shape { rows, cols, .. } = self.at.shape()?;
            let by_columns = Shape { rows: cols, cols: rows, transposed: true };
            sink.finish(
                if self.layout == SizedLayout::ByColumns { by_columns } else { self.at.shape()? },
                row.end,
            )?;
            self.at.end_boards(1);
        }
        Ok(taken as usize)
    }

    fn end_line(&mut self) {
        self.lines.end_line(matches!(self.at.next, Next::Rows | Next::Nothing), self.end);
    }

    fn bad_size(&self, value: &str, at: u64) -> ReadError {
        let what = match (self.at.next, self.at.sizes.board) {
            (Next::Boards, _) => "the number of boards".to_owned(),
            (Next::Rows, board) => format!("the number of rows of board {board}"),
            (_, board) => format!("the number of columns of board {board}"),
        };
        self.lines.blame(&format!("{value} is later read as {what}")).unwrap_or_else(|| {
            ReadError::new(
                ReadErrorKind::BadSize,
                format!("{what} is {value}, but must be at least 1"),
            )
            .at(at)
        })
    }

    fn too_many(&self, at: u64) -> ReadError {
        let Sizes { rows, cols, .. } = self.at.sizes;
        let outcome = format!("values are left over after the last board, which is {rows}×{cols}");
        self.lines.blame(&outcome).unwrap_or_else(|| {
            ReadError::new(ReadErrorKind::TooManyValues, outcome)
                .at(at)
                .with_remedy("check the sizes, and the number of boards")
        })
    }

    fn too_few(&self) -> ReadError {
        let (found, cells, board) = (self.job.sink.count, self.at.cells(), self.at.sizes.board);
        let outcome = match self.at.next {
            Next::Cell => {
                format!("the input ends after {found} of the {cells} cells of board {board}")
            }
            _ => format!("the input ends before the sizes of board {board} of {}", self.at.boards),
        };
        self.lines
            .blame(&outcome)
            .unwrap_or_else(|| ReadError::new(ReadErrorKind::TooFewValues, outcome).at(self.end))
    }
}
