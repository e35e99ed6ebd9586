//! Boards sorted by shape, so that a report can say what already works.

use minhp::Board;

/// The longest side of a board in the first six groups.
const SMALL_SIDE: usize = 8;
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

    /// What the first group to fail says about where to look.
    pub(crate) fn meaning(self) -> Option<&'static str> {
        let passed = |group| self.get(group) == Standing::Passed;
        let (first, _) = self.iter().find(|&(_, standing)| standing == Standing::Failed)?;
        Some(match first {
            Group::LastCell => "A single cell goes wrong, so start with the last cell's need.",
            Group::OneRow if passed(Group::OneColumn) => {
                "One column is right and one row is wrong, so look at the last row."
            }
            Group::OneRow => {
                "One row and one column both go wrong, so look at the cells that have only one \
                 way on, and at what a step off the board counts as."
            }
            Group::OneColumn => {
                "One row is right and one column is wrong, so look at the last column."
            }
            Group::TwoByTwo if passed(Group::OneRow) => {
                "One row and one column are right and two by two is wrong, so look at the choice \
                 between right and down."
            }
            Group::TwoByTwo => {
                "Two by two, the smallest shape here, goes wrong, so follow that board by hand."
            }
            Group::Squares => {
                "Two by two is right and larger squares are wrong, so look at the inner cells, \
                 where routes meet."
            }
            Group::Oblongs => {
                "Squares are right and oblongs are wrong, so look for rows and columns that are \
                 mixed up."
            }
            Group::Long | Group::Large => {
                "Every small board is right, so look at what grows with the board: the time, the \
                 needs, the memory or the depth of recursion."
            }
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
