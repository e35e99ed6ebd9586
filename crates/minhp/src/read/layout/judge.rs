//! `judge` and `sized`: sizes say how many values follow, and any white space separates them.
//!
//! Lines matter only to errors. When the count comes out wrong, the first row whose length is off
//! is a better place to point at than the end of the file.

use super::{here, skip_decoration};
use crate::read::error::{Notes, ReadError, ReadErrorKind, Result, count};
use crate::read::large::Decoder;
use crate::read::sink::{Shape, Sink};
use crate::read::text::{Grammar, Lexer, Token};

/// Pins: the end of the latest value, and the end of the first odd line.
const LATEST: usize = 0;
const ODD_LINE: usize = 1;

/// What the next value is.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Boards,
    Rows,
    Cols,
    Cell,
    Nothing,
}

/// The values on a line from its first cell on, and the board and width of that cell.
#[derive(Default)]
struct Line {
    board: u64,
    found: u64,
    cols: u64,
    /// The sizes before that cell.
    sizes: u64,
}

struct Judge<'r, 'a, 's> {
    lexer: &'r mut Lexer<'a>,
    sink: &'r mut Sink<'s>,
    next: Next,
    /// The present board, counted from 1, and how many there are.
    board: u64,
    boards: u64,
    rows: u64,
    cols: u64,
    /// This line, whose `cols` is 0 until it has a cell.
    line: Line,
    /// Whether a line of this board was one row long, and whether one of the last board was.
    has_even_line: bool,
    last_board_was_even: bool,
    /// The first line that is off.
    odd_line: Option<Line>,
}

/// Reads boards that start with their number if `counted`, and otherwise one board.
pub(in crate::read) fn read(
    lexer: &mut Lexer<'_>,
    sink: &mut Sink<'_>,
    counted: bool,
    notes: &mut Notes,
) -> Result<()> {
    lexer.grammar = Grammar::SPACES;
    sink.begin(Some(Decoder::Text { grammar: lexer.grammar, labelled: false }));
    let next = if counted { Next::Boards } else { Next::Rows };
    let line = Line::default();
    let mut judge = Judge {
        lexer,
        sink,
        next,
        board: 1,
        boards: 1,
        rows: 0,
        cols: 0,
        line,
        has_even_line: false,
        last_board_was_even: false,
        odd_line: None,
    };
    let mut starts_line = true;
    judge.lexer.window.pin(LATEST, judge.lexer.window.offset());
    loop {
        let token = judge.lexer.next()?;
        match token {
            Token::Numbers if starts_line && judge.take_small_board()? => {}
            Token::Numbers => judge.take_numbers()?,
            Token::Newline => judge.end_line(),
            Token::End => break,
            _ if starts_line => skip_decoration(judge.lexer, token, notes)?,
            _ => return Err(judge.lexer.unexpected(token)),
        }
        starts_line = token != Token::Numbers;
    }
    judge.end_line();
    if judge.next == Next::Nothing { Ok(()) } else { Err(judge.too_few()) }
}

