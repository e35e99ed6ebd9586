//! A route that the user gives: what it needs, and where it goes wrong.

use minhp::Move;
use minhp::internal::printable;

use super::puzzle::{Cell, NeedTable, Puzzle};
use super::walk::{self, Step, Walk};
use crate::words::{counted, direction, place, plain_spaces};
use crate::{Error, memory};

pub struct Trial<'a> {
    /// From the start that was asked about, or else from its need, or else from the cap.
    pub walk: Walk<'a>,
    /// The least health with which this route survives, unless the cap is too low for it.
    pub need: Option<u64>,
    /// The same for the best route.
    pub least: Option<u64>,
    /// There is none if this route is a best one, or if no route survives.
    pub parting: Option<Parting<'a>>,
}

/// The first move after which the least starting health is no longer enough.
pub struct Parting<'a> {
    /// The step before that move, played from the least starting health.
    pub last_shared: Step,
    /// Why the cell that the move enters is a mistake.
    pub obstacle: Obstacle,
    /// A best route that is the same up to there.
    pub best: Walk<'a>,
}

pub enum Obstacle {
    /// It needs this, which is more than is left.
    Need(u64),
    /// Walls cut it off from the last cell.
    Walls,
    /// There are ways on from it, but the cap allows none.
    Cap,
}

impl<'a> Trial<'a> {
    pub fn new(puzzle: Puzzle<'a>, letters: &str, start: Option<u64>) -> Result<Self, Error> {
        let moves = read_moves(puzzle, letters)?;
        check_complete(puzzle, &moves)?;
        let need = puzzle.need_along(walk::cells(&moves))?;
        // Below the floor a player has lost before the first step, which leaves nothing to show.
        let start = start.filter(|&start| start >= puzzle.floor());

        let needs = puzzle.needs()?;
        let least = needs.at((0, 0));
        let parting = match least {
            Some(least) => Parting::find(puzzle, &needs, &moves, least, start.unwrap_or(least))?,
            None => None,
        };
        debug_assert_eq!(parting.is_none(), need == least);
        let start = start.or(need).or(puzzle.cap()).expect("without a cap, a route has a need");
        Ok(Self { walk: Walk::new(puzzle, moves, start), need, least, parting })
    }
}

impl<'a> Parting<'a> {
    pub fn find(
        puzzle: Puzzle<'a>,
        needs: &NeedTable<'_>,
        moves: &[Move],
        least: u64,
        start: u64,
    ) -> Result<Option<Self>, Error> {
        let mut arrivals = walk::play(puzzle, moves, least).zip(walk::cells(moves).skip(1));
        let is_short = |&(step, next): &(Step, Cell)| {
            needs.at(next).is_none_or(|need| step.health < need.into())
        };
        let Some((last_shared, next)) = arrivals.find(is_short) else { return Ok(None) };

        let mut best = memory::with_capacity(puzzle.steps(), "the route")?;
        best.extend(&moves[..last_shared.number - 1]);
        best.extend(needs.choices_from(last_shared.cell));
        let best = Walk::new(puzzle, best, start);
        // A route that gets across is itself a way on, which spares a large board a second table.
        let is_across = moves.len() + 1 == puzzle.steps();
        let obstacle = match needs.at(next) {
            Some(need) => Obstacle::Need(need),
            None if is_across || puzzle.with_cap(u64::MAX).needs()?.at(next).is_some() => {
                Obstacle::Cap
            }
            None => Obstacle::Walls,
        };
        Ok(Some(Self { last_shared, obstacle, best }))
    }
}

/// `R` and `D` in either case, with any spaces or commas between them.
pub fn read_moves(puzzle: Puzzle<'_>, letters: &str) -> Result<Vec<Move>, Error> {
    let refuse = |cause: String| Err(Error::BadMoves(plain_spaces(&cause)));
    let mut moves = memory::with_capacity(letters.len(), "the route")?;
    let mut cell = (0, 0);
    if puzzle.is_wall(cell) {
        return refuse(format!("step 1 meets the wall at {}", place(cell)));
    }
    for letter in letters.chars().filter(|&c| !c.is_whitespace() && c != ',') {
        let name = || format!("move {} (step {})", moves.len() + 1, moves.len() + 2);
        let way = match letter {
            'R' | 'r' => Move::Right,
            'D' | 'd' => Move::Down,
            _ => {
                let letter = printable(&letter.to_string());
                return refuse(format!("{} is '{letter}', but a move is R or D", name()));
            }
        };
        let goes = || format!("{} goes {} from {}", name(), direction(way), place(cell));
        cell = match puzzle.neighbour(cell, way) {
            None => return refuse(format!("{}, off the board", goes())),
            Some(next) if puzzle.is_wall(next) => {
                return refuse(format!("{}, into the wall at {}", goes(), place(next)));
            }
            Some(next) => next,
        };
        moves.push(way);
    }
    Ok(moves)
}

fn check_complete(puzzle: Puzzle<'_>, moves: &[Move]) -> Result<(), Error> {
    let (rows, cols) = (puzzle.board.rows(), puzzle.board.cols());
    if let Some(cell) = walk::cells(moves).last().filter(|&cell| !puzzle.is_last(cell)) {
        return Err(Error::BadMoves(plain_spaces(&format!(
            "the route stops at {}, step {} of {}, after {}: it needs {} more R and {} more D",
            place(cell),
            moves.len() + 1,
            puzzle.steps(),
            counted(moves.len(), "move"),
            cols - 1 - cell.1,
            rows - 1 - cell.0,
        ))));
    }
    Ok(())
}
