//! The fastest path: clean text with a row on each line, solved in one pass from its end.
//!
//! The last line gives a board's width, and a line `N M` that matches the rows below it is taken
//! for its header. That is a guess, but one that proves itself: values can be split into boards in
//! only one way, so a pass that ends at the top with every board counted has found that way. At
//! anything else it gives up, and the careful reader starts from the top and words any error.

use std::ops::Range;

use fearless_simd::Level;

use super::{CHUNK_BYTES, Chunk, Decoder, Job, Stored, json, pipeline};
use crate::read::Answer;
use crate::read::error::{ReadError, Result};
use crate::read::sink::Shape;
use crate::read::text::Grammar;
use crate::read::text::scan::Run;
use crate::solve::bands::Ascent as Climb;

/// How far past a chunk's nominal edge the next number may start.
const SLACK: u64 = 256;
/// A longer line is more likely a whole board than a row.
const MAX_LINE: usize = 1 << 20;

/// What the head of a file suggests that the rest of it is.
pub(in crate::read) struct CleanText {
    /// The offset of the first header, or of the first row of a grid.
    pub start: u64,
    /// One for code means JSON, whose rows are turned into lines.
    pub grammar: Grammar,
    /// How many boards with headers there are, or `None` for a grid.
    pub boards: Option<u64>,
}

enum Stop {
    NotClean,
    Failed(ReadError),
}

impl<E: Into<ReadError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

#[derive(Default)]
struct Block {
    bytes: Range<u64>,
    run: Run,
}

