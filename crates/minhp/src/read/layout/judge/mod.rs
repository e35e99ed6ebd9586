//! `judge` and `sized`: sizes say how many values follow, and any white space separates them.
//!
//! The sizes alone decide what is read. A `LineCheck` looks on, to say where the lines disagree.

mod lines;

use lines::{LATEST, LineCheck, Sizes};

use super::asides::{self, RowShape};
use super::{Job, here};
use crate::model::Batch;
use crate::read::chunks::Decoder;
use crate::read::chunks::ahead::Lines;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::shape::Shape;
use crate::read::sink::Sink;
use crate::read::strict::whole::{Cursor, whole_boards};
use crate::read::text::{Grammar, Token, chars};

/// What the next value is.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Boards,
    Rows,
    Cols,
    Cell,
    Nothing,
}

/// How far the values have got.
struct Position {
    next: Next,
    boards: u64,
    /// Of the present board. Its rows and columns are the last board's until they are read.
    sizes: Sizes,
}

struct JudgeReader<'j, 'a> {
    job: &'j mut Job<'a>,
    at: Position,
    lines: LineCheck,
}

/// Reads this many boards, or else as many as the first value says.
pub(super) fn read(job: &mut Job<'_>, boards: Option<u64>) -> Result<()> {
    job.lexer.grammar = Grammar::SPACES;
    job.sink.begin(Some(Decoder::Text { grammar: Grammar::SPACES, labelled: false }));
    job.lexer.window.pin(LATEST, job.lexer.window.offset());
    let at = Position {
        next: if boards.is_some() { Next::Rows } else { Next::Boards },
        boards: boards.unwrap_or(1),
        sizes: Sizes { board: 1, rows: 0, cols: 0 },
    };
    let mut judge = JudgeReader { job, at, lines: LineCheck::default() };
    // The line breaks since the last number.
    let mut breaks = 1;
    loop {
        match judge.job.lexer.next()? {
            Token::Numbers => breaks = judge.take_numbers().map(|()| 0)?,
            Token::Newline => {
                judge.end_line();
                breaks = if judge.take_plain_lines()? { 0 } else { breaks + 1 };
            }
            Token::End => break,
            token if breaks == 0 => return Err(judge.job.lexer.unexpected(token)),
            token => judge.skip_aside(token, breaks > 1)?,
        }
    }
    judge.end_line();
    if judge.at.next != Next::Nothing {
        return Err(judge.too_few());
    }
    let doubt = judge.lines.doubt(&mut job.lexer.window);
    doubt.into_iter().for_each(|doubt| job.notes.raise(doubt));
    Ok(())
}

impl Position {
    fn cells(&self) -> u64 {
        self.sizes.rows * self.sizes.cols
    }

    fn shape(&self) -> Result<Shape> {
        Shape::new(self.sizes.rows, self.sizes.cols)
    }

    /// With the present one.
    fn boards_left(&self) -> u64 {
        self.boards + 1 - self.sizes.board
    }

    fn end_boards(&mut self, boards: u64) {
        self.sizes.board += boards;
        self.next = if self.boards_left() == 0 { Next::Nothing } else { Next::Rows };
    }

    /// Takes the first of `lines` that are blank, or two sizes or one row where those are due.
    fn take_lines(&mut self, lines: &Lines<'_>, sink: &mut Sink<'_>) -> Result<usize> {
        let Lines { values, breaks, offset } = *lines;
        // The next line, and the next value.
        let (mut line, mut value) = (0, 0);
        loop {
            if self.next == Next::Rows && sink.could_hold(values.len()) {
                let mut at = Cursor { line, value };
                let members = whole_boards(values, breaks, &mut at, self.boards_left());
                if let Some(last) = members.last() {
                    sink.pass_on(&Batch { values, members: &members })?;
                    (self.sizes.rows, self.sizes.cols) = (last.rows.into(), last.cols.into());
                    Cursor { line, value } = at;
                    self.end_boards(members.len() as u64);
                }
            }
            while self.next != Next::Cell {
                let Some(end) = breaks.get(line) else { return Ok(line) };
                match values[value..end.values_before()] {
                    [] => {}
                    [rows @ 1..=i32::MAX, cols @ 1..=i32::MAX]
                        if self.next == Next::Rows && sink.allows(rows as u64 * cols as u64) =>
                    {
                        (self.sizes.rows, self.sizes.cols) = (rows as u64, cols as u64);
                        (self.next, value) = (Next::Cell, value + 2);
                        sink.expect(self.cells())?;
                    }
                    _ => return Ok(line),
                }
                line += 1;
            }
            let (first_line, first_value) = (line, value);
            let mut wanted = self.cells() - sink.count;
            while let Some(end) = breaks.get(line).filter(|_| wanted > 0) {
                let len = end.values_before() - value;
                if len as u64 != self.sizes.cols && len > 0 {
                    break;
                }
                (line, value, wanted) = (line + 1, value + len, wanted - len as u64);
            }
            let cells = &values[first_value..value];

            let end_of = |line: usize| {
                offset + line.checked_sub(1).map_or(0, |last| breaks[last].offset() as u64)
            };
            sink.mark(end_of(first_line), 0);
            sink.extend(cells)?;
            if wanted > 0 {
                return Ok(line);
            }
            sink.finish(self.shape()?, end_of(line))?;
            self.end_boards(1);
        }
    }
}

