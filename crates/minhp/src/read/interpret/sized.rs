//! `judge` and `sized`: sizes say how many values follow, and any white space separates them.
//!
//! The sizes alone decide what is read. A `LineCheck` looks on, to say where the lines disagree.
//! The values come in pieces of lines, from either tier.

use super::asides;
use super::grid::decoder;
use super::job::{Job, Stop};
use super::line::Line;
use super::odd_lines::{LineCheck, Sizes, Spot};
use super::spelling::Speller;
use crate::model::Batch;
use crate::read::chunks::{Lines, Piece, ReadAhead};
use crate::read::extract::{Row, Rows};
use crate::read::strict::judge;
use crate::read::{Dialect, Kind, ReadError, Result, Shape, words};

/// With the input's end this near, a count of values makes a better error than the limit on cells.
const NEAR_END: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub enum SizedLayout {
    /// The first value is the number of boards.
    Judge,
    OneBoard,
    /// One board, whose cells come column by column.
    ByColumns,
}

/// What the next value is.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Boards,
    Rows,
    Cols,
    Cell,
    Nothing,
}

struct SizedReader<'r, 'j, 'a> {
    job: &'r mut Job<'j, 'a>,
    rows: &'r mut dyn Rows,
    is_by_columns: bool,
    next: Next,
    boards: u64,
    /// Of the present board. Its rows and columns are the last board's until they are read.
    sizes: Sizes,
    lines: LineCheck,
    /// The first size of the present board, and the latest value.
    start: Spot,
    latest: Spot,
}

/// Reads the boards that start with the lines of `head`.
pub fn read(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    head: &[Line],
    layout: SizedLayout,
) -> Result<Stop> {
    let (dialect, position) = (Dialect::default(), head[0].row.position);
    rows.settle(Some(dialect));
    job.sink.begin(decoder(dialect));
    let mut ahead = ReadAhead::new(job.source, job.options, dialect, position);
    let mut reader = SizedReader {
        job,
        rows,
        is_by_columns: layout == SizedLayout::ByColumns,
        next: if layout == SizedLayout::Judge { Next::Boards } else { Next::Rows },
        boards: 1,
        sizes: Sizes { board: 1, rows: 0, cols: 0 },
        lines: LineCheck::default(),
        start: Spot { position, index: 0 },
        latest: Spot { position, index: 0 },
    };
    let (mut row, mut speller) = (Row::before(position), Speller::of_judge(head));
    loop {
        if let Some(after) = ahead.offer(row.next, &mut |lines| reader.take_lines(lines))? {
            (row.next, row.goes_on) = after;
        }
        if !reader.rows.advance(&mut row)? || !reader.take_row(&mut row, &mut speller)? {
            return reader.finish().map(|()| Stop { position: row.position, has_more: false });
        }
    }
}

