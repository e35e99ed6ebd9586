//! The suite, the shrinker and the naming, tried on models of wrong solutions.

use std::cell::RefCell;
use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::LazyLock;
use std::time::Duration;

use minhp::{Board, Format};

use super::{Certainty, Examiner, Fault, Verdict};
use crate::mistakes::models::{self, backward, better, fill, forward, need, pruned};
use crate::mistakes::{
    EXPONENTIAL, INDEX_PAST_THE_EDGE, KEPT_STATE, KNOWN, MARK_IS_RESULT, Model, NO_ROUTE_SURVIVES,
    ROUTE_TOO_EARLY, behind_doubling, is_wrong,
};
use crate::runner::{Attempt, Reply, Runner, TimeLimit};
use crate::shapes::{Boards, Random, plateau};
use crate::suite::{Density, stages, test_files};
use crate::walk::Walk;
use crate::{Group, Limits, Listing, SourceLine};

type Solver<'a> = &'a dyn Fn(&Board<'_>) -> Option<i64>;

/// Each judge, with the boards of `check`, of a thin check, and of `suite` under several seeds.
static SUITES: LazyLock<Vec<(Limits, String, Boards)>> = LazyLock::new(|| {
    let checked =
        |limits, density| stages(density).flat_map(|s| s.boards(limits, 1, density)).collect();
    let written =
        |limits, seed| test_files(limits, seed).into_iter().flat_map(|file| file.boards).collect();
    let mut suites =
        vec![(Limits::NOWCODER, "a thin check".into(), checked(Limits::NOWCODER, Density::Thin))];
    for limits in JUDGES {
        suites.push((limits, "check".into(), checked(limits, Density::Full)));
        suites.push((limits, "suite".into(), written(limits, 1)));
    }
    for (seed, limits) in
        (2..).zip([Limits::NOWCODER, Limits::SPOJ].into_iter().chain([Limits::LEETCODE; 6]))
    {
        suites.push((limits, format!("suite --seed {seed}"), written(limits, seed)));
    }
    suites
});

/// The widest limits, the smallest, and those with the most promises.
const JUDGES: [Limits; 3] = [Limits::CODE360, Limits::LEETCODE, Limits::SPOJ];

/// Runs a model in place of a process, and makes sure that every board keeps to `limits`.
struct Modelled<'a> {
    attempt: &'a dyn Fn(&Board<'_>, Duration) -> Attempt,
    limits: Limits,
    most_boards: usize,
}

impl Runner for Modelled<'_> {
    type Error = Infallible;

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn reply_quickly(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Vec<Attempt>, Infallible> {
        assert!(self.limits.allows(&boards[0]));
        Ok(vec![(self.attempt)(&boards[0], limit.of(&boards[0]))])
    }

    fn run_fresh(
        &mut self,
        boards: &[Board<'_>],
        limit: TimeLimit,
    ) -> Result<Option<Attempt>, Infallible> {
        Ok(self.reply_quickly(&boards[boards.len() - 1..], limit)?.pop())
    }

    fn most_boards(&self) -> usize {
        self.most_boards
    }
}

impl Modelled<'_> {
    fn examiner(&mut self, seed: u64) -> Examiner<'_, Infallible> {
        let limits = self.limits;
        Examiner {
            runner: self,
            limits,
            seed,
            time_limit: TimeLimit::DEFAULT,
            own_boards: &[],
            every_group: false,
            listing: const { &Listing::new() },
            progress: &|_| (),
        }
    }
}

/// A model with no answer gives the right one.
fn answering(solver: Solver<'_>) -> impl Fn(&Board<'_>, Duration) -> Attempt {
    move |board, _| Attempt {
        reply: Reply::Number(solver(board).unwrap_or(right(board))),
        printed: String::new(),
        time: Duration::ZERO,
    }
}

fn failed(verdict: Result<Verdict, Infallible>) -> Box<Fault> {
    match verdict.unwrap() {
        Verdict::Failed(fault) => fault,
        _ => panic!("a wrong solution was accepted"),
    }
}

