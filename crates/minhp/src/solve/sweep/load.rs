//! How a strip's cells get from memory into the vector kernel's lanes.
//!
//! The cell of row `r` at step `x` lies `r * (cols - 1) + x` into the strip. Seen with a pitch of
//! `cols - 1`, the anti-diagonals are therefore columns, and short runs of each row transpose into
//! them.

use fearless_simd::{i32x4, i32x8, prelude::*};

pub(super) const LANES: usize = 8;
/// The rows that the vector kernel takes at once.
pub(crate) const STRIP: usize = 2 * LANES;
/// Steps loaded and transposed together.
pub(super) const RUN: usize = 4;
/// In cells.
const CACHE_LINE: usize = 16;
const PREFETCH_AHEAD: usize = 96;
/// Prefetching gains a fifth on boards that come from main memory, and costs on those in cache.
pub(super) const PREFETCH_COLS: usize = 2000;
pub(super) const LONG_LAG: usize = 2 * RUN;

/// For each vector and lane, a row's cell at each step.
pub(super) type Rows<'a, const K: usize> = [[&'a [i32]; LANES]; K];

/// Deals a strip's rows, which start `skewed_pitch` apart, to `K` vectors in turn. Lanes above its
/// top row repeat that row.
#[inline(always)]
pub(super) fn deal<const K: usize>(
    strip: &[i32],
    height: usize,
    skewed_pitch: usize,
    steps: usize,
) -> Rows<'_, K> {
    let mut rows = [[strip; LANES]; K];
    for slot in 0..K * LANES {
        let r = slot.saturating_sub(K * LANES - height);
        rows[slot % K][slot / K] = &strip[r * skewed_pitch..][..steps];
    }
    rows
}

/// The columns by which each row lags behind the one below it.
///
/// With the usual 1, rows that lie about a multiple of 4 KiB apart share one set of the L1
/// cache, which holds 8 or 12 lines, and each line is fetched again for every run. A longer lag
/// spreads them over several sets.
#[inline(always)]
pub(super) const fn lag_for(cols: usize) -> usize {
    if cols > 1000 && matches!((cols - 1) % 1024, 0..=2 | 1022..) { LONG_LAG } else { 1 }
}

/// Asks for the cells that are due some time after step `x`, once for each cache line.
#[inline(always)]
pub(super) fn look_ahead<S: Simd, const K: usize>(simd: S, rows: &Rows<'_, K>, x: usize) {
    if x.is_multiple_of(CACHE_LINE) {
        for row in rows.as_flattened() {
            prefetch(simd, row.as_ptr().wrapping_add(x).wrapping_sub(PREFETCH_AHEAD));
        }
    }
}

/// Asks for as many cells of later boards as a run takes from each of `LANES` boards that follow each other.
#[inline(always)]
pub(super) fn look_ahead_in_stack<S: Simd>(simd: S, first_board: &[i32], x: usize) {
    let ahead =
        first_board.as_ptr().wrapping_add(LANES * (first_board.len().max(PREFETCH_AHEAD) + x));
    prefetch(simd, ahead);
    prefetch(simd, ahead.wrapping_add(CACHE_LINE));
}

/// The anti-diagonals `x..x + RUN`.
#[inline(always)]
pub(super) fn transposed<S: Simd, const K: usize>(
    simd: S,
    rows: &Rows<'_, K>,
    x: usize,
) -> [[i32x8<S>; K]; RUN] {
    let mut run = [[i32x8::splat(simd, 0); K]; RUN];
    for (v, rows) in rows.iter().enumerate() {
        let mut pairs = [i32x8::splat(simd, 0); 4];
        for (lane, pair) in pairs.iter_mut().enumerate() {
            let low = i32x4::from_slice(simd, &rows[lane][x..x + RUN]);
            *pair = low.combine(i32x4::from_slice(simd, &rows[lane + 4][x..x + RUN]));
        }
        let [a, b, c, d] = pairs;
        let ((ac0, ac1), (bd0, bd1)) = (zip_halves(simd, a, c), zip_halves(simd, b, d));
        (run[0][v], run[1][v]) = zip_halves(simd, ac0, bd0);
        (run[2][v], run[3][v]) = zip_halves(simd, ac1, bd1);
    }
    run
}

/// Interleaves the low halves of two vectors with each other, and the high halves likewise.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn zip_halves<S: Simd>(simd: S, a: i32x8<S>, b: i32x8<S>) -> (i32x8<S>, i32x8<S>) {
    // AVX2 does this in one instruction for each result, which the compiler does not find.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{__m256i, _mm256_unpackhi_epi32, _mm256_unpacklo_epi32};
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
                (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b))
            }
        );
        let (first, second) = unpack(avx2, a.into(), b.into());
        return (first.simd_into(simd), second.simd_into(simd));
    }
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    let (low, high) = (a_low.interleave(b_low), a_high.interleave(b_high));
    (low.0.combine(high.0), low.1.combine(high.1))
}

/// A hint, harmless at any address. The processor follows sixteen rows at once poorly by itself.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch<S: Simd>(simd: S, cell: *const i32) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, cell: *const i32) {
                _mm_prefetch::<_MM_HINT_T0>(cell.cast());
            }
        );
        hint(sse2, cell);
    }
}
