//! The fast path of `validate`: accepting a whole row without converting its numbers.
//!
//! Every judge bounds its cells by a round thousand, such as ±3000. A number is then in range if it
//! has up to three digits, or four that start below `3`, or is `3000`. That and every rule of
//! spelling can be seen in a byte and the four before it, so all bytes are judged independently,
//! in a loop without branches that the compiler turns into vector code.

use fearless_simd::{Level, Simd};
use minhp::internal::vectors_at;

use crate::shapes::Values;

/// How many bytes before a row are looked at.
pub const LOOK_BACK: usize = 4;
/// As many bytes as a `u8` can count, in whole vectors.
const BLOCK: usize = 128;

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

    /// The length of the row with its newline, if it is `cols` valid cells. The row starts
    /// `LOOK_BACK` bytes into `text`, after a newline.
    pub fn accept(self, text: &[u8], cols: usize) -> Option<usize> {
        debug_assert_eq!(text[LOOK_BACK - 1], b'\n');
        let length = memchr::memchr(b'\n', &text[LOOK_BACK..])? + 1;
        let row = &text[..LOOK_BACK + length];
        let cells = match vectors_at(self.level) {
            Some(simd) => simd.vectorize(
                #[inline(always)]
                || count_cells(row, self.top),
            ),
            None => count_cells(row, self.top),
        };
        (cells? == cols).then_some(length)
    }
}

/// `None` if any byte breaks a rule.
#[inline(always)]
fn count_cells(text: &[u8], top: u8) -> Option<usize> {
    let (mut cells, mut rest) = (0, text);
    while let Some(block) = rest.first_chunk::<{ LOOK_BACK + BLOCK }>() {
        cells += count_in_block(block, top, 0)?;
        rest = &rest[BLOCK..];
    }
    cells += match text.last_chunk::<{ LOOK_BACK + BLOCK }>() {
        // A last whole block that overlaps the others is quicker than a byte at a time.
        Some(block) => count_in_block(block, top, (block.len() - rest.len()) as u8)?,
        None => count_in_block(rest, top, 0)?,
    };
    Some(cells)
}

/// Counts the cells that end in a block, but not in its first `counted` bytes.
#[inline(always)]
fn count_in_block(block: &[u8], top: u8, counted: u8) -> Option<usize> {
    let (mut ends, mut faults) = (0u8, 0u8);
    for (place, window) in (0u8..).zip(block.windows(LOOK_BACK + 1)) {
        let [fifth, thousands, hundreds, before, byte] = std::array::from_fn(|at| window[at]);
        let is_digit = |byte: u8| byte.is_ascii_digit();
        let is_gap = |byte: u8| (byte == b' ') | (byte == b'\n');

        let leading_zero = (before == b'0') & !is_digit(hundreds);
        let minus_zero = (before == b'-') & (byte == b'0');
        let is_fourth_digit = is_digit(thousands) & is_digit(hundreds) & is_digit(before);
        let is_bound = (thousands == top) & (hundreds == b'0') & (before == b'0') & (byte == b'0');
        let too_large = is_fourth_digit & (is_digit(fifth) | !((thousands < top) | is_bound));

        let is_fine = (is_digit(byte) & !(leading_zero | minus_zero | too_large))
            | (is_gap(byte) & is_digit(before))
            | ((byte == b'-') & is_gap(before));
        faults |= u8::from(!is_fine);
        ends += u8::from(is_gap(byte) & (place >= counted));
    }
    (faults == 0).then_some(ends.into())
}
