//! Games and marks, against plain arithmetic on small seeded boards under every kind of rule.

mod common;

use std::collections::HashSet;

use common::{Sample, WALL, cells, samples};
use minhp::{Board, Move, Rules};
use minhp_draw::{Ending, Error, Feedback, Game, Lesson};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

fn sample() -> Board<'static> {
    Board::from_rows([[1, -3, 4], [-6, -7, 2], [15, 20, -4]]).unwrap()
}

/// Walks at random until the game is over, with the health in sight and the answer not.
fn play_out(sample: &Sample, start: u64, random: &mut Pcg32) -> (String, Game, Ending) {
    let (lesson, mut moves) = (Lesson::new(&sample.board, sample.rules).unwrap(), String::new());
    loop {
        let mut game = lesson.play(start, &moves).unwrap();
        if let Some(ending) = game.ending.take() {
            return (moves, game, ending);
        }
        let health = sample.play(sample.rules, &moves, start)[moves.len()];
        assert_eq!(game.headline, format!("Health: {health}"));
        let shown = [game.remark, game.board.key.unwrap(), game.chart.unwrap()].concat();
        assert!(!shown.contains("bottleneck") && !shown.contains("best"));
        moves += &game.ways_on[random.next_u32() as usize % game.ways_on.len()].0.to_string();
    }
}

/// Each claim that an ending can make is made exactly when playing every route bears it out.
#[test]
fn a_game_keeps_the_health_and_its_ending_is_true() {
    let (mut random, mut claims_seen) = (Pcg32::new(1, 0), HashSet::new());
    for sample in samples(700) {
        let (rules, floor) = (sample.rules, sample.rules.get_floor());
        let start = (floor + u64::from(random.next_u32() % 20)).min(rules.get_cap().unwrap_or(99));
        let (moves, game, ending) = play_out(&sample, start, &mut random);
        let said = [game.headline, ending.verdict, ending.reasons].join(" ");

        let (least, uncapped) = (sample.least(rules), rules.cap(999));
        let is_shut = sample.board[(0, 0)] == WALL;
        let is_alive = sample.play(rules, &moves, start).len() > moves.len();
        let is_across = is_alive && sample.routes().contains(&moves);
        let needs_after = |count: usize, rules| {
            let routes = sample.routes().into_iter().filter(|all| all.starts_with(&moves[..count]));
            routes.filter_map(|route| sample.need(rules, &route)).min()
        };
        let parting = (1..=moves.len()).find(|&count| needs_after(count, rules) != least);
        let entered = parting.map(|count| cells(&moves)[count]);
        let is_stuck = |rules: Rules| {
            let needs = rules.table(&sample.board).unwrap();
            entered.is_some_and(|(row, col)| needs.need(row, col).is_none())
        };
        for (claim, is_true) in [
            ("You cannot enter", is_shut),
            ("You got across", is_across),
            ("Walls hem you in", is_alive && !is_across),
            ("Your health ran out", !is_alive && !is_shut && floor <= 1),
            ("Your health fell below", !is_alive && !is_shut && floor > 1),
            ("impossible. No route survives", least.is_none()),
            ("walled off", sample.least(uncapped).is_none()),
            ("more than the cap allows", least.is_none() && sample.least(uncapped).is_some()),
            ("every route fails", least.is_some_and(|least| start < least)),
            ("was a best one", least.is_some() && parting.is_none()),
            ("is a dead end", is_stuck(uncapped)),
            ("nowhere under the cap", is_stuck(rules) && !is_stuck(uncapped)),
        ] {
            assert_eq!(said.contains(claim), is_true, "{claim}: {said} {:?}", sample.board);
            claims_seen.insert((claim, is_true));
        }
        assert!(least.is_none_or(|least| said.contains(&format!("health is {least}."))));
        assert_eq!(ending.best.is_some(), least.is_some());
        assert!(!said.contains("shown") && !said.contains("Here "), "{said}");
    }
    assert_eq!(claims_seen.len(), 2 * 12);
}

