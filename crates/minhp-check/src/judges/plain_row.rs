//! The fast path of `validate`: accepting a whole row without converting its numbers.
//!
//! Most judges bound their cells by a round thousand, such as ±3000. A number is then in range if it
//! has up to three digits, or four that start below `3`, or is `3000`. That and every rule of
//! spelling can be seen in a byte and the four before it, so a vector of bytes is judged at once.

use fearless_simd::{Level, mask8x64, prelude::*, u8x64};
use minhp::internal::vectors_at;

use crate::shapes::Values;

/// How many bytes before a row are looked at.
pub const LOOK_BACK: usize = 4;
/// The bytes that are judged at once.
const BLOCK: usize = 64;

#[derive(Clone, Copy)]
pub struct PlainRow {
    level: Level,
    /// The first digit of the bound.
    top: u8,
}

impl PlainRow {
    /// `None` for a range that is not ±1000, ±2000 and so on to ±9000.
    pub fn within(values: Values, level: Level) -> Option<Self> {
        let thousands = (1..=9).find(|&n| values == Values::within(1000 * i32::from(n)))?;
        Some(Self { level, top: b'0' + thousands })
    }

    /// The most bytes in a valid row.
    pub fn longest(cols: usize) -> usize {
        cols * "-1000 ".len()
    }

    /// The length of the row with its newline, if it is `cols` valid cells and the processor has
    /// vectors. The row starts `LOOK_BACK` bytes into `text`, after a newline.
    pub fn accept(self, text: &[u8], cols: usize) -> Option<usize> {
        debug_assert_eq!(text[LOOK_BACK - 1], b'\n');
        let simd = vectors_at(self.level)?;
        let length = memchr::memchr(b'\n', &text[LOOK_BACK..])? + 1;
        let cells = simd.vectorize(
            #[inline(always)]
            || count_cells(simd, &text[..LOOK_BACK + length], self.top),
        );
        (cells? == cols).then_some(length)
    }
}

/// `None` if any byte breaks a rule.
#[inline(always)]
fn count_cells<S: Simd>(simd: S, mut text: &[u8], top: u8) -> Option<usize> {
    let mut cells = 0;
    while let Some(block) = text.first_chunk() {
        cells += count_in_block(simd, block, u64::MAX, top)?;
        text = &text[BLOCK..];
    }
    let mut last = [0; LOOK_BACK + BLOCK];
    last[..text.len()].copy_from_slice(text);
    Some(cells + count_in_block(simd, &last, (1 << (text.len() - LOOK_BACK)) - 1, top)?)
}

/// Counts the cells that end in a block, of whose bytes only those `in_row` matter.
#[inline(always)]
fn count_in_block<S: Simd>(
    simd: S,
    block: &[u8; LOOK_BACK + BLOCK],
    in_row: u64,
    top: u8,
) -> Option<usize> {
    let fifth = u8x64::from_slice(simd, &block[..BLOCK]);
    let thousands = u8x64::from_slice(simd, &block[1..][..BLOCK]);
    let hundreds = u8x64::from_slice(simd, &block[2..][..BLOCK]);
    let before = u8x64::from_slice(simd, &block[3..][..BLOCK]);
    let byte = u8x64::from_slice(simd, &block[4..]);

    let leading_zero = before.simd_eq(b'0') & !is_digit(hundreds);
    let minus_zero = before.simd_eq(b'-') & byte.simd_eq(b'0');
    let is_fourth_digit = is_digit(thousands) & is_digit(hundreds) & is_digit(before);
    let is_bound = thousands.simd_eq(top) & (hundreds | before | byte).simd_eq(b'0');
    let too_large = is_fourth_digit & (is_digit(fifth) | !(thousands.simd_lt(top) | is_bound));

    let is_fine = (is_digit(byte) & !(leading_zero | minus_zero | too_large))
        | (is_gap(byte) & is_digit(before))
        | (byte.simd_eq(b'-') & is_gap(before));
    let ends = is_gap(byte).to_bitmask() & in_row;
    (!is_fine.to_bitmask() & in_row == 0).then_some(ends.count_ones() as usize)
}

#[inline(always)]
fn is_digit<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    (bytes - b'0').simd_le(9)
}

#[inline(always)]
fn is_gap<S: Simd>(bytes: u8x64<S>) -> mask8x64<S> {
    bytes.simd_eq(b' ') | bytes.simd_eq(b'\n')
}
