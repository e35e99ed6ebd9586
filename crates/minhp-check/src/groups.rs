//! Boards sorted by shape, so that a report can say what already works.

use minhp::Board;

use crate::wording::listed;

/// The longest side of a board in the first six groups.
pub const SMALL_SIDE: usize = 8;
/// The most rows, or the most columns, of a long board.
const NARROW_SIDE: usize = 3;

/// Boards of like shape. The first four follow the steps in which people write the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// 1×1.
    LastCell,
    /// 1×2 to 1×8.
    OneRow,
    /// 2×1 to 8×1.
    OneColumn,
    /// 2×2.
    TwoByTwo,
    /// 3×3 to 8×8.
    Squares,
    /// Any other with both sides from 2 to 8.
    Oblongs,
    /// One side of 1 to 3, and the other over 8.
    Long,
    /// All the rest.
    Large,
}

impl Group {
    /// Every group, in order.
    pub const ALL: [Self; 8] = [
        Self::LastCell,
        Self::OneRow,
        Self::OneColumn,
        Self::TwoByTwo,
        Self::Squares,
        Self::Oblongs,
        Self::Long,
        Self::Large,
    ];

    pub(crate) fn of(board: &Board<'_>) -> Self {
        match (board.rows(), board.cols()) {
            (1, 1) => Self::LastCell,
            (1, ..=SMALL_SIDE) => Self::OneRow,
            (..=SMALL_SIDE, 1) => Self::OneColumn,
            (2, 2) => Self::TwoByTwo,
            (rows @ ..=SMALL_SIDE, cols) if rows == cols => Self::Squares,
            (..=SMALL_SIDE, ..=SMALL_SIDE) => Self::Oblongs,
            (..=NARROW_SIDE, _) | (_, ..=NARROW_SIDE) => Self::Long,
            _ => Self::Large,
        }
    }

    /// Its key in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::LastCell => "last_cell",
            Self::OneRow => "one_row",
            Self::OneColumn => "one_column",
            Self::TwoByTwo => "two_by_two",
            Self::Squares => "squares",
            Self::Oblongs => "oblongs",
            Self::Long => "long",
            Self::Large => "large",
        }
    }

    /// Its name in prose.
    pub fn name(self) -> String {
        self.key().replace('_', " ")
    }

    fn boards(self) -> &'static str {
        [
            "a single cell",
            "one row",
            "one column",
            "two by two",
            "larger squares",
            "oblongs",
            "long boards",
            "large boards",
        ][self as usize]
    }

    pub(crate) fn is_small(self) -> bool {
        !matches!(self, Self::Long | Self::Large)
    }
}

/// How a solution did in a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    /// All its boards were run, and were right.
    Passed,
    /// One was not right.
    Failed,
    /// Not all were run, or the judge sends none.
    #[default]
    Skipped,
}

impl Standing {
    /// Its word in JSON and in prose.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
        }
    }
}

/// The standing in each group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Groups([Standing; Group::ALL.len()]);

impl Groups {
    /// Each group with its standing, in order.
    pub fn iter(self) -> impl Iterator<Item = (Group, Standing)> {
        Group::ALL.into_iter().zip(self.0)
    }

    /// The standing in one group.
    pub fn get(self, group: Group) -> Standing {
        self.0[group as usize]
    }

    /// A failure stands, whatever comes after it.
    pub(crate) fn note(&mut self, group: Group, standing: Standing) {
        if self.get(group) != Standing::Failed {
            self.0[group as usize] = standing;
        }
    }

    /// The first group to fail, and those that passed before it.
    pub(crate) fn in_words(self) -> Option<String> {
        let first = self.iter().position(|(_, standing)| standing == Standing::Failed)?;
        let passed = self.iter().take(first).filter(|&(_, standing)| standing == Standing::Passed);
        let passed: Vec<_> = passed.map(|(group, _)| group.boards()).collect();
        let failed = Group::ALL[first].boards();
        Some(match passed[..] {
            [] => format!("It goes wrong even on {failed}."),
            _ if !Group::ALL[first].is_small() => {
                format!("It is right on every small board that was tried, but not on {failed}.")
            }
            _ => format!("It is right on {}, but not on {failed}.", listed(&passed, "and")),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shape_alone_decides() {
        let shapes: [&[(usize, usize)]; 8] = [
            &[(1, 1)],
            &[(1, 2), (1, 8)],
            &[(2, 1), (8, 1)],
            &[(2, 2)],
            &[(3, 3), (8, 8)],
            &[(2, 3), (8, 2), (7, 8)],
            &[(1, 9), (9, 1), (3, 9), (200, 3)],
            &[(4, 9), (9, 8), (9, 9)],
        ];
        for (group, sizes) in Group::ALL.into_iter().zip(shapes) {
            for &(rows, cols) in sizes {
                assert_eq!(
                    Group::of(&Board::new(rows, cols, vec![0; rows * cols]).unwrap()),
                    group
                );
            }
        }
    }
}
