//! The patterns to be found in a solution's answers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use minhp::Board;

use super::models::small_infinity;
use crate::shapes::Size;

/// A mistake must account for this many different wrong answers before it is named.
pub const MANY: usize = 8;

/// A board, and the number that the solution gave for it, if it gave one.
pub struct Observation {
    pub board: Board<'static>,
    pub expected: i64,
    pub actual: Option<i64>,
}

impl Observation {
    pub fn new(board: Board<'static>, actual: Option<i64>) -> Self {
        Self { expected: board.min_health() as i64, board, actual }
    }

    pub fn is_wrong(&self) -> bool {
        self.actual != Some(self.expected)
    }

    fn size(&self) -> Size {
        (self.board.rows(), self.board.cols())
    }
}

/// Whether `model` gives the solution's answer wherever it has one, and many of those are wrong.
pub fn follows(observations: &[Observation], model: impl Fn(&Board<'_>) -> Option<i64>) -> bool {
    let mut explained = 0;
    for observation in observations {
        match model(&observation.board) {
            None => {}
            answer if answer == observation.actual => {
                explained += usize::from(observation.is_wrong())
            }
            _ => return false,
        }
    }
    explained >= MANY
}

/// The "infinity" shows in a wrong answer for a narrow board of losses: it is the need after the
/// first cell, or after one of its neighbours.
pub fn infinity_too_small(observations: &[Observation]) -> bool {
    let width = |seen: &Observation| seen.board.rows().min(seen.board.cols());
    let wrong = observations.iter().filter(|seen| seen.is_wrong() && width(seen) <= 2);
    let Some(Observation { board, actual: Some(actual), .. }) =
        wrong.max_by_key(|seen| (Reverse(width(seen)), seen.expected))
    else {
        return false;
    };
    let after_first = actual.saturating_add(board.cells()[0].into());
    let neighbours = [1, board.cols()].into_iter().filter_map(|at| board.cells().get(at));
    let guesses = neighbours.map(|&cell| after_first.saturating_add(cell.into()));
    guesses.chain([after_first]).filter(|guess| (LEAST_BOUND..1 << 32).contains(guess)).any(
        |infinity| {
            [false, true].into_iter().any(|everywhere| {
                follows(observations, |board| Some(small_infinity(board, infinity, everywhere)))
            })
        },
    )
}

/// Nobody means a smaller number as a bound on the answer.
const LEAST_BOUND: i64 = 50;

/// Whether, for each size, answers are right up to some bound and all the same beyond it: the bound
/// itself, or a "not found" such as -1. The bound may depend on the size.
pub fn capped(observations: &[Observation]) -> bool {
    let mut by_size = BTreeMap::<Size, Vec<&Observation>>::new();
    for observation in observations {
        by_size.entry(observation.size()).or_default().push(observation);
    }
    let (mut beyond, mut seen_from_both_sides) = (BTreeSet::new(), false);
    for group in by_size.into_values() {
        let (wrong, right): (Vec<&Observation>, Vec<_>) = group.iter().partition(|s| s.is_wrong());
        let Some(first) = wrong.first() else { continue };
        let Some(stuck) = first.actual else { return false };
        let reached = right.iter().map(|observation| observation.expected).max().unwrap_or(0);
        let floor = reached.max(LEAST_BOUND);
        let fits = |s: &&Observation| s.actual == Some(stuck) && s.expected > floor.max(stuck);
        if !wrong.iter().all(fits) || (1..floor).contains(&stuck) {
            return false;
        }
        beyond.extend(wrong.iter().map(|observation| observation.expected));
        seen_from_both_sides |= !right.is_empty();
    }
    seen_from_both_sides && beyond.len() >= MANY
}

/// Whether the wrong answers all have one size, and are a good part of the answers for that size.
/// Some other size must have had a choice of route, which a setter's limits may rule out.
pub fn one_size_only(observations: &[Observation]) -> bool {
    let wrong: Vec<Size> =
        observations.iter().filter(|s| s.is_wrong()).map(Observation::size).collect();
    wrong.len() >= MANY
        && wrong.iter().all(|&size| size == wrong[0])
        && observations.iter().map(Observation::size).any(|it| it != wrong[0] && it.0.min(it.1) > 1)
        && wrong.len() * 4
            >= observations.iter().filter(|observation| observation.size() == wrong[0]).count()
}
