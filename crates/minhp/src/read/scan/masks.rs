//! A block of text as bit masks, on which every byte is checked.

use fearless_simd::{i8x64, prelude::*, u8x64};

use crate::vectors::cold_path;

/// The bytes that are checked at once. Each block comes with the `WORD` bytes before it.
pub(super) const BLOCK: usize = 64;
pub(super) const WORD: usize = 8;

/// A bit for each byte of a block.
pub(super) struct Masks {
    /// The bytes just after numbers.
    pub ends: u64,
    pub breaks: u64,
    pub bad: u64,
}

/// What one block hands on to the next: whether it ended in each of these.
#[derive(Default)]
pub(super) struct Carries {
    number: u64,
    minus: u64,
    awaits_separator: bool,
    separator: u64,
    awaits_number: bool,
}

impl Carries {
    #[inline(always)]
    pub(super) fn check<S: Simd, const SEPARATED: bool>(
        &mut self,
        simd: S,
        bytes: &[u8; WORD + BLOCK],
        separator: Option<u8>,
    ) -> Masks {
        let (last_byte, bytes) = (bytes[WORD - 1], u8x64::from_slice(simd, &bytes[WORD..]));
        // Moved to the top of the signed range, the digits take one comparison to find.
        let raised: i8x64<S> = (bytes + (i8::MAX as u8 - b'9')).bitcast();
        let digit = raised.simd_gt(i8::MAX - 10).to_bitmask();
        let minus = bytes.simd_eq(b'-').to_bitmask();
        let separator =
            if SEPARATED { bytes.simd_eq(separator.unwrap_or(0)).to_bitmask() } else { 0 };
        let (mut space, mut breaks) = (bytes.simd_eq(b' ').to_bitmask(), 0);
        let mut unknown = !(digit | minus | separator | space);
        // Most blocks of a wide board hold nothing else, and most others only line feeds.
        if unknown != 0 {
            cold_path();
            breaks = bytes.simd_eq(b'\n').to_bitmask();
            if unknown != breaks || last_byte == b'\r' {
                cold_path();
                let (feeds, returns) = (breaks, bytes.simd_eq(b'\r').to_bitmask());
                let after_return = returns << 1 | u64::from(last_byte == b'\r');
                breaks = returns | feeds & !after_return;
                space |= feeds & after_return;
                space |= bytes.simd_eq(b'\t').to_bitmask() & !separator;
                unknown &= !(space | breaks);
            } else {
                unknown = 0;
            }
        }

        let number = digit | minus;
        let after_number = following(number, &mut self.number);
        let ends = after_number & !number;
        let mut bad = minus & after_number | following(minus, &mut self.minus) & !digit;
        if SEPARATED {
            let after_separator = following(separator, &mut self.separator);
            let next_to_number = past_spaces(ends, space, &mut self.awaits_separator);
            let next_to_separator = past_spaces(after_separator, space, &mut self.awaits_number);
            bad |=
                next_to_number & number | separator & !next_to_number | next_to_separator & !number;
        }
        Masks { ends, breaks, bad: bad | unknown }
    }
}

/// The bytes just after those of `mask`.
#[inline(always)]
fn following(mask: u64, carry: &mut u64) -> u64 {
    mask << 1 | std::mem::replace(carry, mask >> 63)
}

/// Moves each bit on to the first byte that is no space. Adding it ripples through the spaces.
#[inline(always)]
fn past_spaces(bits: u64, space: u64, carry: &mut bool) -> u64 {
    let sum;
    (sum, *carry) = space.overflowing_add(bits | u64::from(*carry));
    sum & !space
}