/// The answers, or `None` if the text is not as clean as it seemed.
pub(in crate::read) fn solve_clean(text: &CleanText, job: Job<'_>) -> Result<Option<Vec<Answer>>> {
    // Each board costs a little set-up, and its route means reading its chunks again.
    let (len, least) =
        (job.file.len() - text.start, CHUNK_BYTES / if job.with_route { 1 } else { 32 });
    if len < CHUNK_BYTES || len / text.boards.unwrap_or(1) < least {
        return Ok(None);
    }
    let count = len.div_ceil(CHUNK_BYTES);
    let produce = |index, bytes: &mut Vec<u8>, block: &mut Block| {
        block.read(text, job, text.start + (count - 1 - index as u64) * CHUNK_BYTES, bytes)
    };
    let (board, line_end, blocks, seen, answers) = Default::default();
    let mut lines = Lines { text, job, board, line_end, blocks, seen, answers };
    let outcome =
        pipeline::in_order(job.threads, count as usize, produce, |block| lines.take_block(block));
    match outcome.and_then(|()| lines.finish()) {
        Ok(answers) => Ok(Some(answers)),
        Err(Stop::NotClean) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

impl Block {
    /// Parses from the first number that starts at or after `from` to the first of the next block.
    fn read(
        &mut self,
        text: &CleanText,
        job: Job<'_>,
        from: u64,
        bytes: &mut Vec<u8>,
    ) -> Result<(), Stop> {
        let base = from.saturating_sub(1).max(text.start);
        let len = (job.file.len().min(from + CHUNK_BYTES + SLACK) - base) as usize;
        bytes.resize(len + 3, 0);
        job.file.fill_at(&mut bytes[..len], base)?;
        let ends_file = base + len as u64 == job.file.len();
        let in_number = |at: usize| matches!(bytes[at], b'0'..=b'9' | b'-');
        let cut = |edge: u64| {
            let found = ((edge - base) as usize..len)
                .take(SLACK as usize - 1)
                .find(|&at| in_number(at) && !in_number(at - 1));
            found
                .or((ends_file && edge + SLACK > job.file.len()).then_some(len))
                .ok_or(Stop::NotClean)
        };
        let (start, end) =
            (if from == text.start { 0 } else { cut(from)? }, cut(from + CHUNK_BYTES)?);
        self.bytes = base + start as u64..base + end as u64;

        if text.grammar.code {
            json::rewrite(&mut bytes[start..end], end == len).ok_or(Stop::NotClean)?;
        }

        // A stand-in for the next number has the separators before it checked as well.
        let stand_in: &[u8] = if end == len { b"\n0 " } else { b"0 " };
        bytes[end..][..stand_in.len()].copy_from_slice(stand_in);
        let part = &bytes[start..end + stand_in.len()];
        let is_clean = self.run.scan(Level::new(), part, Grammar { code: false, ..text.grammar })
            == part.len() - 1;
        if is_clean { Ok(()) } else { Err(Stop::NotClean) }
    }

    fn values(&self) -> &[i32] {
        self.run.values().split_last().map_or(&[], |(_stand_in, values)| values)
    }
}

/// Takes the lines of the file from the last to the first.
struct Lines<'a> {
    text: &'a CleanText,
    job: Job<'a>,
    board: Option<Board>,
    /// The values of the line that began in a block still to come.
    line_end: Vec<i32>,
    /// The bytes and the values of each block that the board touches. Values count from the end.
    blocks: Vec<(Range<u64>, Range<u64>)>,
    /// The values in the lines taken so far.
    seen: u64,
    answers: Vec<Answer>,
}

struct Board {
    climb: Climb,
    rows: usize,
    cols: usize,
}

impl Lines<'_> {
    fn take_block(&mut self, block: &Block) -> Result<(), Stop> {
        let mut values = block.values();
        let after = self.seen + self.line_end.len() as u64;
        self.blocks.push((block.bytes.clone(), after..after + values.len() as u64));
        // Rows wait in the block until there are no more, so that whole strips need no copy.
        let mut rows = values;
        for line_break in block.run.breaks.iter().rev() {
            let line;
            (values, line) = values.split_at(line_break.values_before as usize);
            if self.line_end.is_empty() && self.is_row(line) {
                self.count_row();
                continue;
            }
            self.push(&rows[values.len() + line.len()..])?;
            rows = values;
            self.take_line(line)?;
        }
        self.push(&rows[values.len()..])?;
        prepend(&mut self.line_end, values);
        if self.line_end.len() > MAX_LINE { Err(Stop::NotClean) } else { Ok(()) }
    }

    fn is_header(&self, line: &[i32]) -> bool {
        let matches = |board: &Board| {
            [board.rows, board.cols].map(|side| side as i64) == [line[0], line[1]].map(i64::from)
        };
        self.text.boards.is_some() && line.len() == 2 && self.board.as_ref().is_some_and(matches)
    }

    fn is_row(&self, line: &[i32]) -> bool {
        self.board.as_ref().is_some_and(|board| board.cols == line.len()) && !self.is_header(line)
    }

    fn count_row(&mut self) {
        if let Some(board) = &mut self.board {
            board.rows += 1;
            self.seen += board.cols as u64;
        }
    }

    fn push(&mut self, rows: &[i32]) -> Result<(), Stop> {
        Ok(self.board.as_mut().map_or(Ok(()), |board| board.climb.push(rows))?)
    }

    /// Takes the line that starts with `start` and goes on with `line_end`.
    fn take_line(&mut self, start: &[i32]) -> Result<(), Stop> {
        let mut line = std::mem::take(&mut self.line_end);
        prepend(&mut line, start);
        if self.board.is_none() && !line.is_empty() {
            let cols = line.len();
            self.board =
                Some(Board { climb: Climb::new(cols, self.job.with_route), rows: 0, cols });
        }
        if self.is_row(&line) {
            self.count_row();
            self.push(&line)?;
        } else if self.is_header(&line) {
            self.end_board()?;
            self.seen += 2;
        } else if !line.is_empty() {
            return Err(Stop::NotClean);
        }
        line.clear();
        self.line_end = line;
        Ok(())
    }

    fn end_board(&mut self) -> Result<(), Stop> {
        let Board { climb, rows, cols } = self.board.take().ok_or(Stop::NotClean)?;
        let (top, bottom) = (self.seen, self.seen - rows as u64 * cols as u64);
        let chunk = |(bytes, values): &(Range<u64>, Range<u64>)| {
            let (high, low) = (values.end.min(top), values.start.max(bottom));
            (high > low).then(|| Chunk {
                bytes: bytes.clone(),
                skip: (values.end - high) as usize,
                first: top - high,
                cells: (high - low) as usize,
            })
        };
        let stored = Stored {
            shape: Shape::new(rows as u64, cols as u64)?,
            decoder: Decoder::Text { grammar: self.text.grammar, labelled: false },
            chunks: self.blocks.iter().rev().filter_map(chunk).collect(),
        };
        self.answers.push(stored.answer(self.job, climb)?);
        self.blocks.retain(|(_, values)| values.end > top);
        if self.answers.len() as u64 > self.text.boards.unwrap_or(1) {
            Err(Stop::NotClean)
        } else {
            Ok(())
        }
    }

    fn finish(mut self) -> Result<Vec<Answer>, Stop> {
        self.take_line(&[])?;
        if self.text.boards.is_none() {
            self.end_board()?;
        }
        if self.board.is_some() || self.answers.len() as u64 != self.text.boards.unwrap_or(1) {
            return Err(Stop::NotClean);
        }
        self.answers.reverse();
        Ok(self.answers)
    }
}

/// `Vec::splice` does this a value at a time.
fn prepend(line: &mut Vec<i32>, start: &[i32]) {
    let len = line.len();
    line.resize(len + start.len(), 0);
    line.copy_within(..len, start.len());
    line[..start.len()].copy_from_slice(start);
}
