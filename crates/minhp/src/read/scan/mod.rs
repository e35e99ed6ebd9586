//! The vector scanner, for runs of plain integers. Whatever else it meets, it leaves to its caller.
//!
//! Each 64 bytes become bit `masks`, on which every byte is checked. `gather` copies out the 8 bytes
//! that end at each number's end, and `convert` takes sixteen such words at a time. `plain` does the
//! same job without vectors.

mod breaks;
mod convert;
mod gather;
mod masks;
mod plain;
#[cfg(test)]
mod tests;

pub use breaks::Break;
use breaks::Breaks;
use convert::{AT_ONCE, convert};
use fearless_simd::{Level, prelude::*};
use gather::gather;
use masks::{BLOCK, Carries, Masks, WORD};

use crate::vectors::{cold_path, with_vectors};

/// Words gathered before they are converted: few enough to stay in the L1 cache.
const BATCH: usize = 512;
/// A batch runs over by up to two blocks.
const BATCH_ROOM: usize = BATCH + BLOCK + gather::ROOM;
/// Each step sees its block, the block before, and the word before that.
const BEHIND: usize = WORD + BLOCK;
const WINDOW: usize = BEHIND + BLOCK;

/// The numbers that a scan found.
#[derive(Default)]
pub struct Scan {
    /// Only the first `len` count. The vectors are reused, and never shrink.
    values: Vec<i32>,
    len: usize,
    words: Vec<u64>,
    breaks: Breaks,
}

impl Scan {
    #[inline]
    pub fn values(&self) -> &[i32] {
        &self.values[..self.len]
    }

    #[inline]
    pub fn breaks(&self) -> &[Break] {
        self.breaks.as_slice()
    }

    pub fn values_mut(&mut self) -> &mut [i32] {
        &mut self.values[..self.len]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
        self.breaks.clear();
    }

    /// Makes it `len` values long. Those that are new are anything.
    #[inline]
    pub fn resize(&mut self, len: usize) {
        if self.values.len() < len {
            self.values.resize(len + len / 8, 0);
        }
        self.len = len;
    }

    #[inline]
    pub fn extend(&mut self, values: &[i32]) {
        let len = self.len;
        self.resize(len + values.len());
        self.values[len..self.len].copy_from_slice(values);
    }

    pub fn end_line(&mut self, offset: usize) {
        self.breaks.push(Break::new(self.len, offset));
    }

    /// Takes the longest start of `text` that is plain integers, and gives its length, which ends
    /// with the last of them. A number counts only once the byte after it shows that it is whole.
    /// If there is a `separator`, exactly one of it stands between the numbers of a line.
    pub fn scan(&mut self, level: Level, text: &[u8], separator: Option<u8>) -> usize {
        debug_assert!(u32::try_from(text.len()).is_ok(), "a break's offset fits 32 bits");
        // Only what is used gets touched, which is under half for cells of the usual length.
        // With some to spare, the next text of about this length needs no new memory.
        let room = text.len() / 2 + BATCH_ROOM;
        if self.values.capacity() < room {
            let more = room + room / 8 - self.values.len();
            self.values.reserve(more);
        }
        self.words.resize(BATCH_ROOM, 0);
        self.clear();
        let scanned = match separator {
            None => with_vectors!(level, |simd| self.scan_with::<_, false>(simd, text, separator)),
            Some(_) => {
                with_vectors!(level, |simd| self.scan_with::<_, true>(simd, text, separator))
            }
        };
        let end = scanned.flatten().unwrap_or_else(|| self.scan_plainly(text, separator));
        self.trim(&text[..end])
    }

    /// Ends the scan with the last number of `text`.
    fn trim(&mut self, text: &[u8]) -> usize {
        let end = text.iter().rposition(u8::is_ascii_digit).map_or(0, |last| last + 1);
        self.breaks.end_at(end);
        debug_assert_eq!(end == 0, self.len == 0, "a scan ends with its last number");
        debug_assert!(self.breaks().is_sorted_by_key(|line| line.values_before()));
        debug_assert!(self.breaks().last().is_none_or(|last| last.values_before() < self.len));
        end
    }

    /// Gives where the scan stopped, or `None` if a number may be too long for a word.
    #[inline(always)]
    fn scan_with<S: Simd, const SEPARATED: bool>(
        &mut self,
        simd: S,
        text: &[u8],
        separator: Option<u8>,
    ) -> Option<usize> {
        let words = &mut self.words[..BATCH_ROOM];
        let (mut carries, mut edge) = (Carries::default(), [0; WINDOW]);
        let (mut at, mut converted) = (0usize, 0);
        // A block is gathered after the next is checked, when its masks are long since ready.
        let mut earlier_ends = 0;
        let end = loop {
            let batch = match text.get(at.wrapping_sub(BEHIND)..) {
                Some(rest) if rest.len() >= WINDOW => rest,
                _ => padded(text, at, &mut edge),
            };
            let (mut rest, mut gathered, mut stop) = (batch, 0, None);
            while gathered < BATCH {
                let Some((earlier, bytes)) = two_blocks(rest) else { break };
                let Masks { ends, breaks, bad } =
                    carries.check::<S, SEPARATED>(simd, bytes, separator);
                gathered += gather(simd, earlier, earlier_ends, &mut words[gathered..]);
                earlier_ends = ends;
                if breaks | bad != 0 {
                    cold_path();
                    let at = at + (rest.as_ptr().addr() - batch.as_ptr().addr());
                    self.breaks.note(breaks, ends, at, converted + gathered);
                    if bad != 0 {
                        let bit = bad.trailing_zeros() as usize;
                        let ends = ends & ((1 << bit) - 1);
                        gathered += gather(simd, bytes, ends, &mut words[gathered..]);
                        stop = Some(at + bit);
                        break;
                    }
                }
                rest = &rest[BLOCK..];
            }
            at += batch.len() - rest.len();
            words[gathered..][..AT_ONCE].fill(0);
            let words = &words[..gathered.next_multiple_of(AT_ONCE)];
            if self.values.len() < converted + words.len() {
                self.values.resize(converted + words.len(), 0);
            }
            let separator = separator.filter(|_| SEPARATED);
            if convert(simd, words, separator, &mut self.values[converted..]) {
                return None;
            }
            converted += gathered;
            if let Some(end) = stop {
                let is_unfinished = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-');
                break end - text[..end].iter().rev().take_while(is_unfinished).count();
            }
        };
        self.len = converted;
        Some(end)
    }
}

/// The first two blocks of `window`, each with the word before it.
#[inline(always)]
fn two_blocks(window: &[u8]) -> Option<(&[u8; WORD + BLOCK], &[u8; WORD + BLOCK])> {
    let window: &[u8; WINDOW] = window.first_chunk()?;
    window.first_chunk().zip(window.last_chunk())
}

/// The block at offset `at` and what is behind it, with zeros beyond the text.
#[cold]
fn padded<'a>(text: &[u8], at: usize, edge: &'a mut [u8; WINDOW]) -> &'a [u8; WINDOW] {
    let part = &text[at.saturating_sub(BEHIND)..text.len().min(at + BLOCK)];
    edge.fill(0);
    edge[BEHIND.saturating_sub(at)..][..part.len()].copy_from_slice(part);
    edge
}
