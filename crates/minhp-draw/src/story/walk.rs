//! One route, played from one starting health.

use std::iter;

use minhp::Move;

use super::puzzle::{Cell, Puzzle, moved};

/// Health is worked out afresh on each pass, so a route of millions of steps takes a byte a step.
pub struct Walk<'a> {
    puzzle: Puzzle<'a>,
    pub start: u64,
    pub moves: Vec<Move>,
    /// The first step after which health is lowest: the bottleneck, or where the player dies.
    pub lowest: Step,
}

/// A cell entered.
#[derive(Clone, Copy)]
pub struct Step {
    /// Counted from 1.
    pub number: usize,
    pub cell: Cell,
    pub value: i32,
    /// After the cell. Gains can take it past `u64::MAX`, and a fatal cell below zero.
    pub health: i128,
    /// Whether some of the cell's gain was lost to the cap.
    pub is_capped: bool,
}

impl<'a> Walk<'a> {
    /// The moves must keep to the board and meet no wall. Only in a game do they stop short.
    pub fn new(puzzle: Puzzle<'a>, moves: Vec<Move>, start: u64) -> Self {
        debug_assert!(moves.len() < puzzle.steps());
        let lowest = play(puzzle, &moves, start).min_by_key(|step| step.health);
        Self { puzzle, start, lowest: lowest.expect("a route has a cell"), moves }
    }

    /// Every cell of the route, even past a fatal one.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        cells(&self.moves)
    }

    /// The steps up to the last cell, or up to the fatal one.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        play(self.puzzle, &self.moves, self.start)
    }

    /// The number of [`steps`](Self::steps).
    pub fn length(&self) -> usize {
        if self.is_fatal() { self.lowest.number } else { self.moves.len() + 1 }
    }

    /// The last of the [`steps`](Self::steps).
    pub fn latest(&self) -> Step {
        self.steps().last().unwrap_or(self.lowest)
    }

    /// Whether it has met its end, at the last cell or at a fatal one.
    pub fn has_ended(&self) -> bool {
        self.is_fatal() || self.length() == self.puzzle.steps()
    }

    pub fn is_fatal(&self) -> bool {
        self.lowest.health < self.puzzle.floor().into()
    }
}

/// The cells that these moves enter, from the first cell on.
pub fn cells(moves: &[Move]) -> impl Iterator<Item = Cell> {
    let mut moves = moves.iter();
    iter::successors(Some((0, 0)), move |&cell| Some(moved(cell, *moves.next()?)))
}

pub fn play(puzzle: Puzzle<'_>, moves: &[Move], start: u64) -> impl Iterator<Item = Step> {
    let (floor, cap) = (i128::from(puzzle.floor()), puzzle.cap().map_or(i128::MAX, i128::from));
    let mut alive_with = Some(i128::from(start));
    cells(moves).zip(1..).map_while(move |(cell, number)| {
        let value = puzzle.board[cell];
        let sum = alive_with? + i128::from(value);
        let health = sum.min(cap);
        alive_with = (health >= floor).then_some(health);
        Some(Step { number, cell, value, health, is_capped: sum > cap })
    })
}
