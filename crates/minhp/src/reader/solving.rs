//! The receiver that solves each board, whether it is in memory or stays in its file.

use std::borrow::Cow;

use fearless_simd::Level;

use super::answer::Outcome;
use crate::memory::OutOfMemory;
use crate::model::{Batch, Board, Route, Rules};
use crate::read::{
    Backwards, CleanText, Direction, FileReceiver, Halt, IndexedBoard, Receiver, Result, Shape,
};
use crate::solve::bands::Ascent;
use crate::solve::sweep::Solver;

/// What is asked of every board.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub rules: Rules,
    pub with_route: bool,
    pub level: Level,
    /// Whether the cell that the reader chose for a board's walls becomes the rules' wall.
    pub makes_walls: bool,
}

pub(super) struct Solving<F> {
    request: Request,
    solver: Solver,
    /// The latest, whose route lends its memory to the next.
    outcome: Outcome,
    /// It may take the route away.
    each: F,
}

impl<F: FnMut(&mut Outcome)> Solving<F> {
    pub(super) fn new(request: Request, each: F) -> Self {
        let outcome = Outcome { rows: 0, cols: 0, min_health: None, route: None };
        Self { request, solver: Solver::at_level(request.rules, request.level), outcome, each }
    }
}

impl<F: FnMut(&mut Outcome)> Receiver for Solving<F> {
    fn take(&mut self, shape: Shape, cells: &mut Cow<'_, [i32]>) -> Result<()> {
        let Self { request, solver, outcome, each } = self;
        if request.rules_with(shape.stand_in) != request.rules {
            request.rules = request.rules_with(shape.stand_in);
            *solver = Solver::at_level(request.rules, request.level);
        }
        let board =
            Board::from_slice(shape.rows, shape.cols, cells).expect("readers deliver whole boards");
        (outcome.rows, outcome.cols) = shape.upright();
        outcome.min_health = if request.with_route {
            solver.route_into(&board, shape.transposed, &mut outcome.route)?;
            outcome.route.as_ref().map(Route::min_health)
        } else {
            solver.min_health(&board)?
        };
        each(outcome);
        Ok(())
    }

    fn take_batch(&mut self, batch: &Batch<'_>) -> Result<()> {
        let Self { request, solver, outcome, each } = self;
        let mut solver = solver.begin(batch, request.with_route)?;
        for (index, member) in batch.members.iter().enumerate() {
            let (rows, cols) = member.sides();
            if request.with_route {
                solver.route_into(index, &mut outcome.route)?;
                (outcome.rows, outcome.cols) = (rows, cols);
                outcome.min_health = outcome.route.as_ref().map(Route::min_health);
                each(outcome);
            } else {
                each(&mut Outcome {
                    rows,
                    cols,
                    min_health: solver.min_health(index)?,
                    route: None,
                });
            }
        }
        Ok(())
    }

    fn in_file(&mut self) -> Option<&mut dyn FileReceiver> {
        Some(self)
    }
}

impl<F: FnMut(&mut Outcome)> FileReceiver for Solving<F> {
    fn take_indexed(&mut self, board: &IndexedBoard<'_>) -> Result<(), Halt> {
        let mut ascent = self.request.ascent(board.shape.cols, board.shape.stand_in);
        board.for_each_piece(Direction::Backwards, |cells| Ok(ascent.push(cells)?))?;
        (self.each)(&mut self.request.outcome(ascent, board)?);
        Ok(())
    }

    fn take_clean(&mut self, text: &CleanText<'_>) -> Result<Shape, Halt> {
        // Smaller boards are solved where they lie in a block, and for a route read only once.
        if !text.has_boards_of(if self.request.with_route { 4 } else { 1 }) {
            return Err(Halt::Unexpected);
        }
        let mut last_first = LastFirst { request: self.request, outcomes: Vec::new() };
        let last_shape = text.read_backwards(&mut last_first)?;
        last_first.outcomes.iter_mut().rev().for_each(&mut self.each);
        Ok(last_shape)
    }
}

impl Request {
    fn rules_with(self, stand_in: Option<i32>) -> Rules {
        stand_in.filter(|_| self.makes_walls).map_or(self.rules, |cell| self.rules.wall(cell))
    }

    fn ascent(self, cols: usize, stand_in: Option<i32>) -> Ascent {
        Ascent::new(cols, self.rules_with(stand_in), self.level, self.with_route)
    }

    /// Ends an ascent of the whole board. The route takes a second reading, from the top.
    fn outcome(self, ascent: Ascent, board: &IndexedBoard<'_>) -> Result<Outcome, Halt> {
        if !self.with_route {
            return Ok(Outcome::of(board.shape, ascent.min_health()?));
        }
        let Some(mut descent) = ascent.descend(board.shape.transposed)? else {
            return Ok(Outcome::of(board.shape, None));
        };
        board.for_each_piece(Direction::Forwards, |cells| Halt::unless(descent.push(cells)?))?;
        Ok(Outcome::with_route(board.shape, descent.finish()))
    }
}

/// The outcomes of a text that is read from its end.
struct LastFirst {
    request: Request,
    outcomes: Vec<Outcome>,
}

impl Backwards for LastFirst {
    type Partial = Ascent;

    fn begin(&mut self, cols: usize, stand_in: Option<i32>) -> Ascent {
        self.request.ascent(cols, stand_in)
    }

    fn push(&mut self, ascent: &mut Ascent, rows: &[i32]) -> Result<(), OutOfMemory> {
        ascent.push(rows)
    }

    fn end(&mut self, ascent: Ascent, board: &IndexedBoard<'_>) -> Result<(), Halt> {
        self.outcomes.push(self.request.outcome(ascent, board)?);
        Ok(())
    }
}
