//! What each judge promises about its boards.

use std::fmt;

use super::Values;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Limits {
    /// Up to 5 boards a file, sides up to 1000, cells within ±3000
    Code360,
    /// One board a file, sides up to 200, cells within ±1000
    Leetcode,
}

impl Limits {
    /// The most boards in one file.
    pub const fn boards(self) -> usize {
        match self {
            Self::Code360 => 5,
            Self::Leetcode => 1,
        }
    }

    /// The most rows, and the most columns.
    pub const fn side(self) -> usize {
        match self {
            Self::Code360 => 1000,
            Self::Leetcode => 200,
        }
    }

    pub const fn values(self) -> Values {
        match self {
            Self::Code360 => Values::within(3000),
            Self::Leetcode => Values::within(1000),
        }
    }

    #[cfg(test)]
    pub fn allow(self, board: &minhp::Board<'_>) -> bool {
        board.rows().max(board.cols()) <= self.side()
            && board.cells().iter().all(|&cell| self.values().contains(cell))
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Code360 => "code360",
            Self::Leetcode => "leetcode",
        })
    }
}
