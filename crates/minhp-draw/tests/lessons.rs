//! Games and marks, against plain arithmetic on small seeded boards under every kind of rule.

use std::collections::HashSet;

use minhp::{Board, Move, Rules};
use minhp_draw::{Error, Lesson, Mark};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const WALL: i32 = 99;

fn puzzles() -> impl Iterator<Item = (Board<'static>, Rules, Pcg32)> {
    (0..120).map(|seed| {
        let mut random = Pcg32::new(seed, 0);
        let mut below = |count: u32| random.next_u32() % count;
        let (rows, cols) = (1 + below(4) as usize, 1 + below(4) as usize);
        let cell = |at| if at > 0 && below(7) == 0 { WALL } else { below(13) as i32 - 7 };
        let board = Board::new(rows, cols, (0..rows * cols).map(cell).collect()).unwrap();
        let rules = Rules::new().wall(WALL).floor(below(3));
        (board, if seed % 2 == 0 { rules.cap(12) } else { rules }, random)
    })
}

fn sample() -> Board<'static> {
    Board::from_rows([[1, -3, 4], [-6, -7, 2], [15, 20, -4]]).unwrap()
}

#[test]
fn a_game_keeps_the_health_and_hides_the_answer_until_it_is_over() {
    let mut endings = HashSet::new();
    for (board, rules, mut random) in puzzles() {
        let lesson = Lesson::new(&board, rules).unwrap();
        let start = rules.get_floor() + u64::from(random.next_u32() % 10);
        let (mut moves, mut health) = (String::new(), start as i64);
        let (game, outcome) = loop {
            let mut game = lesson.play(start, &moves).unwrap();
            health =
                (health + i64::from(board[game.cell])).min(rules.get_cap().unwrap_or(999) as i64);
            if let Some(outcome) = game.outcome.take() {
                break (game, outcome);
            }
            assert_eq!(game.headline, format!("Health: {health}"));
            let shown = [game.remark, game.board.key.unwrap(), game.chart.unwrap()].concat();
            assert!(!shown.contains("bottleneck") && !shown.contains("best"));
            moves += &game.ways_on[random.next_u32() as usize % game.ways_on.len()].0.to_string();
        };
        let ending = match game.cell {
            _ if health < rules.get_floor() as i64 => "Your health ran out",
            cell if cell == (board.rows() - 1, board.cols() - 1) => "You got across",
            _ => "Walls hem you in",
        };
        assert!(game.headline.starts_with(ending), "{board:?} {moves}");
        endings.insert(ending);
        let least = rules.min_health(&board);
        let answer = least.map_or("impossible.".into(), |least| format!("health is {least}."));
        assert!(outcome.verdict.contains(&answer));
        assert_eq!(outcome.best.is_some(), least.is_some());
    }
    assert_eq!(endings.len(), 3);
}

#[test]
fn a_game_says_where_the_route_parted_and_refuses_what_the_rules_do() {
    let board = sample();
    let lesson = Lesson::new(&board, Rules::new().cap(20)).unwrap();
    let ways_on = lesson.play(3, "RR").unwrap().ways_on;
    assert_eq!(ways_on, [(Move::Down, (1, 2))]);
    let outcome = lesson.play(5, "D").unwrap().outcome.unwrap();
    assert_eq!(
        outcome.verdict,
        "The least starting health is 3. You started with 2 more than that."
    );
    assert!(outcome.reasons.contains("it goes down instead of right"));
    assert_eq!(
        lesson.play(3, "RRDD").unwrap().outcome.unwrap().reasons,
        "Your route was a best one."
    );
    assert_eq!(lesson.play(0, "").err(), Some(Error::StartBelowFloor(1)));
    assert_eq!(lesson.play(21, "").err(), Some(Error::StartAboveCap { start: 21, cap: 20 }));
    assert!(matches!(lesson.play(9, "RRR"), Err(Error::BadMoves(_))));
}

#[test]
fn only_the_true_need_is_right_and_a_hint_points_towards_it() {
    for (board, rules, _) in puzzles() {
        let (lesson, needs) = (Lesson::new(&board, rules).unwrap(), rules.table(&board).unwrap());
        let mut known = HashSet::new();
        while let Some(&cell) = lesson.unknown(&known).first() {
            let need = needs.need(cell.0, cell.1).map(|need| need as i64);
            for guess in (-2..30).map(Some).chain([None]) {
                let Mark::Wrong(why) = lesson.mark(cell, guess, &known).unwrap() else {
                    assert_eq!(guess, need);
                    continue;
                };
                let is_high = need.is_some() && guess > need;
                assert!(guess != need && !why.contains("first"));
                assert!(
                    !why.starts_with(if is_high { "Too little" } else { "Less will do" }),
                    "{why}"
                );
            }
            known.insert(cell);
        }
    }
}

#[test]
fn a_wrong_need_is_told_its_slip() {
    let board = sample();
    let lesson = Lesson::new(&board, Rules::new()).unwrap();
    let all = lesson.unknown(&HashSet::new()).into_iter().collect();
    for (cell, guess, known, words) in [
        ((2, 2), 4, &all, "Too little: arrive with 4 and this cell leaves 0, but 1 must be left"),
        ((2, 1), -15, &all, "no need is below 1"),
        ((0, 1), 11, &all, "take the smaller of the two needs"),
        ((1, 2), 7, &all, "Subtract the cell's value"),
        ((0, 1), 9, &HashSet::new(), "fill in (0, 2) and (1, 1) first"),
    ] {
        let Mark::Wrong(why) = lesson.mark(cell, Some(guess), known).unwrap() else { panic!() };
        assert!(why.replace('\u{a0}', " ").contains(words), "{why}");
    }
}

#[test]
fn a_table_shows_only_the_needs_that_are_known() {
    let board = Board::from_rows([[-100, -200]]).unwrap();
    let lesson = Lesson::new(&board, Rules::new()).unwrap();
    let svg = lesson.table(&HashSet::from([(0, 1)])).unwrap().svg;
    assert!(svg.contains(">201<") && !svg.contains(">301<"));
}
