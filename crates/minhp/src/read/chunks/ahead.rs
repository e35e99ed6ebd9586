//! Whole lines, scanned in blocks ahead of the layout that takes them.
//!
//! While lines are just as a layout expects, it needs no tokens and no places: it takes each block's
//! values as they lie, and threads scan the next blocks meanwhile. At the first line that it
//! declines, the lexer is put back there and goes on with care.

use std::io::{self, Cursor, Read};
use std::num::NonZeroUsize;

use fearless_simd::Level;

use super::CHUNK_BYTES;
use super::queue::{Queue, cores, with_queue};
use crate::memory;
use crate::read::error::{ReadError, Result};
use crate::read::options::Options;
use crate::read::source::Seekable;
use crate::read::text::{Break, Grammar, Lexer, LineStart, Scan};

/// How far past a chunk's edge the first try looks for the end of its last line.
const SLACK: u64 = CHUNK_BYTES / 64;

/// Lines of plain numbers. Each ends with one of the `breaks`.
#[derive(Clone, Copy)]
pub(in crate::read) struct Lines<'b> {
    /// Where the first line starts in the input.
    pub offset: u64,
    pub values: &'b [i32],
    pub breaks: &'b [Break],
}

pub(in crate::read) struct ReadAhead<'a> {
    file: Option<&'a Seekable<'a>>,
    options: &'a Options<'a>,
    /// The next try is not before this offset, so that a text full of surprises gets few tries.
    due: u64,
}

#[derive(Default)]
struct LineBlock {
    /// Of a file: which chunk, counted from where the try began.
    number: u64,
    /// Of a stream: the lines, which are kept since they cannot be read again.
    bytes: Vec<u8>,
    len: usize,
    scan: Scan,
    /// Whether the scan reached the end of the block, and the next block follows on from it.
    is_clean: bool,
    fault: Option<ReadError>,
}

/// How far a layout got.
struct Taken {
    /// The block with the last line that it took.
    start: LineStart,
    /// From there to that line's end.
    len: usize,
    /// Of a stream: all that was read from `start` on.
    unread: Vec<Vec<u8>>,
}

impl<'a> ReadAhead<'a> {
    pub(in crate::read) fn new(file: Option<&'a Seekable<'a>>, options: &'a Options<'a>) -> Self {
        Self { file, options, due: 0 }
    }

    pub(in crate::read) fn never(options: &'a Options<'a>) -> Self {
        Self { file: None, options, due: u64::MAX }
    }

