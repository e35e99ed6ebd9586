//! The recurrence in 32-bit lanes, which every vector kernel runs.

use fearless_simd::{i32x8, mask32x8, prelude::*, u32x8};

use super::obstacles::Obstacles;
use super::scalar;
use crate::model::Rules;

/// The debt of a cell that is off the board, or from which no route keeps to the rules. Every
/// other debt is below 2^31.
pub(super) const IMPOSSIBLE: u32 = u32::MAX;

#[inline]
pub(super) fn widen(debt: u32) -> i64 {
    if debt == IMPOSSIBLE { scalar::IMPOSSIBLE } else { debt.into() }
}

/// The need that a debt stands for.
#[inline]
pub(super) fn need_of(debt: u32, rules: Rules) -> Option<u64> {
    // The kernel has seen to the cap, unless that is below the floor.
    let floor = rules.get_floor();
    (debt != IMPOSSIBLE && rules.allows(floor)).then_some(u64::from(debt) + floor)
}

/// Works out debts, and watches for one that passes 31 bits.
pub(super) struct Lanes<S: Simd, const CHECKED: bool> {
    pub simd: S,
    every_bit_seen: u32x8<S>,
    wall: i32x8<S>,
    has_wall: mask32x8<S>,
    /// Minus `Obstacles::too_much`, which is cut off at 2^31. Only the negative of that fits a lane.
    less_too_much: i32x8<S>,
    /// Whether the cap rules out every debt of over 31 bits, so that none needs a wider lane.
    has_low_cap: bool,
}

impl<S: Simd, const CHECKED: bool> Lanes<S, CHECKED> {
    #[inline(always)]
    pub(super) fn new(simd: S, obstacles: Obstacles) -> Self {
        Self {
            simd,
            every_bit_seen: u32x8::splat(simd, 0),
            wall: i32x8::splat(simd, obstacles.wall.unwrap_or_default()),
            has_wall: mask32x8::splat(simd, obstacles.wall.is_some()),
            less_too_much: i32x8::splat(simd, -obstacles.too_much.min(1 << 31) as i32),
            has_low_cap: obstacles.too_much <= 1 << 31,
        }
    }

    /// The debts right of the board. The unchecked kernel has no test for `IMPOSSIBLE`, and
    /// would subtract from it, so it gets the largest real debt, which never beats the cell below.
    #[inline(always)]
    pub(super) fn off_board(&self) -> u32x8<S> {
        u32x8::splat(self.simd, if CHECKED { IMPOSSIBLE } else { i32::MAX as u32 })
    }

    #[inline(always)]
    pub(super) fn debts(&mut self, cells: i32x8<S>, right: u32x8<S>, under: u32x8<S>) -> u32x8<S> {
        // With `after` in 0..2^31 the true debt is in 0..2^32, and so exact. The first debt to
        // pass 31 bits leaves its top bit in `every_bit_seen`.
        let after = right.min(under);
        let debts: u32x8<S> = (cells.max(after.bitcast::<i32x8<S>>()) - cells).bitcast();
        if !CHECKED {
            self.every_bit_seen |= debts;
            return debts;
        }
        let (impossible, zero) = (u32x8::splat(self.simd, IMPOSSIBLE), u32x8::splat(self.simd, 0));
        // The cell is impossible if `after` reaches `bar`: 0 on a wall, and otherwise the least that
        // takes the debt to `too_much`. It needs only the cell, so it is off the critical path.
        let is_wall = cells.simd_eq(self.wall) & self.has_wall;
        let bar = (cells.max(self.less_too_much) - self.less_too_much).bitcast();
        self.every_bit_seen |= is_wall.select(zero, debts & !after);
        after.simd_ge(is_wall.select(zero, bar)).select(impossible, debts)
    }

    /// Whether every debt so far is right.
    #[inline(always)]
    pub(super) fn are_exact(&self) -> bool {
        let passed_31_bits = self.every_bit_seen.bitcast::<i32x8<S>>().simd_lt(0).any_true();
        self.has_low_cap || !passed_31_bits
    }
}
