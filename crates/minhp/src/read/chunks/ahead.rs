//! Lines of plain integers, scanned in blocks ahead of the reader that takes them.
//!
//! While lines are just as a reader expects, it takes each block's values as they lie, and threads
//! scan the next blocks meanwhile. The first line that it declines is left to the lenient tier.

use std::num::NonZeroUsize;

use super::block::{Block, MAX_SLACK, PlainText};
use super::{CHUNK_BYTES, Halt, queue};
use crate::read::text::line_break;
use crate::read::{Dialect, Options, Result, Source};

/// The values of a line, or of a part of it.
#[derive(Clone, Copy)]
pub struct Piece<'b> {
    /// A position from which the next fields are these values.
    pub at: u64,
    pub end: u64,
    pub values: &'b [i32],
    /// Whether more of its line follows.
    pub goes_on: bool,
}

/// A block, and the first line and value in it that are not taken yet.
pub struct Lines<'b> {
    pub block: &'b Block,
    pub line: usize,
    pub value: usize,
}

impl<'b> Lines<'b> {
    /// Where the line before `line` ends.
    #[inline]
    pub fn start_of(&self, line: usize) -> u64 {
        let Block { bytes, .. } = self.block;
        let Some(before) = line.checked_sub(1) else { return bytes.start };
        self.block.breaks().get(before).map_or(bytes.end, |end| bytes.start + end.offset() as u64)
    }

    #[inline]
    pub fn next_if(&mut self, is_wanted: impl FnOnce(Piece<'_>) -> bool) -> Option<Piece<'b>> {
        let (end, rest) = (self.block.breaks().get(self.line), &self.block.values()[self.value..]);
        let values = match end {
            Some(end) => &rest[..end.values_before() - self.value],
            None => Some(rest).filter(|rest| self.block.is_clean && !rest.is_empty())?,
        };
        let [at, after] = [self.line, self.line + 1].map(|line| self.start_of(line));
        let piece = Some(Piece { at, end: after, values, goes_on: end.is_none() })
            .filter(|&piece| is_wanted(piece))?;
        (self.line, self.value) = (self.line + 1, self.value + values.len());
        Some(piece)
    }
}

pub struct ReadAhead<'a> {
    source: &'a Source<'a>,
    /// Its start is that of the next try, so that a text full of surprises gets few tries.
    text: PlainText<'a>,
}

impl<'a> ReadAhead<'a> {
    /// For a table at `start`. A small one is never tried.
    pub fn new(
        source: &'a Source<'a>,
        options: &'a Options<'a>,
        dialect: Dialect,
        start: u64,
    ) -> Self {
        let is_plain = options.level.is_some() && dialect.grammar(None).is_some();
        let start = if is_plain { start + CHUNK_BYTES / 64 } else { u64::MAX };
        Self {
            source,
            text: PlainText { file: &source.file, options, start, dialect, is_json: false },
        }
    }

    /// Lets `take` have lines from `position` on, until it leaves one. If it has taken any, gives
    /// the position after them, and whether that is within a line.
    pub fn offer(
        &mut self,
        position: u64,
        take: &mut dyn FnMut(&mut Lines<'_>) -> Result<()>,
    ) -> Result<Option<(u64, bool)>> {
        if position < self.text.start {
            return Ok(None);
        }
        self.text.start = position + CHUNK_BYTES;
        let (source, text) = (self.source, PlainText { start: position, ..self.text });
        let (threads, chunks) = if source.is_whole.get() {
            (text.options.threads, (source.file.len() - position).div_ceil(CHUNK_BYTES))
        } else {
            // Whatever writes the stream needs a core too.
            let all_but_one =
                NonZeroUsize::new(queue::cores().get() - 1).unwrap_or(NonZeroUsize::MIN);
            (text.options.threads.or(Some(all_but_one)), u64::MAX)
        };
        let exists = |number: u64| {
            let from = position + number * CHUNK_BYTES;
            Ok(source.reach(from + CHUNK_BYTES + MAX_SLACK + 1)? > from)
        };
        let read =
            |number, block: &mut Block, buffer: &mut _| Ok(text.read(number, block, buffer)?);
        let mut taken = None;
        Halt::was_avoided(queue::in_order(threads, chunks, exists, read, |block| {
            let (mut lines, count) = (Lines { block, line: 0, value: 0 }, block.breaks().len());
            take(&mut lines)?;
            if lines.line > 0 {
                taken = Some((lines.start_of(lines.line), lines.line > count));
            }
            Halt::unless(block.is_clean && lines.next_if(|_| true).is_none())
        }))?;
        let Some((end, false)) = taken else { return Ok(taken) };
        let break_len = line_break(&source.bytes(end..end + 2)?).map_or(0, |found| found.end);
        Ok(Some((end + break_len as u64, false)))
    }
}
