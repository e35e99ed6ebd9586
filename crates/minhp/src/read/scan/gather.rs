//! From the ends of numbers to their words: the eight bytes before each end, with the last lowest.

use fearless_simd::prelude::*;

use super::masks::{BLOCK, WORD};

/// The words that `gather` asks room for. Fewer would do, but these need no check for each write.
pub(super) const ROOM: usize = BLOCK + 4;

/// Copies out the word before each end, and counts them. It writes more than there are, to spare
/// a branch for each.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn gather<S: Simd>(
    simd: S,
    bytes: &[u8; WORD + BLOCK],
    mut ends: u64,
    words: &mut [u64],
) -> usize {
    let count = ends.count_ones() as usize;
    debug_assert_eq!(
        ends & ends << 1,
        0,
        "a number lies between two ends, so at most half are set"
    );
    let words = &mut words[..ROOM];
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let mut filled = 0;
        for group in 0..BLOCK / WORD {
            // Four times the group's ends: one number gives both their entry and their count.
            let entry = ends.rotate_right((group * WORD) as u32).rotate_left(2) & 0xff << 2;
            let places = &WORDS_BEFORE.as_flattened()[entry as usize..][..4];
            let text = &bytes[group * WORD..][..2 * WORD];
            words[filled..][..4].copy_from_slice(&looked_up_words(avx2, text, places));
            filled += entry.count_ones() as usize;
        }
        return count;
    }
    // A block of cells in the judges' range holds 12 or 13. Short loops are sure to be unrolled.
    copy_words(bytes, &mut ends, &mut words[..7]);
    copy_words(bytes, &mut ends, &mut words[7..14]);
    if count > 14 {
        copy_words(bytes, &mut ends, &mut words[14..20]);
        if count > 20 {
            copy_words(bytes, &mut ends, &mut words[20..26]);
            copy_words(bytes, &mut ends, &mut words[26..32]);
        }
    }
    count
}

/// For each set of ends among eight bytes, where the words before them lie in those and the eight
/// before. No more than four can be set.
#[cfg(target_arch = "x86_64")]
static WORDS_BEFORE: [[u64; 4]; 256] = {
    let (mut table, mut set) = ([[0; 4]; 256], 0);
    while set < table.len() {
        let (mut ends, mut word) = (set as u8, 0);
        while word < 4 {
            table[set][word] =
                0x0001_0203_0405_0607 + 0x0101_0101_0101_0101 * ends.trailing_zeros() as u64;
            (ends, word) = (ends & ends.wrapping_sub(1), word + 1);
        }
        set += 1;
    }
    table
};

/// The words at these `places` of 16 bytes, in one byte shuffle.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn looked_up_words(simd: fearless_simd::Avx2, text: &[u8], places: &[u64]) -> [u64; 4] {
    use std::arch::x86_64::*;

    use fearless_simd::{u8x16, u64x4};
    fearless_simd::kernel!(
        #[inline(always)]
        fn shuffle(avx2: Avx2, text: __m128i, places: __m256i) -> __m256i {
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(text), places)
        }
    );
    let places = u64x4::from_slice(simd, places);
    let words: u64x4<_> =
        shuffle(simd, u8x16::from_slice(simd, text).into(), places.into()).simd_into(simd);
    *words
}

#[inline(always)]
fn copy_words(bytes: &[u8; WORD + BLOCK], ends: &mut u64, words: &mut [u64]) {
    for word in words {
        let at = ends.trailing_zeros() as usize;
        *word = u64::from_be_bytes(*bytes[at..].first_chunk().unwrap_or(&[0; WORD]));
        *ends &= ends.wrapping_sub(1);
    }
}
