//! What each judge promises about its boards.
//!
//! A judge is one [`Limits`] value, from a table or parsed from a setter's ranges. The suite and
//! the shrinker pass every board through [`Limits::fit`], and [`validate`] holds a file to the same
//! promises.

mod functions;
mod plain_row;
mod spelt;
mod validate;

use std::collections::BTreeSet;
use std::fmt;

use minhp::{Board, Format};

pub use functions::{folded, function_names};
pub use validate::{ValidateError, validate};

use crate::shapes::{Size, Values};

/// What a judge promises about its boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The name that `--limits` takes.
    pub name: &'static str,
    /// How a file is written: `Judge` with the number of boards first, or `Sized` without.
    pub format: Format,
    /// The fewest boards in one file.
    pub fewest_boards: usize,
    /// The most boards in one file.
    pub most_boards: usize,
    /// The fewest rows, and the fewest columns.
    pub shortest_side: usize,
    /// The most rows, and the most columns.
    pub longest_side: usize,
    /// The range of the cells.
    pub values: Values,
    /// Whether the first and the last cell are always 0.
    pub zero_corners: bool,
    /// The names of the functions that this judge calls, if it runs no whole programs.
    pub functions: &'static [&'static str],
}

impl Limits {
    /// Code360's "Minimum HP". Every other judge's boards are within these limits.
    pub const CODE360: Self = Self {
        name: "code360",
        format: Format::Judge,
        fewest_boards: 1,
        most_boards: 5,
        shortest_side: 1,
        longest_side: 1000,
        values: Values::within(3000),
        zero_corners: false,
        functions: &[],
    };
    /// LeetCode 174, "Dungeon Game".
    pub const LEETCODE: Self = Self {
        name: "leetcode",
        most_boards: 1,
        longest_side: 200,
        values: Values::within(1000),
        functions: &["calculateMinimumHP"],
        ..Self::CODE360
    };
    /// GeeksforGeeks' "Minimum Initial Points".
    pub const GFG: Self = Self {
        name: "gfg",
        most_boards: 1,
        values: Values::within(1000),
        functions: &["minPoints", "minInitialPoints"],
        ..Self::CODE360
    };
    /// SPOJ AMR11A, "Magic Grid".
    pub const SPOJ: Self = Self {
        name: "spoj",
        shortest_side: 2,
        longest_side: 500,
        values: Values::within(1000),
        zero_corners: true,
        ..Self::CODE360
    };
    /// Nowcoder DP12.
    pub const NOWCODER: Self = Self {
        name: "nowcoder",
        format: Format::Sized,
        most_boards: 1,
        values: Values::within(1000),
        ..Self::CODE360
    };
    /// InterviewBit's "Dungeon Princess".
    pub const INTERVIEWBIT: Self = Self {
        name: "interviewbit",
        longest_side: 500,
        values: Values::within(100),
        ..Self::LEETCODE
    };
    /// Every judge that has a name.
    pub const ALL: &[Self] =
        &[Self::CODE360, Self::LEETCODE, Self::GFG, Self::SPOJ, Self::NOWCODER, Self::INTERVIEWBIT];

    /// The promises in one line.
    pub fn summary(self) -> String {
        let boards = match (self.format, self.most_boards) {
            (Format::Sized, _) => "One board with no count before it".into(),
            (_, 1) => "One board a file".into(),
            (_, most) => format!("Up to {most} boards a file"),
        };
        format!("{boards}, {}", self.summary_of_boards())
    }

    /// The promises about each board, as a phrase.
    pub fn summary_of_boards(self) -> String {
        let sides = match self.shortest_side {
            1 => "up".into(),
            shortest => shortest.to_string(),
        };
        let corners = if self.zero_corners { ", 0 at both ends" } else { "" };
        let Values { min, max } = self.values;
        format!("sides {sides} to {}, cells {min} to {max}{corners}", self.longest_side)
    }

    /// Every judge, those that promise the most first.
    pub fn narrowest_first() -> Vec<Self> {
        let mut all = Self::ALL.to_vec();
        all.sort_by_key(|limits| (!limits.zero_corners, limits.longest_side, limits.values.max));
        all
    }

    /// The boards that both judges could send.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self {
            name: "shared",
            shortest_side: self.shortest_side.max(other.shortest_side),
            longest_side: self.longest_side.min(other.longest_side),
            values: Values::within(self.values.max.min(other.values.max)),
            zero_corners: self.zero_corners || other.zero_corners,
            ..self
        }
    }

    pub(crate) fn allows_size(self, (rows, cols): Size) -> bool {
        rows.min(cols) >= self.shortest_side && rows.max(cols) <= self.longest_side
    }

    pub(crate) fn nearest_size(self, (rows, cols): Size) -> Size {
        let nearest = |side: usize| side.clamp(self.shortest_side, self.longest_side);
        (nearest(rows), nearest(cols))
    }

    /// The allowed size that is nearest to each of these, with none twice.
    pub(crate) fn nearest_sizes(self, sizes: impl IntoIterator<Item = Size>) -> Vec<Size> {
        let mut seen = BTreeSet::new();
        sizes
            .into_iter()
            .map(|size| self.nearest_size(size))
            .filter(|&size| seen.insert(size))
            .collect()
    }

    /// The most boards for a program that reads their number first.
    pub fn most_counted_boards(self) -> usize {
        let sends_count = self.format == Format::Judge && self.functions.is_empty();
        if sends_count { self } else { Self::CODE360 }.most_boards
    }

    /// Whether this judge could send `board`.
    pub fn allows(self, board: &Board<'_>) -> bool {
        self.broken_promise(board).is_none()
    }

    /// Why this judge would never send `board`.
    pub fn broken_promise(self, board: &Board<'_>) -> Option<String> {
        let cells = board.cells();
        if !self.allows_size((board.rows(), board.cols())) {
            Some(format!("it is {}×{}", board.rows(), board.cols()))
        } else if let Some(cell) = cells.iter().find(|&&cell| !self.values.contains(cell)) {
            Some(format!("it has a cell of {cell}"))
        } else if self.zero_corners && [cells[0], cells[cells.len() - 1]] != [0, 0] {
            Some("its first and last cells are not both 0".into())
        } else {
            None
        }
    }

    /// The nearest board that this judge could send, if it sends that size.
    ///
    /// Every route passes exactly one neighbour of a corner. So a corner that must be 0 hands its
    /// value to both, and the board keeps most of what made it hard.
    pub(crate) fn fit(self, board: Board<'static>) -> Option<Board<'static>> {
        let (rows, cols) = (board.rows(), board.cols());
        if self.allows(&board) || !self.allows_size((rows, cols)) {
            return self.allows_size((rows, cols)).then_some(board);
        }
        let (mut cells, last) = (board.cells().to_vec(), rows * cols - 1);
        if self.zero_corners {
            for (corner, neighbours) in [(0, [1, cols]), (last, [last - 1, last - cols])] {
                let value = std::mem::take(&mut cells[corner]);
                neighbours.into_iter().for_each(|at| cells[at] += value);
            }
        }
        cells.iter_mut().for_each(|cell| *cell = (*cell).clamp(self.values.min, self.values.max));
        Board::new(rows, cols, cells).ok()
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
