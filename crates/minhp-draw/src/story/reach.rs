//! Every route at once, played from a start that is not enough.

use std::ops::Range;

use minhp::Rules;
use minhp::internal::{self, Furthest, OutOfMemory};

use super::puzzle::{Cell, Puzzle};
use crate::Error;

pub struct Reach<'a> {
    puzzle: Puzzle<'a>,
    pub start: u64,
    /// There is none if nobody survives the first cell.
    pub furthest: Option<Furthest>,
}

impl<'a> Reach<'a> {
    pub fn new(puzzle: Puzzle<'a>, start: u64) -> Result<Self, Error> {
        let furthest = internal::furthest(puzzle.board, puzzle.rules, start).map_err(refusal)?;
        Ok(Self { puzzle, start, furthest })
    }

    /// With so much health that only walls can stop a route.
    pub fn between_walls(puzzle: Puzzle<'a>) -> Result<Self, Error> {
        let rules = puzzle.rules.get_wall().map_or(Rules::new(), |wall| Rules::new().wall(wall));
        Self::new(Puzzle { rules, ..puzzle }, u64::MAX)
    }

    /// For each cell of these rows and columns that a route survives, the most health on leaving it.
    pub fn healths(
        &self,
        rows: Range<usize>,
        cols: Range<usize>,
    ) -> Result<impl Fn(Cell) -> Option<u64> + use<>, Error> {
        let (Puzzle { board, rules }, top, left) = (self.puzzle, rows.start, cols.start);
        let healths =
            internal::most_health(board, rules, self.start, rows, cols).map_err(refusal)?;
        Ok(move |(row, col): Cell| healths[row - top][col - left])
    }

    /// Visits every cell that a route survives, row after row.
    pub fn for_each_survived(&self, mut visit: impl FnMut(Cell)) -> Result<(), Error> {
        let Puzzle { board, rules } = self.puzzle;
        internal::for_each_living_row(board, rules, self.start, |row, healths| {
            let living = healths.iter().enumerate().filter(|(_, health)| health.get().is_some());
            living.for_each(|(col, _)| visit((row, col)));
        })
        .map_err(refusal)
    }
}

fn refusal(_: OutOfMemory) -> Error {
    Error::OutOfMemory("finding how far routes get")
}
