//! The rules as the kernels see them.

use crate::model::Rules;

/// What makes a cell impossible. The floor is not here: it only shifts the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Obstacles {
    pub wall: Option<i32>,
    /// The least debt that the cap rules out. It is at least 1: a cap below the floor, which rules
    /// out even 0, is left to `need_of`.
    pub too_much: i64,
}

impl Obstacles {
    /// No debt is this large, so every cell is possible.
    pub(super) const NONE: Self = Self { wall: None, too_much: i64::MAX };

    #[inline]
    pub(super) fn of(rules: Rules) -> Self {
        let healths = |cap: u64| cap.saturating_add(1).saturating_sub(rules.get_floor()).max(1);
        let too_much = rules.get_cap().and_then(|cap| healths(cap).try_into().ok());
        Self { wall: rules.get_wall(), too_much: too_much.unwrap_or(i64::MAX) }
    }

    /// Without any, the kernels are run with `CHECKED` off, and check nothing.
    #[inline]
    pub(super) fn any(self) -> bool {
        self != Self::NONE
    }
}
