//! A wrong answer that no model matches: recognising the family of the idea behind it.
//!
//! Each family shows in a few answers, even those of code that is also off by one. All that is said
//! of it is a fact about those answers.

use minhp::{Board, Route};

use super::examiner::Examiner;
use super::verdict::Fault;
use crate::mistakes::{NO_ROUTE_SURVIVES, Observation, ROUTE_TOO_EARLY};
use crate::walk::Walk;
use crate::wording::listed;

/// With 0 for `LATE` the lower route is the best, and with a loss there the upper one. The second
/// board is the same for a judge whose boards start and end with 0.
const FORKS: [&[&[i32]]; 2] = [
    &[&[-1, -3, 8, WALL], &[0, 0, 0, LATE]],
    &[&[0, -1, -3, 8, WALL, WALL], &[WALL, 0, 0, 0, LATE, 0]],
];
const LATE: i32 = -9;
const WALL: i32 = -99;
/// The most routes that are listed.
const MOST_ROUTES: usize = 6;

impl<E> Examiner<'_, E> {
    /// `seen` are the solution's answers so far.
    pub(super) fn recognise_idea(
        &mut self,
        fault: &mut Fault,
        seen: &[Observation],
    ) -> Result<(), E> {
        if !self.find_early_choice(fault)? {
            self.find_fatal_answer(fault, seen)?;
        }
        Ok(())
    }

    fn find_early_choice(&mut self, fault: &mut Fault) -> Result<bool, E> {
        let with = |rows: &[&[i32]], late| {
            let cell = |&cell: &i32| if cell == LATE { late } else { cell };
            Board::from_rows(rows.iter().map(|row| Vec::from_iter(row.iter().map(cell))))
                .expect("the rows are even")
        };
        let mut pairs = FORKS.iter().map(|rows| [with(rows, 0), with(rows, LATE)]);
        let Some(pair) = pairs.find(|pair| pair.iter().all(|board| self.limits.allows(board)))
        else {
            return Ok(false);
        };
        let limit = self.time_limit.brief();
        let mut ask = |board: &Board<'_>| self.runner.run_fresh(std::slice::from_ref(board), limit);
        let mut attempts = Vec::new();
        for board in &pair {
            attempts.extend(ask(board)?);
        }
        let answers: Vec<_> =
            attempts.iter().filter_map(|attempt| attempt.reply.number()).collect();
        let best = [0, 1].map(|at| pair[at].route().to_string());
        for (kept, short) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            if answers != pair.each_ref().map(|board| need_along(board, &best[kept]) - short) {
                continue;
            }
            // Code that misjudges the other route, as by ignoring gains, answers so too.
            let other = with_one_route(&pair[1], &pair[1 - kept].route());
            if ask(&other)?.and_then(|it| it.reply.number())
                != Some(other.min_health() as i64 - short)
            {
                return Ok(false);
            }
            let line = |at: usize| {
                let rows = format!("{:?}", Vec::from_iter(pair[at].iter_rows())).replace(' ', "");
                format!(
                    "{rows}\n    needs {}, by {}. The answer was {}.\n",
                    pair[at].min_health(),
                    best[at],
                    answers[at]
                )
            };
            let less = if short == 1 { ", less 1" } else { "" };
            fault.evidence = Some(format!(
                "These boards differ in one late cell:\n{}{}Both answers are what {} needs{less}.\n",
                line(0),
                line(1),
                best[kept]
            ));
            (fault.board, fault.attempt) = (pair[1 - kept].clone(), attempts.swap_remove(1 - kept));
            fault.mistake = Some(&ROUTE_TOO_EARLY);
            return Ok(true);
        }
        Ok(false)
    }

    /// An answer that is too low only where there is a choice of route.
    fn find_fatal_answer(&mut self, fault: &mut Fault, seen: &[Observation]) -> Result<(), E> {
        let shortfall =
            |it: &Observation| it.actual.map(|actual| it.expected.saturating_sub(actual));
        let (lines, grids): (Vec<_>, Vec<_>) =
            seen.iter().partition(|it| it.board.rows().min(it.board.cols()) == 1);
        let Some(short) = [0, 1].into_iter().find(|&short| {
            !lines.is_empty() && lines.iter().all(|it| shortfall(it) == Some(short))
        }) else {
            return Ok(());
        };
        let is_fatal = |it: &&&Observation| {
            shortfall(it) > Some(short)
                && it.actual > Some(0)
                && routes(&it.board).len() <= MOST_ROUTES
        };
        let small = grids.iter().filter(|it| it.board.cells().len() <= 12);
        let size = |it: &&&Observation| (it.board.cells().len(), it.expected);
        let Some(fatal) = small.filter(is_fatal).min_by_key(size) else { return Ok(()) };
        let Some(attempt) =
            self.fails(&[], &fatal.board)?.filter(|it| it.reply.number() == fatal.actual)
        else {
            return Ok(());
        };
        let needs = routes(&fatal.board)
            .into_iter()
            .map(|route| format!("{route} needs {}", need_along(&fatal.board, &route)));
        fault.evidence =
            Some(format!("Of all the routes, {}.\n", listed(&Vec::from_iter(needs), "and")));
        (fault.board, fault.attempt, fault.mistake) =
            (fatal.board.clone(), attempt, Some(&NO_ROUTE_SURVIVES));
        Ok(())
    }
}

fn with_one_route(board: &Board<'_>, route: &Route) -> Board<'static> {
    let mut cells = vec![WALL; board.cells().len()];
    route.cells().for_each(|(row, col)| cells[row * board.cols() + col] = board[(row, col)]);
    Board::new(board.rows(), board.cols(), cells).expect("the size is the same")
}

/// Every route of a small board, as its letters.
fn routes(board: &Board<'_>) -> Vec<String> {
    let moves = board.rows() + board.cols() - 2;
    let downs = (0..1_u32 << moves).filter(|downs| downs.count_ones() as usize == board.rows() - 1);
    downs
        .map(|downs| (0..moves).map(|at| if downs >> at & 1 == 1 { 'D' } else { 'R' }).collect())
        .collect()
}

fn need_along(board: &Board<'_>, route: &str) -> i64 {
    let steps = route.chars().scan((0, 0), |(row, col), letter| {
        *if letter == 'D' { &mut *row } else { &mut *col } += 1;
        Some((*row, *col))
    });
    Walk::along(board, [(0, 0)].into_iter().chain(steps)).need()
}
