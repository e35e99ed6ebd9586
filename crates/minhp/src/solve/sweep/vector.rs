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

use fearless_simd::{Level, dispatch, i32x4, i32x8, mask32x8, prelude::*, u32x8};

use super::limits::Limits;
use crate::model::Move;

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
/// The debt of a cell that is off the board, or from which no route keeps to the rules. Every
/// other debt is below 2^31.
pub(super) const IMPOSSIBLE: u32 = u32::MAX;

/// Rows to be swept, and where the results go.
pub(super) struct Strip<'a> {
    pub cells: &'a [i32],
    pub limits: Limits,
    /// The debts of the row under the strip, padded.
    pub below: &'a [u32],
    /// Gets the debts of the strip's top row, padded.
    pub above: &'a mut [u32],
    /// With `TURNS`, `downs[x]` gets a bit for each row, set where the route would go down.
    pub downs: &'a mut [u16],
    pub ties: Move,
}

/// Sweeps a strip of `8 * K` rows. Gives `false` if a debt passed 31 bits, and the results are
/// then rubbish.
pub(super) fn sweep<const K: usize, const TURNS: bool>(level: Level, strip: Strip<'_>) -> bool {
    if strip.limits.any() {
        dispatch!(level, simd => sweep_with::<_, K, TURNS, true>(simd, strip))
    } else {
        dispatch!(level, simd => sweep_with::<_, K, TURNS, false>(simd, strip))
    }
}

#[inline(always)]
fn sweep_with<S: Simd, const K: usize, const TURNS: bool, const LIMITED: bool>(
    simd: S,
    Strip { cells: strip, limits, below, above, downs, ties }: Strip<'_>,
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
    let mut diagonal = Diagonal::<S, K, LIMITED>::new(simd, limits, ties);

    // At first the upper rows are still right of the board.
    let mut x = steps;
    while x > cols / RUN * RUN {
        let start = x - RUN;
        let run = transposed(simd, &rows, start);
        let stop = (x - 1) / RUN * RUN;
        for step in (stop.max(start)..x).rev() {
            if TURNS {
                downs[step] = diagonal.downs(below[step]);
            }
            diagonal.advance(run[step - start], below[step]);
            diagonal.bar_top_rows((step + 1).saturating_sub(cols));
            above[step] = diagonal.top();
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
                downs[x + step] = diagonal.downs(below[step]);
            }
            diagonal.advance(run[step], below[step]);
            above[step] = diagonal.top();
        }
    }
    // Under a low cap, a debt that passes 31 bits is simply impossible.
    limits.too_much <= 1 << 31 || diagonal.every_bit_seen.reduce_max() >> 31 == 0
}

/// The debts along one anti-diagonal.
struct Diagonal<S: Simd, const K: usize, const LIMITED: bool> {
    simd: S,
    debts: [u32x8<S>; K],
    every_bit_seen: u32x8<S>,
    wall: i32x8<S>,
    has_wall: mask32x8<S>,
    too_much: u32x8<S>,
    ties: Move,
}

impl<S: Simd, const K: usize, const LIMITED: bool> Diagonal<S, K, LIMITED> {
    #[inline(always)]
    fn new(simd: S, limits: Limits, ties: Move) -> Self {
        Self {
            simd,
            debts: [u32x8::splat(simd, IMPOSSIBLE); K],
            every_bit_seen: u32x8::splat(simd, 0),
            wall: i32x8::splat(simd, limits.wall.unwrap_or_default()),
            has_wall: mask32x8::splat(simd, limits.wall.is_some()),
            too_much: u32x8::splat(simd, limits.too_much.min(1 << 31) as u32),
            ties,
        }
    }

    /// For each row, the debt of the row under it.
    #[inline(always)]
    fn under(&self, below_strip: u32) -> [u32x8<S>; K] {
        let mut under = self.debts;
        under[..K - 1].copy_from_slice(&self.debts[1..]);
        under[K - 1] = self.debts[0].slide::<1>(below_strip);
        under
    }

    /// Moves one column left.
    #[inline(always)]
    fn advance(&mut self, cells: [i32x8<S>; K], below_strip: u32) {
        let under = self.under(below_strip);
        let (impossible, zero) = (u32x8::splat(self.simd, IMPOSSIBLE), u32x8::splat(self.simd, 0));
        for v in 0..K {
            // With `after` in 0..2^31 the true debt is in 0..2^32, and so exact. The first debt
            // to pass 31 bits leaves its top bit in `every_bit_seen`.
            let after: i32x8<S> = self.debts[v].min(under[v]).bitcast();
            let debt: u32x8<S> = (after.max(cells[v]) - cells[v]).bitcast();
            if LIMITED {
                let barred = after.simd_lt(0) | (cells[v].simd_eq(self.wall) & self.has_wall);
                self.debts[v] = (barred | debt.simd_ge(self.too_much)).select(impossible, debt);
                self.every_bit_seen |= barred.select(zero, debt);
            } else {
                self.debts[v] = debt;
                self.every_bit_seen |= debt;
            }
        }
    }

    #[inline(always)]
    fn bar_top_rows(&mut self, count: usize) {
        let impossible = u32x8::splat(self.simd, IMPOSSIBLE);
        for (v, debts) in self.debts.iter_mut().enumerate() {
            let row = i32x8::from_fn(self.simd, |lane| (lane * K + v) as i32);
            *debts = row.simd_lt(count as i32).select(impossible, *debts);
        }
    }

    /// The debt of the top row.
    #[inline(always)]
    fn top(&self) -> u32 {
        self.debts[0][0]
    }

    /// Which rows go down from the cells that `advance` is about to work out.
    #[inline(always)]
    fn downs(&self, below_strip: u32) -> u16 {
        let mut bits = 0;
        for (v, under) in self.under(below_strip).into_iter().enumerate() {
            let down = match self.ties {
                Move::Right => under.simd_lt(self.debts[v]),
                Move::Down => under.simd_le(self.debts[v]),
            };
            bits |= down.to_bitmask() << (v * LANES);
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
