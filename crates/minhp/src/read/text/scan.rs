//! The vector parser, for runs of plain integers. Whatever else it meets, it leaves to the lexer.
//!
//! Each 64 bytes become bit masks, on which every byte is checked. The 8 bytes that end at each
//! number's end are then copied out, and eight such words are converted at a time.

use fearless_simd::{Level, dispatch, i16x16, i32x8, prelude::*, u8x32, u8x64, u64x4};

const BLOCK: usize = 64;
const WORD: usize = 8;
/// Words gathered before they are converted: few enough to stay in the first-level cache.
const BATCH: usize = 512;

/// What stands between numbers, besides spaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) struct Grammar {
    /// If there is one, exactly one of it stands between the numbers of a line.
    pub separator: Option<u8>,
    /// Whether this is source code, in which a line break is just a space.
    pub code: bool,
}

impl Grammar {
    pub(in crate::read) const SPACES: Self = Self { separator: None, code: false };
}

/// The numbers that a scan found.
#[derive(Default)]
pub(in crate::read) struct Run {
    /// Only the first `len` count. The vectors are reused, and never shrink.
    values: Vec<i32>,
    len: usize,
    words: Vec<u64>,
    pub breaks: Vec<Break>,
}

/// A line break within a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) struct Break {
    pub values_before: u32,
    pub offset: u32,
}

impl Run {
    #[inline]
    pub(in crate::read) fn values(&self) -> &[i32] {
        &self.values[..self.len]
    }

    /// Takes the longest start of `text` that is plain integers, and gives its length, which ends
    /// with the last of them. A number counts only once the byte after it shows that it is whole.
    pub(in crate::read) fn scan(&mut self, level: Level, text: &[u8], grammar: Grammar) -> usize {
        if self.values.len() < text.len() / 2 + BLOCK {
            self.values = vec![0; text.len().next_multiple_of(4096) / 2 + BLOCK];
            self.words.resize(BATCH + BLOCK, 0);
        }
        self.len = 0;
        self.breaks.clear();
        let (mut end, has_long_numbers) = match grammar.separator {
            None => dispatch!(level, simd => self.scan_with::<_, false>(simd, text, grammar)),
            Some(_) => dispatch!(level, simd => self.scan_with::<_, true>(simd, text, grammar)),
        };
        if has_long_numbers {
            end = self.convert_plainly(&text[..end]);
        }
        end = text[..end].iter().rposition(u8::is_ascii_digit).map_or(0, |last| last + 1);
        let kept = self.breaks.partition_point(|line| (line.offset as usize) < end);
        self.breaks.truncate(kept);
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
        let (mut at, mut converted, mut gathered, mut long) = (0usize, 0, 0, false);
        let end = loop {
            // Each block comes with the word before it. Beyond the text there are zeros.
            let bytes = match text.get(at.wrapping_sub(WORD)..).and_then(<[u8]>::first_chunk) {
                Some(bytes) => bytes,
                None => padded(text, at, &mut edge),
            };
            let Masks { mut ends, mut breaks, bad } =
                carries.check::<S, SEPARATED>(simd, bytes, grammar);
            let mut stop = None;
            if bad != 0 {
                let bit = bad.trailing_zeros() as usize;
                let closes = matches!(bytes[WORD + bit - 1..], [b'0'..=b'9', b']' | b'}', ..]);
                ends &= ((1 << bit) - 1) | u64::from(closes) << bit;
                let in_number = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-') && !closes;
                stop = Some(at + bit - text[..at + bit].iter().rev().take_while(in_number).count());
            }
            while breaks != 0 {
                let before = (ends & (breaks ^ (breaks - 1))).count_ones();
                let (values_before, offset) =
                    ((converted + gathered) as u32 + before, at as u32 + breaks.trailing_zeros());
                self.breaks.push(Break { values_before, offset });
                breaks &= breaks - 1;
            }
            gather(bytes, ends, &mut words[gathered..]);
            gathered += ends.count_ones() as usize;
            if gathered >= BATCH || stop.is_some() {
                words[gathered..][..8].fill(0);
                let batch = &words[..gathered.next_multiple_of(8)];
                long |= convert(simd, batch, &mut self.values[converted..]);
                (converted, gathered) = (converted + gathered, 0);
            }
            match stop {
                Some(end) => break end,
                None => at += BLOCK,
            }
        };
        self.len = converted;
        (end, long)
    }

