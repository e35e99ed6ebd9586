//! An input that is open: bytes at any offset, and the line and column of each.

use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::ops::Range;

use super::input::{Access, Input, Seekable};
use super::spool::Spool;
use crate::printable::printable;
use crate::read::text::{folded, leading, shortened};
use crate::read::{Options, Place, Result};

/// Lines are counted in so many bytes at a time.
const COUNTED_BYTES: u64 = 1 << 16;
/// The bytes on each side of a place from which its excerpt is cut.
const NEAR: u64 = 256;
/// The characters of an excerpt on each side of its mark.
const CONTEXT: usize = 30;
/// Releasing moves the bytes that stay, so it waits until this many can go.
const RELEASED_AT_ONCE: u64 = if cfg!(any(test, fuzzing)) { 1 << 9 } else { 1 << 20 };

/// A stream's spool, and what adds one read to it and gives the length of that.
type Stream<'a> = (&'a Spool, &'a dyn Fn() -> Result<usize>);

pub struct Source<'a> {
    /// Of a stream, the part that [`Self::reach`] has fetched.
    pub file: Seekable<'a>,
    stream: Option<Stream<'a>>,
    /// Whether `file` reaches the input's end.
    is_whole: Cell<bool>,
    /// The first offset that is not released, and the latest whose line was asked for.
    origin: Cell<Location>,
    latest: Cell<Location>,
}

#[derive(Clone, Copy)]
struct Location {
    offset: u64,
    line: u64,
    column: u64,
}

impl Location {
    /// Goes past `len` of these bytes. One more tells whether a last CR or an LF ends its line.
    fn pass(&mut self, bytes: &[u8], len: usize) {
        let mut passed = &bytes[..bytes.len().min(len)];
        if let Some(last) = memchr::memrchr2(b'\n', b'\r', passed) {
            let is_lone = |&at: &usize| bytes.get(at + 1) != Some(&b'\n');
            let lone_returns = memchr::memchr_iter(b'\r', passed).filter(is_lone).count();
            self.line += (memchr::memchr_iter(b'\n', passed).count() + lone_returns) as u64;
            (self.column, passed) = (1, &passed[last + 1..]);
        } else if self.offset == 0 {
            passed = passed.strip_prefix("\u{feff}".as_bytes()).unwrap_or(passed);
        }
        self.column += passed.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64;
        self.offset += len as u64;
    }
}

