//! Boards that tell mistakes apart, and the patterns to be found in a solution's answers to them.

use std::collections::{BTreeMap, BTreeSet};

use minhp::Board;

use super::models::small_infinity;
use crate::judges::Limits;
use crate::shapes::{Boards, Random, Shape, Size, Values, sizes_up_to, with_rival_routes};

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

/// Different boards to put to a solution that failed on `failed`, in groups of one size.
pub fn probes(failed: &Board<'_>, limits: Limits) -> Vec<Boards> {
    let random = &mut Random::new(0);
    let (side, values) = (limits.longest_side, limits.values);
    let (rows, cols) = (failed.rows(), failed.cols());

    let mut sizes = sizes_up_to(5);
    sizes.extend([(1, side), (side, 1), (2, side / 2), (7, 8), (8, 7), (8, 8)]);
    if rows * cols <= 40_000 {
        let near = [(rows, cols), (cols, rows), (rows + 1, cols), (rows, cols + 1)];
        for size in near.into_iter().chain([(rows - 1, cols), (rows, cols - 1)]) {
            if size.0.min(size.1) > 0 && size.0.max(size.1) <= side && !sizes.contains(&size) {
                sizes.push(size);
            }
        }
    }
    let group = |size: Size| {
        let mut boards = Vec::new();
        // Ever heavier losses make a ladder of answers, up to the largest for this size.
        for rung in 0..12 {
            let min = if rung < 4 { values.min / (2 << (3 - rung)) } else { values.min };
            let max = if rung < 4 { min / 2 } else { min + (-min >> (rung - 3)) };
            boards.push(Shape::Random.board(size, Values { min, max }, random));
        }
        if size.0 * size.1 <= 200 {
            boards.extend((0..30).map(|_| with_rival_routes(size, limits.values, random)));
            for shape in [Shape::Maze, Shape::TradeOffs, Shape::TradeOffs].repeat(6) {
                boards.push(shape.board(size, Values::within(99), random));
            }
        }
        boards.sort_by(|a, b| a.cells().cmp(b.cells()));
        boards.dedup();
        boards
    };
    sizes.into_iter().map(group).collect()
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

/// The "infinity" shows in a wrong answer for a line of losses: it is the need after the first cell.
pub fn infinity_too_small(observations: &[Observation]) -> bool {
    let lines = observations
        .iter()
        .filter(|observation| observation.size().0.min(observation.size().1) == 1);
    let worst = lines
        .filter(|observation| observation.is_wrong())
        .max_by_key(|observation| observation.expected);
    let infinity = worst.and_then(|s| s.actual?.checked_add(s.board.cells()[0].into()));
    infinity.filter(|value| (LEAST_BOUND..1 << 32).contains(value)).is_some_and(|infinity| {
        [false, true].into_iter().any(|everywhere| {
            follows(observations, |board| Some(small_infinity(board, infinity, everywhere)))
        })
    })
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
pub fn one_size_only(observations: &[Observation]) -> bool {
    let wrong: Vec<Size> =
        observations.iter().filter(|s| s.is_wrong()).map(Observation::size).collect();
    wrong.len() >= MANY
        && wrong.iter().all(|&size| size == wrong[0])
        && wrong.len() * 4
            >= observations.iter().filter(|observation| observation.size() == wrong[0]).count()
}
