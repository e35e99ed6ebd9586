//! What an explanation claims, against playing every route.

mod common;

use std::collections::BTreeSet;

use common::{Sample, WALL, cells, samples};
use minhp::{Board, Rules};
use minhp_draw::{Error, Explanation, Options, Show};

#[track_caller]
fn assert_says(explanation: &Explanation<'_>, claim: &str) {
    let said = format!("{}. {}", explanation.headline(), explanation.caption());
    assert!(said.contains(claim), "{claim:?} is not in:\n{}", explanation.text(80).unwrap());
}

/// The most cells that any route survives.
fn most_steps(sample: &Sample, rules: Rules, start: u64) -> usize {
    sample.routes().iter().map(|moves| sample.play(rules, moves, start).len()).max().unwrap()
}

/// The moves after a label such as `Route:` in the text.
fn moves_after(label: &str, explanation: &Explanation<'_>) -> String {
    let text = explanation.text(80).unwrap();
    let line = text.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    line.trim().replace("no moves", "")
}

#[test]
fn the_answer_or_the_reason_that_there_is_none() {
    let mut kinds = BTreeSet::new();
    for sample in samples(600) {
        let Sample { board, rules } = &sample;
        let explanation = Explanation::new(board, sample.options()).unwrap();
        let says = |claim: &str| assert_says(&explanation, claim);
        if let Some(least) = sample.least(*rules) {
            says(&format!("Least starting health: {least}."));
            let healths = sample.play(*rules, &moves_after("Route:", &explanation), least);
            let (index, lowest) = healths.iter().enumerate().min_by_key(|step| step.1).unwrap();
            let steps = board.rows() + board.cols() - 1;
            says(&format!("step {} of {steps}: it leaves {lowest} health", index + 1));
            kinds.insert("possible");
            continue;
        }
        says("Least starting health: impossible.");
        match (0..70).find(|&cap| sample.least(rules.cap(cap)).is_some()) {
            Some(least_cap) => {
                says(&format!("The least cap that leaves a route is {least_cap},"));
                let moves = moves_after("Nearest route:", &explanation);
                assert!(sample.need(rules.cap(least_cap), &moves).is_some());
                assert_stretch_costs_too_much(&sample, &moves, &explanation.caption());
                kinds.insert("over the cap");
            }
            None => match most_steps(&sample, Rules::new(), 99) {
                0 => says("its first cell is a wall"),
                steps => {
                    says(&format!("no route gets past step {steps} of"));
                    kinds.insert("walled off");
                }
            },
        }
    }
    assert_eq!(kinds.len(), 3);
}

/// The caption must name some stretch of the route with its true cost, which the cap does not allow.
fn assert_stretch_costs_too_much(sample: &Sample, moves: &str, caption: &str) {
    let allowed = sample.rules.get_cap().unwrap() - sample.rules.get_floor();
    assert!(caption.contains(&format!("can fall by only {allowed}.")), "{caption}");
    let route = cells(moves);
    let is_named = |stretch: &[(usize, usize)]| {
        let cost = -stretch.iter().map(|&cell| sample.board[cell]).sum::<i32>();
        let name = match stretch {
            [first, .., last] => format!("from {first:?} to {last:?}"),
            _ => format!("cell {:?} alone", stretch[0]),
        };
        i64::from(cost) > allowed as i64 && caption.contains(&format!("{name} costs {cost}."))
    };
    assert!((1..=route.len()).any(|length| route.windows(length).any(is_named)), "{caption}");
}