    /// Offers `take` the lines after the lexer's latest token, which is a line break. It says how
    /// many of them it has taken. If there were any, the lexer is left just after the last value.
    #[inline]
    pub(in crate::read) fn offer(
        &mut self,
        lexer: &mut Lexer<'a>,
        mut take: impl FnMut(Lines<'_>) -> Result<usize>,
    ) -> Result<bool> {
        match self.options.level {
            Some(level) if lexer.span.end >= self.due => self.try_once(lexer, level, &mut take),
            _ => Ok(false),
        }
    }

    fn try_once(
        &mut self,
        lexer: &mut Lexer<'a>,
        level: Level,
        take: &mut dyn FnMut(Lines<'_>) -> Result<usize>,
    ) -> Result<bool> {
        lexer.move_to(lexer.span.end);
        lexer.window.fill(CHUNK_BYTES as usize / 2)?;
        let (start, grammar) = (lexer.window.line_start(), lexer.scan_grammar());
        if lexer.window.ends() && lexer.window.rest().len() < CHUNK_BYTES as usize / 2 {
            self.due = u64::MAX;
            return Ok(false);
        }
        let mut source = lexer.window.detach();
        let mut taken = Taken { start, len: 0, unread: Vec::new() };
        let source: Box<dyn Read> = match self.file {
            Some(file) => {
                let chunks = (file.len() - start.offset).div_ceil(CHUNK_BYTES);
                let work = |block: &mut LineBlock, bytes: &mut Vec<u8>| {
                    let from = start.offset + block.number * CHUNK_BYTES;
                    block.fault = read_lines(file, from, block.number == 0, bytes)
                        .and_then(|first| block.scan_lines(bytes, first, level, grammar))
                        .err();
                };
                let mut numbers = 0..chunks;
                let fill =
                    |block: &mut LineBlock| Ok(numbers.next().map(|n| block.number = n).is_some());
                let threads = self.options.threads;
                with_queue(threads, chunks, &work, |queue| taken.advance(queue, fill, take))?;
                Box::new(file.reader(taken.start.offset))
            }
            None => {
                let work = |block: &mut LineBlock, _: &mut Vec<u8>| {
                    let mut bytes = std::mem::take(&mut block.bytes);
                    block.fault = block.scan_lines(&mut bytes, 0, level, grammar).err();
                    block.bytes = bytes;
                };
                let mut partial_line = Vec::new();
                let fill =
                    |block: &mut LineBlock| next_lines(&mut source, &mut partial_line, block);
                // Whatever writes the stream needs a core too.
                let all_but_one =
                    || NonZeroUsize::new(cores().get() - 1).unwrap_or(NonZeroUsize::MIN);
                let threads = Some(self.options.threads.unwrap_or_else(all_but_one));
                with_queue(threads, u64::MAX, &work, |queue| taken.advance(queue, fill, take))?;
                taken.unread.push(partial_line);
                let chain = |rest, bytes| Box::new(Cursor::new(bytes).chain(rest)) as Box<dyn Read>;
                taken.unread.into_iter().rev().fold(source, chain)
            }
        };
        lexer.window.attach(source, taken.start);
        lexer.window.fill(taken.len + 2)?;
        // The file may have changed since it was scanned.
        let text = lexer.window.rest().get(..taken.len).unwrap_or_default().trim_ascii_end();
        let end = taken.start.offset + text.len() as u64;
        lexer.move_to(end);
        self.due = 2 * end + CHUNK_BYTES;
        Ok(taken.len > 0)
    }
}

impl Taken {
    /// Has `take` go through blocks until it declines a line, or there is no plain one.
    fn advance(
        &mut self,
        queue: &mut Queue<'_, LineBlock>,
        mut fill: impl FnMut(&mut LineBlock) -> Result<bool>,
        take: &mut dyn FnMut(Lines<'_>) -> Result<usize>,
    ) -> Result<()> {
        let (mut next, mut spare, mut has_more) = (self.start, None::<LineBlock>, true);
        // The bytes of the block at `start`.
        let mut kept = Vec::new();
        loop {
            while has_more && queue.has_room() {
                let mut block = spare.take().unwrap_or_default();
                has_more = fill(&mut block)?;
                if has_more {
                    queue.push(block);
                }
            }
            let Some(mut block) = queue.pop() else { break };
            block.fault.take().map_or(Ok(()), Err)?;
            let (values, breaks) = (block.scan.values(), block.scan.breaks());
            let count = take(Lines { offset: next.offset, values, breaks })?;
            let last_value = breaks[..count].last().map_or(0, |line| line.values_before());
            if last_value == 0 {
                self.unread.push(block.bytes);
                break;
            }
            let last_line = breaks.partition_point(|line| line.values_before() < last_value);
            (self.start, self.len) = (next, breaks[last_line].offset());
            std::mem::swap(&mut kept, &mut block.bytes);
            if count < breaks.len() || !block.is_clean {
                break;
            }
            next.offset += block.len as u64;
            next.line += count as u64;
            spare = Some(block);
        }
        self.unread.insert(0, kept);
        self.unread.extend(std::iter::from_fn(|| queue.pop()).map(|block| block.bytes));
        Ok(())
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
    if after_line(bytes, edge - 1).is_none() {
        file.read_range_at(end(SLACK)..end(CHUNK_BYTES), bytes, bytes.len())?;
    }
    bytes.truncate(after_line(bytes, edge - 1).unwrap_or(bytes.len()));
    Ok(if is_first { start } else { after_line(bytes, base).unwrap_or(bytes.len()) })
}

/// Fills a block with whole lines of a stream, after the `partial_line` that the last one left.
fn next_lines(
    source: &mut dyn Read,
    partial_line: &mut Vec<u8>,
    block: &mut LineBlock,
) -> Result<bool> {
    let bytes = &mut block.bytes;
    let mut len = partial_line.len();
    memory::resize(bytes, len + CHUNK_BYTES as usize)?;
    bytes[..len].copy_from_slice(partial_line);
    while len < bytes.len() {
        match source.read(&mut bytes[len..]) {
            Ok(0) => break,
            Ok(more) => len += more,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
    let end = memchr::memrchr(b'\n', &bytes[..len]).map_or(0, |last| last + 1);
    partial_line.clear();
    partial_line.extend_from_slice(&bytes[end..len]);
    bytes.truncate(end);
    Ok(end > 0)
}
