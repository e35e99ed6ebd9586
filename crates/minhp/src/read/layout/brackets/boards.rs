//! Rows to boards, also where no bracket says which rows belong together.

use super::surroundings::Surroundings;
use crate::read::doubt::Doubt;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::layout::Job;
use crate::read::layout::asides::Spacing;
use crate::read::shape::Shape;

#[derive(Default)]
pub(super) struct Boards {
    rows: u64,
    cols: u64,
    /// Whether the rows so far stand in no list, and whether the last stood in a wrapper.
    are_bare: bool,
    is_wrapped: bool,
    /// Between bare rows.
    spacing: Spacing,
    /// Whether `=` or `:` came since the last row, so that the next list has a name of its own.
    pub name_follows: bool,
    /// Whether the outermost list follows a word, as it would in a sentence.
    pub is_in_prose: bool,
    /// Whether the bare rows stand in code after a list of rows.
    follows_board: bool,
    wrapper: Wrapper,
    /// Whether there has been a row at all, and a list of rows.
    pub has_any: bool,
    pub has_nested: bool,
}

/// What the outermost call or block has held.
#[derive(Default)]
struct Wrapper {
    has_board: bool,
    /// A flat list that was passed over.
    has_spare: bool,
    /// Whether the present list has a name, and follows a board.
    is_at_another_name: bool,
}

impl Boards {
    pub(super) fn has_bare_rows(&self) -> bool {
        self.are_bare && self.rows > 0
    }

    /// A line ends outside any list.
    pub(super) fn end_line(&mut self, is_blank: bool) {
        if is_blank && self.has_bare_rows() {
            self.spacing.take_line(false);
        }
    }

    /// A list opens, inside `depth - 1` others. Bare rows end at a board, or at a new name.
    pub(super) fn open_list(
        &mut self,
        job: &mut Job<'_>,
        around: &mut Surroundings,
        depth: usize,
    ) -> Result<()> {
        self.wrapper.is_at_another_name |= self.wrapper.has_board && self.name_follows;
        if !self.has_bare_rows() || depth == 1 && !self.name_follows {
            return Ok(());
        }
        if self.is_wrapped {
            self.pass_over(job);
            self.wrapper.has_spare = true;
            return Ok(());
        }
        if self.name_follows {
            job.notes.raise(Doubt::NamedFlatList);
        }
        self.deliver(job, around)
    }

    /// Ends the `rows` rows of one list. Fails with a row's length and the first's, if they differ.
    pub(super) fn end_rows(
        &mut self,
        job: &mut Job<'_>,
        rows: u64,
        are_bare: bool,
        is_wrapped: bool,
    ) -> Result<(), (u64, u64)> {
        if are_bare && self.is_in_prose && self.has_nested && self.rows == 0 {
            job.notes.raise(Doubt::SkippedFlatList);
            self.pass_over(job);
            return Ok(());
        }
        if are_bare
            && rows == 1
            && self.has_nested
            && (self.name_follows || is_wrapped && !self.wrapper.has_board)
        {
            self.follows_board = true;
        }
        let found = (job.sink.count - self.rows * self.cols) / rows;
        if self.rows > 0 && found != self.cols {
            return Err((found, self.cols));
        }
        if are_bare && self.rows > 0 {
            // Lists that hold several rows each are not likely to be one board.
            if rows > 1 {
                self.spacing.take_line(false);
            }
            self.spacing.take_row(|| job.lexer.place().line);
        }
        (self.rows, self.cols, self.name_follows) = (self.rows + rows, found, false);
        (self.are_bare, self.is_wrapped, self.has_any) = (are_bare, is_wrapped, true);
        self.has_nested |= rows > 1;
        Ok(())
    }

    pub(super) fn end_board(
        &mut self,
        job: &mut Job<'_>,
        around: &mut Surroundings,
        is_wrapped: bool,
    ) -> Result<()> {
        if std::mem::take(&mut self.wrapper.is_at_another_name) && self.wrapper.has_board {
            job.notes.raise(Doubt::SeveralBoardsInObject);
        }
        self.wrapper.has_board |= is_wrapped;
        self.has_nested = true;
        self.deliver(job, around)
    }

    /// Beside a board, a flat list in the same block or call is no cells, but such as its shape.
    pub(super) fn end_wrapper(
        &mut self,
        job: &mut Job<'_>,
        around: &mut Surroundings,
        is_block: bool,
    ) -> Result<()> {
        let Wrapper { has_board, mut has_spare, .. } = std::mem::take(&mut self.wrapper);
        if has_board && self.has_bare_rows() {
            self.pass_over(job);
            has_spare = true;
        }
        self.is_wrapped = false;
        if has_spare && !has_board {
            return Err(several_named_lists());
        }
        if has_spare {
            job.notes.raise(Doubt::SkippedFlatList);
        }
        if has_board {
            around.settle_sizes();
        }
        if is_block && self.has_bare_rows() { self.deliver(job, around) } else { Ok(()) }
    }

    fn pass_over(&mut self, job: &mut Job<'_>) {
        job.sink.clear();
        (self.rows, self.spacing, self.follows_board) = (0, Spacing::default(), false);
    }

    fn deliver(&mut self, job: &mut Job<'_>, around: &mut Surroundings) -> Result<()> {
        let (mut rows, mut cols) = (std::mem::take(&mut self.rows), self.cols);
        // C lets `int a[2][3]` be filled from one flat list.
        if let (1, true, Some(sizes)) = (rows, self.are_bare, around.sizes_that_cut(cols)) {
            (rows, cols) = sizes;
            job.notes.raise(Doubt::FlatListCut { rows, cols });
        }
        std::mem::take(&mut self.spacing)
            .doubt()
            .into_iter()
            .for_each(|doubt| job.notes.raise(doubt));
        if std::mem::take(&mut self.follows_board) {
            job.notes.raise(Doubt::FlatListAfterBoard);
        }
        let shape = Shape::new(rows, cols)?;
        around.take_board(shape);
        job.sink.finish(shape, 0)
    }

    pub(super) fn end(&mut self, job: &mut Job<'_>, around: &mut Surroundings) -> Result<()> {
        if self.rows > 0 { self.deliver(job, around) } else { Ok(()) }
    }
}

pub(super) fn several_named_lists() -> ReadError {
    let cause = "this holds several named lists, which could be rows, columns or boards";
    ReadError::new(ReadErrorKind::Malformed, cause)
        .with_remedy("write the board as one list of rows")
}
