//! What each judge promises about its boards.
//!
//! A judge is one [`Limits`] value in a table. The suite and the shrinker keep to it, and
//! [`validate`] holds a file to it.

mod validate;

use std::fmt;

pub use validate::{ValidateError, validate};

use crate::shapes::Values;

/// What a judge promises about its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The name that `--limits` takes.
    pub name: &'static str,
    /// The most boards in one file.
    pub most_boards: usize,
    /// The most rows, and the most columns.
    pub longest_side: usize,
    /// The range of the cells.
    pub values: Values,
}

impl Limits {
    /// Code360's "Minimum HP", the widest limits.
    pub const CODE360: Self =
        Self { name: "code360", most_boards: 5, longest_side: 1000, values: Values::within(3000) };
    /// LeetCode 174, "Dungeon Game".
    pub const LEETCODE: Self =
        Self { name: "leetcode", most_boards: 1, longest_side: 200, values: Values::within(1000) };
    /// Every judge.
    pub const ALL: &[Self] = &[Self::CODE360, Self::LEETCODE];

    /// The promises in one line.
    pub fn summary(self) -> String {
        let boards = match self.most_boards {
            1 => "One board".into(),
            most => format!("Up to {most} boards"),
        };
        let (side, bound) = (self.longest_side, self.values.max);
        format!("{boards} a file, sides up to {side}, cells within ±{bound}")
    }

    #[cfg(test)]
    pub(crate) fn allows(self, board: &minhp::Board<'_>) -> bool {
        board.rows().max(board.cols()) <= self.longest_side
            && board.cells().iter().all(|&cell| self.values.contains(cell))
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