#[test]
fn a_start_suffices_or_gets_as_far_as_any_route_does() {
    let mut stalls = 0;
    for sample in samples(300) {
        let Some(least) = sample.least(sample.rules) else { continue };
        for start in [0, least / 2, least.saturating_sub(1), least, least + 3] {
            let options = Options { start: Some(start), ..sample.options() };
            let explained = Explanation::new(&sample.board, options);
            if let Some(cap) = sample.rules.get_cap().filter(|&cap| start > cap) {
                assert_eq!(explained.err(), Some(Error::StartAboveCap { start, cap }));
                continue;
            }
            let explanation = explained.unwrap();
            let claim = match most_steps(&sample, sample.rules, start) {
                _ if start >= least => {
                    let route = moves_after("Route:", &explanation);
                    let lowest =
                        sample.play(sample.rules, &route, start).into_iter().min().unwrap();
                    assert_says(&explanation, &format!("it leaves {lowest} health"));
                    format!("Starting with {start}: {} to spare", start - least)
                }
                _ if start < sample.rules.get_floor() => "at the start".into(),
                0 => "none survives the first cell".into(),
                steps => format!("none gets past step {steps} of"),
            };
            stalls += usize::from(claim.contains("gets past"));
            assert_says(&explanation, &claim);
        }
    }
    assert!(stalls > 100, "only {stalls} starts tested the search");
}

#[test]
fn a_tried_route_parts_where_the_last_best_route_leaves_it() {
    let mut partings = 0;
    for sample in samples(300) {
        let (rules, routes) = (sample.rules, sample.routes());
        let least = sample.least(rules);
        let is_best = |moves: &&String| least.is_some() && sample.need(rules, moves) == least;
        let best: Vec<_> = routes.iter().filter(is_best).collect();
        for moves in &routes {
            let options = Options { tried: Some(moves), ..sample.options() };
            let explained = Explanation::new(&sample.board, options);
            if let Some(index) = cells(moves).iter().position(|&cell| sample.board[cell] == WALL) {
                let error = explained.err().unwrap().to_string();
                assert!(error.contains(&format!("step {}", index + 1)), "{error}");
                continue;
            }
            let explanation = explained.unwrap();
            let says = |claim: &str| assert_says(&explanation, claim);
            match sample.need(rules, moves) {
                Some(need) => says(&format!("This route needs {need}.")),
                None => says("This route is impossible."),
            }
            let shared =
                |other: &str| moves.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
            match best.iter().map(|other| shared(other)).max() {
                None => says("The board is impossible."),
                Some(most) if most == moves.len() => says("It is a best route"),
                Some(most) => {
                    says(&format!("on leaving {:?}, step {} of", cells(moves)[most], most + 1));
                    let shown = moves_after("Best:", &explanation);
                    assert!(best.contains(&&shown) && shared(&shown) == most);
                    partings += 1;
                }
            }
        }
    }
    assert!(partings > 200, "only {partings} routes parted from a best one");
}

#[test]
fn every_question_in_every_form_keeps_the_wall_s_value_out() {
    for sample in samples(40) {
        let route = sample.routes().pop().unwrap();
        let starts = [None, Some(0), Some(4), sample.rules.get_cap().or(Some(u64::MAX))];
        for (start, tried) in starts.into_iter().flat_map(|s| [(s, None), (s, Some(&*route))]) {
            for &show in Show::ALL {
                let options = Options { start, tried, show, ..sample.options() };
                let Ok(explanation) = Explanation::new(&sample.board, options) else { continue };
                for form in [explanation.text(20), explanation.svg(), explanation.html()] {
                    let form = form.unwrap();
                    assert!(!form.contains("987654321") && !form.contains("\"NaN"), "{form}");
                }
            }
        }
    }
}

#[test]
fn the_largest_numbers_stay_exact() {
    let board = Board::from_rows([[i32::MAX, i32::MIN, i32::MIN, i32::MIN]]).unwrap();
    let explain = |rules, start| {
        let explanation = Explanation::new(&board, Options { rules, start, ..Options::default() });
        explanation.inspect(|explanation| assert!(explanation.svg().is_ok())).unwrap()
    };
    let rules = Rules::new().floor(u32::MAX);
    let least_cap = u64::from(u32::MAX) + (3 << 31);
    assert_says(&explain(rules.cap(1 << 32), None), &format!("leaves a route is {least_cap},"));
    let left = u64::MAX - (3 << 31);
    assert_says(&explain(rules.cap(u64::MAX), Some(u64::MAX)), &format!("it leaves {left} health"));
}
