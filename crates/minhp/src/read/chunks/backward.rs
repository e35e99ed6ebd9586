//! The fastest path for large boards: clean text with a row on each line, read once from its end.
//!
//! The last line gives a board's width, and a line `N M` that matches the rows below it is taken
//! for its sizes. That is a guess, but one that proves itself: values can be split into boards in
//! only one way, so a pass that ends at the top with every board counted has found that way. At
//! anything else it halts, and a layout starts from the top and words any error or doubt.

use std::ops::Range;

use super::index::{Chunk, Decoder, IndexedBoard};
use super::{CHUNK_BYTES, Halt, json, queue};
use crate::memory::{self, OutOfMemory};
use crate::read::options::Options;
use crate::read::shape::Shape;
use crate::read::source::Seekable;
use crate::read::text::{Grammar, Scan};

/// How far past a chunk's nominal edge the next number may start.
const SLACK: u64 = 256;
/// A longer line is more likely a whole board than a row.
const MAX_LINE: usize = 1 << 20;

/// What the head of a file suggests that the rest of it is.
pub(crate) struct CleanText<'a> {
    pub(in crate::read) file: &'a Seekable<'a>,
    pub(in crate::read) options: &'a Options<'a>,
    pub(in crate::read) layout: CleanLayout,
    /// The offset of the first sizes, or else of the first cell.
    pub(in crate::read) start: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum CleanLayout {
    /// This many boards, each under a line with its sizes.
    Sized { boards: u64 },
    /// One board, with nothing between its rows.
    Grid { separator: Option<u8> },
    /// One board as a list of lists.
    Json,
}

/// Takes boards from the last to the first, and the rows of each from the bottom up.
pub(crate) trait Backwards {
    /// A board in the making.
    type Partial;
    fn begin(&mut self, cols: usize) -> Self::Partial;
    /// Takes whole rows, which lie just above those taken so far.
    fn push(&mut self, partial: &mut Self::Partial, rows: &[i32]) -> Result<(), OutOfMemory>;
    fn end(&mut self, partial: Self::Partial, board: &IndexedBoard<'_>) -> Result<(), Halt>;
}

/// The numbers of one chunk, and after them a stand-in for the next.
#[derive(Default)]
struct Block {
    bytes: Range<u64>,
    scan: Scan,
}

impl CleanText<'_> {
    fn len(&self) -> u64 {
        self.file.len() - self.start
    }

    fn boards(&self) -> u64 {
        if let CleanLayout::Sized { boards } = self.layout { boards } else { 1 }
    }

    /// Whether a board takes at least this many chunks, on average.
    pub(crate) fn has_boards_of(&self, chunks: u64) -> bool {
        self.len() / self.boards() >= chunks * CHUNK_BYTES
    }

    /// Boards that `taker` has got count only if this succeeds.
    pub(crate) fn read_backwards(&self, taker: &mut impl Backwards) -> Result<(), Halt> {
        let count = self.len().div_ceil(CHUNK_BYTES);
        let scan = |number, block: &mut Block, bytes: &mut Vec<u8>| {
            self.scan_block(self.start + (count - 1 - number) * CHUNK_BYTES, block, bytes)
        };
        let mut lines = LinesUpwards {
            text: self,
            taker,
            board: None,
            boards: 0,
            line_end: Vec::new(),
            extents: Vec::new(),
            seen: 0,
        };
        queue::in_order(self.options.threads, count, scan, |block| lines.take_block(block))?;
        lines.finish()
    }

    /// Scans from the first number that starts at or after `from` to the first of the next block.
    fn scan_block(&self, from: u64, block: &mut Block, buffer: &mut Vec<u8>) -> Result<(), Halt> {
        let base = from.saturating_sub(1).max(self.start);
        let first =
            self.file.read_range(base..self.file.len().min(from + CHUNK_BYTES + SLACK), buffer)?;
        let bytes = &mut buffer[first..];
        let len = bytes.len();
        let ends_file = base + len as u64 == self.file.len();
        let in_number = |at: usize| matches!(bytes[at], b'0'..=b'9' | b'-');
        let cut = |edge: u64| {
            let found = ((edge - base) as usize..len)
                .take(SLACK as usize - 1)
                .find(|&at| in_number(at) && !in_number(at - 1));
            found
                .or((ends_file && edge + SLACK > self.file.len()).then_some(len))
                .ok_or(Halt::Unexpected)
        };
        let (start, end) =
            (if from == self.start { 0 } else { cut(from)? }, cut(from + CHUNK_BYTES)?);
        block.bytes = base + start as u64..base + end as u64;

        if self.layout == CleanLayout::Json {
            json::rewrite(&mut bytes[start..end], end == len).ok_or(Halt::Unexpected)?;
        }
        // A stand-in for the next number has the separators before it checked as well.
        buffer.truncate(first + end);
        buffer.extend_from_slice(if end == len { b"\n0 " } else { b"0 " });
        let text = &buffer[first + start..];
        let grammar = Grammar {
            joins_lines: false,
            reserved: self.options.wall.map(|wall| wall.value),
            ..self.grammar()
        };
        let level = self.options.level.ok_or(Halt::Unexpected)?;
        let scanned = block.scan.scan(level, text, grammar)?;
        if scanned == text.len() - 1 { Ok(()) } else { Err(Halt::Unexpected) }
    }

    fn grammar(&self) -> Grammar {
        match self.layout {
            CleanLayout::Sized { .. } => Grammar::SPACES,
            CleanLayout::Grid { separator } => Grammar { separator, ..Grammar::SPACES },
            CleanLayout::Json => Grammar::CODE,
        }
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
        let mut values = block.scan.values().split_last().map_or(&[][..], |(_stand_in, rest)| rest);
        let after = self.seen + self.line_end.len() as u64;
        let extent =
            Extent { bytes: block.bytes.clone(), values: after..after + values.len() as u64 };
        self.extents.push(extent);
        // Rows wait in the block until there are no more, so that whole strips need no copy.
        let mut rows = values;
        for line_break in block.scan.breaks().iter().rev() {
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
        if self.line_end.len() > MAX_LINE { Err(Halt::Unexpected) } else { Ok(()) }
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
            (high > low).then(|| Chunk {
                bytes: bytes.clone(),
                skip: (values.end - high) as usize,
                cells: (high - low) as usize,
            })
        };
        let board = IndexedBoard {
            file: self.text.file,
            options: self.text.options,
            shape: Shape::new(rows as u64, cols as u64)?,
            decoder: Decoder::Digits,
            chunks: self.extents.iter().rev().filter_map(chunk).collect(),
        };
        self.taker.end(partial, &board)?;
        self.extents.retain(|extent| extent.values.end > top);
        self.boards += 1;
        if self.boards > self.text.boards() { Err(Halt::Unexpected) } else { Ok(()) }
    }

    fn finish(mut self) -> Result<(), Halt> {
        self.take_line(&[])?;
        if !self.has_sizes() {
            self.end_board()?;
        }
        let is_complete = self.board.is_none() && self.boards == self.text.boards();
        if is_complete { Ok(()) } else { Err(Halt::Unexpected) }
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