fn right(board: &Board<'_>) -> i64 {
    board.min_health() as i64
}

fn fault_of(solver: Solver<'_>, limits: Limits, seed: u64) -> Box<Fault> {
    failed(
        Modelled { attempt: &answering(solver), limits, most_boards: usize::MAX }
            .examiner(seed)
            .verdict(),
    )
}

/// Whether it is named, or would be once a fix bore it out.
fn accounts(fault: &Fault, id: &str) -> bool {
    fault.mistake.iter().chain(&fault.suspects).any(|mistake| mistake.id == id)
}

fn named(solver: Solver<'_>, limits: Limits) -> Option<&'static str> {
    fault_of(solver, limits, 1).mistake.map(|mistake| mistake.id)
}

#[track_caller]
fn assert_caught(what: &str, shows: impl Fn(&Board<'_>) -> bool) {
    assert_caught_where(what, |_| true, shows);
}

#[track_caller]
fn assert_caught_where(
    what: &str,
    is_wrong_within: impl Fn(Limits) -> bool,
    shows: impl Fn(&Board<'_>) -> bool,
) {
    for (limits, command, boards) in SUITES.iter().filter(|(limits, ..)| is_wrong_within(*limits)) {
        assert!(boards.iter().any(&shows), "{command} misses {what} within {limits}");
    }
}

fn models_of(id: &str) -> &'static [Model] {
    KNOWN.iter().find(|mistake| mistake.id == id).unwrap().models()
}

/// A slip in the last cell does no harm where that is always 0.
fn can_show(id: &str, limits: Limits) -> bool {
    !(limits.zero_corners
        && ["last_cell_unclamped", "last_cell_ignored", "abs_misplaced"].contains(&id))
}

fn searching_up_to(bound: i64, not_found: i64) -> impl Fn(&Board<'_>) -> Option<i64> {
    move |board| Some(if right(board) > bound { not_found } else { right(board) })
}

fn wrong_on_size(size: (usize, usize)) -> impl Fn(&Board<'_>) -> Option<i64> {
    move |board| ((board.rows(), board.cols()) == size).then_some(1)
}

#[test]
fn the_models_give_the_published_wrong_answers() {
    let published: [(&str, &[&[i32]], i64); 13] = [
        ("forward_least_need", &[&[1, -3, 3], &[0, -2, 0], &[-3, -3, -3]], 5),
        ("forward_mixed_routes", &[&[1, -4, 5, -99], &[2, -2, -2, -1]], 2),
        ("largest_sum_route", &[&[3, -20, 30], &[-3, 4, 0]], 18),
        ("final_sum_only", &[&[-3, 5]], 1),
        ("last_cell_unclamped", &[&[100]], -99),
        ("last_cell_ignored", &[&[-5]], 1),
        ("abs_misplaced", &[&[-4]], 3),
        ("zero_health", &[&[2], &[1]], 0),
        ("cell_added", &[&[-3, 5]], 1),
        ("memo_key_shared", &[&[0, 0, 0], &[0, -1, 0]], 2),
        ("greedy_step", &[&[0, -1, 1], &[0, -1, -1]], 3),
        ("larger_need", &[&[0, 0], &[-1, 0]], 2),
        ("inner_cells_unclamped", &[&[-1, 1, 0], &[0, 0, 0]], 1),
    ];
    for (id, rows, answer) in published {
        let board = Board::from_rows(rows).unwrap();
        assert!(models_of(id).iter().any(|model| model(&board) == Some(answer)), "{id}");
    }
}

#[test]
fn no_board_leaves_the_limits_and_the_largest_answer_is_there() {
    for (limits, command, boards) in &*SUITES {
        let route = 2 * limits.longest_side as i64 - if limits.zero_corners { 3 } else { 1 };
        assert!(boards.iter().all(|board| limits.allows(board)), "{command} within {limits}");
        assert_eq!(boards.iter().map(right).max(), Some(1 + route * i64::from(limits.values.max)));
    }
}

#[test]
fn every_listed_mistake_is_caught() {
    for mistake in KNOWN {
        for model in mistake.models() {
            assert_caught_where(
                mistake.id,
                |limits| can_show(mistake.id, limits),
                |b| is_wrong(model, b),
            );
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
        assert_caught_where(
            "one shape",
            |limits| limits.allows_size(size),
            |b| is_wrong(wrong_on_size(size), b),
        );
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
    for need in 1..=3 {
        // The neighbours of the last cell have that need, and all before them are 0.
        assert_caught("a mark that is a result", |b| {
            let mut zeros = b.cells().iter().take(b.cells().len().saturating_sub(b.cols() + 1));
            b.rows().min(b.cols()) >= 24 && zeros.all(|&cell| cell == 0) && right(b) == need
        });
    }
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
        for (model, limits) in mistake.models().iter().zip(JUDGES.into_iter().cycle()) {
            // Where every answer is the same, as some are within `SPOJ`, none is suspected.
            let limits = if can_show(mistake.id, limits) && !mistake.needs_fix() {
                limits
            } else {
                Limits::GFG
            };
            let fault = fault_of(model, limits, 1);
            assert!(accounts(&fault, mistake.id), "{}: {:?}", mistake.id, fault.board);
            assert!(is_wrong(model, &fault.board) && fault.certainty == Certainty::Settled);
            // Two numbers written side by side only meet on a board of 11×12.
            let most = if mistake.id == "memo_key_shared" { 144 } else { 36 };
            assert!(fault.board.cells().len() <= most, "{}: {:?}", mistake.id, fault.board);
        }
    }
}

#[test]
fn few_probes_are_enough_to_name_each_mistake() {
    for mistake in KNOWN {
        let Some(model) = mistake.models().first() else { continue };
        let mut runner =
            Modelled { attempt: &answering(model), limits: Limits::NOWCODER, most_boards: 1 };
        assert!(accounts(&failed(runner.examiner(1).verdict()), mistake.id), "{}", mistake.id);
    }
}

#[test]
fn a_program_of_no_known_judge_gets_the_board_that_the_most_could_send() {
    let compared = |solver: Solver<'_>| {
        let mut runner =
            Modelled { attempt: &answering(solver), limits: Limits::CODE360, most_boards: 5 };
        let fault = failed(runner.examiner(1).verdict_for_any_judge(Format::Judge));
        let sending =
            Limits::narrowest_first().into_iter().filter(|limits| limits.allows(&fault.board));
        let names =
            |judges: Vec<Limits>| Vec::from_iter(judges.iter().map(|limits| limits.name)).join(" ");
        (names(fault.right_within.clone()), names(sending.collect()))
    };
    let all = "spoj leetcode interviewbit gfg nowcoder code360";
    assert_eq!(compared(&models_of("greedy_step")[0]), ("".into(), all.into()));
    let last_cell_ignored = models_of("last_cell_ignored")[0];
    assert_eq!(
        compared(&last_cell_ignored),
        ("spoj".into(), "leetcode interviewbit gfg nowcoder code360".into())
    );
    let short_array = |b: &Board<'_>| if b.cols() > 300 { Some(-1) } else { None };
    assert_eq!(
        compared(&short_array),
        ("leetcode".into(), "spoj interviewbit gfg nowcoder code360".into())
    );
    let small_cells = |b: &Board<'_>| b.cells().iter().any(|&cell| cell < -1000).then_some(-1);
    assert_eq!(compared(&small_cells), ("spoj leetcode interviewbit gfg".into(), "code360".into()));
}

#[test]
fn only_time_that_doubles_with_each_line_is_called_exponential() {
    let noise = RefCell::new(Random::new(1));
    let timed = |seconds: &dyn Fn(&Board<'_>) -> f64| {
        let attempt = |board: &Board<'_>, limit: Duration| {
            // Other work on the machine slows each run by up to a half.
            let load = noise.borrow_mut().between(100, 150) as f64 / 100.0;
            let time = Duration::from_secs_f64((load * (0.05 + seconds(board))).min(1e6));
            let reply =
                if time > limit { Reply::Timeout(limit) } else { Reply::Number(right(board)) };
            Attempt { reply, printed: String::new(), time }
        };
        let mut runner = Modelled { attempt: &attempt, limits: Limits::LEETCODE, most_boards: 5 };
        let fault = failed(runner.examiner(1).verdict());
        assert!(seconds(&fault.board) > 3.0 && !fault.timings.is_empty());
        fault.mistake.map(|mistake| (mistake.id, fault.board.cells().len() <= 20 * 20))
    };
    let routes = |b: &Board<'_>| {
        (1..b.rows()).map(|n| (b.cols() - 1 + n) as f64 / n as f64).product::<f64>()
    };
    for per_route in [1e-8, 1e-6, 1e-4] {
        assert_eq!(timed(&|b| per_route * routes(b)), Some(("exponential_time", true)));
    }
    let zeros_ending_in = |b: &Board<'_>, last| *b == plateau((b.rows(), b.cols()), last);
    let marked = timed(&|b| if zeros_ending_in(b, 1) { 1e-8 * routes(b) } else { 0.0 });
    assert_eq!(marked, Some(("memo_mark_is_result", true)));
    for factor in [1e-4, 1e-6] {
        assert_eq!(timed(&|b| factor * (b.cells().len() as f64).powi(2)), None);
    }
    assert_eq!(timed(&|b| if b.rows() > 9 { f64::INFINITY } else { 0.0 }), None);
}