impl Judge<'_, '_, '_> {
    /// Takes a header and its rows at once if they are as expected, for files of many tiny boards.
    #[inline]
    fn take_small_board(&mut self) -> Result<bool> {
        let (Next::Rows, &[rows @ 1..=i32::MAX, cols @ 1..=i32::MAX]) =
            (self.next, self.lexer.numbers())
        else {
            return Ok(false);
        };
        (self.rows, self.cols) = (rows as u64, cols as u64);
        if !self.lexer.take_rows(self.rows, self.cols) {
            return Ok(false);
        }
        self.lexer.window.pin(LATEST, self.lexer.span.end);
        self.last_board_was_even = true;
        self.take_cells(0).map(|_| true)
    }

    #[inline]
    fn take_numbers(&mut self) -> Result<()> {
        let (len, mut index) = (self.lexer.numbers().len(), 0);
        self.lexer.window.pin(LATEST, self.lexer.span.end);
        while index < len {
            if self.next == Next::Cell && self.line.cols == 0 {
                self.line = Line { board: self.board, found: 0, cols: self.cols, ..self.line };
            }
            let taken = match self.next {
                Next::Cell => self.take_cells(index)?,
                Next::Nothing => return Err(self.too_many(index)),
                _ => self.take_size(index).map(|()| 1)?,
            };
            if self.line.cols != 0 {
                self.line.found += taken as u64;
            } else {
                self.line.sizes += 1;
            }
            index += taken;
        }
        Ok(())
    }

    #[inline]
    fn take_size(&mut self, index: usize) -> Result<()> {
        let value = self.lexer.numbers()[index];
        if value < 1 {
            return Err(self.bad_size(index));
        }
        match self.next {
            Next::Boards => (self.boards, self.next) = (value as u64, Next::Rows),
            Next::Rows => (self.rows, self.next) = (value as u64, Next::Cols),
            _ => {
                (self.cols, self.next) = (value as u64, Next::Cell);
                // With the end in sight, the count of values will make the better error.
                if !self.lexer.window.ends() {
                    self.sink
                        .expect(self.rows * self.cols)
                        .map_err(|error| here(self.lexer, error))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn take_cells(&mut self, index: usize) -> Result<usize> {
        let wanted = self.rows * self.cols - self.sink.count;
        let cells = &self.lexer.numbers()[index..];
        let taken = wanted.min(cells.len() as u64) as usize;
        self.sink.mark(self.lexer.span.start, index);
        self.sink.extend(&cells[..taken]).map_err(|error| here(self.lexer, error))?;
        if taken as u64 == wanted {
            self.sink.finish(Shape::new(self.rows, self.cols)?, self.lexer.span.end)?;
            self.next = if self.board == self.boards { Next::Nothing } else { Next::Rows };
            self.board += 1;
        }
        Ok(taken)
    }

    #[inline]
    fn end_line(&mut self) {
        let Line { board, found, cols, sizes } = std::mem::take(&mut self.line);
        if cols == 0 {
            return;
        }
        // Where sizes have had lines of their own, a longer line in their place is a row too many.
        let sizes = if self.last_board_was_even { sizes } else { 0 };
        self.has_even_line |= found == cols;
        let ends_board = matches!(self.next, Next::Rows | Next::Nothing);
        // A board that ends with a line, and has no row on a line, just wraps in its own way.
        let is_own = |odd: &Line| odd.board == board && odd.sizes == 0;
        if ends_board && !self.has_even_line && self.odd_line.as_ref().is_none_or(is_own) {
            self.odd_line = None;
        } else if (found != cols || sizes > 0) && self.odd_line.is_none() {
            self.odd_line = Some(Line { board, found, cols, sizes });
            self.lexer.window.copy_pin(LATEST, ODD_LINE);
        }
        if ends_board {
            self.last_board_was_even = std::mem::take(&mut self.has_even_line);
        }
    }

    /// The error at the first odd line, if there was one, which explains `outcome`.
    fn blame_odd_line(&mut self, outcome: &str) -> Option<ReadError> {
        // A value a line, or rows by the line, is a way of wrapping and no row that is off.
        let is_spread = |odd: &Line| {
            odd.found == 1 && odd.cols > 2 && odd.board == self.board && !self.has_even_line
        };
        let wraps = |odd: &Line| odd.sizes == 0 && (is_spread(odd) || odd.found > 2 * odd.cols + 2);
        let Line { board, found, cols, sizes } = self.odd_line.take().filter(|odd| !wraps(odd))?;
        let kind = if found < cols && sizes == 0 {
            ReadErrorKind::TooFewValues
        } else {
            ReadErrorKind::TooManyValues
        };
        let expected = match sizes {
            0 => format!("board {board} has {}", count(cols, "column")),
            _ => format!("the two sizes of board {board} belong here"),
        };
        let cause = format!(
            "this line has {}, but {expected}, and {outcome}",
            count(sizes + found, "value")
        );
        Some(ReadError::new(kind, cause).at(self.lexer.window.pinned(ODD_LINE)))
    }

    #[cold]
    fn bad_size(&mut self, index: usize) -> ReadError {
        let what = match self.next {
            Next::Boards => "the number of boards".to_owned(),
            Next::Rows => format!("the number of rows of board {}", self.board),
            _ => format!("the number of columns of board {}", self.board),
        };
        let value = self.lexer.numbers()[index];
        self.blame_odd_line(&format!("{value} is later read as {what}")).unwrap_or_else(|| {
            ReadError::new(
                ReadErrorKind::BadSize,
                format!("{what} is {value}, but must be at least 1"),
            )
            .at(self.lexer.place_of(index))
        })
    }

    #[cold]
    fn too_many(&mut self, index: usize) -> ReadError {
        let outcome = format!(
            "values are left over after the last board, which is {}×{}",
            self.rows, self.cols
        );
        self.blame_odd_line(&outcome).unwrap_or_else(|| {
            ReadError::new(ReadErrorKind::TooManyValues, outcome)
                .at(self.lexer.place_of(index))
                .with_remedy("check the sizes, and the number of boards")
        })
    }

    fn too_few(&mut self) -> ReadError {
        let Self { board, boards, rows, cols, .. } = *self;
        let (found, cells) = (self.sink.count, rows * cols);
        let outcome = match self.next {
            Next::Cell => {
                format!("the input ends after {found} of the {cells} cells of board {board}")
            }
            _ => format!("the input ends before the sizes of board {board} of {boards}"),
        };
        self.blame_odd_line(&outcome).unwrap_or_else(|| {
            ReadError::new(ReadErrorKind::TooFewValues, outcome)
                .at(self.lexer.window.pinned(LATEST))
        })
    }
}
