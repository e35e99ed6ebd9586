//! The line breaks of a scan.

use super::masks::BLOCK;

/// A line break within a scan. CR and LF together are one, at the offset of the CR.
///
/// Its two numbers share a word, which takes the scanner one write.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Break(u64);

impl Break {
    #[inline(always)]
    pub(super) fn new(values_before: usize, offset: usize) -> Self {
        Self(values_before as u64 | (offset as u64) << 32)
    }

    #[inline(always)]
    pub fn values_before(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub fn offset(self) -> usize {
        (self.0 >> 32) as usize
    }
}

#[derive(Default)]
pub(super) struct Breaks {
    /// Only the first `len` count.
    list: Vec<Break>,
    len: usize,
}

impl Breaks {
    #[inline]
    pub(super) fn as_slice(&self) -> &[Break] {
        &self.list[..self.len]
    }

    /// Keeps those before offset `end`.
    #[inline]
    pub(super) fn end_at(&mut self, end: usize) {
        self.len = self.as_slice().partition_point(|line| line.offset() < end);
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn push(&mut self, line: Break) {
        if self.list.len() == self.len {
            self.grow();
        }
        self.list[self.len] = line;
        self.len += 1;
    }

    /// Lists the line breaks of the block at offset `at`, which comes after `values` values. It
    /// writes more than there are, since a loop over each would be mispredicted.
    #[inline(always)]
    pub(super) fn note(&mut self, mut breaks: u64, ends: u64, at: usize, values: usize) {
        let (count, block) = (breaks.count_ones() as usize, Break::new(values, at));
        if self.list.len() < self.len + BLOCK {
            self.grow();
        }
        let mut fill = |slots: &mut [Break]| {
            for slot in slots {
                let values = (ends & (breaks ^ breaks.wrapping_sub(1))).count_ones();
                *slot = Break(block.0 + Break::new(values as _, breaks.trailing_zeros() as _).0);
                breaks &= breaks.wrapping_sub(1);
            }
        };
        let slots = &mut self.list[self.len..][..BLOCK];
        fill(&mut slots[..1]);
        if count > 1 {
            fill(&mut slots[1..7]);
            if count > 7 {
                fill(&mut slots[7..count]);
            }
        }
        self.len += count;
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.list.resize(self.len + self.len / 2 + BLOCK, Break(0));
    }
}
