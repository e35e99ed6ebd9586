//! Rows to boards, also where no bracket says which rows belong together.

use super::LOOSE_NUMBER;
use crate::read::error::{Notes, ReadError, ReadErrorKind, Result};
use crate::read::sink::{Shape, Sink};
use crate::read::text::Lexer;

pub(super) struct Boards<'r, 's> {
    pub sink: &'r mut Sink<'s>,
    notes: &'r mut Notes,
    rows: u64,
    cols: u64,
    /// Whether the rows so far stand in no list, and whether the last stood in a wrapper.
    bare: bool,
    wrapped: bool,
    /// Whether `=` or `:` came since the last row, so that the next list has a name of its own.
    pub name_follows: bool,
    /// Whether the outermost wrapper held a board, and whether a flat list in it was passed over.
    wrapper_has_board: bool,
    wrapper_has_spare: bool,
    /// Whether this list has a name, and follows a board in the same wrapper.
    is_another_key: bool,
    /// The rows and columns of the last board, which are 0 before the first.
    sides: [u64; 2],
    /// Numbers that were scenery since the last board. Sizes need no note.
    loose: Vec<i32>,
    skipped_others: bool,
}

impl<'r, 's> Boards<'r, 's> {
    pub(super) fn new(sink: &'r mut Sink<'s>, notes: &'r mut Notes) -> Self {
        let (rows, cols, bare, wrapped, name_follows, sides, loose) = Default::default();
        let (wrapper_has_board, wrapper_has_spare, is_another_key, skipped_others) =
            Default::default();
        Self {
            sink,
            notes,
            rows,
            cols,
            bare,
            wrapped,
            name_follows,
            wrapper_has_board,
            wrapper_has_spare,
            is_another_key,
            sides,
            loose,
            skipped_others,
        }
    }

    pub(super) fn has_bare_rows(&self) -> bool {
        self.bare && self.rows > 0
    }

    pub(super) fn has_any(&self) -> bool {
        self.sides[0] > 0 || self.rows > 0
    }

    pub(super) fn skip_numbers(&mut self, lexer: &mut Lexer<'_>, numbers: Vec<i32>) {
        if self.loose.is_empty() && !self.skipped_others {
            lexer.window.pin(LOOSE_NUMBER, lexer.span.start);
        }
        self.loose.extend(numbers.into_iter().take(16 - self.loose.len()));
    }

    /// A list opens, inside `depth - 1` others. Bare rows end at a board, or at a new name.
    pub(super) fn list_opens(&mut self, depth: usize) -> Result<()> {
        self.is_another_key |= self.wrapper_has_board && self.name_follows;
        if !self.has_bare_rows() || depth == 1 && !self.name_follows {
            return Ok(());
        }
        if self.wrapped {
            self.pass_over();
            return Ok(());
        }
        if self.name_follows {
            self.notes
                .add("a flat list with a name of its own is read as a board of one row", None);
        }
        self.deliver()
    }

    /// Fails with this row's length and the first's, if they differ.
    pub(super) fn end_row(&mut self, bare: bool, wrapped: bool) -> Result<(), (u64, u64)> {
        let found = self.sink.count - self.rows * self.cols;
        if self.rows > 0 && found != self.cols {
            return Err((found, self.cols));
        }
        (self.rows, self.cols, self.name_follows) = (self.rows + 1, found, false);
        (self.bare, self.wrapped) = (bare, wrapped);
        Ok(())
    }

    pub(super) fn end_board(&mut self, wrapped: bool) -> Result<()> {
        if std::mem::take(&mut self.is_another_key) && self.wrapper_has_board {
            self.notes.add("each list of rows in an object is read as a board", None);
        }
        self.wrapper_has_board |= wrapped;
        self.deliver()
    }

    /// Beside a board, a flat list in the same object or call is scenery, such as its shape.
    pub(super) fn end_wrapper(&mut self, is_object: bool) -> Result<()> {
        if self.wrapper_has_board && self.has_bare_rows() {
            self.pass_over();
        }
        let (has_board, has_spare) = (self.wrapper_has_board, self.wrapper_has_spare);
        (self.wrapper_has_board, self.wrapper_has_spare, self.wrapped) = (false, false, false);
        self.is_another_key = false;
        if has_spare && !has_board {
            let cause = "this holds several named lists, which could be rows, columns or boards";
            return Err(ReadError::new(ReadErrorKind::Malformed, cause)
                .with_remedy("write the board as one list of rows"));
        }
        if has_spare {
            self.notes.add("a flat list of numbers beside the board was skipped", None);
        }
        if is_object && self.has_bare_rows() { self.deliver() } else { Ok(()) }
    }

    fn pass_over(&mut self) {
        self.sink.clear();
        (self.rows, self.wrapper_has_spare) = (0, true);
    }

    fn deliver(&mut self) -> Result<()> {
        let (mut rows, mut cols) = (self.rows, self.cols);
        // C lets `int a[2][3]` be filled from one flat list.
        if let (1, true, &[.., high @ 2..=i32::MAX, wide @ 1..=i32::MAX]) =
            (rows, self.bare, &self.loose[..])
            && high as u64 * wide as u64 == cols
        {
            (rows, cols) = (high as u64, wide as u64);
            self.notes
                .add(format!("a flat list is read as {rows}×{cols}, by the sizes beside it"), None);
        }
        self.sides = [rows, cols];
        self.account_for_loose();
        self.rows = 0;
        self.sink.finish(Shape::new(rows, cols)?, 0)
    }

    fn account_for_loose(&mut self) {
        self.skipped_others |=
            self.loose.drain(..).any(|size| !self.sides.contains(&(size as u64)));
    }

    pub(super) fn end(&mut self, lexer: &mut Lexer<'_>) -> Result<()> {
        if self.rows > 0 {
            self.deliver()?;
        }
        self.account_for_loose();
        if self.sides[0] > 0 && self.skipped_others {
            let place = lexer.window.pinned(LOOSE_NUMBER);
            let (line, excerpt) = (place.line, place.excerpt);
            self.notes.add(
                format!(
                    "numbers outside the brackets were skipped, from line {line} on: `{excerpt}`"
                ),
                None,
            );
        }
        Ok(())
    }
}
