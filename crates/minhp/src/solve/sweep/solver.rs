//! The sweep for boards in memory.

use fearless_simd::Level;

use super::abreast::{Abreast, Group};
use super::debts::{self, DebtRow};
use super::lanes::widen;
use super::limits::Limits;
use super::load::LANES;
use super::notes::{Downs, Nothing};
use super::scalar;
use super::turns::Turns;
use crate::memory::{self, OutOfMemory};
use crate::model::{Batch, Board, Move, Route, Rules};

/// Solves one board after another under the same rules, and keeps its memory between them.
///
/// Every result is `None` where no route keeps to the rules.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    limits: Limits,
    level: Level,
    debts: DebtRow,
    turns: Turns,
    abreast: Abreast,
    /// For each cell of the boards that are swept abreast, a bit for each that would go down.
    downs: Vec<u16>,
    /// Keeps a route's memory over boards that have none.
    spare_route: Option<Route>,
}

impl Solver {
    /// It allocates nothing until a board needs it.
    #[inline]
    pub fn new(rules: Rules) -> Self {
        Self::at_level(rules, Level::new())
    }

    #[inline]
    pub(crate) fn at_level(rules: Rules, level: Level) -> Self {
        Self {
            rules,
            limits: Limits::of(rules),
            level,
            debts: DebtRow::new(1, rules, level),
            turns: Turns::default(),
            abreast: Abreast::default(),
            downs: Vec::new(),
            spare_route: None,
        }
    }

    /// The least starting health.
    #[inline(always)]
    pub fn min_health(&mut self, board: &Board<'_>) -> Result<Option<u64>, OutOfMemory> {
        let small = || debts::small_board(board, self.limits, self.level);
        if let Some(debt) = scalar::thin_board(board, self.limits).or_else(small) {
            return Ok(scalar::need_of(debt, self.rules));
        }
        self.debts.restart(board.cols());
        self.debts.finish(board.cells(), board.rows())
    }

    /// Tells `each` the least starting health of every board, in order.
    #[inline]
    pub(crate) fn for_each_min_health(
        &mut self,
        batch: &Batch<'_>,
        mut each: impl FnMut(Option<u64>),
    ) -> Result<(), OutOfMemory> {
        for first in (0..batch.boards).step_by(LANES) {
            let boards = first..batch.boards.min(first + LANES);
            if let Some(group) = Group::at(batch, first)
                && let Some(debts) = self.abreast.sweep(group, self.limits, self.level, Nothing)?
            {
                for &debt in &debts[..boards.len()] {
                    each(scalar::need_of(widen(debt), self.rules));
                }
            } else {
                for board in boards {
                    each(self.min_health(&batch.board(board))?);
                }
            }
        }
        Ok(())
    }

    /// The route of every board.
    #[inline]
    pub(crate) fn routes<'a>(&'a mut self, batch: &'a Batch<'a>) -> Routes<'a> {
        Routes { solver: self, batch, next: 0, debts: None }
    }

    /// The memory for debts that finding this board's answer takes. It solves the board to see.
    pub fn bytes_needed(board: &Board<'_>, rules: Rules) -> Result<usize, OutOfMemory> {
        if scalar::thin_board(board, Limits::of(rules)).is_some() {
            return Ok(board.rows().min(board.cols()) * size_of::<i64>());
        }
        // A small board has the same rows, but on the stack.
        let mut debts = DebtRow::new(board.cols(), rules, Level::new());
        debts.finish(board.cells(), board.rows())?;
        Ok(debts.bytes())
    }

    /// The route.
    pub fn route(&mut self, board: &Board<'_>) -> Result<Option<Route>, OutOfMemory> {
        let mut route = None;
        self.route_into(board, false, &mut route).map(|()| route)
    }

    /// As `route`, in the place and the memory of an old one. If `is_transposed`, it is the route
    /// across the board whose columns are the rows of `board`.
    pub(crate) fn route_into(
        &mut self,
        board: &Board<'_>,
        is_transposed: bool,
        route: &mut Option<Route>,
    ) -> Result<(), OutOfMemory> {
        let (rules, ties) = (self.rules, if is_transposed { Move::Down } else { Move::Right });
        let spare = &mut self.spare_route;
        if let Some((debt, downs)) = scalar::tiny_board(board, self.limits, ties) {
            let goes_down = |row, col| downs >> (row * board.cols() + col) & 1 == 1;
            walk_into(route, spare, board, rules, scalar::need_of(debt, rules), goes_down)?;
        } else {
            self.debts.restart(board.cols());
            let min_health = self.debts.finish_turning(board.cells(), ties, &mut self.turns)?;
            walk_into(route, spare, board, rules, min_health, |row, col| {
                self.turns.goes_down(row, col)
            })?;
        }
        route.iter_mut().filter(|_| is_transposed).for_each(Route::transpose);
        Ok(())
    }
}

/// The routes of a batch, one after another.
pub(crate) struct Routes<'a> {
    solver: &'a mut Solver,
    batch: &'a Batch<'a>,
    next: usize,
    /// Of the present group's first cells, if it was swept abreast.
    debts: Option<[u32; LANES]>,
}

impl Routes<'_> {
    /// As `Solver::route_into`, for the next board.
    #[inline(always)]
    pub(crate) fn next_into(&mut self, route: &mut Option<Route>) -> Result<(), OutOfMemory> {
        let (board, lane) = (self.batch.board(self.next), self.next % LANES);
        let Solver { rules, limits, level, abreast, downs, spare_route: spare, .. } = self.solver;
        if lane == 0 {
            self.debts = None;
            if let Some(group) = Group::at(self.batch, self.next) {
                memory::resize(downs, board.cells().len())?;
                let notes = Downs { words: downs, ties: Move::Right };
                self.debts = abreast.sweep(group, *limits, *level, notes)?;
            }
        }
        self.next += 1;
        let Some(debts) = &self.debts else { return self.solver.route_into(&board, false, route) };
        let (downs, cols) = (&downs[..], board.cols());
        let goes_down = |row: usize, col: usize| downs[row * cols + col] >> lane & 1 == 1;
        walk_into(
            route,
            spare,
            &board,
            *rules,
            scalar::need_of(widen(debts[lane]), *rules),
            goes_down,
        )
    }
}

/// Makes `route` the one that starts with `min_health`, if there is one.
#[inline(always)]
fn walk_into(
    route: &mut Option<Route>,
    spare: &mut Option<Route>,
    board: &Board<'_>,
    rules: Rules,
    min_health: Option<u64>,
    goes_down: impl Fn(usize, usize) -> bool,
) -> Result<(), OutOfMemory> {
    let Some(min_health) = min_health else {
        *spare = route.take().or(spare.take());
        return Ok(());
    };
    let route = route.get_or_insert_with(|| spare.take().unwrap_or(Route::EMPTY));
    route.restart(min_health, board.rows() + board.cols() - 1)?;
    route.walk(0, board, rules, goes_down);
    Ok(())
}
