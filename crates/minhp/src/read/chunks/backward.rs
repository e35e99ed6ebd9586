//! The fastest path for large boards: clean text with a row on each line, read once from its end.
//!
//! The last line gives a board's width, and a line `N M` that matches the rows below it is taken
//! for its sizes. That is a guess, but one that proves itself: values can be split into boards in
//! only one way, so a pass that ends at the top with every board counted has found that way. At
//! anything else it halts, and a layout starts from the top and words any error or doubt.

use std::ops::Range;

use super::block::{Block, PlainText};
use super::{CHUNK_BYTES, Chunk, Decoder, Halt, IndexedBoard, queue};
use crate::memory::{self, OutOfMemory};
use crate::read::{Dialect, Options, Seekable, Separator, Shape};

/// A longer line is more likely a whole board than a row.
const MAX_LINE: usize = 1 << 20;

/// What the head of a file suggests that the rest of it is.
pub struct CleanText<'a> {
    pub file: &'a Seekable<'a>,
    pub options: &'a Options<'a>,
    pub layout: CleanLayout,
    /// The offset of the first sizes, or else of the first cell.
    pub start: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CleanLayout {
    /// This many boards, each under a line with its sizes.
    Sized { boards: u64 },
    /// One board, with nothing between its rows.
    Grid(Separator),
    /// One board as a list of lists.
    Json,
}

/// Takes boards from the last to the first, and the rows of each from the bottom up.
pub trait Backwards {
    /// A board in the making.
    type Partial;
    fn begin(&mut self, cols: usize) -> Self::Partial;
    /// Takes whole rows, which lie just above those taken so far.
    fn push(&mut self, partial: &mut Self::Partial, rows: &[i32]) -> Result<(), OutOfMemory>;
    fn end(&mut self, partial: Self::Partial, board: &IndexedBoard<'_>) -> Result<(), Halt>;
}

impl CleanText<'_> {
    fn len(&self) -> u64 {
        self.file.len() - self.start
    }

    fn boards(&self) -> u64 {
        if let CleanLayout::Sized { boards } = self.layout { boards } else { 1 }
    }

    /// Whether a board takes at least this many chunks, on average.
    pub fn has_boards_of(&self, chunks: u64) -> bool {
        self.len() / self.boards() >= chunks * CHUNK_BYTES
    }

    /// Boards that `taker` has got count only if this succeeds.
    pub fn read_backwards(&self, taker: &mut impl Backwards) -> Result<(), Halt> {
        let count = self.len().div_ceil(CHUNK_BYTES);
        let Self { file, options, layout, start } = *self;
        let dialect = Dialect::of(match layout {
            CleanLayout::Sized { .. } => Separator::Spaces,
            CleanLayout::Grid(separator) => separator,
            CleanLayout::Json => Separator::Comma,
        });
        let text =
            PlainText { file, options, start, dialect, is_json: layout == CleanLayout::Json };
        let read = |number, block: &mut Block, buffer: &mut _| {
            text.read(count - 1 - number, block, buffer)?;
            Halt::unless(block.is_clean)
        };
        let (line_end, extents) = Default::default();
        let mut lines =
            LinesUpwards { text: self, taker, board: None, boards: 0, line_end, extents, seen: 0 };
        queue::in_order(
            options.threads,
            count,
            |_| Ok(true),
            read,
            |block| lines.take_block(block),
        )?;
        lines.finish()
    }
}

/// Takes the lines of the file from the last to the first.
struct LinesUpwards<'a, T: Backwards> {
    text: &'a CleanText<'a>,
    taker: &'a mut T,
    board: Option<OpenBoard<T::Partial>>,
    /// The boards that have ended.
    boards: u64,
    /// The values of the line that began in a block still to come.
    line_end: Vec<i32>,
    /// Of each block that the board touches.
    extents: Vec<Extent>,
    /// The values in the lines taken so far.
    seen: u64,
}

struct OpenBoard<P> {
    partial: P,
    rows: usize,
    cols: usize,
}

/// Where a block lies. Values count from the end of the file.
struct Extent {
    bytes: Range<u64>,
    values: Range<u64>,
}

