//! The suite, the shrinker and the naming, tried on models of wrong solutions.

use std::collections::HashSet;
use std::sync::LazyLock;

use minhp::Board;

use super::{Certainty, Examiner, Fault, Verdict};
use crate::mistakes::models::{self, Walk, backward, better, fill, forward, need, pruned};
use crate::mistakes::{KEPT_STATE, KNOWN, Sign, is_wrong};
use crate::runner::{Attempt, Reply, Runner, TimeLimit};
use crate::shapes::Boards;
use crate::suite::{stages, test_files};
use crate::{Error, Limits};

type Solver<'a> = &'a dyn Fn(&Board<'_>) -> Option<i64>;

/// Both sets of limits, each with the boards of `check` and of `suite`.
static SUITES: LazyLock<[(Limits, [Boards; 2]); 2]> = LazyLock::new(|| {
    [Limits::LEETCODE, Limits::CODE360].map(|limits| {
        let checked = stages().flat_map(|stage| stage.boards(limits, 1)).collect();
        (limits, [checked, test_files(limits).concat()])
    })
});

/// Runs a model in place of a process. A model with no answer gives the right one.
struct Modelled<'a>(Solver<'a>, Limits);

impl Runner for Modelled<'_> {
    fn reply_quickly(&mut self, boards: &[Board<'_>], _: TimeLimit) -> Result<Vec<Reply>, Error> {
        assert!(self.1.allows(&boards[0]));
        Ok(vec![Reply::Number(self.0(&boards[0]).unwrap_or(right(&boards[0])))])
    }

    fn run_fresh(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Option<Attempt>, Error> {
        let reply = self.reply_quickly(&boards[boards.len() - 1..], limit)?.remove(0);
        Ok(Some(Attempt { reply, printed: String::new() }))
    }

    fn most_boards(&self) -> usize {
        usize::MAX
    }
}

fn right(board: &Board<'_>) -> i64 {
    board.min_health() as i64
}

fn fault_of(solver: Solver<'_>, limits: Limits, seed: u64) -> Box<Fault> {
    let (runner, progress) = (&mut Modelled(solver, limits), &|_: &str| ());
    let mut judge = Examiner { runner, limits, time_limit: TimeLimit::DEFAULT, progress };
    match judge.run_suite(seed).unwrap() {
        Verdict::Failed(fault) => fault,
        _ => panic!("a wrong solution was accepted"),
    }
}

fn named(solver: Solver<'_>, limits: Limits) -> Option<&'static str> {
    fault_of(solver, limits, 1).mistake.map(|mistake| mistake.id)
}

#[track_caller]
fn assert_caught(what: &str, shows: impl Fn(&Board<'_>) -> bool) {
    for (limits, suites) in &*SUITES {
        for (boards, command) in suites.iter().zip(["check", "suite"]) {
            assert!(boards.iter().any(&shows), "{command} misses {what} within {limits}");
        }
    }
}

fn models_of(id: &str) -> &'static [crate::mistakes::Model] {
    match KNOWN.iter().find(|mistake| mistake.id == id).unwrap().sign {
        Sign::Models(models) => models,
        Sign::Pattern(_) => panic!("{id} has no models"),
    }
}

fn searching_up_to(bound: i64, not_found: i64) -> impl Fn(&Board<'_>) -> Option<i64> {
    move |board| Some(if right(board) > bound { not_found } else { right(board) })
}

fn wrong_on_size(size: (usize, usize)) -> impl Fn(&Board<'_>) -> Option<i64> {
    move |board| ((board.rows(), board.cols()) == size).then_some(1)
}

#[test]
fn the_models_give_the_published_wrong_answers() {
    let published: [(&str, &[&[i32]], i64); 9] = [
        ("forward_least_need", &[&[1, -3, 3], &[0, -2, 0], &[-3, -3, -3]], 5),
        ("forward_mixed_routes", &[&[1, -4, 5, -99], &[2, -2, -2, -1]], 2),
        ("largest_sum_route", &[&[3, -20, 30], &[-3, 4, 0]], 18),
        ("final_sum_only", &[&[-3, 5]], 1),
        ("last_cell_unclamped", &[&[100]], -99),
        ("last_cell_ignored", &[&[-5]], 1),
        ("abs_misplaced", &[&[-4]], 3),
        ("zero_health", &[&[2], &[1]], 0),
        ("cell_added", &[&[-3, 5]], 1),
    ];
    for (id, rows, answer) in published {
        let board = Board::from_rows(rows).unwrap();
        assert!(models_of(id).iter().any(|model| model(&board) == Some(answer)), "{id}");
    }
}

#[test]
fn no_board_leaves_the_limits_and_the_largest_answer_is_there() {
    for (limits, suites) in &*SUITES {
        let largest = 1 + (2 * limits.longest_side as i64 - 1) * i64::from(limits.values.max);
        for boards in suites {
            assert!(boards.iter().all(|board| limits.allows(board)));
            assert_eq!(boards.iter().map(right).max(), Some(largest));
        }
    }
}

#[test]
fn every_listed_mistake_is_caught() {
    for mistake in KNOWN {
        if let Sign::Models(models) = mistake.sign {
            models.iter().for_each(|model| assert_caught(mistake.id, |b| is_wrong(model, b)));
        }
    }
    for bound in [2000, 100_000, 398_999] {
        assert_caught("a low bound", |b| is_wrong(searching_up_to(bound, -1), b));
    }
    for infinity in [1 << 15, 190_000] {
        assert_caught("a small infinity", |b| {
            models::small_infinity(b, infinity, false) != right(b)
        });
    }
    for size in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        assert_caught("one shape", |b| is_wrong(wrong_on_size(size), b));
    }
}

#[test]
fn lists_pruned_in_any_way_are_caught() {
    type Pruning<'a> = &'a dyn Fn(&mut Vec<Walk>);
    for kept in [2, 4, 10] {
        let prunings: [Pruning; 3] = [
            &|walks| walks.truncate(kept),
            &|walks| drop(walks.drain(..walks.len().saturating_sub(kept))),
            &|walks| {
                if walks.len() > kept {
                    walks.drain(kept / 2..walks.len() - kept / 2);
                }
            },
        ];
        for prune in prunings {
            assert_caught("a pruned list", |b| b.rows() < 100 && pruned(b, prune) != right(b));
        }
    }
}

#[test]
fn slow_solutions_meet_boards_beyond_them() {
    assert_caught("plain recursion", |b| b.rows().min(b.cols()) >= 30);
    // A memo keyed on health holds every sum with which a cell can be reached.
    assert_caught("a memo keyed on health", |b| {
        let mut sums = vec![HashSet::from([0]); 9];
        for row in b.iter_rows().take(9).filter(|_| b.rows().min(b.cols()) >= 200) {
            for col in 0..9 {
                let arriving = sums[col].iter().chain(&sums[col.saturating_sub(1)]);
                sums[col] = arriving.map(|sum| sum + row[col]).collect();
            }
        }
        sums[8].len() > 1000
    });
}

#[test]
fn every_model_is_named_as_itself_and_shrinks_to_a_tiny_board() {
    for mistake in KNOWN {
        let Sign::Models(models) = mistake.sign else { continue };
        for (model, limits) in models.iter().zip([Limits::LEETCODE, Limits::CODE360].repeat(3)) {
            let fault = fault_of(model, limits, 1);
            assert_eq!(fault.mistake.map(|named| named.id), Some(mistake.id), "{:?}", fault.board);
            assert!(is_wrong(model, &fault.board) && fault.certainty == Certainty::Settled);
            assert!(fault.board.cells().len() <= 30, "{}: {:?}", mistake.id, fault.board);
        }
    }
}

#[test]
fn forward_tables_shrink_to_nine_small_cells_for_any_seed() {
    let ids = ["forward_least_need", "forward_mixed_routes", "largest_sum_route"];
    for (seed, model) in (0..).zip(ids.map(models_of).concat().repeat(3)) {
        let board = fault_of(&model, Limits::CODE360, seed).board;
        let small = board.cells().iter().all(|cell| cell.abs() <= 9);
        assert!(board.cells().len() <= 9 && small, "seed {seed}: {board:?}");
    }
}

#[test]
fn the_board_that_is_shown_is_an_example_of_the_mistake_that_is_named() {
    // The model says nothing of boards with gains, and the first failure is on one of those.
    let solver = |b: &Board<'_>| models::four_directions(b).or(Some(right(b) + 1));
    let fault = fault_of(&solver, Limits::LEETCODE, 1);
    assert_eq!(fault.mistake.map(|mistake| mistake.id), Some("four_directions"));
    assert!(is_wrong(models::four_directions, &fault.board), "{:?}", fault.board);
}

#[test]
fn mistakes_with_a_parameter_are_named() {
    for limits in [Limits::LEETCODE, Limits::CODE360] {
        for (infinity, everywhere) in [(1 << 15, false), (9999, true), (100_000, false)] {
            let solver = |b: &Board<'_>| Some(models::small_infinity(b, infinity, everywhere));
            assert_eq!(named(&solver, limits), Some("infinity_too_small"), "{infinity}");
        }
        for (bound, not_found) in [(1000, -1), (2000, 2001), (40_000, 40_000)] {
            let solver = searching_up_to(bound, not_found);
            assert_eq!(named(&solver, limits), Some("upper_bound_too_low"), "{bound}");
        }
        for size in [(1, 1), (3, 2), (7, 11)] {
            assert_eq!(named(&wrong_on_size(size), limits), Some("one_shape_only"), "{size:?}");
        }
    }
}

#[test]
fn mistakes_that_are_not_listed_are_caught_and_not_named() {
    fn table(b: &Board<'_>, after: impl Fn(usize, usize, i64, i64) -> i64) -> i64 {
        fill(b, |cell, (row, col), right, below| match right.zip(below) {
            Some((right, below)) => need(after(row, col, right, below), cell),
            None => need(right.or(below).unwrap_or(1), cell),
        })
    }
    fn with_cells(b: &Board<'_>, cell: impl Fn(usize, i32) -> i32) -> i64 {
        let cells = b.cells().iter().enumerate().map(|(at, &value)| cell(at, value));
        right(&Board::new(b.rows(), b.cols(), cells.collect()).unwrap())
    }
    type Wrong = fn(&Board<'_>) -> i64;
    let unlisted: [(&str, Wrong); 20] = [
        ("a constant", |_| 1),
        ("one too many", |b| right(b) + 1),
        ("max for min", |b| table(b, |_, _, right, below| right.max(below))),
        ("always right first", |b| table(b, |_, _, right, _| right)),
        ("a tie handled by neither branch", |b| {
            table(b, |_, _, r, d| if r == d { 1 } else { r.min(d) })
        }),
        ("greedy on the next cell", |b| {
            table(b, |i, j, r, d| if b[(i, j + 1)] >= b[(i + 1, j)] { r } else { d })
        }),
        ("only near the diagonal", |b| {
            table(b, |i, j, r, d| {
                if j > i + 20 {
                    d
                } else if i > j + 20 {
                    r
                } else {
                    r.min(d)
                }
            })
        }),
        ("first cell ignored", |b| with_cells(b, |at, cell| if at == 0 { 0 } else { cell })),
        ("gains ignored", |b| with_cells(b, |_, cell| cell.min(0))),
        ("cells in a byte", |b| with_cells(b, |_, cell| (cell as i8).into())),
        ("-1 taken for unvisited", |b| with_cells(b, |_, cell| if cell == -1 { 0 } else { cell })),
        ("the lowest value mishandled", |b| with_cells(b, |_, cell| cell.max(-999))),
        ("walked from the far corner", |b| {
            with_cells(b, |at, _| b.cells()[b.cells().len() - 1 - at])
        }),
        ("sizes swapped", |b| right(&Board::from_slice(b.cols(), b.rows(), b.cells()).unwrap())),
        ("needs in 16 bits", |b| backward(b, |c| need(1, c), |a, c| (need(a, c) as i16).into())),
        ("abs for the clamp", |b| backward(b, |c| need(1, c), |a, c| (a - c).abs().max(1))),
        ("the worst route", |b| forward(b, |u, l, c| better(u, l, |w| -w.low).enter(c)).need()),
        ("single rows refused", |b| if b.rows() == 1 { 1 } else { right(b) }),
        ("one answer wrong", |b| if right(b) == 7 { -1 } else { right(b) }),
        ("an array one short", |b| if b.cols() == 200 { 0 } else { right(b) }),
    ];
    for (what, wrong) in unlisted {
        let fault = fault_of(&|board| Some(wrong(board)), Limits::LEETCODE, 1);
        assert_eq!(fault.mistake.map(|mistake| mistake.id), None, "{what}");
        assert_ne!(wrong(&fault.board), right(&fault.board), "{what}");
    }
}

#[test]
fn a_shrunk_board_can_lose_no_line_and_no_unit() {
    let model = models_of("forward_pruned_states")[0];
    let rows: Vec<Vec<i32>> =
        fault_of(&model, Limits::LEETCODE, 1).board.iter_rows().map(<[_]>::to_vec).collect();
    let fails = |edit: &dyn Fn(&mut Vec<Vec<i32>>)| {
        let mut rows = rows.clone();
        edit(&mut rows);
        is_wrong(model, &Board::from_rows(rows).unwrap())
    };
    for (row, col) in (0..rows.len()).flat_map(|r| (0..rows[0].len()).map(move |c| (r, c))) {
        assert!(!fails(&|rows| drop(rows.remove(row))));
        assert!(!fails(&|rows| rows.iter_mut().for_each(|cells| _ = cells.remove(col))));
        assert!(rows[row][col] == 0 || !fails(&|rows| rows[row][col] -= rows[row][col].signum()));
    }
}

#[test]
fn the_manual_lists_exactly_the_mistakes_that_can_be_named() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/check.md");
    let page = std::fs::read_to_string(path).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| `mistake` | what")).skip(2);
    let listed: Vec<_> = table.map_while(|row| row.split('`').nth(1)).collect();
    let known: Vec<_> = KNOWN.iter().chain([&KEPT_STATE]).map(|mistake| mistake.id).collect();
    assert_eq!(listed, known);
}