#[test]
fn a_game_says_where_the_route_parted_and_refuses_what_the_rules_do() {
    let board = sample();
    let lesson = Lesson::new(&board, Rules::new().cap(20)).unwrap();
    let ways_on = lesson.play(3, "RR").unwrap().ways_on;
    assert_eq!(ways_on, [(Move::Down, (1, 2))]);
    let ending = lesson.play(5, "D").unwrap().ending.unwrap();
    assert_eq!(
        ending.verdict,
        "The least starting health is 3. You started with 2 more than that."
    );
    assert!(ending.reasons.contains("it goes down instead of right"));
    assert_eq!(
        lesson.play(3, "RRDD").unwrap().ending.unwrap().reasons,
        "Your route was a best one."
    );
    assert_eq!(lesson.play(0, "").err(), Some(Error::StartBelowFloor(1)));
    assert_eq!(lesson.play(21, "").err(), Some(Error::StartAboveCap { start: 21, cap: 20 }));
    assert!(matches!(lesson.play(9, "RRR"), Err(Error::BadMoves(_))));
}

#[test]
fn only_the_true_need_is_right_and_a_hint_points_towards_it() {
    for Sample { board, rules } in samples(150) {
        let (lesson, needs) = (Lesson::new(&board, rules).unwrap(), rules.table(&board).unwrap());
        let mut known = HashSet::new();
        while let Some(&cell) = lesson.unknown(&known).first() {
            let need = needs.need(cell.0, cell.1).map(|need| need as i64);
            for guess in (-2..30).map(Some).chain([None]) {
                let Feedback::Wrong(why) = lesson.mark(cell, guess, &known).unwrap() else {
                    assert_eq!(guess, need);
                    continue;
                };
                let is_high = need.is_some() && guess > need;
                assert!(guess != need && !why.contains("first"));
                assert!(
                    !why.starts_with(if is_high { "Too little" } else { "Less will do" }),
                    "{why}"
                );
                assert!(need.is_none() || !why.contains('∞'), "{why}");
                assert!(need.is_some() || !why.contains("will do") && !why.contains("Some health"));
            }
            known.insert(cell);
        }
    }
}

/// The cap bites where it alone leaves a cell or a way on with no need, refuses a guess, or cuts a
/// gain short.
#[test]
fn a_reply_names_the_cap_exactly_where_it_bites() {
    let mut cases_seen = HashSet::new();
    for Sample { board, rules } in samples(150) {
        let Some(cap) = rules.get_cap() else { continue };
        let lesson = Lesson::new(&board, rules).unwrap();
        let [needs, uncapped] = [rules, rules.cap(999)].map(|rules| rules.table(&board).unwrap());
        let is_capped = |(row, col)| {
            let is_on_board = row < board.rows() && col < board.cols();
            is_on_board && needs.need(row, col).is_none() && uncapped.need(row, col).is_some()
        };
        let names_cap = |said: &str| said.contains(&format!("the cap of {cap}"));
        let all: HashSet<_> = lesson.unknown(&HashSet::new()).into_iter().collect();
        for &(row, col) in &all {
            let bites = [(row, col), (row, col + 1), (row + 1, col)].map(is_capped);
            let working = lesson.working((row, col)).unwrap();
            assert_eq!(names_cap(&working), bites.contains(&true), "{working}");
            cases_seen.insert(bites);
            for guess in rules.get_floor() as i64..30 {
                let mark = lesson.mark((row, col), Some(guess), &all).unwrap();
                let Feedback::Wrong(why) = mark else { continue };
                let is_cut = guess + i64::from(board[(row, col)].max(0)) > cap as i64;
                let is_dead_end = uncapped.need(row, col).is_none();
                let is_named = !is_dead_end && (is_cut || bites.contains(&true));
                assert_eq!(names_cap(&why), is_named, "{guess}: {why}");
            }
        }
    }
    assert!(cases_seen.len() >= 6, "{cases_seen:?}");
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
        let Feedback::Wrong(why) = lesson.mark(cell, Some(guess), known).unwrap() else { panic!() };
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
