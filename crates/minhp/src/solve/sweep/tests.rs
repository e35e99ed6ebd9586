use super::*;
use crate::Approach;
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
        assert_eq!(solver.route_of_transposed(&transposed).unwrap(), plain, "{context}");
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