impl Source<'_> {
    /// Lends `user` the source of an input.
    pub fn open<T>(
        input: Input<'_>,
        options: &Options<'_>,
        user: impl FnOnce(&Source<'_>) -> Result<T>,
    ) -> Result<T> {
        let lend = |file: Seekable<'_>, stream: Option<Stream<'_>>| {
            let start = Cell::new(Location { offset: 0, line: 1, column: 1 });
            let is_whole = Cell::new(stream.is_none());
            let source = Source { file, stream, is_whole, origin: start.clone(), latest: start };
            let result = user(&source)?;
            Ok(source.file.check_unchanged().map(|()| result)?)
        };
        match input.0 {
            Access::Seekable(file) => lend(Seekable::new(&*file, options.progress)?, None),
            Access::Stream(reader) => {
                let (spool, reader) = (Spool::default(), RefCell::new(reader));
                let fetch = || spool.fetch(&mut **reader.borrow_mut(), options);
                lend(Seekable::new(&spool, &|_| {})?, Some((&spool, &fetch)))
            }
        }
    }

    /// Makes the bytes before `end` ready to read, and gives `end` or else the input's length.
    #[inline]
    pub fn reach(&self, end: u64) -> Result<u64> {
        while let Some((_, fetch)) = self.stream
            && !self.is_whole.get()
            && self.file.len() < end
        {
            let len = fetch()?;
            self.file.grow(len as u64);
            self.is_whole.set(len == 0);
        }
        Ok(end.min(self.file.len()))
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole.get()
    }

    /// Whether nothing has been released, so that it can be read again from its start.
    pub fn is_kept_whole(&self) -> bool {
        self.origin.get().offset == 0
    }

    /// All of it, from the start.
    pub fn reader(&self) -> impl Read {
        Forwards { source: self, position: 0 }
    }

    /// The first offset from this one on that is kept, and is no white space if such a one is near.
    pub fn skip_space(&self, offset: u64) -> Result<u64> {
        let offset =
            offset.max(self.origin.get().offset + if self.is_kept_whole() { 0 } else { NEAR });
        let bytes = self.bytes(offset..offset + NEAR)?;
        Ok(offset + bytes.iter().position(|byte| !byte.is_ascii_whitespace()).unwrap_or(0) as u64)
    }

    /// Whether the input goes on past `offset`.
    pub fn exceeds(&self, offset: u64) -> Result<bool> {
        Ok(self.reach(offset.saturating_add(1))? > offset)
    }

    /// These bytes, as far as the input has them.
    pub fn bytes(&self, range: Range<u64>) -> Result<Vec<u8>> {
        let (mut bytes, end) = (Vec::new(), self.reach(range.end)?);
        self.file.read_range_at(range.start.min(end)..end, &mut bytes, 0).map(|()| bytes)
    }

    /// Promises that no byte or place before `offset` will be asked for, so that a stream of many
    /// boards is neither held nor spilled.
    pub fn release(&self, offset: u64) -> Result<()> {
        let offset = offset.saturating_sub(2 * NEAR);
        if let Some((spool, _)) = self.stream
            && offset >= self.origin.get().offset + RELEASED_AT_ONCE
        {
            let mut origin =
                self.location_at(self.origin.get().offset.max(spool.held_from().min(offset)))?;
            spool.release(offset, |held, len| origin.pass(held, len));
            self.origin.set(origin);
        }
        Ok(())
    }

    /// Lines are counted only when one is asked for, which a sound file never needs.
    fn location_at(&self, offset: u64) -> Result<Location> {
        let latest = Some(self.latest.get())
            .filter(|latest| (self.origin.get().offset..=offset).contains(&latest.offset));
        let mut location = latest.unwrap_or(self.origin.get());
        while location.offset < offset {
            let end = offset.min(location.offset + COUNTED_BYTES);
            let bytes = self.bytes(location.offset..end + 1)?;
            location.pass(&bytes, (end - location.offset) as usize);
        }
        self.latest.set(location);
        Ok(location)
    }

    pub fn place(&self, offset: u64) -> Result<Place> {
        let offset = if offset < self.origin.get().offset + NEAR && !self.is_kept_whole() {
            self.skip_space(offset)?
        } else {
            offset
        };
        let Location { line, column, .. } = self.location_at(offset)?;
        let before = self.bytes(offset.saturating_sub(NEAR)..offset)?;
        let before = before.rsplit(|c| matches!(c, b'\n' | b'\r')).next().unwrap_or_default();
        let before = printable(&String::from_utf8_lossy(before).replace('\t', " "));
        let after = self.bytes(offset..offset + NEAR)?;
        let after = String::from_utf8_lossy(&after);
        let after = leading(&after, |c| folded(c) != '\n');
        let word = leading(after, |c| !" \t,;|&\"[]{}()<".contains(folded(c)));
        let (marked, after) =
            after.split_at(word.len().max(after.chars().next().map_or(0, char::len_utf8)));

        let shown = |text| shortened(text, CONTEXT);
        let cut = before.char_indices().nth_back(CONTEXT).map(|(at, _)| at);
        let before = cut.map_or(before.clone(), |at| format!("…{}", &before[at..]));
        let mark = before.len()..before.len() + shown(marked).len();
        Ok(Place { line, column, excerpt: before + &shown(marked) + shown(after).trim_end(), mark })
    }
}

struct Forwards<'a, 's> {
    source: &'a Source<'s>,
    position: u64,
}

impl Read for Forwards<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.position..self.position + COUNTED_BYTES.min(buffer.len() as u64);
        let bytes = self.source.bytes(wanted).map_err(io::Error::other)?;
        self.position += bytes.len() as u64;
        (&bytes[..]).read(buffer)
    }
}
