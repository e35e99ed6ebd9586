//! `grid`: a row on each line.

use super::{here, skip_decoration};
use crate::read::error::{Notes, ReadError, ReadErrorKind, Result, count};
use crate::read::large::Decoder;
use crate::read::sink::{Shape, Sink};
use crate::read::text::{Grammar, Lexer, Token};

/// Pins for where a cell may prove to be missing.
const FIRST_START: usize = 0;
const FIRST_END: usize = 1;
const EMPTY_ROW: usize = 2;
const SEPARATOR: usize = 3;

/// How a grid is written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read) struct Dialect {
    pub separator: Option<u8>,
    /// Whether each row starts with a label, as in the index column of pandas.
    pub labelled: bool,
}

impl Dialect {
    pub(in crate::read) fn grammar(self) -> Grammar {
        Grammar { separator: self.separator, code: false }
    }
}

struct Grid<'r, 'a> {
    lexer: &'r mut Lexer<'a>,
    dialect: Dialect,
    rows: u64,
    /// Of the first row: its cells, and the separators before and after them.
    cols: u64,
    margin: usize,
    tail: usize,
    after_empty_row: bool,
    /// Of this line: its cells, whether it has begun, and the separators since its last field.
    found: u64,
    begun: bool,
    gaps: usize,
}

pub(in crate::read) fn read(
    lexer: &mut Lexer<'_>,
    sink: &mut Sink<'_>,
    dialect: Dialect,
    notes: &mut Notes,
) -> Result<()> {
    lexer.grammar = dialect.grammar();
    sink.begin(Some(Decoder::Text { grammar: lexer.grammar, labelled: dialect.labelled }));
    let (rows, cols, margin, tail, after_empty_row, found, begun, gaps) = Default::default();
    let mut grid =
        Grid { lexer, dialect, rows, cols, margin, tail, after_empty_row, found, begun, gaps };
    grid.lexer.window.pin(FIRST_START, grid.lexer.window.offset());
    let mut end = 0;
    loop {
        match grid.lexer.next()? {
            Token::Numbers => {
                grid.take_numbers(sink)?;
                end = grid.lexer.span.end;
            }
            // A single column has no separator, but its empty rows may.
            Token::Separator(c)
                if dialect.separator.map_or(!grid.begun, |separator| separator == c) =>
            {
                grid.gaps += 1;
                grid.lexer.window.pin(SEPARATOR, grid.lexer.span.start);
            }
            Token::Newline => grid.end_line()?,
            Token::End => break grid.end_line()?,
            Token::Word(_) if grid.is_in_label() => {
                if !grid.begun {
                    grid.begin_row(sink)?;
                }
            }
            token if grid.begun => return Err(grid.lexer.unexpected(token)),
            token => {
                skip_decoration(grid.lexer, token, notes)?;
                grid.gaps = 0;
            }
        }
    }
    if matches!(dialect.separator, Some(b',' | b';')) && grid.margin + grid.tail > 0 {
        if grid.rows == 1 && grid.margin > 0 {
            return Err(empty_cell().at(grid.lexer.window.pinned(FIRST_START)));
        }
        notes.add("an empty column at the edge of the grid was skipped", None);
    }
    if grid.rows > 0 { sink.finish(Shape::new(grid.rows, grid.cols)?, end) } else { Ok(()) }
}

impl Grid<'_, '_> {
    fn is_in_label(&self) -> bool {
        let is_decoration = || super::is_decoration(self.lexer.window.from(self.lexer.span.start));
        let goes_on = self.found == 0 && self.gaps == 0 && self.dialect.separator.is_some();
        self.dialect.labelled && if self.begun { goes_on } else { !is_decoration() }
    }

    fn begin_row(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        if self.rows == 0 {
            self.margin = self.gaps;
        } else if self.after_empty_row {
            return Err(empty_cell().at(self.lexer.window.pinned(EMPTY_ROW)));
        } else if self.gaps < self.margin {
            return Err(empty_cell().at(self.lexer.window.pinned(FIRST_START)));
        } else if self.gaps > self.margin {
            return Err(empty_cell().at(self.lexer.window.pinned(SEPARATOR)));
        }
        sink.mark(self.lexer.span.start, 0);
        (self.begun, self.gaps) = (true, 0);
        Ok(())
    }

    fn take_numbers(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        let label = usize::from(self.is_in_label());
        if !self.begun {
            self.begin_row(sink)?;
        } else if self.gaps > 1 {
            return Err(empty_cell().at(self.lexer.window.pinned(SEPARATOR)));
        } else if let (Some(separator), 0, 0) = (self.dialect.separator, self.gaps, label) {
            let name = if separator == b'\t' {
                "a tab".into()
            } else {
                format!("`{}`", separator as char)
            };
            let cause = format!("{name} separates the cells, but there is none before this number");
            return Err(ReadError::new(ReadErrorKind::Malformed, cause).at(self.lexer.place_of(0)));
        } else if !self.dialect.labelled {
            sink.mark(self.lexer.span.start, 0);
        }
        let cells = &self.lexer.numbers()[label..];
        let room = self.cols.saturating_sub(self.found) as usize;
        (self.found, self.gaps) = (self.found + cells.len() as u64, 0);
        if self.rows > 0 && self.found > self.cols {
            return Err(self.long_row(label + room));
        }
        sink.extend(cells).map_err(|error| here(self.lexer, error))
    }

    fn end_line(&mut self) -> Result<()> {
        let (found, gaps, end) = (self.found, self.gaps, self.lexer.span.start);
        if !self.begun {
            // A line of tabs is white space like any other.
            if gaps > 0
                && self.rows > 0
                && !self.after_empty_row
                && self.dialect.separator != Some(b'\t')
            {
                self.after_empty_row = true;
                self.lexer.window.pin(EMPTY_ROW, end);
            }
        } else if self.rows == 0 && found > 0 {
            (self.rows, self.cols, self.tail) = (1, found, gaps);
            self.lexer.window.pin(FIRST_END, end);
        } else if found == self.cols && found > 0 {
            self.rows += 1;
        } else if gaps > self.tail || found == 0 {
            return Err(empty_cell().at(self.lexer.place()));
        } else {
            return Err(ragged(found, self.cols).at(self.lexer.place()));
        }
        (self.found, self.begun, self.gaps) = (0, false, 0);
        Ok(())
    }

    /// The error for a row whose number `index` is one too many.
    #[cold]
    fn long_row(&mut self, index: usize) -> ReadError {
        if self.tail > self.margin.min(1) && self.dialect.separator != Some(b'\t') {
            return empty_cell().at(self.lexer.window.pinned(FIRST_END));
        }
        let place = self.lexer.place_of(index);
        while let Ok(token @ (Token::Numbers | Token::Separator(_))) = self.lexer.next() {
            self.found +=
                if token == Token::Numbers { self.lexer.numbers().len() as u64 } else { 0 };
        }
        ragged(self.found, self.cols).at(place)
    }
}

pub(super) fn empty_cell() -> ReadError {
    ReadError::new(ReadErrorKind::EmptyCell, "this cell is empty")
        .with_remedy("write 0 for a cell that changes nothing")
}

pub(super) fn ragged(found: u64, cols: u64) -> ReadError {
    let found = count(found, "cell");
    ReadError::new(
        ReadErrorKind::Ragged,
        format!("this row has {found}, but the first row has {cols}"),
    )
}
