//! Whole lines, scanned in blocks ahead of the strict reader that takes them.
//!
//! While lines are just as a reader expects, it takes each block's values as they lie, and threads
//! scan the next blocks meanwhile. The first line that it declines is left to the lenient tier.

use std::num::NonZeroUsize;

use fearless_simd::Level;

use super::CHUNK_BYTES;
use super::queue::{Queue, cores, with_queue};
use crate::memory;
use crate::read::error::{ReadError, Result};
use crate::read::options::Options;
use crate::read::source::{Seekable, Source};
use crate::read::text::{Break, Dialect, Grammar, Scan, chars};

/// How far past a chunk's edge the first try looks for the end of its last line.
const SLACK: u64 = CHUNK_BYTES / 64;
/// No more spaces than this are expected at the end of a line.
const TRAILING_BYTES: u64 = 256;

/// Lines of plain numbers. Each ends with one of the `breaks`.
#[derive(Clone, Copy)]
pub(in crate::read) struct Lines<'b> {
    /// Where the first line starts in the input.
    pub offset: u64,
    pub values: &'b [i32],
    pub breaks: &'b [Break],
}

/// The end of the last value that a reader took, and the start of the line after it.
pub(in crate::read) struct Taken {
    pub end: u64,
    pub next: u64,
}

pub(in crate::read) struct ReadAhead<'a> {
    pub source: &'a Source<'a>,
    options: &'a Options<'a>,
    /// The next try is not before this offset, so that a text full of surprises gets few tries.
    due: u64,
}

#[derive(Default)]
struct LineBlock {
    /// Where its chunk starts.
    from: u64,
    len: usize,
    scan: Scan,
    /// Whether the scan reached the end of the block, and the next block follows on from it.
    is_clean: bool,
    fault: Option<ReadError>,
}

impl<'a> ReadAhead<'a> {
    pub(in crate::read) fn new(source: &'a Source<'a>, options: &'a Options<'a>) -> Self {
        Self { source, options, due: 0 }
    }

    /// Offers `take` the lines from `start` on. It says how many of them it has taken.
    #[inline]
    pub(in crate::read) fn offer(
        &mut self,
        start: u64,
        dialect: Dialect,
        mut take: impl FnMut(Lines<'_>) -> Result<usize>,
    ) -> Result<Option<Taken>> {
        if start < self.due { Ok(None) } else { self.try_once(start, dialect, &mut take) }
    }

    fn try_once(
        &mut self,
        start: u64,
        dialect: Dialect,
        take: &mut dyn FnMut(Lines<'_>) -> Result<usize>,
    ) -> Result<Option<Taken>> {
        let (source, file) = (self.source, &self.source.file);
        self.due = 2 * start + CHUNK_BYTES;
        let plain = self.options.level.zip(dialect.grammar(self.options.reserved()));
        let Some((level, grammar)) = plain else { return Ok(None) };
        if !source.exceeds(start + CHUNK_BYTES / 2)? {
            return Ok(None);
        }
        let work = |block: &mut LineBlock, bytes: &mut Vec<u8>| {
            let scanned =
                read_lines(file, block.from, block.from == start, bytes).and_then(|first| {
                    dialect.make_plain(&mut bytes[first..]);
                    block.scan_lines(bytes, first, level, grammar)
                });
            block.fault = scanned.err();
        };
        let (threads, chunks) = if source.is_whole() {
            (self.options.threads, (file.len() - start).div_ceil(CHUNK_BYTES))
        } else {
            // Whatever writes the stream needs a core too.
            let all_but_one = NonZeroUsize::new(cores().get() - 1).unwrap_or(NonZeroUsize::MIN);
            (self.options.threads.or(Some(all_but_one)), u64::MAX)
        };
        let end = with_queue(threads, chunks, &work, |queue| advance(queue, source, start, take))?;
        let Some(end) = end else { return Ok(None) };
        self.due = 2 * end + CHUNK_BYTES;
        let before = source.bytes(end.saturating_sub(TRAILING_BYTES)..end)?;
        Ok(Some(Taken {
            end: end - (before.len() - before.trim_ascii_end().len()) as u64,
            next: end + chars::break_len(&source.bytes(end..end + 2)?) as u64,
        }))
    }
}

/// Has `take` go through blocks until it declines a line, or there is no plain one. Gives where the
/// last line ends from which it took values.
fn advance(
    queue: &mut Queue<'_, LineBlock>,
    source: &Source<'_>,
    start: u64,
    take: &mut dyn FnMut(Lines<'_>) -> Result<usize>,
) -> Result<Option<u64>> {
    let (mut from, mut offset, mut end, mut spare) = (start, start, None, None::<LineBlock>);
    loop {
        // A chunk's last line may run on through the next.
        while queue.has_room() && source.reach(from + 2 * CHUNK_BYTES)? > from {
            queue.push(LineBlock { from, ..spare.take().unwrap_or_default() });
            from += CHUNK_BYTES;
        }
        let Some(mut block) = queue.pop() else { return Ok(end) };
        block.fault.take().map_or(Ok(()), Err)?;
        let (values, breaks) = (block.scan.values(), block.scan.breaks());
        let count = take(Lines { offset, values, breaks })?;
        let last_value = breaks[..count].last().map_or(0, |line| line.values_before());
        if last_value == 0 {
            return Ok(end);
        }
        let last_line = breaks.partition_point(|line| line.values_before() < last_value);
        end = Some(offset + breaks[last_line].offset() as u64);
        if count < breaks.len() || !block.is_clean {
            return Ok(end);
        }
        offset += block.len as u64;
        spare = Some(block);
    }
}

impl LineBlock {
    /// Scans the whole lines from `first` on.
    fn scan_lines(
        &mut self,
        bytes: &mut Vec<u8>,
        first: usize,
        level: Level,
        grammar: Grammar,
    ) -> Result<()> {
        let end = bytes.len();
        self.len = end - first;
        // A scan ends with a number, so a stand-in has it keep the last line break.
        let ends_line = bytes[first..].ends_with(b"\n");
        memory::reserve(bytes, 2)?;
        bytes.extend_from_slice(if ends_line { b"0 " } else { b"" });
        self.is_clean = self.scan.scan(level, &bytes[first..], grammar)? > self.len;
        bytes.truncate(end);
        Ok(())
    }
}

/// Reads the lines that start within the chunk at `from`, and gives where in `bytes` they start.
/// A line that runs on through the next chunk is left unfinished.
fn read_lines(
    file: &Seekable<'_>,
    from: u64,
    is_first: bool,
    bytes: &mut Vec<u8>,
) -> Result<usize> {
    let base = from - u64::from(!is_first);
    let (edge, end) = (from + CHUNK_BYTES, |slack| file.len().min(from + CHUNK_BYTES + slack));
    let start = file.read_range(base..end(SLACK), bytes)?;
    let after_line = |bytes: &[u8], at: u64| {
        let at = bytes.len().min(start + (at - base) as usize);
        memchr::memchr(b'\n', &bytes[at..]).map(|found| at + found + 1)
    };
    for (read, slack) in [(SLACK, 8 * SLACK), (8 * SLACK, CHUNK_BYTES)] {
        if after_line(bytes, edge - 1).is_none() {
            file.read_range_at(end(read)..end(slack), bytes, bytes.len())?;
        }
    }
    bytes.truncate(after_line(bytes, edge - 1).unwrap_or(bytes.len()));
    Ok(if is_first { start } else { after_line(bytes, base).unwrap_or(bytes.len()) })
}
