//! The vector scanner, for runs of plain integers. Whatever else it meets, it leaves to the lexer.
//!
//! Each 64 bytes become bit masks, on which every byte is checked. The 8 bytes that end at each
//! number's end are then copied out, and eight such words are converted at a time.

use fearless_simd::{Level, dispatch, i8x32, i16x16, i32x8, prelude::*, u8x64, u64x4};

use super::grammar::Grammar;
use crate::memory::{self, OutOfMemory};

const BLOCK: usize = 64;
const WORD: usize = 8;
/// Words gathered before they are converted: few enough to stay in the first-level cache.
const BATCH: usize = 512;

/// The numbers that a scan found.
#[derive(Default)]
pub(in crate::read) struct Scan {
    /// Only the first `len` count. The vectors are reused, and never shrink.
    values: Vec<i32>,
    len: usize,
    words: Vec<u64>,
    breaks: Vec<Break>,
}

/// A line break within a scan. CR and LF together are one, at the offset of the CR.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) struct Break {
    pub values_before: u32,
    pub offset: u32,
}

impl Scan {
    #[inline]
    pub(in crate::read) fn values(&self) -> &[i32] {
        &self.values[..self.len]
    }

    #[inline]
    pub(in crate::read) fn breaks(&self) -> &[Break] {
        &self.breaks
    }

    /// Takes the longest start of `text` that is plain integers, and gives its length, which ends
    /// with the last of them. A number counts only once the byte after it shows that it is whole.
    pub(in crate::read) fn scan(
        &mut self,
        level: Level,
        text: &[u8],
        grammar: Grammar,
    ) -> Result<usize, OutOfMemory> {
        debug_assert!(u32::try_from(text.len()).is_ok(), "a break's offset fits 32 bits");
        if self.values.len() < text.len() / 2 + BLOCK {
            self.values = memory::filled(text.len().next_multiple_of(4096) / 2 + BLOCK, 0)?;
            self.words.resize(BATCH + BLOCK, 0);
        }
        self.len = 0;
        self.breaks.clear();
        let (mut end, has_long_numbers) = match grammar.separator {
            None => dispatch!(level, simd => self.scan_with::<_, false>(simd, text, grammar)),
            Some(_) => dispatch!(level, simd => self.scan_with::<_, true>(simd, text, grammar)),
        };
        if has_long_numbers || grammar.reserved.is_some_and(|value| self.values().contains(&value))
        {
            end = self.convert_plainly(&text[..end], grammar.reserved);
        }
        Ok(self.trim(&text[..end]))
    }

    /// Gives back the last number of `text`, which was just scanned, and gives the new length.
    pub(super) fn drop_last(&mut self, text: &[u8]) -> usize {
        self.len -= 1;
        self.trim(&text[..text.iter().rposition(|c| !c.is_ascii_digit()).unwrap_or(0)])
    }

    /// Ends the scan with the last number of `text`.
    fn trim(&mut self, text: &[u8]) -> usize {
        let end = text.iter().rposition(u8::is_ascii_digit).map_or(0, |last| last + 1);
        let kept = self.breaks.partition_point(|line| (line.offset as usize) < end);
        self.breaks.truncate(kept);
        debug_assert_eq!(end == 0, self.len == 0, "a scan ends with its last number");
        debug_assert!(self.breaks.is_sorted_by_key(|line| line.values_before));
        debug_assert!(
            self.breaks.last().is_none_or(|last| (last.values_before as usize) < self.len)
        );
        end
    }

