//! The vector kernel: a strip of rows at once, one anti-diagonal at each step.
//!
//! A cell reads the cell to its right and the cell below, so the cells of an anti-diagonal do not
//! depend on each other. At step `x`, which counts down, row `r` of the strip is at column `x - r`:
//!
//! ```text
//!            x
//! row 0   . . . A a . .      A, B, C and D are worked out together,
//! row 1   . . B b . . .      from a, b, c and d of the step before:
//! row 2   . C c . . . .      A from a and b, B from b and c, C from c and d,
//! row 3   D d . . . . .      and D from d and the row below the strip.
//! ```
//!
//! That cell lies `r * (cols - 1) + x` into the strip. Seen with a pitch of `cols - 1`, the
//! anti-diagonals are therefore columns, and short runs of each row transpose into them. Rows are
//! dealt to `K` vectors in turn, so that only one of them needs a lane shift at each step.

use fearless_simd::{Level, dispatch, i32x4, i32x8, prelude::*};

const LANES: usize = 8;
/// Steps loaded and transposed together.
const RUN: usize = 4;
/// In cells.
const CACHE_LINE: usize = 16;
const PREFETCH_AHEAD: usize = 96;
/// Prefetching gains a fifth on boards that come from main memory, and costs on those in cache.
const PREFETCH_COLS: usize = 2000;
/// A row of debts has this many spare slots before its first column and after its last.
pub(super) const PAD: usize = 32;
/// The debt of a cell off the board.
pub(super) const WALL: i32 = i32::MAX;

/// Works out the debts of the top row of `strip`, which has `8 * K` rows, from those below it.
///
/// Gives `false` if a debt passed 31 bits; `above` and `downs` then hold rubbish. With `TURNS`,
/// `downs[x]` gets a bit for each row, set where `down < right + tie`.
pub(super) fn climb<const K: usize, const TURNS: bool>(
    level: Level,
    strip: &[i32],
    (below, above): (&[i32], &mut [i32]),
    (downs, tie): (&mut [u16], i32),
) -> bool {
    dispatch!(level, simd => climb_with::<_, K, TURNS>(simd, strip, below, above, downs, tie))
}

#[inline(always)]
fn climb_with<S: Simd, const K: usize, const TURNS: bool>(
    simd: S,
    strip: &[i32],
    below: &[i32],
    above: &mut [i32],
    downs: &mut [u16],
    tie: i32,
) -> bool {
    let height = K * LANES;
    let cols = strip.len() / height;
    let steps = cols + height - 1;
    let mut rows = [[strip; LANES]; K];
    for r in 0..height {
        rows[r % K][r / K] = &strip[r * (cols - 1)..][..steps];
    }
    let below = &below[PAD + 1 - height..][..steps];
    let above = &mut above[PAD..][..steps];
    let mut front = Front::<S, K>::new(simd, tie);

    // At first the upper rows are still right of the board. A cell of 0 leaves them at `WALL`.
    let mut x = steps;
    while x > cols / RUN * RUN {
        let start = x - RUN;
        let run = transposed(simd, &rows, start);
        let stop = (x - 1) / RUN * RUN;
        for step in (stop.max(start)..x).rev() {
            let mut cells = run[step - start];
            for (v, cells) in cells.iter_mut().enumerate() {
                let row = i32x8::from_fn(simd, |lane| (lane * K + v) as i32);
                let first_row_on_board = (step + 1).saturating_sub(cols) as i32;
                *cells = row.simd_ge(first_row_on_board).select(*cells, i32x8::splat(simd, 0));
            }
            if TURNS {
                downs[step] = front.downs(below[step]);
            }
            above[step] = front.advance(cells, below[step]);
        }
        x = stop;
    }
    // At the end the lower rows run on, left of the board, where nothing reads their debts.
    while x >= RUN {
        x -= RUN;
        if x.is_multiple_of(CACHE_LINE) && cols >= PREFETCH_COLS {
            for row in rows.as_flattened() {
                prefetch(simd, row.as_ptr().wrapping_add(x).wrapping_sub(PREFETCH_AHEAD));
            }
        }
        let run = transposed(simd, &rows, x);
        let (below, above) = (&below[x..x + RUN], &mut above[x..x + RUN]);
        for step in (0..RUN).rev() {
            if TURNS {
                downs[x + step] = front.downs(below[step]);
            }
            above[step] = front.advance(run[step], below[step]);
        }
    }
    front.every_bit_seen.reduce_min() >= 0
}

/// The debts along one anti-diagonal.
struct Front<S: Simd, const K: usize> {
    debts: [i32x8<S>; K],
    every_bit_seen: i32x8<S>,
    tie: i32x8<S>,
}

impl<S: Simd, const K: usize> Front<S, K> {
    #[inline(always)]
    fn new(simd: S, tie: i32) -> Self {
        let (wall, zero) = (i32x8::splat(simd, WALL), i32x8::splat(simd, 0));
        Self { debts: [wall; K], every_bit_seen: zero, tie: i32x8::splat(simd, tie) }
    }

    /// For each row, the debt of the row under it.
    #[inline(always)]
    fn under(&self, below_strip: i32) -> [i32x8<S>; K] {
        let mut under = self.debts;
        under[..K - 1].copy_from_slice(&self.debts[1..]);
        under[K - 1] = self.debts[0].slide::<1>(below_strip);
        under
    }

    /// Moves one column left, and gives the top row's debt.
    #[inline(always)]
    fn advance(&mut self, cells: [i32x8<S>; K], below_strip: i32) -> i32 {
        let under = self.under(below_strip);
        for v in 0..K {
            // With `after` in 0..2^31 the true debt is in 0..2^32, so it wraps to a negative
            // number exactly when it does not fit. The first to do so leaves its sign bit here.
            let after = self.debts[v].min(under[v]);
            self.debts[v] = after.max(cells[v]) - cells[v];
            self.every_bit_seen |= self.debts[v];
        }
        self.debts[0][0]
    }

    /// Which rows go down from the cells that `advance` is about to work out.
    #[inline(always)]
    fn downs(&self, below_strip: i32) -> u16 {
        let under = self.under(below_strip);
        let mut bits = 0;
        for (v, under) in under.into_iter().enumerate() {
            bits |= (under - self.tie).simd_lt(self.debts[v]).to_bitmask() << (v * LANES);
        }
        bits as u16
    }
}

/// The bit of `downs` for row `r` of a strip of 16.
pub(super) fn bit_of_row(r: usize) -> usize {
    r % 2 * LANES + r / 2
}

/// The anti-diagonals `x..x + RUN`.
#[inline(always)]
fn transposed<S: Simd, const K: usize>(
    simd: S,
    rows: &[[&[i32]; LANES]; K],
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
