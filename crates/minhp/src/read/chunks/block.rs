//! The plain integers of one chunk of text.

use std::ops::Range;

use super::{CHUNK_BYTES, json};
use crate::memory;
use crate::read::text::{Break, Grammar, RowLabels, Scan};
use crate::read::{Dialect, Options, Result, Seekable};

/// How far past a chunk's edge each try looks for a place to cut.
const SLACKS: [u64; 3] = [CHUNK_BYTES / 64, CHUNK_BYTES / 8, MAX_SLACK];
pub const MAX_SLACK: u64 = CHUNK_BYTES + 256;

#[derive(Default)]
pub struct Block {
    pub bytes: Range<u64>,
    /// Whether it is plain to its end, so that the next block follows on from it.
    pub is_clean: bool,
    scan: Scan,
    len: usize,
}

/// A text whose chunks count from `start`.
pub struct PlainText<'a> {
    pub file: &'a Seekable<'a>,
    pub options: &'a Options<'a>,
    pub start: u64,
    pub dialect: Dialect,
    pub is_json: bool,
}

impl Block {
    #[inline]
    pub fn values(&self) -> &[i32] {
        &self.scan.values()[..self.len]
    }

    #[inline]
    pub fn breaks(&self) -> &[Break] {
        self.scan.breaks()
    }

    /// Scans `buffer` from `start` on. Unless it `ends_line`, a number must be able to follow.
    pub fn scan(
        &mut self,
        (buffer, start): (&mut Vec<u8>, usize),
        ends_line: bool,
        grammar: Option<Grammar>,
        options: &Options<'_>,
    ) -> Result<()> {
        (self.is_clean, self.len) = (false, 0);
        let Some((level, grammar)) = options.level.zip(grammar) else { return Ok(()) };
        // A scan ends with a number, so a stand-in has it check all that comes before.
        let is_open = buffer[start..].last().is_some_and(|last| !b"\n\r".contains(last));
        memory::extend(buffer, if ends_line && is_open { b"\n0 " } else { b"0 " })?;
        self.is_clean =
            self.scan.scan(level, &buffer[start..], grammar)? == buffer.len() - start - 1;
        self.len = self.scan.values().len() - usize::from(self.is_clean);
        Ok(())
    }
}

impl PlainText<'_> {
    /// Scans chunk `number`. Each edge moves on to where a number starts, or a row that has labels.
    pub fn read(&self, number: u64, block: &mut Block, buffer: &mut Vec<u8>) -> Result<()> {
        let (file, from) = (self.file, self.start + number * CHUNK_BYTES);
        let (base, edge) = (from - number.min(1), from + CHUNK_BYTES);
        let first = file.read_range(base..file.len().min(edge + SLACKS[0]), buffer)?;
        let offset = |index: usize| base + (index - first) as u64;
        let cut = |bytes: &[u8], edge: u64| {
            let (from, in_number) =
                (first + (edge - base) as usize, |c| matches!(c, b'0'..=b'9' | b'-'));
            match self.dialect.labels {
                RowLabels::None => (from..bytes.len())
                    .find(|&at| in_number(bytes[at]) && !in_number(bytes[at - 1])),
                _ => memchr::memchr(b'\n', bytes.get(from - 1..)?).map(|at| from + at),
            }
        };
        for slack in SLACKS {
            if cut(buffer, edge).is_none() {
                let more = offset(buffer.len())..file.len().min(edge + slack);
                file.read_range_at(more, buffer, buffer.len())?;
            }
        }
        let end = cut(buffer, edge);
        let ends_file = end.is_none() && file.len() <= edge + MAX_SLACK;
        buffer.truncate(end.unwrap_or(buffer.len()));
        let start = if number == 0 { first } else { cut(buffer, from).unwrap_or(buffer.len()) };
        block.bytes = offset(start)..offset(buffer.len());

        self.dialect.make_plain(&mut buffer[start..]);
        let is_plain = !self.is_json || json::rewrite(&mut buffer[start..], ends_file).is_some();
        let grammar = self.dialect.grammar(self.options.reserved());
        block.scan((buffer, start), ends_file, grammar, self.options)?;
        block.is_clean &= is_plain && (end.is_some() || ends_file);
        Ok(())
    }
}