impl SizedReader<'_, '_, '_> {
    /// Gives whether more can follow.
    fn take_row(&mut self, row: &mut Row, speller: &mut Speller) -> Result<bool> {
        let (fields, is_apart) = (self.sizes.cols as usize, self.lines.follows_gap);
        let len = if asides::is_decoration(self.job, row, fields)? { 0 } else { row.len() };
        let spelled = speller.read(self.job, self.rows, row, 0..len);
        let goes_on = row.goes_on || spelled.is_err();
        self.take(Piece { at: row.position, end: row.end, values: &speller.cells, goes_on })?;
        match spelled {
            Err(fault) if self.next == Next::Nothing && speller.cells.is_empty() => {
                asides::skip_prose(self.job, self.rows, row, (fields, is_apart), fault)
                    .map(|()| false)
            }
            spelled => spelled.map(|()| true),
        }
    }

    fn take_lines(&mut self, lines: &mut Lines<'_>) -> Result<()> {
        loop {
            let may_pass_on =
                self.job.sink.could_hold(lines.block.values().len()) && !self.is_by_columns;
            if self.next == Next::Rows && may_pass_on && self.lines.expects_sizes() {
                self.take_whole_boards(lines)?;
            }
            let Some(piece) = lines.next_if(|_| true) else { break };
            self.take(piece)?;
        }
        // A trial, an error, a note on an odd line and a second reading under a wall's word look back.
        let Job { sink, options, source, .. } = &*self.job;
        let is_faulty = !sink.allows(self.wanted()) || self.lines.is_odd();
        if sink.only_counts() || is_faulty || options.wall.is_some() {
            return Ok(());
        }
        source.release(self.latest.position.min(sink.needs_file_from().unwrap_or(u64::MAX)))
    }

    fn take_whole_boards(&mut self, lines: &mut Lines<'_>) -> Result<()> {
        let values = lines.block.values();
        let members = judge::whole_boards(lines, self.boards + 1 - self.sizes.board);
        let Some(last) = members.last() else { return Ok(()) };
        (self.sizes.rows, self.sizes.cols) = (last.rows.into(), last.cols.into());
        self.latest =
            Spot { position: lines.start_of(lines.line - 1), index: last.cols as usize - 1 };
        self.lines.take_usual_board();
        self.end_boards(members.len() as u64);
        self.job.sink.pass_on(&Batch { values, members: &members })
    }

    fn take(&mut self, piece: Piece<'_>) -> Result<()> {
        let mut index = 0;
        while let Some(&value) = piece.values.get(index) {
            self.latest = Spot { position: piece.at, index };
            index += match self.next {
                Next::Cell => self.take_cells(piece, index)?,
                Next::Nothing => return Err(self.too_many()?),
                _ => self.take_size(value).map(|()| 1)?,
            };
            self.latest.index = index - 1;
        }
        if !piece.goes_on {
            self.lines.end_line(matches!(self.next, Next::Rows | Next::Nothing), self.latest);
        }
        Ok(())
    }

    fn take_size(&mut self, value: i32) -> Result<()> {
        if value < 1 || Some(value) == self.job.options.reserved() {
            return Err(self.bad_size(value)?);
        }
        let size = value as u64;
        if self.next != Next::Boards {
            self.lines.take_size(self.sizes);
        }
        match self.next {
            Next::Boards => (self.boards, self.next) = (size, Next::Rows),
            Next::Rows => {
                (self.sizes.rows, self.start, self.next) = (size, self.latest, Next::Cols)
            }
            _ => (self.sizes.cols, self.next) = (size, Next::Cell),
        }
        if self.job.sink.allows(self.wanted())
            || self.job.source.exceeds(self.latest.position + NEAR_END)?
        {
            self.job.sink.expect(self.wanted()).or_else(|error| self.refuse_board(error))?;
        }
        Ok(())
    }

    /// Takes those values from `index` on that the board lacks, and gives their number.
    fn take_cells(&mut self, piece: Piece<'_>, index: usize) -> Result<usize> {
        let cells = &piece.values[index..];
        let cells = &cells[..self.wanted().min(cells.len() as u64) as usize];
        self.lines.take_cells(cells.len() as u64, self.sizes, self.job.sink.count);
        self.job.sink.mark(piece.at, index);
        self.job.sink.extend(cells).or_else(|error| self.refuse_board(error))?;
        if self.wanted() == 0 {
            let Sizes { rows, cols, .. } = self.sizes;
            let shape = if self.is_by_columns {
                Shape { transposed: true, ..Shape::new(cols, rows)? }
            } else {
                Shape::new(rows, cols)?
            };
            self.job.sink.finish(shape, piece.end)?;
            self.end_boards(1);
        }
        Ok(cells.len())
    }

    /// The cells that are known to be due.
    fn wanted(&self) -> u64 {
        let Sizes { rows, cols, .. } = self.sizes;
        if self.next == Next::Cell { rows * cols - self.job.sink.count } else { 0 }
    }

    fn end_boards(&mut self, boards: u64) {
        self.sizes.board += boards;
        self.next = if self.sizes.board > self.boards { Next::Nothing } else { Next::Rows };
    }

    fn finish(&mut self) -> Result<()> {
        let (Sizes { board, rows, cols }, found) = (self.sizes, self.job.sink.count);
        let outcome = match self.next {
            Next::Nothing if self.is_by_columns => return Ok(()),
            Next::Nothing => return self.job.raise(self.lines.doubt(self.rows)?),
            Next::Cell => format!(
                "the input ends after {found} of the {} cells of board {board}",
                rows * cols
            ),
            _ => format!("the input ends before the sizes of board {board} of {}", self.boards),
        };
        let error = Kind::TooFewValues.error(&outcome).at(self.latest.line_end(self.rows)?);
        Err(self.lines.blame(&outcome, self.rows)?.unwrap_or(error))
    }

    fn refuse_board(&mut self, error: ReadError) -> Result<()> {
        let is_too_large = error.kind() == Kind::TooManyCells;
        Err(if is_too_large { error.at(self.start.offset(self.rows)?) } else { error })
    }

    fn bad_size(&mut self, value: i32) -> Result<ReadError> {
        let wall = self.job.options.wall.filter(|wall| wall.value == value);
        let value =
            wall.map_or(value.to_string(), |wall| format!("`{}`", words::shortened(wall.word, 30)));
        let what = match (self.next, self.sizes.board) {
            (Next::Boards, _) => "the number of boards".to_owned(),
            (Next::Rows, board) => format!("the number of rows of board {board}"),
            (_, board) => format!("the number of columns of board {board}"),
        };
        let error = Kind::BadSize.error(format!("{what} is {value}, but must be at least 1"));
        self.blame(&format!("{value} is later read as {what}"), error)
    }

    fn too_many(&mut self) -> Result<ReadError> {
        let Sizes { rows, cols, .. } = self.sizes;
        let outcome = format!("values are left over after the last board, which is {rows}×{cols}");
        let remedy = "check the sizes, and the number of boards";
        self.blame(&outcome, Kind::TooManyValues.error(&outcome).with_remedy(remedy))
    }

    /// The error at an odd line that explains `outcome`, or else `error` at the latest value.
    fn blame(&mut self, outcome: &str, error: ReadError) -> Result<ReadError> {
        let at = self.latest.offset(self.rows)?;
        Ok(self.lines.blame(outcome, self.rows)?.unwrap_or(error.at(at)))
    }
}