impl<T: Backwards> LinesUpwards<'_, T> {
    fn take_block(&mut self, block: &Block) -> Result<(), Halt> {
        let mut values = block.values();
        let after = self.seen + self.line_end.len() as u64;
        let bytes = block.bytes.clone();
        self.extents.push(Extent { bytes, values: after..after + values.len() as u64 });
        // Rows wait in the block until there are no more, so that whole strips need no copy.
        let mut rows = values;
        for line_break in block.breaks().iter().rev() {
            let line;
            (values, line) = values.split_at(line_break.values_before());
            if self.line_end.is_empty() && self.count_if_row(line) {
                continue;
            }
            self.push(&rows[values.len() + line.len()..])?;
            rows = values;
            self.take_line(line)?;
        }
        self.push(&rows[values.len()..])?;
        prepend(&mut self.line_end, values)?;
        Halt::unless(self.line_end.len() <= MAX_LINE)
    }

    fn has_sizes(&self) -> bool {
        matches!(self.text.layout, CleanLayout::Sized { .. })
    }

    fn is_sizes(&self, line: &[i32]) -> bool {
        let (&[rows, cols], Some(board)) = (line, &self.board) else { return false };
        self.has_sizes() && [rows, cols].map(i64::from) == [board.rows as i64, board.cols as i64]
    }

    fn count_if_row(&mut self, line: &[i32]) -> bool {
        let is_sizes = self.is_sizes(line);
        let Some(board) = self.board.as_mut().filter(|board| board.cols == line.len() && !is_sizes)
        else {
            return false;
        };
        board.rows += 1;
        self.seen += board.cols as u64;
        true
    }

    fn push(&mut self, rows: &[i32]) -> Result<(), OutOfMemory> {
        self.board.as_mut().map_or(Ok(()), |board| self.taker.push(&mut board.partial, rows))
    }

    /// Takes the line that starts with `start` and goes on with `line_end`.
    fn take_line(&mut self, start: &[i32]) -> Result<(), Halt> {
        let mut line = std::mem::take(&mut self.line_end);
        prepend(&mut line, start)?;
        if self.board.is_none() && !line.is_empty() {
            let cols = line.len();
            self.board = Some(OpenBoard { partial: self.taker.begin(cols), rows: 0, cols });
        }
        if self.count_if_row(&line) {
            self.push(&line)?;
        } else if self.is_sizes(&line) {
            self.end_board()?;
            self.seen += 2;
        } else if !line.is_empty() || self.board.is_some() && !self.has_sizes() {
            return Err(Halt::Unexpected);
        }
        line.clear();
        self.line_end = line;
        Ok(())
    }

    fn end_board(&mut self) -> Result<(), Halt> {
        let OpenBoard { partial, rows, cols } = self.board.take().ok_or(Halt::Unexpected)?;
        let (top, bottom) = (self.seen, self.seen - rows as u64 * cols as u64);
        let chunk = |Extent { bytes, values }: &Extent| {
            let (high, low) = (values.end.min(top), values.start.max(bottom));
            let (skip, cells) = ((values.end - high) as usize, high.checked_sub(low)? as usize);
            (cells > 0).then(|| Chunk { bytes: bytes.clone(), skip, cells })
        };
        let chunks = self.extents.iter().rev().filter_map(chunk).collect();
        let (&CleanText { file, options, .. }, shape) =
            (self.text, Shape::new(rows as _, cols as _)?);
        let board = IndexedBoard { file, options, shape, decoder: Decoder::Digits, chunks };
        self.taker.end(partial, &board)?;
        self.extents.retain(|extent| extent.values.end > top);
        self.boards += 1;
        Halt::unless(self.boards <= self.text.boards())
    }

    fn finish(mut self) -> Result<(), Halt> {
        self.take_line(&[])?;
        if !self.has_sizes() {
            self.end_board()?;
        }
        Halt::unless(self.board.is_none() && self.boards == self.text.boards())
    }
}

/// `Vec::splice` does this a value at a time.
fn prepend(line: &mut Vec<i32>, start: &[i32]) -> Result<(), OutOfMemory> {
    let len = line.len();
    memory::reserve(line, start.len())?;
    line.resize(len + start.len(), 0);
    line.copy_within(..len, start.len());
    line[..start.len()].copy_from_slice(start);
    Ok(())
}
