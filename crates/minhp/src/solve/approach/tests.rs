use super::*;
use crate::testing::{Dice, assert_least, assert_least_under, assert_replays_under};

fn zeros(rows: usize, cols: usize) -> Board<'static> {
    Board::new(rows, cols, vec![0; rows * cols]).unwrap()
}

#[test]
fn every_approach_gives_the_least_health_and_one_route() {
    let mut dice = Dice::new(3);
    for _ in 0..2000 {
        let (rows, cols) = (1 + dice.below(7), 1 + dice.below(7));
        let board = dice.board(rows, cols);
        let route = board.route();
        assert_least(&board, route.min_health());
        assert_replays_under(&board, Rules::new(), &route);
        for approach in Approach::ALL {
            assert_eq!(approach.min_health(&board), Ok(route.min_health()), "{approach} {board:?}");
            assert_eq!(approach.route(&board).as_ref(), Ok(&route), "{approach} {board:?}");
        }
    }
}

#[test]
fn every_need_in_the_table_is_the_answer_from_that_cell() {
    let board = Dice::new(4).board(9, 11);
    let table = table(&board).unwrap();
    for (row, col) in (0..9).flat_map(|row| (0..11).map(move |col| (row, col))) {
        let rest = Board::from_rows(board.iter_rows().skip(row).map(|cells| &cells[col..]));
        assert_least(&rest.unwrap(), table[(row, col)]);
    }
}

#[test]
fn every_approach_keeps_to_the_rules() {
    let (mut dice, mut impossible) = (Dice::new(8), 0);
    for _ in 0..3000 {
        let (rows, cols) = (1 + dice.below(6), 1 + dice.below(6));
        let (board, rules) = dice.game(rows, cols);
        let route = rules.route(&board);
        let answer = route.as_ref().map(Route::min_health);
        assert_least_under(&board, rules, answer);
        route.iter().for_each(|route| assert_replays_under(&board, rules, route));
        for approach in Approach::ALL {
            let context = format_args!("{approach} {rules:?} {board:?}");
            assert_eq!(approach.min_health_under(&board, rules), Ok(answer), "{context}");
            assert_eq!(approach.route_under(&board, rules).as_ref(), Ok(&route), "{context}");
        }
        let (row, col) = (dice.below(rows), dice.below(cols));
        let rest = Board::from_rows(board.iter_rows().skip(row).map(|cells| &cells[col..]));
        assert_least_under(&rest.unwrap(), rules, rules.table(&board).unwrap().need(row, col));
        impossible += usize::from(answer.is_none());
    }
    assert!((500..2500).contains(&impossible), "{impossible} boards were impossible");
}

#[test]
fn the_memo_remembers_a_need_of_0_and_an_impossible_one() {
    for (rules, hit) in [
        (Rules::new().floor(0), Event::Remembered { need: 0 }),
        (Rules::new().wall(0), Event::RememberedImpossible),
    ] {
        let mut hits = 0;
        Approach::Memo
            .trace_under(&zeros(9, 9), rules, |event| hits += u32::from(event == hit))
            .unwrap();
        assert_eq!(hits, 8 * 8);
    }
}

#[test]
fn ties_go_right() {
    assert_eq!(zeros(3, 3).route().to_string(), "RRDD");
}

#[test]
fn long_boards_do_not_overflow_the_stack() {
    for (rows, cols) in [(1, 300_000), (300_000, 1)] {
        let board = Board::new(rows, cols, vec![-2; 300_000]).unwrap();
        for approach in Approach::ALL {
            assert_eq!(approach.min_health(&board), Ok(600_001));
            assert_eq!(approach.route(&board).unwrap().min_health(), 600_001);
        }
    }
}

#[test]
fn the_calls_foretold_are_the_calls_made() {
    for (rows, cols) in (1..8).flat_map(|rows| (1..8).map(move |cols| (rows, cols))) {
        let (board, mut calls) = (zeros(rows, cols), 0);
        let count = |event| calls += u64::from(matches!(event, Event::Call { .. }));
        Approach::Recursion.trace(&board, count).unwrap();
        assert_eq!(CallCount::of_recursion(&board).exact(), Some(calls));
    }
}

#[test]
fn recursion_refuses_with_the_number_and_a_remedy() {
    for (side, calls) in [(17, "3465051659"), (40, "about 1.6e23")] {
        let message = recursion(&zeros(side, side)).unwrap_err().to_string();
        assert!(message.contains(calls) && message.contains("memo"), "{message}");
    }
}