    /// Converts checked text again, for numbers too long for a word. Stops before one outside `i32`.
    fn convert_plainly(&mut self, text: &[u8]) -> usize {
        let mut at = 0;
        for (index, value) in self.values[..self.len].iter_mut().enumerate() {
            at += text[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let (start, mut size) = (at, 0i64);
            while let Some(digit @ b'0'..=b'9') = text.get(at).filter(|_| size < 1 << 32) {
                (size, at) = (size * 10 + i64::from(digit - b'0'), at + 1);
            }
            let Ok(fits) = i32::try_from(if text[..start].ends_with(b"-") { -size } else { size })
            else {
                self.len = index;
                return start;
            };
            *value = fits;
        }
        text.len()
    }
}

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
        let bytes = u8x64::from_slice(simd, &bytes[WORD..]);
        let digit = (bytes - b'0').simd_le(9).to_bitmask();
        let minus = bytes.simd_eq(b'-').to_bitmask();
        let mut breaks = (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask();
        let mut space = (bytes.simd_eq(b' ') | bytes.simd_eq(b'\t')).to_bitmask();
        if grammar.code {
            (space, breaks) = (space | breaks, 0);
        }

        let number = digit | minus;
        let after_number = following(number, &mut self.number);
        let ends = after_number & !number;
        let mut bad = minus & after_number | following(minus, &mut self.minus) & !digit;
        if SEPARATED {
            let separator = bytes.simd_eq(grammar.separator.unwrap_or(0)).to_bitmask();
            space &= !separator;
            let after_separator = following(separator, &mut self.separator);
            let next_to_number = past_spaces(ends, space, &mut self.awaits_separator);
            let next_to_separator = past_spaces(after_separator, space, &mut self.awaits_number);
            bad |=
                next_to_number & number | separator & !next_to_number | next_to_separator & !number;
            space |= separator;
        }
        Masks { ends, breaks, bad: bad | !(number | space | breaks) }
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

/// Copies out the word before each end. It writes more than there are, to spare a branch for each.
#[inline(always)]
fn gather(bytes: &[u8; WORD + BLOCK], mut ends: u64, words: &mut [u64]) {
    let count = ends.count_ones() as usize;
    let mut copy = |words: &mut [u64]| {
        for word in words {
            let end = ends.trailing_zeros() as usize;
            *word = u64::from_le_bytes(std::array::from_fn(|i| bytes[end + i]));
            ends &= ends.wrapping_sub(1);
        }
    };
    // A block of cells in the judges' range holds 12 or 13.
    let words = &mut words[..BLOCK / 2];
    copy(&mut words[..14]);
    if count > 14 {
        copy(&mut words[14..20]);
        if count > 20 {
            copy(&mut words[20..]);
        }
    }
}

/// Converts the number that ends each word. Gives whether any has eight digits, and so maybe more.
#[inline(always)]
fn convert<S: Simd>(simd: S, words: &[u64], values: &mut [i32]) -> bool {
    let mut long = u64x4::splat(simd, 0);
    let weights = i16x16::from_fn(simd, |lane| [1, 10_000][lane % 2]);
    for (words, values) in words.as_chunks::<8>().0.iter().zip(values.as_chunks_mut::<8>().0) {
        let low = quads(simd, u64x4::from_slice(simd, &words[..4]), &mut long);
        let high = quads(simd, u64x4::from_slice(simd, &words[4..]), &mut long);
        low.saturating_narrow(high).pairwise_dot_product(weights).store_slice(values);
    }
    long.reduce_max() != 0
}

/// Each word's number as its low four digits and its high four, both with its sign.
#[inline(always)]
fn quads<S: Simd>(simd: S, words: u64x4<S>, long: &mut u64x4<S>) -> i32x8<S> {
    // With the last digit lowest, adding 1 to the mask of digits clears just this number's, and
    // sets a bit in the byte before it.
    let bytes: u8x32<S> = words.swap_bytes().bitcast();
    let digits = bytes - b'0';
    let is_digit: u64x4<S> = digits.simd_le(9).to_vector().bitcast();
    let beyond = is_digit + 1;
    *long |= beyond.simd_eq(0).to_vector().bitcast::<u64x4<S>>();
    let minus = bytes.simd_eq(b'-').to_vector().bitcast::<u64x4<S>>() & beyond;
    let positive: i32x8<S> = minus.simd_eq(0).to_vector().bitcast();

    // Two digits in 16 bits count as `low + 256 * high`, which is 246 times `high` too much.
    let digits: i16x16<S> = (digits.bitcast::<u64x4<S>>() & is_digit & !beyond).bitcast();
    let pairs = digits - (digits >> 8) * 246;
    let quads = pairs.pairwise_dot_product(i16x16::from_fn(simd, |lane| [1, 100][lane % 2]));
    positive - (quads ^ positive)
}

#[cfg(test)]
mod tests;
