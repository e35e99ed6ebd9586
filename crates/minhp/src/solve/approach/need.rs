//! The recurrence, which all three approaches share.

use crate::model::Rules;

/// The need of a cell that is off the board, or from which no route keeps to the rules. It is
/// above every true need, so the smaller of two needs is possible if either is.
pub(super) const IMPOSSIBLE: u64 = u64::MAX;

/// The need on arriving at `cell`, given the need on leaving it.
#[inline]
pub(super) fn need_before(cell: i32, after: u64, rules: Rules) -> u64 {
    let need = after.saturating_add_signed(-i64::from(cell)).max(rules.get_floor());
    // No gain pays off an impossible need.
    if after == IMPOSSIBLE || rules.is_wall(cell) || !rules.allows(need) {
        IMPOSSIBLE
    } else {
        need
    }
}

/// A need as callers see it.
#[inline]
pub(super) fn possible(need: u64) -> Option<u64> {
    (need != IMPOSSIBLE).then_some(need)
}