impl JudgeReader<'_, '_> {
    /// Takes the lines ahead for as long as they are just as expected. Gives whether any were.
    #[inline]
    fn take_plain_lines(&mut self) -> Result<bool> {
        let (Job { lexer, sink, ahead, .. }, at) = (&mut *self.job, &mut self.at);
        let is_due = match at.next {
            Next::Rows => true,
            Next::Cell => sink.allows(at.cells()),
            _ => false,
        };
        if !is_due || !self.lines.expects_rows(at.sizes.cols, sink.count) {
            return Ok(false);
        }
        let took_some = ahead.offer(lexer, |lines| at.take_lines(&lines, sink))?;
        if took_some {
            self.lines.take_rows(at.sizes.cols);
            lexer.window.pin(LATEST, lexer.span.end);
        }
        Ok(took_some)
    }

    fn take_numbers(&mut self) -> Result<()> {
        let lexer = &mut self.job.lexer;
        lexer.window.pin(LATEST, lexer.span.end);
        let (len, mut index) = (lexer.numbers().len(), 0);
        while index < len {
            index += match self.at.next {
                Next::Cell => self.take_cells(index)?,
                Next::Nothing => return Err(self.too_many(index)),
                _ => self.take_size(index).map(|()| 1)?,
            };
        }
        Ok(())
    }

    fn take_size(&mut self, index: usize) -> Result<()> {
        let Job { lexer, sink, .. } = self.job;
        let size =
            u64::try_from(lexer.numbers()[index]).ok().filter(|&size| size > 0 && !lexer.is_wall());
        let Some(size) = size else { return Err(self.bad_size(index)) };
        if self.at.next != Next::Boards {
            self.lines.take_size(self.at.sizes);
        }
        match self.at.next {
            Next::Boards => (self.at.boards, self.at.next) = (size, Next::Rows),
            Next::Rows => (self.at.sizes.rows, self.at.next) = (size, Next::Cols),
            _ => (self.at.sizes.cols, self.at.next) = (size, Next::Cell),
        }
        // With the end in sight, the count of values will make the better error.
        if self.at.next == Next::Cell && !lexer.window.ends() {
            sink.expect(self.at.cells()).map_err(|error| here(lexer, error))?;
        }
        Ok(())
    }

    fn take_cells(&mut self, index: usize) -> Result<usize> {
        let Job { lexer, sink, .. } = self.job;
        let (cells, wanted) = (&lexer.numbers()[index..], self.at.cells() - sink.count);
        let taken = wanted.min(cells.len() as u64);
        self.lines.take_cells(taken, self.at.sizes, sink.count);
        sink.mark(lexer.span.start, index);
        sink.extend(&cells[..taken as usize]).map_err(|error| here(lexer, error))?;
        if taken == wanted {
            sink.finish(self.at.shape()?, lexer.span.end)?;
            self.at.end_boards(1);
        }
        Ok(taken as usize)
    }

    fn end_line(&mut self) {
        let ends_board = matches!(self.at.next, Next::Rows | Next::Nothing);
        self.lines.end_line(ends_board, &mut self.job.lexer.window);
    }

    /// Skips what starts a line in place of a number, if it may stand there.
    fn skip_aside(&mut self, token: Token, is_apart: bool) -> Result<()> {
        let rows = RowShape { fields: self.at.sizes.cols, separator: None };
        if asides::skip_decoration(self.job, rows)?.is_some() {
            Ok(())
        } else if self.at.next == Next::Nothing
            && asides::starts_prose(&self.job.lexer, rows, is_apart)
        {
            asides::skip_prose(self.job, token, rows, is_apart)
        } else {
            Err(self.job.lexer.unexpected(token))
        }
    }

    #[cold]
    fn bad_size(&mut self, index: usize) -> ReadError {
        let (lexer, board) = (&mut self.job.lexer, self.at.sizes.board);
        let what = match self.at.next {
            Next::Boards => "the number of boards".to_owned(),
            Next::Rows => format!("the number of rows of board {board}"),
            _ => format!("the number of columns of board {board}"),
        };
        let value = match lexer.is_wall() {
            true => format!("`{}`", chars::shortened(lexer.text(), 30)),
            false => lexer.numbers()[index].to_string(),
        };
        self.lines
            .blame(&format!("{value} is later read as {what}"), &mut lexer.window)
            .unwrap_or_else(|| {
                let cause = format!("{what} is {value}, but must be at least 1");
                ReadError::new(ReadErrorKind::BadSize, cause).at(lexer.place_of(index))
            })
    }

    #[cold]
    fn too_many(&mut self, index: usize) -> ReadError {
        let (lexer, Sizes { rows, cols, .. }) = (&mut self.job.lexer, self.at.sizes);
        let outcome = format!("values are left over after the last board, which is {rows}×{cols}");
        self.lines.blame(&outcome, &mut lexer.window).unwrap_or_else(|| {
            ReadError::new(ReadErrorKind::TooManyValues, outcome)
                .at(lexer.place_of(index))
                .with_remedy("check the sizes, and the number of boards")
        })
    }

    fn too_few(&mut self) -> ReadError {
        let (window, board) = (&mut self.job.lexer.window, self.at.sizes.board);
        let (found, cells) = (self.job.sink.count, self.at.cells());
        let outcome = match self.at.next {
            Next::Cell => {
                format!("the input ends after {found} of the {cells} cells of board {board}")
            }
            _ => format!("the input ends before the sizes of board {board} of {}", self.at.boards),
        };
        self.lines.blame(&outcome, window).unwrap_or_else(|| {
            ReadError::new(ReadErrorKind::TooFewValues, outcome).at(window.pinned(LATEST))
        })
    }
}