    #[inline(always)]
    fn scan_with<S: Simd, const SEPARATED: bool>(
        &mut self,
        simd: S,
        text: &[u8],
        grammar: Grammar,
    ) -> (usize, bool) {
        let words = &mut self.words[..BATCH + BLOCK];
        let (mut carries, mut edge) = (Carries::default(), [0; WORD + BLOCK]);
        let (mut at, mut converted, mut long) = (0usize, 0, false);
        let end = loop {
            // Each block comes with the word before it. Beyond the text there are zeros.
            let batch = match text.get(at.wrapping_sub(WORD)..) {
                Some(rest) if rest.len() >= WORD + BLOCK => rest,
                _ => padded(text, at, &mut edge),
            };
            let (mut rest, mut gathered, mut stop) = (batch, 0, None);
            while gathered < BATCH {
                let Some(bytes) = rest.first_chunk() else { break };
                let Masks { ends, breaks, bad } =
                    carries.check::<S, SEPARATED>(simd, bytes, grammar);
                if breaks | bad != 0 {
                    rarely();
                    let at = at + batch.len() - rest.len();
                    note_breaks(&mut self.breaks, breaks, ends, at, converted + gathered);
                    if bad != 0 {
                        let bit = bad.trailing_zeros() as usize;
                        let closes =
                            matches!(bytes[WORD + bit - 1..], [b'0'..=b'9', b']' | b'}', ..]);
                        let ends = ends & (((1 << bit) - 1) | u64::from(closes) << bit);
                        gathered += gather(bytes, ends, &mut words[gathered..]);
                        stop = Some((at + bit, closes));
                        break;
                    }
                }
                gathered += gather(bytes, ends, &mut words[gathered..]);
                rest = &rest[BLOCK..];
            }
            at += batch.len() - rest.len();
            words[gathered..][..8].fill(0);
            let words = &words[..gathered.next_multiple_of(8)];
            long |= convert::<S, SEPARATED>(simd, words, &mut self.values[converted..]);
            converted += gathered;
            if let Some((end, closes)) = stop {
                let is_unfinished = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-') && !closes;
                break end - text[..end].iter().rev().take_while(is_unfinished).count();
            }
        };
        self.len = converted;
        (end, long)
    }

    /// Converts checked text again, for numbers too long for a word. Stops before one that is no cell.
    fn convert_plainly(&mut self, text: &[u8], reserved: Option<i32>) -> usize {
        let mut at = 0;
        for (index, value) in self.values[..self.len].iter_mut().enumerate() {
            at += text[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let (start, mut size) = (at, 0i64);
            while let Some(digit @ b'0'..=b'9') = text.get(at).filter(|_| size < 1 << 32) {
                (size, at) = (size * 10 + i64::from(digit - b'0'), at + 1);
            }
            let fits = i32::try_from(if text[..start].ends_with(b"-") { -size } else { size });
            let Some(fits) = fits.ok().filter(|&value| Some(value) != reserved) else {
                self.len = index;
                return start;
            };
            *value = fits;
        }
        text.len()
    }
}

/// Tells the compiler to spend its registers on the other branch.
#[cold]
#[inline(always)]
fn rarely() {}

#[cold]
fn padded<'a>(text: &[u8], at: usize, edge: &'a mut [u8; WORD + BLOCK]) -> &'a [u8; WORD + BLOCK] {
    let part = &text[at.saturating_sub(WORD)..text.len().min(at + BLOCK)];
    edge.fill(0);
    edge[WORD.saturating_sub(at)..][..part.len()].copy_from_slice(part);
    edge
}

/// A bit for each byte of a block.
struct Masks {
    /// The bytes just after numbers.
    ends: u64,
    breaks: u64,
    bad: u64,
}

/// What one block hands on to the next: whether it ended in each of these.
#[derive(Default)]
struct Carries {
    number: u64,
    minus: u64,
    awaits_separator: bool,
    separator: u64,
    awaits_number: bool,
}

