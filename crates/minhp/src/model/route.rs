//! The way across a board, and the health along it.

use std::fmt::{self, Write};

use super::board::Board;
use super::rules::Rules;
use crate::memory::{self, OutOfMemory};

/// One step of a route. It displays as `R` or `D`.
///
/// ```
/// assert_eq!(minhp::Move::Down.to_string(), "D");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// To the next column.
    Right,
    /// To the next row.
    Down,
}

impl Move {
    #[inline]
    fn letter(self) -> u8 {
        if self == Self::Right { b'R' } else { b'D' }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter().into())
    }
}

/// The route that always steps to the neighbour with the smaller need, and right on a tie.
/// It displays as its moves.
///
/// ```
/// let board = minhp::Board::from_rows([[1, -3, 4], [-6, -7, 2], [15, 20, -4]]).unwrap();
/// assert_eq!(board.route().to_string(), "RRDD");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    min_health: u64,
    moves: Vec<Move>,
    health: Vec<u64>,
}

impl Route {
    /// A placeholder, until `restart` and `walk` fill it.
    pub(crate) const EMPTY: Self = Self { min_health: 0, moves: Vec::new(), health: Vec::new() };

    /// A route with room for its `cells`, which `walk` is to fill.
    pub(crate) fn start(min_health: u64, cells: usize) -> Result<Self, OutOfMemory> {
        let mut route = Self::EMPTY;
        route.restart(min_health, cells).map(|()| route)
    }

    /// As `start`, in this route's memory.
    #[inline]
    pub(crate) fn restart(&mut self, min_health: u64, cells: usize) -> Result<(), OutOfMemory> {
        self.min_health = min_health;
        if self.health.len() != cells {
            memory::refill(&mut self.moves, cells - 1, Move::Down)?;
            memory::refill(&mut self.health, cells, 0)?;
        }
        Ok(())
    }

    /// Takes the same cells on the transposed board.
    pub(crate) fn transpose(&mut self) {
        for step in &mut self.moves {
            *step = if *step == Move::Right { Move::Down } else { Move::Right };
        }
    }

    /// Goes on across `rows`, from their top left until it would go down from the last of them,
    /// and gives that column. In the last column it goes down without asking. It has entered
    /// `earlier` cells above them.
    #[inline(always)]
    pub(crate) fn walk(
        &mut self,
        earlier: usize,
        rows: &Board<'_>,
        rules: Rules,
        goes_down: impl Fn(usize, usize) -> bool,
    ) -> usize {
        let (cells, height, cols) = (rows.cells(), rows.rows(), rows.cols());
        let mut health = self.health[..earlier].last().copied().unwrap_or(self.min_health);
        let (mut moves, mut row, mut col) = (self.moves[earlier..].iter_mut(), 0, 0);
        for after in &mut self.health[earlier..] {
            health = rules.health_after(health, cells[row * cols + col]);
            *after = health;
            let Some(step) = moves.next() else { break };
            // Turns are unpredictable, so this is branchless.
            let down = (col + 1 == cols) | goes_down(row, col);
            *step = if down { Move::Down } else { Move::Right };
            (row, col) = (row + usize::from(down), col + usize::from(!down));
            if row == height {
                break;
            }
        }
        col
    }

    /// The health at the start: the board's answer.
    ///
    /// ```
    /// let route = minhp::Board::from_rows([[-3, 5]]).unwrap().route();
    /// assert_eq!(route.min_health(), 4);
    /// ```
    pub fn min_health(&self) -> u64 {
        self.min_health
    }

    /// The moves, one fewer than the cells.
    ///
    /// ```
    /// let route = minhp::Board::from_rows([[-3, 5]]).unwrap().route();
    /// assert_eq!(route.moves(), [minhp::Move::Right]);
    /// ```
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each cell entered, as `(row, col)`, from the first to the last.
    ///
    /// ```
    /// let route = minhp::Board::from_rows([[-3, 5]]).unwrap().route();
    /// assert!(route.cells().eq([(0, 0), (0, 1)]));
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        let later = self.moves.iter().scan((0, 0), |(row, col), step| {
            *if *step == Move::Right { &mut *col } else { &mut *row } += 1;
            Some((*row, *col))
        });
        std::iter::once((0, 0)).chain(later)
    }

    /// The health after each cell, started at [`min_health`](Self::min_health). It never passes
    /// the cap, if the rules have one.
    ///
    /// ```
    /// let route = minhp::Board::from_rows([[-3, 5]]).unwrap().route();
    /// assert_eq!(route.health(), [1, 6]);
    /// ```
    pub fn health(&self) -> &[u64] {
        &self.health
    }

    /// The first cell at which health is lowest, as `(row, col)`.
    ///
    /// ```
    /// let route = minhp::Board::from_rows([[2, -3, 5]]).unwrap().route();
    /// assert_eq!(route.bottleneck(), (0, 1));
    /// ```
    #[inline]
    pub fn bottleneck(&self) -> (usize, usize) {
        let step = self.bottleneck_step();
        let row = self.moves[..step].iter().filter(|&&step| step == Move::Down).count();
        (row, step - row)
    }

    /// The bottleneck's index in [`cells`](Self::cells) and [`health`](Self::health).
    ///
    /// ```
    /// let route = minhp::Board::from_rows([[2, -3, 5]]).unwrap().route();
    /// assert_eq!(route.health()[route.bottleneck_step()], 1);
    /// ```
    #[inline]
    pub fn bottleneck_step(&self) -> usize {
        (0..self.health.len()).min_by_key(|&step| self.health[step]).unwrap_or(0)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [0; 64];
        self.moves.chunks(text.len()).try_for_each(|moves| {
            text.iter_mut().zip(moves).for_each(|(letter, step)| *letter = step.letter());
            f.write_str(str::from_utf8(&text[..moves.len()]).expect("the letters are ASCII"))
        })
    }
}

/// A route's moves as `R` and `D`, for output where `fmt` is too slow.
#[inline]
pub fn letters(route: &Route) -> impl ExactSizeIterator<Item = u8> {
    route.moves.iter().map(|step| step.letter())
}
