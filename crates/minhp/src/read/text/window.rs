//! A window that slides over an input, and turns offsets into lines and columns.

use std::borrow::Cow;
use std::io::{self, Read};

use super::chars;
use crate::memory;
use crate::read::error::{Place, Result};

/// Small enough to stay in cache until it is parsed.
const READ_BYTES: usize = 1 << 16;
/// Kept behind the position, for excerpts.
const BEHIND: usize = 256;
/// Characters of an excerpt on each side of its mark.
const CONTEXT: usize = 30;

pub(in crate::read) struct Window<'a> {
    /// Gone once the input has ended.
    source: Option<Box<dyn Read + 'a>>,
    buffer: Cow<'a, [u8]>,
    /// In the buffer. What lies between the two is in sight and unread.
    position: usize,
    filled: usize,
    /// Where the buffer starts, and the latest place asked for, from which the next is counted.
    origin: Cursor,
    latest: Cursor,
    pins: Vec<Pin>,
}

/// An offset that an error may yet point at. It becomes a place before it slides out of sight.
#[derive(Clone)]
enum Pin {
    InSight(u64),
    Passed(Box<Place>),
}

#[derive(Clone, Copy)]
struct Cursor {
    offset: u64,
    line: u64,
    column: u64,
}

#[derive(Clone, Copy)]
pub(in crate::read) struct LineStart {
    pub offset: u64,
    /// Counted from 1.
    pub line: u64,
}

impl<'a> Window<'a> {
    pub(in crate::read) fn new(source: impl Read + 'a) -> Self {
        Self { source: Some(Box::new(source)), ..Self::over(&[]) }
    }

    /// For a trial, whose offsets are the input's but whose lines do not matter.
    pub(in crate::read) fn starting_at(offset: u64, source: impl Read + 'a) -> Self {
        let mut window = Self::over(&[]);
        window.attach(Box::new(source), LineStart { offset, line: 1 });
        window
    }

    pub(in crate::read) fn over(bytes: &'a [u8]) -> Self {
        let origin = Cursor { offset: 0, line: 1, column: 1 };
        let (buffer, filled, pins) = (Cow::Borrowed(bytes), bytes.len(), Vec::new());
        Self { source: None, buffer, position: 0, filled, origin, latest: origin, pins }
    }

    /// The position, which must be at the start of a line.
    pub(in crate::read) fn line_start(&mut self) -> LineStart {
        let Cursor { offset, line, .. } = self.locate(self.offset());
        LineStart { offset, line }
    }

