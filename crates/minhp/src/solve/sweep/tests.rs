use super::{Feed, Solver, Sweep};
use crate::model::{Batch, Board, Member, Route, Rules};
use crate::solve::approach::Approach;
use crate::testing::{
    Dice, assert_least, assert_least_under, assert_replays_under, levels, transpose,
};

fn assert_every_level_is_right(board: &Board<'_>, rules: Rules) -> Option<u64> {
    let plain = Approach::Table.route_under(board, rules).unwrap();
    let answer = plain.as_ref().map(Route::min_health);
    assert_least_under(board, rules, answer);
    plain.iter().for_each(|route| assert_replays_under(board, rules, route));
    let transposed = transpose(board);
    for level in levels() {
        let mut solver = Solver::at_level(rules, level);
        let context = format_args!("{level:?} {rules:?} {board:?}");
        assert_eq!(solver.min_health(board).unwrap(), answer, "{context}");
        assert_eq!(solver.route(board).unwrap(), plain, "{context}");
        let mut route = None;
        solver.route_into(&transposed, true, &mut route).unwrap();
        assert_eq!(route, plain, "{context}");
        let mut feed = Feed::at_level(board.cols(), rules, level);
        board.cells().rchunks(100).for_each(|cells| feed.push(cells).unwrap());
        assert_eq!(feed.finish().unwrap(), answer, "{context}");
    }
    answer
}

#[test]
fn every_shape_across_lane_and_strip_boundaries() {
    let mut dice = Dice::new(1);
    for rows in (1..=50).chain([63, 64, 65, 97]) {
        for cols in (1..=40).chain([63, 64, 65, 130]) {
            for _ in 0..3 {
                assert_every_level_is_right(&dice.board(rows, cols), Rules::new());
                let (board, rules) = dice.game(rows, cols);
                assert_every_level_is_right(&board, rules);
            }
        }
    }
}

#[test]
fn long_thin_boards_either_way_round() {
    let mut dice = Dice::new(14);
    for round in 0..900 {
        let (side, length) = (1 + round % 9, 95 + dice.below(40));
        let (rows, cols) = dice.pick(&[(side, length), (length, side)]);
        assert_every_level_is_right(&dice.board(rows, cols), Rules::new());
        let (board, rules) = dice.game(rows, cols);
        assert_every_level_is_right(&board, rules);
    }
}

#[test]
fn a_debt_at_the_edge_of_31_bits_in_every_cell() {
    let (rows, cols) = (33, 14);
    for at in 0..rows * cols {
        for cell in [i32::MIN, i32::MIN + 1] {
            // Every route crosses the anti-diagonal, and only one cell of it differs.
            let diagonal = |k: usize| k / cols + k % cols;
            let mut cells: Vec<_> = (0..rows * cols)
                .map(|k| if diagonal(k) == diagonal(at) { cell } else { 0 })
                .collect();
            cells[at] = i32::MIN + 1;
            assert_every_level_is_right(&Board::new(rows, cols, cells).unwrap(), Rules::new());
        }
    }
}

#[test]
fn rows_that_crowd_the_cache_and_rows_that_are_prefetched() {
    let mut dice = Dice::new(5);
    for cols in [1022, 1023, 1024, 1025, 1027, 2048, 2100] {
        for rows in [5, 16, 23, 41] {
            let (board, rules) = dice.game(rows, cols);
            assert_every_level_is_right(&board, rules);
            let cells = (0..rows * cols).map(|_| dice.below(4001) as i32 - 3000).collect();
            assert_every_level_is_right(&Board::new(rows, cols, cells).unwrap(), Rules::new());
        }
    }
}

#[test]
fn a_line_of_walls_with_its_gap_anywhere() {
    const WALL: i32 = 9;
    let (rows, cols, rules) = (35, 19, Rules::new().wall(WALL));
    let lines: [fn(usize, usize) -> usize; 3] = [|row, _| row, |_, col| col, |row, col| row + col];
    for line in lines {
        for gap in 0..rows * cols {
            let is_on_line = |at: usize| line(at / cols, at % cols) == line(gap / cols, gap % cols);
            let mut cells: Vec<_> =
                (0..rows * cols).map(|at| if is_on_line(at) { WALL } else { -1 }).collect();
            let closed = Board::from_slice(rows, cols, &cells).unwrap();
            if gap % 7 == 0 {
                assert_eq!(assert_every_level_is_right(&closed, rules), None);
            }
            cells[gap] = -1;
            let open = Board::new(rows, cols, cells).unwrap();
            let answer = assert_every_level_is_right(&open, rules);
            let corner_is_walled = open[(0, 0)] == WALL || open[(rows - 1, cols - 1)] == WALL;
            assert_eq!(answer, (!corner_is_walled).then_some((rows + cols) as u64));
        }
    }
}

