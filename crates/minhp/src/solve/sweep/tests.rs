use super::*;
use crate::Approach;
use crate::testing::{Dice, assert_least, assert_replays, levels};

fn assert_every_level_is_right(board: &Board<'_>) {
    let plain = Approach::Table.route(board).unwrap();
    assert_least(board, plain.min_health());
    assert_replays(board, &plain);
    let columns =
        (0..board.cols()).map(|col| board.iter_rows().map(|row| row[col]).collect::<Vec<_>>());
    let transposed = Board::from_rows(columns).unwrap();
    for level in levels() {
        assert_eq!(min_health(board, level).unwrap(), plain.min_health(), "{level:?} {board:?}");
        assert_eq!(route(board, false, level).unwrap(), plain, "{level:?} {board:?}");
        assert_eq!(route(&transposed, true, level).unwrap(), plain, "{level:?} {board:?}");
    }
}

#[test]
fn every_shape_across_lane_and_strip_boundaries() {
    let mut dice = Dice::new(1);
    for rows in (1..=50).chain([63, 64, 65, 97]) {
        for cols in (1..=40).chain([63, 64, 65, 130]) {
            for _ in 0..3 {
                assert_every_level_is_right(&dice.board(rows, cols));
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
            assert_every_level_is_right(&Board::new(rows, cols, cells).unwrap());
        }
    }
}

#[test]
fn the_extremes_fill_a_board() {
    for (cell, answer) in [(i32::MIN, 99 * (1 << 31) + 1), (i32::MAX, 1)] {
        let board = Board::new(50, 50, vec![cell; 2500]).unwrap();
        assert_eq!(board.min_health(), answer);
        assert_every_level_is_right(&board);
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
