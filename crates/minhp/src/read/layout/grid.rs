//! `grid`: a row on each line.

use super::asides::{self, RowShape, Spacing};
use super::{Job, here};
use crate::read::chunks::Decoder;
use crate::read::chunks::ahead::Lines;
use crate::read::doubt::Doubt;
use crate::read::error::{ReadError, ReadErrorKind, Result, empty_cell, ragged};
use crate::read::plan::Dialect;
use crate::read::shape::Shape;
use crate::read::sink::Sink;
use crate::read::text::code::RLabel;
use crate::read::text::number::Flaw;
use crate::read::text::{Decoration, Notation, Token};

/// Pins for where a cell may prove to be missing.
const FIRST_START: usize = 0;
const FIRST_END: usize = 1;
const EMPTY_ROW: usize = 2;
const SEPARATOR: usize = 3;

struct GridReader<'j, 'a> {
    job: &'j mut Job<'a>,
    dialect: Dialect,
    rows: u64,
    first_row: FirstRow,
    line: RowSoFar,
    spacing: Spacing,
    /// Whether a line of separators alone has come since the last row.
    after_empty_row: bool,
    /// Where the last row ends.
    end: u64,
}

#[derive(Default)]
struct FirstRow {
    cols: u64,
    /// The separators before and after its cells.
    margin: usize,
    tail: usize,
}

#[derive(Default)]
struct RowSoFar {
    cells: u64,
    /// Whether it has had a cell or a label.
    has_begun: bool,
    has_written_cell: bool,
    is_rule: bool,
    /// The separators since its last field.
    gaps: usize,
}

/// Reads one board, as far as the next label, the next panel or the prose below it.
pub(super) fn read(job: &mut Job<'_>, dialect: Dialect) -> Result<()> {
    let Dialect { grammar, labelled, .. } = dialect;
    (job.lexer.grammar, job.lexer.rows_are_named) = (grammar, labelled);
    let start = job.lexer.window.offset();
    job.sink.begin(Some(Decoder::Text { grammar, labelled }));
    job.sink.mark(start, 0);
    job.lexer.window.pin(FIRST_START, start);
    let mut grid = GridReader {
        job,
        dialect,
        rows: 0,
        first_row: FirstRow::default(),
        line: RowSoFar::default(),
        spacing: Spacing::default(),
        after_empty_row: false,
        end: start,
    };
    while grid.take_token()? {}
    grid.job.lexer.rows_are_named = false;
    grid.finish()
}

impl GridReader<'_, '_> {
    /// Gives whether the board goes on.
    fn take_token(&mut self) -> Result<bool> {
        let separator = self.dialect.grammar.separator;
        match self.job.lexer.next()? {
            Token::Numbers => self.take_numbers()?,
            // A single column has no separator, but its empty rows may.
            Token::Separator(c)
                if separator.map_or(!self.line.has_begun, |separator| separator == c) =>
            {
                self.line.gaps += 1;
                self.job.lexer.window.pin(SEPARATOR, self.job.lexer.span.start);
            }
            Token::Newline => {
                if self.end_line()? {
                    self.take_plain_rows()?;
                }
            }
            Token::End if self.line.has_begun => return self.end_line().map(|_| false),
            Token::End => return Ok(false),
            Token::Word(_) if self.line.has_begun && self.is_in_label() => {}
            token if self.line.has_begun => return Err(self.job.lexer.unexpected(token)),
            token => return self.take_first_word(token),
        }
        Ok(true)
    }

