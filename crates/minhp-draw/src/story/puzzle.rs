//! A board under its rules, and the library's answers about it.

use std::iter;
use std::ops::RangeInclusive;

use minhp::internal::Solver;
use minhp::{Board, Move, Rules};

use crate::{Error, memory};

/// A row and a column.
pub type Cell = (usize, usize);

/// The cell that a move enters, on the board or off it.
pub fn moved((row, col): Cell, way: Move) -> Cell {
    match way {
        Move::Right => (row, col + 1),
        Move::Down => (row + 1, col),
    }
}

/// The value that marks a wall may be a stand-in that the user never wrote, so whatever is shown
/// comes through [`value`](Self::value) or [`values`](Self::values), which leave it out.
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    pub board: &'a Board<'a>,
    pub rules: Rules,
}

impl<'a> Puzzle<'a> {
    pub fn floor(self) -> u64 {
        self.rules.get_floor()
    }

    pub fn cap(self) -> Option<u64> {
        self.rules.get_cap()
    }

    /// Refuses a cap that leaves no health, or that this start would pass.
    pub fn check_cap(self, start: Option<u64>) -> Result<(), Error> {
        match (self.cap(), start) {
            (Some(cap), _) if cap < self.floor() => Err(Error::CapBelowFloor),
            (Some(cap), Some(start)) if start > cap => Err(Error::StartAboveCap { start, cap }),
            _ => Ok(()),
        }
    }

    pub fn with_cap(self, cap: u64) -> Self {
        Self { rules: self.rules.cap(cap), ..self }
    }

    /// The cells on any route.
    pub fn steps(self) -> usize {
        self.board.rows() + self.board.cols() - 1
    }

    /// Every cell, row after row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.board.cols();
        (0..self.board.rows()).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub fn neighbour(self, cell: Cell, way: Move) -> Option<Cell> {
        Some(moved(cell, way))
            .filter(|&(row, col)| row < self.board.rows() && col < self.board.cols())
    }

    /// The cell that a move enters, unless that is off the board or a wall.
    pub fn way_on(self, cell: Cell, way: Move) -> Option<Cell> {
        self.neighbour(cell, way).filter(|&next| !self.is_wall(next))
    }

    pub fn is_last(self, (row, col): Cell) -> bool {
        (row + 1, col + 1) == (self.board.rows(), self.board.cols())
    }

    pub fn is_wall(self, cell: Cell) -> bool {
        self.rules.is_wall(self.board[cell])
    }

    pub fn walls(self) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&cell| self.is_wall(cell))
    }

    pub fn has_walls(self) -> bool {
        self.rules.get_wall().is_some_and(|wall| self.board.cells().contains(&wall))
    }

    /// Whether these rules can make a need impossible.
    pub fn has_dead_ends(self) -> bool {
        self.cap().is_some() || self.has_walls()
    }

    /// What a cell holds, unless it is a wall.
    pub fn value(self, cell: Cell) -> Option<i32> {
        Some(self.board[cell]).filter(|&value| !self.rules.is_wall(value))
    }

    /// The values among `cells` that are not walls.
    pub fn values(self, cells: &[i32]) -> impl Iterator<Item = i32> {
        cells.iter().copied().filter(move |&value| !self.rules.is_wall(value))
    }

    /// From the lowest value to the highest, unless there are only walls.
    pub fn value_range(self) -> Option<RangeInclusive<i32>> {
        let widen = |(low, high): (i32, i32), value| (low.min(value), high.max(value));
        let (low, high) = self.values(self.board.cells()).fold((i32::MAX, i32::MIN), widen);
        (low <= high).then_some(low..=high)
    }

    pub fn least_health(self) -> Result<Option<u64>, Error> {
        Solver::new(self.rules).min_health(self.board).map_err(|_| Error::OutOfMemory("solving"))
    }

    /// The least starting health, and the moves that survive on it.
    pub fn best_route(self) -> Result<Option<(u64, Vec<Move>)>, Error> {
        let route = Solver::new(self.rules).route(self.board);
        let Some(route) = route.map_err(|_| Error::OutOfMemory("the route"))? else {
            return Ok(None);
        };
        let mut moves = memory::with_capacity(route.moves().len(), "the route")?;
        moves.extend(route.moves());
        Ok(Some((route.min_health(), moves)))
    }

    /// The least starting health for the route through these cells: it is a board of one row.
    pub fn need_along(self, route: impl Iterator<Item = Cell>) -> Result<Option<u64>, Error> {
        let mut values = memory::with_capacity(self.steps(), "the route")?;
        values.extend(route.map(|cell| self.board[cell]));
        let row =
            Board::new(1, values.len(), values).expect("a route has a cell, and fits a board");
        Puzzle { board: &row, rules: self.rules }.least_health()
    }

    pub fn needs(self) -> Result<NeedTable<'a>, Error> {
        let needs = self.rules.table(self.board).map_err(|_| Error::NoRoomForNeeds)?;
        Ok(NeedTable { puzzle: self, needs })
    }
}

/// Each cell's need, and the neighbour that it comes from.
pub struct NeedTable<'a> {
    puzzle: Puzzle<'a>,
    needs: minhp::Needs,
}

impl NeedTable<'_> {
    pub fn at(&self, (row, col): Cell) -> Option<u64> {
        self.needs.need(row, col)
    }

    /// The move to the neighbour with the smaller need, and right on a tie. The last cell has none,
    /// and nor has a cell with no need.
    pub fn choice(&self, cell: Cell) -> Option<Move> {
        self.at(cell)?;
        self.ways_on(cell).min_by_key(|&(_, need)| need).map(|(way, _)| way)
    }

    /// The moves to neighbours that have a need, each with that need. Right comes first.
    pub fn ways_on(&self, cell: Cell) -> impl Iterator<Item = (Move, u64)> {
        let need_by = move |way| Some((way, self.at(self.puzzle.neighbour(cell, way)?)?));
        [Move::Right, Move::Down].into_iter().filter_map(need_by)
    }

    /// The moves of the best way on from a cell.
    pub fn choices_from(&self, mut cell: Cell) -> impl Iterator<Item = Move> {
        iter::from_fn(move || self.choice(cell).inspect(|&way| cell = moved(cell, way)))
    }
}
