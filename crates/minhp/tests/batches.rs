//! Judge files of many small boards. The unit tests read in chunks too small for a long batch.

use std::num::NonZeroUsize;

use minhp::{Approach, Board, Input, ReadErrorKind, Reader, Rules};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

/// Runs of one shape, of any length. A few boards have debts beyond 31 bits.
fn boards() -> Vec<Board<'static>> {
    let mut dice = Pcg64Mcg::new(1);
    let mut below = |end: usize| dice.next_u32() as usize % end;
    let mut boards = Vec::new();
    while boards.len() < 6000 {
        let (rows, cols) = (1 + below(6), 1 + below(6));
        for _ in 0..[1, 2, 5, 8, 13, 64, 150][below(7)] {
            let scale = if below(40) == 0 { 1 << 25 } else { 1 };
            let cells = (0..rows * cols).map(|_| (below(81) as i32 - 60) * scale).collect();
            boards.push(Board::new(rows, cols, cells).unwrap());
        }
    }
    boards
}

fn sized(board: &Board<'_>) -> String {
    let line = |row: &[i32]| row.iter().map(i32::to_string).collect::<Vec<_>>().join(" ") + "\n";
    format!(
        "{} {}\n{}",
        board.rows(),
        board.cols(),
        board.iter_rows().map(line).collect::<String>()
    )
}

#[test]
fn every_board_gets_its_own_answer_and_route() {
    let boards = boards();
    let gaps: [fn(usize) -> usize; 3] = [|_| 0, |_| 1, |board| board * board % 31 / 28];
    for (gap, threads) in gaps.into_iter().zip(1..) {
        let spaced = |(at, board)| sized(board) + &"\n".repeat(gap(at));
        let text: String = boards.iter().enumerate().map(spaced).collect();
        let text = format!("{}\n{text}", boards.len());
        assert_eq!(minhp::read(&text).unwrap(), boards);
        for rules in [Rules::new(), Rules::new().wall(-7).cap(200).floor(3)] {
            for with_route in [false, true] {
                let reader = Reader::new().route(with_route).threads(NonZeroUsize::new(threads));
                let mut left = boards.iter();
                let notes = reader.solve_under(Input::bytes(text.as_bytes()), rules, |outcome| {
                    let board = left.next().unwrap();
                    let route = Approach::Table.route_under(board, rules).unwrap();
                    assert_eq!((outcome.rows, outcome.cols), (board.rows(), board.cols()));
                    assert_eq!(outcome.min_health, route.as_ref().map(|route| route.min_health()));
                    assert_eq!(outcome.route, route.filter(|_| with_route));
                });
                assert_eq!((notes.unwrap(), left.len()), (Vec::new(), 0));
            }
        }
    }
}

#[test]
fn a_fault_is_found_at_any_place_in_a_batch() {
    const BOARD: &str = "2 3\n-1 -2 -3\n-4 -5 -6\n";
    let solve = |text: String| Reader::new().solve(Input::bytes(text.as_bytes()), drop);
    // The first boards, those around the end of a batch of 4096, and the last.
    for before in (1..4).chain(4094..4100).chain(4106..4110) {
        let (first, rest) = (BOARD.repeat(before), BOARD.repeat(4109 - before));
        let line = 2 + 3 * before as u64;

        let error = solve(format!("{before}\n{first}{BOARD}{rest}")).unwrap_err();
        assert_eq!(
            (error.kind(), error.place().unwrap().line),
            (ReadErrorKind::TooManyValues, line)
        );

        for odd in ["2 3\n-1 -2\n-3 -4 -5 -6\n", "3 2\n-1 -2 -3\n-4 -5 -6\n"] {
            let error = solve(format!("4110\n{first}{odd}{rest}")).unwrap_err();
            assert_eq!(error.place().unwrap().line, line + 1, "{error}");
        }
    }
}

#[test]
fn the_boards_of_a_batch_count_against_the_limit_together() {
    let text = format!("9000\n{}", "2 2\n-1 -2\n-3 -4\n".repeat(9000));
    let read = |limit| Reader::new().max_cells(limit).read(Input::bytes(text.as_bytes()));
    assert_eq!(read(36_000).unwrap().0.len(), 9000);
    for limit in [20_001, 35_990, 35_999] {
        assert_eq!(read(limit).unwrap_err().kind(), ReadErrorKind::TooManyCells);
    }
}