    /// Takes what starts a line in place of a number, and gives whether the board goes on.
    fn take_first_word(&mut self, token: Token) -> Result<bool> {
        let Dialect { grammar, labelled, has_panels, .. } = self.dialect;
        let rows = RowShape {
            fields: self.first_row.cols + u64::from(labelled),
            separator: grammar.separator,
        };
        if let Some(kind) = asides::skip_decoration(self.job, rows)? {
            let is_drawn = matches!(grammar.separator, Some(b'|' | b'&'));
            (self.line.gaps, self.line.is_rule) = (0, is_drawn && kind == Decoration::Rule);
            return Ok(true);
        }
        let lexer = &mut self.job.lexer;
        if has_panels && RLabel::starting(lexer.text()).is_some_and(|label| label.column.is_some())
        {
            lexer.move_to(lexer.span.start);
            return Ok(false);
        }
        let is_apart = self.spacing.is_open();
        if self.rows > 0 && asides::starts_prose(lexer, rows, is_apart) {
            return asides::skip_prose(self.job, token, rows, is_apart).map(|()| false);
        }
        match token {
            Token::Word(flaw) if labelled && flaw != Flaw::Empty => self.begin_row().map(|()| true),
            _ => Err(lexer.unexpected(token)),
        }
    }

    fn is_in_label(&self) -> bool {
        let RowSoFar { cells, gaps, has_begun, .. } = self.line;
        let goes_on = cells == 0 && gaps == 0 && self.dialect.grammar.separator.is_some();
        self.dialect.labelled && (!has_begun || goes_on)
    }

    fn begin_row(&mut self) -> Result<()> {
        let lexer = &mut self.job.lexer;
        if self.rows == 0 {
            (self.first_row.margin, self.spacing) = (self.line.gaps, Spacing::default());
        } else if self.after_empty_row {
            return Err(empty_cell().at(lexer.window.pinned(EMPTY_ROW)));
        } else if self.line.gaps < self.first_row.margin {
            return Err(empty_cell().at(lexer.window.pinned(FIRST_START)));
        } else if self.line.gaps > self.first_row.margin {
            return Err(empty_cell().at(lexer.window.pinned(SEPARATOR)));
        } else {
            self.spacing.take_row(|| lexer.place().line);
        }
        self.mark();
        (self.line.has_begun, self.line.gaps) = (true, 0);
        Ok(())
    }

    /// An empty cell cannot be found again from its own offset.
    fn mark(&mut self) {
        if !self.job.lexer.span.is_empty() {
            self.job.sink.mark(self.job.lexer.span.start, 0);
        }
    }

    fn take_numbers(&mut self) -> Result<()> {
        let label = usize::from(self.is_in_label());
        if !self.line.has_begun {
            self.begin_row()?;
        } else if self.line.gaps > 1 {
            return Err(empty_cell().at(self.job.lexer.window.pinned(SEPARATOR)));
        } else if let (Some(separator), 0, 0) =
            (self.dialect.grammar.separator, self.line.gaps, label)
        {
            let name = if separator == b'\t' {
                "a tab".into()
            } else {
                format!("`{}`", separator as char)
            };
            let cause = format!("{name} separates the cells, but there is none before this number");
            return Err(self.job.lexer.error(ReadErrorKind::Malformed, cause));
        } else if !self.dialect.labelled {
            self.mark();
        }
        let Job { lexer, sink, .. } = self.job;
        let cells = &lexer.numbers()[label..];
        let room = self.first_row.cols.saturating_sub(self.line.cells) as usize;
        (self.line.cells, self.line.gaps) = (self.line.cells + cells.len() as u64, 0);
        self.line.has_written_cell |= !lexer.span.is_empty();
        if self.rows > 0 && self.line.cells > self.first_row.cols {
            return Err(self.long_row(label + room));
        }
        sink.extend(cells).map_err(|error| here(lexer, error))
    }