    /// Gives up all that is left to read. The window is of no use until the next `attach`.
    pub(in crate::read) fn detach(&mut self) -> Box<dyn Read + 'a> {
        self.settle_pins();
        let mut in_sight = io::Cursor::new(std::mem::take(&mut self.buffer));
        in_sight.set_position(self.position as u64);
        let in_sight = in_sight.take((self.filled - self.position) as u64);
        (self.position, self.filled) = (0, 0);
        Box::new(in_sight.chain(self.source.take().unwrap_or_else(|| Box::new(io::empty()))))
    }

    /// Goes on with `source`, which begins at `start`.
    pub(in crate::read) fn attach(&mut self, source: Box<dyn Read + 'a>, start: LineStart) {
        debug_assert!(self.filled == 0 && self.source.is_none(), "the window was detached");
        self.source = Some(source);
        self.origin = Cursor { offset: start.offset, line: start.line, column: 1 };
        self.latest = self.origin;
    }

    /// The bytes in sight, from the position on.
    #[inline]
    pub(in crate::read) fn rest(&self) -> &[u8] {
        &self.buffer[self.position..self.filled]
    }

    /// The bytes in sight from `offset` on, which may be a little behind the position.
    pub(in crate::read) fn from(&self, offset: u64) -> &[u8] {
        &self.buffer[self.index_of(offset)..self.filled]
    }

    /// The few bytes before `offset`, which must be in sight.
    pub(in crate::read) fn before(&self, offset: u64) -> &[u8] {
        let end = self.index_of(offset);
        &self.buffer[end.saturating_sub(BEHIND)..end]
    }

    /// Moves to an offset in sight.
    pub(in crate::read) fn move_to(&mut self, offset: u64) {
        self.position = self.index_of(offset);
    }

    #[inline]
    fn index_of(&self, offset: u64) -> usize {
        let in_sight = self.origin.offset..=self.origin.offset + self.filled as u64;
        debug_assert!(in_sight.contains(&offset), "{offset} is not in sight, {in_sight:?}");
        (offset - self.origin.offset) as usize
    }

    /// Whether the input's end is in sight.
    pub(in crate::read) fn ends(&self) -> bool {
        self.source.is_none()
    }

    #[inline]
    pub(in crate::read) fn offset(&self) -> u64 {
        self.origin.offset + self.position as u64
    }

    #[inline]
    pub(in crate::read) fn advance(&mut self, len: usize) {
        debug_assert!(self.position + len <= self.filled, "the position stays in sight");
        self.position += len;
    }

    /// Brings at least `len` bytes into sight, or all that are left.
    #[inline]
    pub(in crate::read) fn fill(&mut self, len: usize) -> Result<()> {
        if self.filled - self.position >= len || self.ends() { Ok(()) } else { self.refill(len) }
    }

    #[cold]
    fn refill(&mut self, len: usize) -> Result<()> {
        self.slide();
        let (buffer, wanted) = (self.buffer.to_mut(), self.position + len);
        while let Some(source) = self.source.as_mut().filter(|_| self.filled < wanted) {
            // Reads start small, so that a small input touches little memory.
            let step = (self.origin.offset + self.filled as u64).clamp(4096, READ_BYTES as u64);
            let end = self.filled + step as usize;
            if let Some(more) = end.checked_sub(buffer.len()) {
                memory::reserve(buffer, more)?;
                buffer.resize(end, 0);
            }
            match source.read(&mut buffer[self.filled..end]) {
                Ok(0) => self.source = None,
                Ok(len) => self.filled += len,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Drops what has been read.
    fn slide(&mut self) {
        let dropped = self.position.saturating_sub(BEHIND);
        if dropped < self.filled - dropped {
            return;
        }
        self.settle_pins();
        self.origin = self.locate(self.origin.offset + dropped as u64);
        self.buffer.to_mut().copy_within(dropped..self.filled, 0);
        (self.position, self.filled) = (self.position - dropped, self.filled - dropped);
    }

    fn settle_pins(&mut self) {
        for slot in 0..self.pins.len() {
            if let Pin::InSight(offset) = self.pins[slot] {
                self.pins[slot] = Pin::Passed(Box::new(self.place(offset)));
            }
        }
    }

    /// Moves to the first byte that `find` finds, however far, or to the end.
    pub(in crate::read) fn skip_to(&mut self, find: impl Fn(&[u8]) -> Option<usize>) -> Result<()> {
        loop {
            self.fill(2)?;
            let (found, len) = (find(self.rest()), self.rest().len());
            if found.is_some() || self.ends() {
                self.advance(found.unwrap_or(len));
                return Ok(());
            }
            // What is sought may begin in the last byte.
            self.advance(len - 1);
        }
    }

    /// Moves to the end of the line.
    pub(in crate::read) fn skip_line(&mut self) -> Result<()> {
        self.skip_to(|rest| memchr::memchr2(b'\n', b'\r', rest))
    }

    /// Remembers an offset in sight. Each layout numbers its own slots, from 0.
    #[inline]
    pub(in crate::read) fn pin(&mut self, slot: usize, offset: u64) {
        if self.pins.len() <= slot {
            self.pins.resize(slot + 1, Pin::InSight(offset));
        }
        self.pins[slot] = Pin::InSight(offset);
    }

    pub(in crate::read) fn copy_pin(&mut self, from: usize, to: usize) {
        self.pin(to, self.offset());
        self.pins[to] = self.pins[from].clone();
    }

    pub(in crate::read) fn pinned(&mut self, slot: usize) -> Place {
        match self.pins[slot].clone() {
            Pin::InSight(offset) => self.place(offset),
            Pin::Passed(place) => *place,
        }
    }

    fn locate(&mut self, offset: u64) -> Cursor {
        let mut cursor = if self.latest.offset <= offset { self.latest } else { self.origin };
        let mut passed = &self.from(cursor.offset)[..(offset - cursor.offset) as usize];
        if let Some(last) = memchr::memrchr2(b'\n', b'\r', passed) {
            cursor.line += line_ends(passed, self.from(offset).first().copied());
            (cursor.column, passed) = (1, &passed[last + 1..]);
        } else if cursor.offset == 0 {
            passed = passed.strip_prefix("\u{feff}".as_bytes()).unwrap_or(passed);
        }
        let starts_character = |&&byte: &&u8| byte & 0xc0 != 0x80;
        let len = if passed.is_ascii() {
            passed.len()
        } else {
            passed.iter().filter(starts_character).count()
        };
        self.latest = Cursor { offset, line: cursor.line, column: cursor.column + len as u64 };
        self.latest
    }

    /// The place of an offset in sight, with the word there marked.
    pub(in crate::read) fn place(&mut self, offset: u64) -> Place {
        let Cursor { line, column, .. } = self.locate(offset);
        let (before, after) = (self.before(offset), self.from(offset));
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let before = chars::printable(before.rsplit(is_break).next().unwrap_or_default());
        let after = after[..after.len().min(BEHIND)].split(is_break).next().unwrap_or_default();
        let (marked, after) = after.split_at(chars::mark_len(after));

        let cut = before.char_indices().nth_back(CONTEXT).map(|(at, _)| at);
        let mut excerpt = cut.map_or(before.clone(), |at| format!("…{}", &before[at..]));
        let start = excerpt.len();
        excerpt += &chars::shortened(marked, CONTEXT);
        let mark = start..excerpt.len();
        excerpt += chars::shortened(after, CONTEXT).trim_end();
        Place { line, column, excerpt, mark }
    }
}

/// How many lines end in `text`, which `next` follows. A line ends with LF, CR and LF, or CR.
fn line_ends(text: &[u8], next: Option<u8>) -> u64 {
    let is_lone = |&at: &usize| text.get(at + 1).copied().or(next) != Some(b'\n');
    let lone_returns = memchr::memchr_iter(b'\r', text).filter(is_lone).count();
    (memchr::memchr_iter(b'\n', text).count() + lone_returns) as u64
}

/// What is left, for a reader that wants no window.
impl Read for Window<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.source {
            Some(source) if self.position == self.filled => source.read(buffer),
            _ => self.rest().read(buffer).inspect(|&len| self.position += len),
        }
    }
}
