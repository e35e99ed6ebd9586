//! The sweep for boards in memory.

use fearless_simd::Level;

use super::debts::{self, DebtRow};
use super::limits::Limits;
use super::scalar;
use super::turns::Turns;
use crate::memory::OutOfMemory;
use crate::model::{Board, Move, Route, Rules};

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
        self.route_with(board, Move::Right)
    }

    /// The route across the board whose columns are the rows of `transposed`.
    pub fn route_of_transposed(
        &mut self,
        transposed: &Board<'_>,
    ) -> Result<Option<Route>, OutOfMemory> {
        Ok(self.route_with(transposed, Move::Down)?.map(Route::transposed))
    }

    /// Takes back a route that is done with, so that the next one allocates nothing.
    #[inline]
    pub fn recycle(&mut self, route: Route) {
        self.spare_route = Some(route);
    }

    fn route_with(&mut self, board: &Board<'_>, ties: Move) -> Result<Option<Route>, OutOfMemory> {
        let tiny = scalar::tiny_board(board, self.limits, ties);
        let min_health = match tiny {
            Some((debt, _)) => scalar::need_of(debt, self.rules),
            None => {
                self.debts.restart(board.cols());
                self.debts.finish_turning(board.cells(), ties, &mut self.turns)?
            }
        };
        let Some(min_health) = min_health else { return Ok(None) };
        let cells = board.rows() + board.cols() - 1;
        let mut route = Route::start_in(self.spare_route.take(), min_health, cells)?;
        match tiny {
            Some((_, downs)) => route
                .walk(board, self.rules, |row, col| downs >> (row * board.cols() + col) & 1 == 1),
            None => route.walk(board, self.rules, |row, col| self.turns.goes_down(row, col)),
        };
        Ok(Some(route))
    }
}
