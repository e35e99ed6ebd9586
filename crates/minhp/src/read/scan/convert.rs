//! From words to the values of the numbers that end them.

use fearless_simd::{i8x64, i16x32, i32x16, prelude::*, u8x64, u64x8};

/// The words that are converted together.
pub(super) const AT_ONCE: usize = 16;
/// What `last_numbers` leaves of a number's minus sign.
const OWN_MINUS: u8 = b'-' & !1;

/// Converts the number that ends each word. Gives whether any has eight digits, and so maybe more.
#[inline(always)]
pub(super) fn convert<S: Simd>(
    simd: S,
    words: &[u64],
    separator: Option<u8>,
    values: &mut [i32],
) -> bool {
    debug_assert!(words.len().is_multiple_of(AT_ONCE) && values.len() >= words.len());
    let mut highest = u8x64::splat(simd, 0);
    let weights = i16x32::from_fn(simd, |lane| [1, 10_000][lane % 2]);
    for (words, values) in
        words.as_chunks::<AT_ONCE>().0.iter().zip(values.as_chunks_mut::<AT_ONCE>().0)
    {
        let low = last_numbers(simd, &words[..8], separator);
        let high = last_numbers(simd, &words[8..], separator);
        highest = highest.max(low.max(high));
        let quads = quads(simd, low).saturating_narrow(quads(simd, high));
        quads.pairwise_dot_product(weights).store_slice(values);
    }
    highest.simd_ge(b'0').to_bitmask() & 0x8080_8080_8080_8080 != 0
}

/// Clears the digits of earlier numbers from each word, and marks the last one's minus sign.
///
/// ```text
/// text          -  7     -  4  2
/// no digit     ff 00 ff ff 00 00
/// less 1       ff 00 ff fe ff ff
/// and the text  -  .     ,  4  2
/// ```
#[inline(always)]
fn last_numbers<S: Simd>(simd: S, words: &[u64], separator: Option<u8>) -> u8x64<S> {
    let mut bytes: i8x64<S> = u64x8::from_slice(simd, words).bitcast();
    if let Some(separator) = separator {
        // Then it can pass neither for a digit nor for `OWN_MINUS`.
        bytes &= !bytes.simd_eq(separator as i8).to_vector();
    }
    let no_digit: u64x8<S> = bytes.simd_lt(b'0' as i8).to_vector().bitcast();
    (bytes.bitcast::<u64x8<S>>() & (no_digit - 1)).bitcast()
}

/// Each word's number as its low four digits and its high four, both with its sign.
#[inline(always)]
fn quads<S: Simd>(simd: S, numbers: u8x64<S>) -> i32x16<S> {
    let minus: u64x8<S> = numbers.simd_eq(OWN_MINUS).to_vector().bitcast();
    let positive: i32x16<S> = minus.simd_eq(0).to_vector().bitcast();
    let weights = i16x32::from_fn(simd, |lane| [1, 100][lane % 2]);
    let quads = pairs(simd, numbers.saturating_sub(b'0')).pairwise_dot_product(weights);
    positive - (quads ^ positive)
}

/// Each two digits as one number.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn pairs<S: Simd>(simd: S, digits: u8x64<S>) -> i16x32<S> {
    // AVX2 does this in one instruction.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{__m256i, _mm256_maddubs_epi16, _mm256_set1_epi16};

        use fearless_simd::i16x16;
        fearless_simd::kernel!(
            #[inline(always)]
            fn weigh(avx2: Avx2, digits: __m256i) -> __m256i {
                _mm256_maddubs_epi16(digits, _mm256_set1_epi16(i16::from_le_bytes([1, 10])))
            }
        );
        let (low, high) = digits.split();
        let low: i16x16<S> = weigh(avx2, low.into()).simd_into(simd);
        return low.combine(weigh(avx2, high.into()));
    }
    // `(low + 256 * high) * (256 + 10)` has `low + 10 * high` in its second byte.
    (digits.bitcast::<i16x32<S>>() * 266) >> 8
}
