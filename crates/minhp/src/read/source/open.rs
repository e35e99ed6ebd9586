//! An input that is open: bytes at any offset, and the line and column of each.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::ops::Range;

use super::input::{Access, Input, ReadAt, Seekable};
use super::spool::Spool;
use crate::read::error::{Locate, Place, Result};
use crate::read::options::Options;
use crate::read::text::chars;

/// Small enough to stay in cache until it is used.
const READ_BYTES: usize = 1 << 16;
/// The bytes on each side of a place from which its excerpt is cut.
const NEAR: u64 = 256;
/// The characters of an excerpt on each side of its mark.
const CONTEXT: usize = 30;
/// Releasing moves the bytes that stay, so it waits until this many can go.
const RELEASED_AT_ONCE: u64 = if cfg!(any(test, fuzzing)) { 1 << 9 } else { 1 << 20 };

pub(in crate::read) struct Source<'a> {
    /// Of a stream, the part that [`Self::reach`] has fetched.
    pub file: Seekable<'a>,
    stream: Option<Stream<'a>>,
    is_whole: Cell<bool>,
    /// The first offset that is not released, and the latest whose line was asked for.
    origin: Cell<Cursor>,
    latest: Cell<Cursor>,
}

struct Stream<'a> {
    spool: &'a Spool,
    /// Adds one read to the spool, and gives its length.
    fetch: &'a dyn Fn() -> Result<usize>,
}

#[derive(Clone, Copy)]
struct Cursor {
    offset: u64,
    line: u64,
    column: u64,
}

impl<'a> Source<'a> {
    /// Lends `user` the source of an input.
    pub(in crate::read) fn open<T>(
        input: Input<'_>,
        options: &Options<'_>,
        user: impl FnOnce(&Source<'_>) -> Result<T>,
    ) -> Result<T> {
        let spool = Spool::default();
        let (file, reader): (Option<Box<dyn ReadAt>>, _) = match input.0 {
            Access::Seekable(file) => (Some(file), Box::new(io::empty()) as Box<dyn Read>),
            Access::Stream(reader) => (None, reader),
        };
        let reading = RefCell::new((reader, Vec::new()));
        let fetch = || {
            let (reader, buffer) = &mut *reading.borrow_mut();
            buffer.resize(READ_BYTES, 0);
            let len = loop {
                match reader.read(buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    outcome => break outcome?,
                }
            };
            (options.progress)(len as u64);
            spool.append(&buffer[..len], options).map(|()| len)
        };
        let source = match &file {
            Some(file) => Source::new(Seekable::new(&**file, options.progress)?, None),
            None => Source::new(
                Seekable::new(&spool, &|_| {})?,
                Some(Stream { spool: &spool, fetch: &fetch }),
            ),
        };
        let result = user(&source)?;
        source.file.check_unchanged()?;
        Ok(result)
    }

    fn new(file: Seekable<'a>, stream: Option<Stream<'a>>) -> Self {
        let start = Cell::new(Cursor { offset: 0, line: 1, column: 1 });
        let is_whole = Cell::new(stream.is_none());
        Self { file, stream, is_whole, origin: start.clone(), latest: start }
    }

    /// Makes the bytes before `end` ready to read, and gives `end` or else the input's length.
    pub(in crate::read) fn reach(&self, end: u64) -> Result<u64> {
        while let Some(stream) = &self.stream
            && !self.is_whole()
            && self.file.len() < end
        {
            let len = (stream.fetch)()?;
            self.file.grow(len as u64);
            self.is_whole.set(len == 0);
        }
        Ok(end.min(self.file.len()))
    }

    /// Whether `file` reaches the input's end.
    pub(in crate::read) fn is_whole(&self) -> bool {
        self.is_whole.get()
    }

    /// Whether the input goes on past `offset`.
    pub(in crate::read) fn exceeds(&self, offset: u64) -> Result<bool> {
        Ok(self.reach(offset + 1)? > offset)
    }

    /// These bytes, as far as the input has them.
    pub(in crate::read) fn bytes(&self, range: Range<u64>) -> Result<Vec<u8>> {
        let (mut bytes, end) = (Vec::new(), self.reach(range.end)?);
        self.file.read_range_at(range.start.min(end)..end, &mut bytes, 0).map(|()| bytes)
    }

    /// Promises that no byte or place before `offset` will be asked for, so that a stream of many
    /// boards is neither held nor spilled.
    pub(in crate::read) fn release(&self, offset: u64) -> Result<()> {
        let offset = offset.saturating_sub(2 * NEAR);
        if let Some(stream) = &self.stream
            && offset >= self.origin.get().offset + RELEASED_AT_ONCE
        {
            self.origin.set(self.cursor_at(offset)?);
            stream.spool.release(offset);
        }
        Ok(())
    }

    /// Lines are counted only when one is asked for, which a sound input never needs.
    fn cursor_at(&self, offset: u64) -> Result<Cursor> {
        let latest = Some(self.latest.get()).filter(|latest| latest.offset <= offset);
        let mut cursor = latest.unwrap_or(self.origin.get());
        while cursor.offset < offset {
            let end = offset.min(cursor.offset + READ_BYTES as u64);
            // One more byte tells whether a last CR ends its line, or an LF after it does.
            let bytes = self.bytes(cursor.offset..end + 1)?;
            let mut passed = &bytes[..bytes.len().min((end - cursor.offset) as usize)];
            if let Some(last) = memchr::memrchr2(b'\n', b'\r', passed) {
                let is_lone = |&at: &usize| bytes.get(at + 1) != Some(&b'\n');
                let lone_returns = memchr::memchr_iter(b'\r', passed).filter(is_lone).count();
                cursor.line += (memchr::memchr_iter(b'\n', passed).count() + lone_returns) as u64;
                (cursor.column, passed) = (1, &passed[last + 1..]);
            } else if cursor.offset == 0 {
                passed = passed.strip_prefix(chars::BYTE_ORDER_MARK).unwrap_or(passed);
            }
            cursor.column += chars::count(passed) as u64;
            cursor.offset = end;
        }
        self.latest.set(cursor);
        Ok(cursor)
    }
}

impl Locate for Source<'_> {
    fn place(&self, offset: u64) -> Result<Place> {
        let Cursor { line, column, .. } = self.cursor_at(offset)?;
        let before = self.bytes(offset.saturating_sub(NEAR)..offset)?;
        let before = before.rsplit(|c| matches!(c, b'\n' | b'\r')).next().unwrap_or_default();
        let (before, after) = (chars::printable(before), self.bytes(offset..offset + NEAR)?);
        let after = chars::line(&after);
        let (marked, after) = after.split_at(chars::word_len(after));

        let cut = before.char_indices().nth_back(CONTEXT).map(|(at, _)| at);
        let mut excerpt = cut.map_or(before.clone(), |at| format!("…{}", &before[at..]));
        let start = excerpt.len();
        excerpt += &chars::shortened(marked, CONTEXT);
        let mark = start..excerpt.len();
        excerpt += chars::shortened(after, CONTEXT).trim_end();
        Ok(Place { line, column, excerpt, mark })
    }
}
