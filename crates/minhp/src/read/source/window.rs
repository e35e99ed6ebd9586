//! A buffer that slides over a source.

use std::io::{self, Read};

use super::Source;
use crate::read::Result;

/// Reads grow from the first size to the second, so that a small input touches little memory.
const LEAST_READ: u64 = 1 << 12;
const USUAL_READ: u64 = 1 << 16;

pub struct Window<'a> {
    pub source: &'a Source<'a>,
    pub position: u64,
    buffer: Vec<u8>,
    /// The offset of the buffer's start.
    origin: u64,
}

impl<'a> Window<'a> {
    pub fn new(source: &'a Source<'a>, position: u64) -> Self {
        Self { source, position, buffer: Vec::new(), origin: position }
    }

    /// The `len` bytes from the position on, or all that are left.
    #[inline]
    pub fn peek(&mut self, len: usize) -> Result<&[u8]> {
        let end = self.source.reach(self.position + len as u64)?;
        if self.position < self.origin || end > self.origin + self.buffer.len() as u64 {
            self.slide(end)?;
        }
        Ok(&self.buffer[(self.position - self.origin) as usize..(end - self.origin) as usize])
    }

    #[cold]
    fn slide(&mut self, end: u64) -> Result<()> {
        let passed = self.position.wrapping_sub(self.origin).min(self.buffer.len() as u64);
        self.buffer.drain(..passed as usize);
        self.origin = self.position;
        let (kept, file) = (self.buffer.len(), &self.source.file);
        let start = self.origin + kept as u64;
        let end = end.max(start + start.clamp(LEAST_READ, USUAL_READ)).min(file.len());
        file.read_range_at(start..end, &mut self.buffer, kept)
    }
}

impl Read for Window<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut bytes =
            self.peek(buffer.len().min(USUAL_READ as usize)).map_err(io::Error::other)?;
        bytes.read(buffer).inspect(|&len| self.position += len as u64)
    }
}
