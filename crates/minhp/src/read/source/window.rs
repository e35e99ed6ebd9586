//! A buffer that slides over a source.

use std::io::{self, Read};

use super::open::Source;
use crate::read::error::Result;
use crate::read::text::chars;

/// Reads grow from the first size to the second, so that a small input touches little memory.
const LEAST_READ: u64 = 1 << 12;
const USUAL_READ: u64 = 1 << 16;

pub(in crate::read) struct Window<'a> {
    pub source: &'a Source<'a>,
    buffer: Vec<u8>,
    /// The offset of the buffer's start, and the position within the buffer.
    origin: u64,
    position: usize,
}

impl<'a> Window<'a> {
    pub(in crate::read) fn new(source: &'a Source<'a>, offset: u64) -> Self {
        Self { source, buffer: Vec::new(), origin: offset, position: 0 }
    }

    /// The bytes in sight, from the position on.
    #[inline]
    pub(in crate::read) fn rest(&self) -> &[u8] {
        &self.buffer[self.position..]
    }

    #[inline]
    pub(in crate::read) fn offset(&self) -> u64 {
        self.origin + self.position as u64
    }

    /// Whether the input's end is in sight.
    pub(in crate::read) fn ends(&self) -> bool {
        self.source.is_whole() && self.origin + self.buffer.len() as u64 >= self.source.file.len()
    }

    #[inline]
    pub(in crate::read) fn advance(&mut self, len: usize) {
        debug_assert!(len <= self.rest().len(), "the position stays in sight");
        self.position += len;
    }

    #[inline]
    pub(in crate::read) fn move_to(&mut self, offset: u64) {
        match offset.checked_sub(self.origin).filter(|&at| at <= self.buffer.len() as u64) {
            Some(position) => self.position = position as usize,
            None => {
                self.buffer.clear();
                (self.origin, self.position) = (offset, 0);
            }
        }
    }

    /// Brings at least `len` bytes into sight, or all that are left.
    #[inline]
    pub(in crate::read) fn fill(&mut self, len: usize) -> Result<()> {
        if self.rest().len() >= len || self.ends() { Ok(()) } else { self.refill(len) }
    }

    #[cold]
    fn refill(&mut self, len: usize) -> Result<()> {
        self.buffer.drain(..self.position);
        (self.origin, self.position) = (self.offset(), 0);
        let (filled, file) = (self.buffer.len(), &self.source.file);
        let (start, needed) = (self.origin + filled as u64, self.origin + len as u64);
        self.source.reach(needed)?;
        let end = needed.max(start + start.clamp(LEAST_READ, USUAL_READ)).min(file.len());
        file.read_range_at(start..end.max(start), &mut self.buffer, filled)
    }

    /// Brings into sight the line that starts `from` bytes ahead, or `limit` bytes of it. Gives
    /// where in `rest` it ends, and where the next one starts.
    #[inline]
    pub(in crate::read) fn line(&mut self, from: usize, limit: usize) -> Result<(usize, usize)> {
        let mut len = self.rest().len().saturating_sub(from).min(limit);
        loop {
            let text = &self.rest()[from..];
            let end = chars::line(&text[..len.min(text.len())]).len();
            // A break is known by its first three bytes.
            if end + 3 <= len.min(text.len()) || self.ends() && len >= text.len() || len == limit {
                self.fill(from + end + 3)?;
                return Ok((from + end, from + end + chars::break_len(&self.rest()[from + end..])));
            }
            len = (2 * len + 64).min(limit);
            self.fill(from + len)?;
        }
    }
}

/// What is left, for a reader that wants no window.
impl Read for Window<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill(1).map_err(io::Error::other)?;
        self.rest().read(buffer).inspect(|&len| self.position += len)
    }
}
