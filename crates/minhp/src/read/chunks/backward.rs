//! The fastest path for large boards: clean text with a row on each line, read once from its end.
//!
//! The last line gives a board's width, and a line `N M` that matches the rows below it is taken
//! for its sizes. That is a guess, but one that proves itself: values can be split into boards in
//! only one way, so a pass that ends at the top with every board counted has found that way. At
//! anything else it halts, and the forward pass reads the text or reports the fault.

use std::ops::Range;

use super::lines::Lines;
use super::{Block, CHUNK_BYTES, Chunk, Halt, IndexedBoard, queue};
use crate::memory::{self, OutOfMemory};
use crate::read::Shape;

/// A longer line is more likely a whole board than a row.
const MAX_LINE: usize = 1 << 20;

/// What the head of a file suggests that the rest of it is.
pub struct CleanText<'a> {
    pub(in crate::read) lines: &'a Lines<'a>,
    /// How many boards stand under their sizes, and whether the first line says so. With none, there
    /// is one board, with nothing between its rows.
    pub(in crate::read) sizes: Option<(u64, bool)>,
    pub(in crate::read) cols: Option<usize>,
}

/// Takes boards from the last to the first, and the rows of each from the bottom up.
pub trait Backwards {
    /// A board in the making.
    type Partial;
    fn begin(&mut self, cols: usize, stand_in: Option<i32>) -> Self::Partial;
    /// Takes whole rows, which lie just above those taken so far.
    fn push(&mut self, partial: &mut Self::Partial, rows: &[i32]) -> Result<(), OutOfMemory>;
    fn end(&mut self, partial: Self::Partial, board: &IndexedBoard<'_>) -> Result<(), Halt>;
}

impl CleanText<'_> {
    fn len(&self) -> u64 {
        self.lines.file.len() - self.lines.start
    }

    fn boards(&self) -> u64 {
        self.sizes.map_or(1, |(boards, _)| boards)
    }

    /// Whether a board takes at least this many chunks, on average.
    pub fn has_boards_of(&self, chunks: u64) -> bool {
        self.len() / self.boards() >= chunks * CHUNK_BYTES
    }

    /// Gives the shape of the text's last board. Those that `taker` has got count only on success.
    pub fn read_backwards(&self, taker: &mut impl Backwards) -> Result<Shape, Halt> {
        let count = self.len().div_ceil(CHUNK_BYTES);
        let options = self.lines.options;
        let stand_in = options.first_stand_in();
        // A wall that stood for a size would pass for one.
        Halt::unless(self.sizes.is_none() || stand_in.is_none_or(|cell| cell < 1))?;
        let read = |turn, block: &mut Block, buffer: &mut _| {
            block.load(self.lines, count - 1 - turn, buffer)?;
            let cells = 0..block.values().len();
            Halt::unless(block.fault.is_none() && block.put_walls(stand_in, cells))
        };
        let mut lines = LinesUpwards {
            text: self,
            taker,
            board: None,
            boards: 0,
            last_shape: None,
            line_end: Vec::new(),
            extents: Vec::new(),
            stand_in,
            awaits_count: self.sizes.is_some_and(|(_, is_counted)| is_counted),
            seen: 0,
        };
        let take = |block: &mut Block| lines.take_block(block);
        queue::in_order(options.threads, count, |_| Ok(true), read, take)?;
        lines.finish()
    }
}

/// Takes the lines of the file from the last to the first.
struct LinesUpwards<'a, T: Backwards> {
    text: &'a CleanText<'a>,
    taker: &'a mut T,
    board: Option<OpenBoard<T::Partial>>,
    /// The boards that have ended, and the shape of the text's last, which ends first.
    boards: u64,
    last_shape: Option<Shape>,
    /// The values of the line that began in a block still to come.
    line_end: Vec<i32>,
    /// Of each block that the board touches.
    extents: Vec<Extent>,
    /// What the walls are read as: the first choice, which is checked in every block.
    stand_in: Option<i32>,
    /// Whether the line with the number of boards is still to come.
    awaits_count: bool,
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
    number: u64,
    values: Range<u64>,
}

impl<T: Backwards> LinesUpwards<'_, T> {
    fn take_block(&mut self, block: &Block) -> Result<(), Halt> {
        let mut values = block.values();
        let after = self.seen + self.line_end.len() as u64;
        self.extents
            .push(Extent { number: block.number, values: after..after + values.len() as u64 });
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
        self.text.sizes.is_some()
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
        if self.boards == self.text.boards() && !line.is_empty() {
            let is_count = matches!(line[..], [count] if i64::from(count) == self.boards as i64);
            return Halt::unless(is_count && std::mem::take(&mut self.awaits_count));
        } else if self.board.is_none() && !line.is_empty() {
            let cols = self.text.cols.unwrap_or(line.len());
            let partial = self.taker.begin(cols, self.stand_in);
            self.board = Some(OpenBoard { partial, rows: 0, cols });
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
        let chunk = |Extent { number, values }: &Extent| {
            let (high, low) = (values.end.min(top), values.start.max(bottom));
            let cells = || (values.end - high) as usize..(values.end - low) as usize;
            (high > low).then(|| Chunk { number: *number, cells: cells() })
        };
        let chunks = self.extents.iter().rev().filter_map(chunk).collect();
        let (input, options) = (self.text.lines, self.text.lines.options);
        let shape = Shape { stand_in: self.stand_in, ..Shape::new(rows as u64, cols as u64)? };
        let board = IndexedBoard { input, options, shape, chunks };
        self.taker.end(partial, &board)?;
        self.extents.retain(|extent| extent.values.end > top);
        self.boards += 1;
        self.last_shape.get_or_insert(shape);
        Ok(())
    }

    fn finish(mut self) -> Result<Shape, Halt> {
        self.take_line(&[])?;
        if !self.has_sizes() {
            self.end_board()?;
        }
        let is_done = self.board.is_none() && self.boards == self.text.boards();
        self.last_shape.filter(|_| is_done && !self.awaits_count).ok_or(Halt::Unexpected)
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
