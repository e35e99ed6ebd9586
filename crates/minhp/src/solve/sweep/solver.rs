//! The sweep for boards in memory.

use std::array;

use fearless_simd::Level;

use super::abreast::{Abreast, Lineup};
use super::debts::DebtRow;
use super::groups::Groups;
use super::lanes;
use super::load::LANES;
use super::obstacles::Obstacles;
use super::recorder::Nothing;
use super::scalar;
use super::turns::Turns;
use crate::memory::OutOfMemory;
use crate::model::{Batch, Board, Move, Route, Rules};

/// Solves one board after another under the same rules, and keeps its memory between them.
///
/// Every result is `None` where no route keeps to the rules.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    obstacles: Obstacles,
    level: Level,
    debts: DebtRow,
    turns: Turns,
    abreast: Abreast,
    groups: Groups,
    /// Keeps a route's memory over boards that have none.
    spare_route: Option<Route>,
}

impl Solver {
    /// A stack is solved quickest in multiples of so many boards.
    pub const ABREAST: usize = LANES;

    /// It allocates nothing until a board needs it.
    #[inline]
    pub fn new(rules: Rules) -> Self {
        Self::at_level(rules, Level::new())
    }

    #[inline]
    pub(crate) fn at_level(rules: Rules, level: Level) -> Self {
        Self {
            rules,
            obstacles: Obstacles::of(rules),
            level,
            debts: DebtRow::new(1, rules, level),
            turns: Turns::default(),
            abreast: Abreast::new(Obstacles::of(rules), level),
            groups: Groups::default(),
            spare_route: None,
        }
    }

    /// The least starting health.
    pub fn min_health(&mut self, board: &Board<'_>) -> Result<Option<u64>, OutOfMemory> {
        if let Some(debt) = super::without_memory(board, self.obstacles, || self.level) {
            return Ok(scalar::need_of(debt, self.rules));
        }
        self.debts.restart(board.cols());
        self.debts.finish(board.cells(), board.rows())
    }

    /// Tells `each` the answer of every board of a stack, in order. `cells` holds whole boards of
    /// these sides, one after another.
    #[inline]
    pub fn for_each_in_stack(
        &mut self,
        (rows, cols): (usize, usize),
        cells: &[i32],
        mut each: impl FnMut(Option<u64>),
    ) -> Result<(), OutOfMemory> {
        let (len, rules) = (rows * cols, self.rules);
        for group in cells.chunks(len.saturating_mul(LANES)) {
            let boards =
                if group.len() == len.wrapping_mul(LANES) { LANES } else { group.len() / len };
            // Idle lanes repeat the last board.
            let cells = array::from_fn(|lane| &group[lane.min(boards - 1) * len..][..len]);
            let lineup = Lineup { cells, rows: [rows as u32; LANES], cols };
            if Abreast::is_worth_it(boards, group.len(), len, cols)
                && let Some(debts) = self.abreast.sweep(&lineup, Nothing)?
            {
                debts[..boards].iter().for_each(|&debt| each(lanes::need_of(debt, rules)));
                continue;
            }
            for cells in &cells[..boards] {
                let board = Board::from_slice(rows, cols, cells).expect("the sides were checked");
                each(self.min_health(&board)?);
            }
        }
        Ok(())
    }

    /// Does what can be done for the boards of a batch together. Each is then asked about in turn.
    #[inline]
    pub(crate) fn begin<'a>(
        &'a mut self,
        batch: &'a Batch<'a>,
        with_route: bool,
    ) -> Result<BatchSolver<'a>, OutOfMemory> {
        self.groups.sweep(batch, &mut self.abreast, with_route)?;
        Ok(BatchSolver { solver: self, batch })
    }

    /// The memory for debts that finding this board's answer takes. It solves the board to see.
    pub fn bytes_needed(board: &Board<'_>, rules: Rules) -> Result<usize, OutOfMemory> {
        if scalar::thin_board(board, Obstacles::of(rules)).is_some() {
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
        self.debts.restart(board.cols());
        let min_health = self.debts.finish_turning(board.cells(), ties, &mut self.turns)?;
        let goes_down = |row, col| self.turns.goes_down(row, col);
        walk_into(route, &mut self.spare_route, board, rules, min_health, goes_down)?;
        route.iter_mut().filter(|_| is_transposed).for_each(Route::transpose);
        Ok(())
    }
}

/// A solver that has begun a batch. Its boards go by their indexes.
pub(crate) struct BatchSolver<'a> {
    solver: &'a mut Solver,
    batch: &'a Batch<'a>,
}

impl BatchSolver<'_> {
    #[inline(always)]
    pub(crate) fn min_health(&mut self, index: usize) -> Result<Option<u64>, OutOfMemory> {
        match self.solver.groups.debts[index] {
            Some(debt) => Ok(lanes::need_of(debt, self.solver.rules)),
            None => self.solver.min_health(&self.batch.board(self.batch.members[index])),
        }
    }

    /// As `Solver::route_into`. The batch must have been begun with routes.
    #[inline(always)]
    pub(crate) fn route_into(
        &mut self,
        index: usize,
        route: &mut Option<Route>,
    ) -> Result<(), OutOfMemory> {
        let board = self.batch.board(self.batch.members[index]);
        let Solver { rules, groups, spare_route, .. } = self.solver;
        let Some(debt) = groups.debts[index] else {
            return self.solver.route_into(&board, false, route);
        };
        let (min_health, downs) = (lanes::need_of(debt, *rules), groups.downs_of(index));
        let goes_down = |row, col| downs(row * board.cols() + col);
        walk_into(route, spare_route, &board, *rules, min_health, goes_down)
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