    /// Gives whether the line was a row.
    fn end_line(&mut self) -> Result<bool> {
        let RowSoFar { cells, gaps, has_begun, has_written_cell, is_rule } =
            std::mem::take(&mut self.line);
        let Job { lexer, notes, .. } = self.job;
        if !has_begun {
            // A line of tabs is white space like any other.
            let is_empty_row =
                gaps > 0 && self.rows > 0 && self.dialect.grammar.separator != Some(b'\t');
            if is_empty_row && !std::mem::replace(&mut self.after_empty_row, true) {
                lexer.window.pin(EMPTY_ROW, lexer.span.start);
            }
            self.spacing.take_line(is_rule);
            return Ok(false);
        }
        if self.rows == 0 && cells > 0 {
            (self.first_row.cols, self.first_row.tail) = (cells, gaps);
            lexer.window.pin(FIRST_END, lexer.span.start);
        } else if cells != self.first_row.cols || cells == 0 {
            let is_empty = gaps > self.first_row.tail || cells == 0;
            return Err(if is_empty { empty_cell() } else { ragged(cells, self.first_row.cols) }
                .at(lexer.place()));
        }
        if !has_written_cell {
            notes.raise(Doubt::RowOfWalls { line: lexer.place().line });
        }
        (self.rows, self.end) = (self.rows + 1, lexer.span.start);
        Ok(true)
    }

    /// Takes the lines ahead for as long as each is one row of plain numbers.
    fn take_plain_rows(&mut self) -> Result<()> {
        let FirstRow { cols, margin, tail } = self.first_row;
        if self.dialect.labelled
            || self.dialect.grammar.notation != Notation::Table
            || margin + tail > 0
        {
            return Ok(());
        }
        let Job { lexer, sink, ahead, .. } = self.job;
        let before = sink.count;
        if ahead.offer(lexer, |lines| take_rows(&lines, cols, sink))? {
            self.rows += (sink.count - before) / cols;
            self.end = lexer.span.end;
            // Two rows close together are a habit, and more add nothing.
            for _ in 0..((sink.count - before) / cols).min(2) {
                self.spacing.take_row(|| lexer.place().line);
            }
            // The line break after the last of them.
            lexer.next()?;
        }
        Ok(())
    }

    /// The error for a row whose number `index` is one too many.
    #[cold]
    fn long_row(&mut self, index: usize) -> ReadError {
        let (lexer, FirstRow { cols, margin, tail }) = (&mut self.job.lexer, &self.first_row);
        if tail > margin.min(&1) && self.dialect.grammar.separator != Some(b'\t') {
            return empty_cell().at(lexer.window.pinned(FIRST_END));
        }
        let (place, mut found) = (lexer.place_of(index), self.line.cells);
        while let Ok(token @ (Token::Numbers | Token::Separator(_))) = lexer.next() {
            found += if token == Token::Numbers { lexer.numbers().len() as u64 } else { 0 };
        }
        ragged(found, *cols).at(place)
    }

    fn finish(self) -> Result<()> {
        let (Job { lexer, sink, notes, .. }, FirstRow { cols, margin, tail }) =
            (self.job, self.first_row);
        if matches!(self.dialect.grammar.separator, Some(b',' | b';' | b'&')) && margin + tail > 0 {
            if self.rows == 1 && margin > 0 {
                return Err(empty_cell().at(lexer.window.pinned(FIRST_START)));
            }
            notes.raise(Doubt::SkippedEmptyColumn);
        }
        if self.rows > 1 && self.dialect.may_count_rows == Some(self.rows - 1) {
            notes.raise(Doubt::SizesAsCells);
        }
        self.spacing.doubt().into_iter().for_each(|doubt| notes.raise(doubt));
        if self.rows > 0 { sink.finish(Shape::new(self.rows, cols)?, self.end) } else { Ok(()) }
    }
}

/// Takes the first of `lines` that have `cols` values each, and counts them.
fn take_rows(lines: &Lines<'_>, cols: u64, sink: &mut Sink<'_>) -> Result<usize> {
    let ends = lines.breaks.iter().zip(1..);
    let rows = ends.take_while(|(line, row)| line.values_before() as u64 == row * cols).count();
    let cells = &lines.values[..rows * cols as usize];
    if rows == 0 || !sink.allows(sink.count + cells.len() as u64) {
        return Ok(0);
    }
    sink.mark(lines.offset, 0);
    sink.extend(cells).map(|()| rows)
}