#[test]
fn no_gain_pays_off_a_walled_corner_or_a_cost_above_the_cap() {
    for (rows, cols) in [(1, 1), (3, 3), (2, 40), (16, 16), (24, 13), (50, 50)] {
        for corner in [0, rows * cols - 1] {
            let mut cells = vec![i32::MAX; rows * cols];
            cells[corner] = -100;
            let board = Board::new(rows, cols, cells).unwrap();
            assert_eq!(assert_every_level_is_right(&board, Rules::new().wall(-100)), None);
            assert_eq!(assert_every_level_is_right(&board, Rules::new().cap(100)), None);
            assert!(assert_every_level_is_right(&board, Rules::new().cap(101)).is_some());
        }
    }
}

#[test]
fn caps_and_needs_around_31_and_32_bits() {
    let (rows, cols) = (34, 13);
    for debt in [1u64 << 31, 1 << 32].into_iter().flat_map(|edge| edge - 2..=edge + 1) {
        for diagonal in [0, 5, 17, 30, 42] {
            // Three anti-diagonals, which every route crosses, share the cost. Gains come before.
            let cost = |nth: u64| -(debt.saturating_sub(nth << 31).min(1 << 31) as i64) as i32;
            let cell = |at: usize| match (at / cols + at % cols).checked_sub(diagonal) {
                None => i32::MAX,
                Some(nth) => cost(nth as u64),
            };
            let board = Board::new(rows, cols, (0..rows * cols).map(cell).collect()).unwrap();
            for floor in [0, 1, u32::MAX] {
                let (rules, need) = (Rules::new().floor(floor), debt + u64::from(floor));
                assert_eq!(assert_every_level_is_right(&board, rules.cap(need - 1)), None);
                assert!(assert_every_level_is_right(&board, rules.cap(need)).is_some());
                assert!(assert_every_level_is_right(&board, rules.wall(7)).is_some());
            }
        }
    }
}

#[test]
fn a_cap_below_the_floor_allows_nothing() {
    for side in [1, 5, 20] {
        let board = Board::new(side, side, vec![3; side * side]).unwrap();
        assert_eq!(assert_every_level_is_right(&board, Rules::new().cap(0)), None);
        assert_eq!(assert_every_level_is_right(&board, Rules::new().floor(0).cap(0)), Some(0));
    }
}

#[test]
fn a_solver_that_is_used_again_is_right_and_allocates_nothing() {
    let mut dice = Dice::new(6);
    let sides = [1, 3, 8, 9, 20, 50];
    let boards: Vec<_> = (0..200)
        .map(|_| {
            let (rows, cols) = (dice.pick(&sides), dice.pick(&sides));
            dice.board(rows, cols)
        })
        .collect();
    for rules in [Rules::new(), Rules::new().wall(-2).cap(1 << 33)] {
        let routes: Vec<_> =
            boards.iter().map(|board| Approach::Table.route_under(board, rules).unwrap()).collect();
        let (mut solver, mut route) = (Solver::new(rules), None);
        let mut solve_all = || {
            for (board, expected) in boards.iter().zip(&routes) {
                assert_eq!(solver.min_health(board), Ok(expected.as_ref().map(Route::min_health)));
                solver.route_into(board, false, &mut route).unwrap();
                assert_eq!(&route, expected);
            }
        };
        solve_all();
        assert_eq!(allocation_counter::measure(solve_all).count_total, 0);
    }
}