#[test]
fn forward_tables_shrink_to_nine_small_cells_for_any_seed() {
    let ids = ["forward_least_need", "forward_mixed_routes", "largest_sum_route"];
    for (seed, model) in (0..).zip(ids.map(models_of).concat().repeat(2)) {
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
    for limits in JUDGES {
        for (infinity, everywhere) in [(1 << 15, false), (9999, true), (100_000, false)] {
            let solver = |b: &Board<'_>| Some(models::small_infinity(b, infinity, everywhere));
            assert_eq!(named(&solver, limits), Some("infinity_too_small"), "{infinity}");
        }
        for (bound, not_found) in [(1000, -1), (2000, 2001), (40_000, 40_000)] {
            let solver = searching_up_to(bound, not_found);
            assert_eq!(named(&solver, limits), Some("upper_bound_too_low"), "{bound}");
        }
        for size in [(1, 1), (3, 2), (7, 11)].into_iter().filter(|&size| limits.allows_size(size)) {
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
    let unlisted: [(&str, Wrong); 19] = [
        ("a constant", |_| 1),
        ("the last cell's need", |b| need(1, b.cells()[b.cells().len() - 1].into())),
        ("one too many", |b| right(b) + 1),
        ("always right first", |b| table(b, |_, _, right, _| right)),
        ("a tie handled by neither branch", |b| {
            table(b, |_, _, r, d| if r == d { 1 } else { r.min(d) })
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
        let family = match what {
            "a tie handled by neither branch" | "sizes swapped" => Some("no_route_survives"),
            _ => None,
        };
        assert_eq!(fault.mistake.map(|mistake| mistake.id), family, "{what}");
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
    let known: Vec<_> = KNOWN
        .iter()
        .chain([&ROUTE_TOO_EARLY, &NO_ROUTE_SURVIVES])
        .chain([&KEPT_STATE, &EXPONENTIAL, &MARK_IS_RESULT, &INDEX_PAST_THE_EDGE])
        .map(|mistake| mistake.id)
        .collect();
    assert_eq!(listed, known);
}

#[test]
fn each_stage_names_the_groups_of_its_boards() {
    for sides in ["1..40", "1..1", "2..8", "1..9", "12..20"] {
        let limits = format!("sides={sides}").parse().unwrap();
        for stage in stages(Density::Thin) {
            for board in stage.boards(limits, 1, Density::Full) {
                assert!(
                    stage.groups(limits).contains(&Group::of(&board)),
                    "{}: {board:?}",
                    stage.name
                );
            }
        }
    }
}

#[test]
fn a_setters_own_limits_hold_for_every_board_that_is_run_or_written() {
    for spelt in [
        "sides=2..10,cells=-1000000000..1000000000,boards=1..10",
        "sides=1..9,cells=-2147483648..2147483647,boards=1..1",
        "sides=1..1,boards=7..7",
        "sides=10..11,cells=-900..-500,boards=2..3",
        "sides=3..5,cells=5..9",
        "sides=1..12,cells=0..0",
    ] {
        let limits: Limits = spelt.parse().unwrap();
        let files = test_files(limits, 1);
        for file in &files {
            let bytes = crate::write::bytes(limits.format, &file.boards);
            assert!(crate::validate(&*bytes, limits).is_ok(), "{spelt}");
        }
        let largest =
            1 + (2 * limits.longest_side as i64 - 1) * -i64::from(limits.values.min.min(0));
        assert_eq!(
            files.iter().flat_map(|file| &file.boards).map(right).max(),
            Some(largest),
            "{spelt}"
        );
        // The runner checks each board, of the shrinker and the probes too.
        for solver in
            [&(|b: &Board<'_>| Some(right(b) + 1)) as Solver<'_>, &searching_up_to(largest - 1, -1)]
        {
            let board = fault_of(solver, limits, 1).board;
            assert!(is_wrong(solver, &board), "{spelt}");
        }
    }
    let uncaught = |spelt: &str| crate::uncaught(&test_files(spelt.parse().unwrap(), 1));
    assert_eq!(uncaught("sides=1..50,cells=-1000000000..1000000000"), [""; 0]);
    assert!(uncaught("sides=1..50,cells=-9..0").contains(&"forward_least_need"));
}

#[test]
fn limits_that_leave_out_small_boards_still_catch_the_known_mistakes() {
    let limits: Limits = "sides=50..60".parse().unwrap();
    let boards: Boards =
        stages(Density::Full).flat_map(|stage| stage.boards(limits, 1, Density::Full)).collect();
    for mistake in KNOWN.iter().filter(|mistake| !mistake.models().is_empty()) {
        assert!(boards.iter().any(|board| mistake.shows_on(board)), "{}", mistake.id);
    }
}

#[test]
fn the_only_shape_that_is_allowed_is_not_blamed() {
    assert_eq!(named(&|board| Some(right(board) + 1), "sides=3..3".parse().unwrap()), None);
}

#[test]
fn a_group_passes_only_if_all_its_boards_were_run() {
    // A letter for each group: passed, failed or skipped.
    let standings = |solver: Solver<'_>, limits, every_group| {
        let mut runner = Modelled { attempt: &answering(solver), limits, most_boards: usize::MAX };
        let verdict = Examiner { every_group, ..runner.examiner(1) }.verdict().unwrap();
        String::from_iter(verdict.groups().iter().map(|(_, standing)| &standing.word()[..1]))
    };
    assert_eq!(standings(&|_| None, Limits::SPOJ, false), "sssppppp");
    let columns = |b: &Board<'_>| (b.cols() == 1 && b.rows() > 1).then_some(0);
    assert_eq!(standings(&columns, Limits::LEETCODE, false), "ppfpppss");
    assert_eq!(standings(&columns, Limits::LEETCODE, true), "ppfpppfp");
    assert_eq!(standings(&wrong_on_size((24, 24)), Limits::LEETCODE, false), "ppppppsf");
    assert_eq!(standings(&wrong_on_size((200, 200)), Limits::LEETCODE, false), "pppppppf");
}

#[test]
fn code_with_a_memo_is_not_told_to_add_one() {
    let is_told = |code| {
        let remedy = behind_doubling(&SourceLine::listing("a", code)).remedy();
        remedy.unwrap().starts_with("add a memo")
    };
    assert!(is_told("# with no memo[i][j]\nreturn min(go(i + 1, j), go(i, j + 1)) - g[i][j]"));
    for code in ["return memo[(i, j)]", "if (t[i][j] != -1)", "@lru_cache(2)", "m.containsKey(k)"] {
        assert!(!is_told(code), "{code}");
    }
}