impl Carries {
    #[inline(always)]
    fn check<S: Simd, const SEPARATED: bool>(
        &mut self,
        simd: S,
        bytes: &[u8; WORD + BLOCK],
        grammar: Grammar,
    ) -> Masks {
        let (last_byte, bytes) = (bytes[WORD - 1], u8x64::from_slice(simd, &bytes[WORD..]));
        let digit = (bytes - b'0').simd_le(9).to_bitmask();
        let minus = bytes.simd_eq(b'-').to_bitmask();
        let separator =
            if SEPARATED { bytes.simd_eq(grammar.separator.unwrap_or(0)).to_bitmask() } else { 0 };
        let (mut space, mut breaks) = (bytes.simd_eq(b' ').to_bitmask(), 0);
        let mut unknown = !(digit | minus | separator | space);
        // Most blocks of a wide board hold nothing else.
        if unknown != 0 {
            rarely();
            let (feeds, returns) =
                (bytes.simd_eq(b'\n').to_bitmask(), bytes.simd_eq(b'\r').to_bitmask());
            let after_return = returns << 1 | u64::from(last_byte == b'\r');
            breaks = returns | feeds & !after_return;
            space |= feeds & after_return;
            space |= bytes.simd_eq(b'\t').to_bitmask() & !separator;
            if grammar.joins_lines {
                (space, breaks) = (space | breaks, 0);
            }
            unknown &= !(space | breaks);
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

/// Lists the line breaks of the block at offset `at`, which comes after `values` values.
#[inline(always)]
fn note_breaks(list: &mut Vec<Break>, mut breaks: u64, ends: u64, at: usize, values: usize) {
    while breaks != 0 {
        let values_before = values as u32 + (ends & (breaks ^ (breaks - 1))).count_ones();
        list.push(Break { values_before, offset: at as u32 + breaks.trailing_zeros() });
        breaks &= breaks - 1;
    }
}

/// Copies out the word before each end, and counts them. It writes more than there are, to spare
/// a branch for each.
#[inline(always)]
fn gather(bytes: &[u8; WORD + BLOCK], mut ends: u64, words: &mut [u64]) -> usize {
    let count = ends.count_ones() as usize;
    debug_assert_eq!(
        ends & ends << 1,
        0,
        "a number lies between two ends, so at most half are set"
    );
    // A block of cells in the judges' range holds 12 or 13. Short loops are sure to be unrolled.
    let words = &mut words[..BLOCK / 2];
    copy_words(bytes, &mut ends, &mut words[..7]);
    copy_words(bytes, &mut ends, &mut words[7..14]);
    if count > 14 {
        copy_words(bytes, &mut ends, &mut words[14..20]);
        if count > 20 {
            copy_words(bytes, &mut ends, &mut words[20..26]);
            copy_words(bytes, &mut ends, &mut words[26..]);
        }
    }
    count
}

#[inline(always)]
fn copy_words(bytes: &[u8; WORD + BLOCK], ends: &mut u64, words: &mut [u64]) {
    for word in words {
        let at = ends.trailing_zeros() as usize;
        *word = u64::from_le_bytes(*bytes[at..].first_chunk().unwrap_or(&[0; WORD]));
        *ends &= ends.wrapping_sub(1);
    }
}

/// Converts the number that ends each word. Gives whether any has eight digits, and so maybe more.
#[inline(always)]
fn convert<S: Simd, const SEPARATED: bool>(simd: S, words: &[u64], values: &mut [i32]) -> bool {
    debug_assert!(words.len().is_multiple_of(8) && values.len() >= words.len());
    let mut long = u64x4::splat(simd, 0);
    let weights = i16x16::from_fn(simd, |lane| [1, 10_000][lane % 2]);
    for (words, values) in words.as_chunks::<8>().0.iter().zip(values.as_chunks_mut::<8>().0) {
        let low = quads::<S, SEPARATED>(simd, u64x4::from_slice(simd, &words[..4]), &mut long);
        let high = quads::<S, SEPARATED>(simd, u64x4::from_slice(simd, &words[4..]), &mut long);
        low.saturating_narrow(high).pairwise_dot_product(weights).store_slice(values);
    }
    long.reduce_max() == u64::MAX
}

/// Each word's number as its low four digits and its high four, both with its sign.
#[inline(always)]
fn quads<S: Simd, const SEPARATED: bool>(
    simd: S,
    words: u64x4<S>,
    long: &mut u64x4<S>,
) -> i32x8<S> {
    let mut bytes: i8x32<S> = words.swap_bytes().bitcast();
    if SEPARATED {
        // Then, as between spaces, one comparison finds the digits.
        bytes &= !bytes.simd_gt(b'9' as i8).to_vector();
    }
    // With the last digit lowest, adding 1 to the mask of digits clears just this number's, and
    // sets a bit in the byte before it.
    let is_digit: u64x4<S> = bytes.simd_gt(b'0' as i8 - 1).to_vector().bitcast();
    let beyond = is_digit + 1;
    let in_number = is_digit & !beyond;
    *long |= in_number;
    let minus = bytes.simd_eq(b'-' as i8).to_vector().bitcast::<u64x4<S>>() & beyond;
    let positive: i32x8<S> = minus.simd_eq(0).to_vector().bitcast();

    let digits: i16x16<S> = ((bytes - b'0' as i8).bitcast::<u64x4<S>>() & in_number).bitcast();
    // `(low + 256 * high) * (256 + 10)` has `low + 10 * high` in its second byte.
    let pairs = (digits * 266) >> 8;
    let quads = pairs.pairwise_dot_product(i16x16::from_fn(simd, |lane| [1, 100][lane % 2]));
    positive - (quads ^ positive)
}

#[cfg(test)]
mod tests;