#[test]
fn the_boards_of_a_batch_are_solved_as_each_is_alone() {
    let mut dice = Dice::new(12);
    for round in 0..400 {
        // Boards cut from a tall one are of one kind, so that some groups fit their lanes.
        let (tall, rules) = dice.game(900, 1);
        let rules = if round % 3 == 0 { Rules::new() } else { rules };
        // Widths that are 32 apart share a bucket.
        let widths = [0; 3].map(|_| dice.pick(&[1, 1, 2, 3, 4, 9, 33, 34]));
        let member = |_| {
            let (rows, cols) = (dice.pick(&[1, 2, 3, 3, 11]), dice.pick(&widths));
            Member { start: dice.below(500) as u32, rows, cols }
        };
        let members: Vec<_> = (0..round % 70).map(member).collect();
        let batch = Batch { values: tall.cells(), members: &members };
        let alone = |&member| Approach::Table.route_under(&batch.board(member), rules).unwrap();
        let plain: Vec<_> = members.iter().map(alone).collect();
        for level in levels() {
            let mut solver = Solver::at_level(rules, level);
            let mut answers = solver.begin(&batch, false).unwrap();
            for (index, plain) in plain.iter().enumerate() {
                assert_eq!(answers.min_health(index), Ok(plain.as_ref().map(Route::min_health)));
            }
            let (mut routes, mut route) = (solver.begin(&batch, true).unwrap(), None);
            for (index, plain) in plain.iter().enumerate() {
                routes.route_into(index, &mut route).unwrap();
                assert_eq!(&route, plain, "{rules:?} {batch:?}");
            }
        }
    }
}

#[test]
fn the_boards_of_a_stack_are_solved_as_each_is_alone() {
    let mut dice = Dice::new(13);
    for round in 0..1000 {
        let (boards, rows) = (1 + dice.below(20), 1 + dice.below(7));
        let cols = if round % 100 == 0 { 510 + round / 100 } else { 1 + dice.below(12) };
        let (tall, rules) = dice.game(boards * rows, cols);
        let alone = |cells| Board::from_slice(rows, cols, cells).unwrap();
        for rules in [Rules::new(), rules] {
            let plain = |board| Approach::Table.min_health_under(&board, rules).unwrap();
            let expected: Vec<_> = tall.cells().chunks(rows * cols).map(alone).map(plain).collect();
            assert_eq!(rules.min_health_each(rows, cols, tall.cells()), Ok(expected));
        }
    }
}

#[test]
fn a_board_larger_than_the_cache() {
    let (rows, cols) = (1603, 2049);
    let cells = (0..rows * cols)
        .map(|at: usize| (at.wrapping_mul(2_654_435_761) >> 7) as i32 % 4001 - 3000);
    let board = Board::new(rows, cols, cells.collect()).unwrap();
    assert_least(&board, board.min_health());
}

#[test]
fn the_quick_table_is_the_plain_one() {
    let mut dice = Dice::new(7);
    for _ in 0..500 {
        let (rows, cols) = (1 + dice.below(50), dice.pick(&[1, 1, 1, 120, 1010]) + dice.below(30));
        let (board, rules) = dice.game(rows, cols);
        let mut table = vec![None; rows * cols];
        let (mut feed, piece) =
            (Feed::at_level(cols, rules, dice.pick(&levels())), cols * dice.pick(&[1, 16, 20, 64]));
        for (rows, table) in board.cells().rchunks(piece).zip(table.rchunks_mut(piece)) {
            feed.push_into(rows, table, |need| need).unwrap();
        }
        assert!(rules.table(&board).unwrap().iter().eq(table), "{rules:?} {board:?}");
    }
}

#[test]
fn the_extremes_fill_a_board() {
    for (cell, answer) in [(i32::MIN, 99 * (1 << 31) + 1), (i32::MAX, 1)] {
        let board = Board::new(50, 50, vec![cell; 2500]).unwrap();
        assert_eq!(board.min_health(), answer);
        assert_every_level_is_right(&board, Rules::new());
    }
}

#[test]
fn rows_fed_in_batches_of_any_size() {
    let mut dice = Dice::new(2);
    for round in 0..300 {
        let (rows, cols) = (1 + dice.below(120), 1 + dice.below(40));
        let board = if round == 0 { dice.board(3, 300_000) } else { dice.board(rows, cols) };
        let mut sweep = Sweep::new(board.cols()).unwrap();
        let mut rest = board.cells();
        while !rest.is_empty() {
            let batch;
            let batch_len = dice.pick(&[0, 1, 1, 5, 16, 37]) * board.cols();
            (rest, batch) = rest.split_at(rest.len().saturating_sub(batch_len));
            sweep.push(batch).unwrap();
        }
        assert_least(&board, sweep.finish().unwrap());
    }
}
