//! Boards on which a well-known wrong method goes wrong, and the route that it takes on them.
//!
//! The methods are the examiner's models of those mistakes, so they know only the plain rules.

use std::iter;

use minhp::{Board, Move};
use minhp_check::Walk;
use minhp_check::models::{better, forward, greedy_route};
use minhp_draw::Cell;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::setup::Setup;

const SIDE: usize = 4;
/// Cells run from -9 to 6, so that the answer is seldom 1.
const VALUES: std::ops::Range<i32> = -9..7;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Trap {
    Forward,
    Greedy,
}

#[derive(Serialize)]
pub struct TrapBoard {
    setup: Setup,
    notes: [Problem; 1],
}

/// The route of a method that is fooled.
pub struct Detour {
    pub moves: Vec<Move>,
    pub need: u64,
    /// Where and why it misses the best route.
    pub reason: String,
}

impl Trap {
    /// Makes random boards until one fools the method, and its answer is not simply 1.
    pub fn generate(self, seed: u64) -> TrapBoard {
        let mut random = Pcg32::new(seed, 0);
        loop {
            let cell = |_| VALUES.start + (random.next_u32() % VALUES.len() as u32) as i32;
            let board = Board::new(SIDE, SIDE, (0..SIDE * SIDE).map(cell).collect())
                .expect("there is a cell for each place");
            if let Some(detour) = self.detour(&board).filter(|_| board.min_health() > 1) {
                let notes = [Problem::new(self.note(detour.need))];
                return TrapBoard { setup: Setup::new(board), notes };
            }
        }
    }

    /// There is one only if no tie decides the route, and one cell shows what is wrong with it.
    pub fn detour(self, board: &Board<'_>) -> Option<Detour> {
        let [wrong, with_other_ties] = [Move::Right, Move::Down].map(|on_tie| match self {
            Self::Forward => forward_route(board, on_tie),
            Self::Greedy => greedy_route(board, on_tie).collect(),
        });
        let best: Vec<_> = board.route().cells().collect();
        let need = walk(board, &wrong).need() as u64;
        if wrong != with_other_ties || need == board.min_health() {
            return None;
        }
        let reason = match self {
            Self::Forward => why_forward_fails(board, &wrong, &best),
            Self::Greedy => why_greedy_fails(board, &wrong, &best),
        };
        let way = |pair: &[Cell]| if pair[0].0 == pair[1].0 { Move::Right } else { Move::Down };
        Some(Detour { moves: wrong.windows(2).map(way).collect(), need, reason: reason? })
    }

    pub fn route_name(self) -> &'static str {
        match self {
            Self::Forward => "The forward table's route",
            Self::Greedy => "The greedy route",
        }
    }

    fn note(self, answer: u64) -> String {
        let method = match self {
            Self::Forward => {
                "A forward table, which keeps in each cell the route that has needed least so far,"
            }
            Self::Greedy => "Always stepping to the better of the two next cells",
        };
        format!("{method} gives {answer} here. That is too much: Edit shows its route, and why")
    }
}

/// What the forward table holds for a cell: its answer to the board that ends there.
fn forward_entry(board: &Board<'_>, (row, col): Cell, on_tie: Move) -> Walk {
    let rows = board.iter_rows().take(row + 1).map(|cells| &cells[..=col]);
    let part = Board::from_rows(rows).expect("the corner of a board is a board");
    match on_tie {
        Move::Down => forward(&part, |up, left, c| better(up.enter(c), left.enter(c), |w| w.low)),
        Move::Right => forward(&part, |up, left, c| better(left.enter(c), up.enter(c), |w| w.low)),
    }
}

/// Follows the forward table back from the last cell, to whichever entry each one came from.
fn forward_route(board: &Board<'_>, on_tie: Move) -> Vec<Cell> {
    let source = |&(row, col): &Cell| {
        let above = row.checked_sub(1).map(|row| (row, col));
        let left = col.checked_sub(1).map(|col| (row, col));
        let (here, value) = (forward_entry(board, (row, col), on_tie), board[(row, col)].into());
        let sources = if on_tie == Move::Down { [above, left] } else { [left, above] };
        sources
            .into_iter()
            .flatten()
            .find(|&from| forward_entry(board, from, on_tie).enter(value) == here)
    };
    let last = (board.rows() - 1, board.cols() - 1);
    let mut route: Vec<_> = iter::successors(Some(last), source).collect();
    route.reverse();
    route
}

/// The choice at the cell from which both routes are the same, if the table saw both there.
fn why_forward_fails(board: &Board<'_>, wrong: &[Cell], best: &[Cell]) -> Option<String> {
    let apart = (0..best.len()).rfind(|&step| wrong[step] != best[step])?;
    let is_seen = forward_entry(board, best[apart], Move::Down) == walk(board, &best[..=apart]);
    let (row, col) = best[apart + 1];
    let [wrong, best] = [wrong, best].map(|route| walk(board, &route[..=apart + 1]));
    (is_seen && wrong.need() < best.need()).then(|| {
        format!(
            "The two routes meet at ({row}, {col}). So far one has needed {} and the other {}, so \
             the forward table keeps the first. But from the same start the second gets there with \
             {} more health, and the losses that follow make that count.",
            wrong.need(),
            best.need(),
            best.sum - wrong.sum,
        )
    })
}

/// The choice at the first cell that the routes leave in different ways, if that one did harm.
fn why_greedy_fails(board: &Board<'_>, wrong: &[Cell], best: &[Cell]) -> Option<String> {
    let apart = (0..best.len()).find(|&step| wrong[step] != best[step])?;
    let (needs, (row, col)) = (minhp::Rules::new().table(board).ok()?, best[apart - 1]);
    let [taken, passed] = [wrong[apart], best[apart]];
    let (taken_need, passed_need) =
        (needs.need(taken.0, taken.1)?, needs.need(passed.0, passed.1)?);
    (taken_need > passed_need).then(|| {
        format!(
            "The two routes part at ({row}, {col}), where the greedy one prefers {} to {}. But the \
             kinder cell leads only to worse ones: its need is {taken_need}, and the other's only \
             {passed_need}.",
            board[taken], board[passed],
        )
    })
}

fn walk(board: &Board<'_>, cells: &[Cell]) -> Walk {
    Walk::along(board, cells.iter().copied())
}
