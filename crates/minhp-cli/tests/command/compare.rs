//! `minhp compare`.

use crate::common::{command, minhp, run};
use crate::samples::{judge_text, noisy, one_line};
use minhp::Approach;
use serde_json::{Value, json};

fn objects(args: &[&str], stdin: &str) -> Vec<Value> {
    let text = minhp(&[&["compare", "--json"], args].concat(), stdin).success();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(objects: &[Value], key: &str) -> Value {
    objects.iter().map(|object| object.get(key).cloned().unwrap_or("absent".into())).collect()
}

#[test]
fn counts_the_work_on_the_sample() {
    let all = objects(&["examples/sample-2.txt", "--case", "2"], "");
    assert_eq!(column(&all, "approach"), json!(["recursion", "memo", "table", "sweep"]));
    assert_eq!(column(&all, "min_health"), json!([1, 1, 1, 1]));
    assert_eq!(column(&all, "skipped"), json!([false, false, false, false]));
    assert_eq!(column(&all, "calls"), json!([363, 49, "absent", "absent"]));
    assert_eq!(column(&all, "max_depth"), json!([9, 9, "absent", "absent"]));
    assert_eq!(column(&all, "cells_computed"), json!([251, 25, 25, 25]));
    assert!(all.iter().all(|object| object["seconds"].as_f64().unwrap() > 0.0));
}

#[test]
fn memory_is_what_the_allocator_hands_out_and_a_frame_for_each_open_call() {
    let memory = |object: &Value| object["memory_bytes"].as_u64().unwrap();
    // The sweep takes narrow rows, a wide row, and both.
    for board in
        [noisy(30, 200, -9..=9, 0), noisy(30, 9, -9..=9, 1), noisy(40, 50, i32::MIN..=0, 2)]
    {
        let all = objects(&[], &judge_text(&board));
        let heap = |approach: Approach| {
            allocation_counter::measure(|| drop(approach.min_health(&board))).bytes_max
        };
        assert_eq!(memory(&all[2]), heap(Approach::Table));
        assert_eq!(memory(&all[3]), heap(Approach::Sweep));
        let stack = memory(&all[1]) - heap(Approach::Memo);
        let frame = stack / all[1]["max_depth"].as_u64().unwrap();
        assert!((16..=512).contains(&frame), "{all:?}");
    }
}

#[test]
fn the_rules_hold_for_every_approach() {
    let board = "[[0,20,-15],[-3,-15,0],[0,0,0]]";
    for (flags, answer) in [
        (&["--cap", "15"][..], json!(4)),
        (&["--floor", "0"], json!(0)),
        (&["--wall", "20", "--floor", "2"], json!(5)),
        (&["--wall", "-3", "--cap", "15"], json!(null)),
    ] {
        let all = objects(flags, board);
        assert_eq!(column(&all, "min_health"), json!([answer, answer, answer, answer]));
        assert_eq!(column(&all, "skipped"), json!([false, false, false, false]));
        assert_eq!(column(&all, "cells_computed"), json!([19, 9, 9, 9]));
    }
    let text = minhp(&["compare", "--wall", "0"], board).success();
    assert_eq!(text.matches("impossible").count(), 4, "{text}");
    let refused = minhp(&["compare", "--floor", "5", "--cap", "4"], board);
    refused.assert_refused("--cap 4");
}

#[test]
fn a_hopeless_approach_is_skipped_with_the_calls_it_would_need() {
    for (side, needed) in [(15, "230001839"), (40, "about 1.6e23")] {
        let board = noisy(side, side, -9..=3, side);
        let (all, answer) = (objects(&[], &judge_text(&board)), board.min_health());
        assert_eq!(column(&all, "min_health"), json!([null, answer, answer, answer]));
        assert_eq!(column(&all, "skipped"), json!([true, false, false, false]));
        assert_eq!(column(&all, "calls"), json!([null, 2 * side * side - 1, "absent", "absent"]));
        assert_eq!(column(&all, "calls_needed"), json!([needed, "absent", "absent", "absent"]));

        let text = one_line(&minhp(&["compare"], judge_text(&board)).success());
        assert!(text.contains("recursion skipped - - - - -"), "{text}");
        assert!(
            text.contains(&format!("Skipped recursion: it would make {needed} calls")),
            "{text}"
        );
    }
}

#[test]
fn the_table_names_its_board_and_fits_the_width() {
    let with_width = |width: usize| {
        let mut command = command(&["compare", "examples/sample-2.txt", "--case", "2"]);
        let text = run(command.env("COLUMNS", width.to_string()), "").success();
        assert!(text.lines().all(|line| line.chars().count() <= width), "{text}");
        one_line(&text)
    };
    let text = with_width(80);
    for part in
        ["board 2 of 2", "recursion 1 363 251 9 ", "table 1 - 25 - 200 B", "O(2^(N+M)) O(N+M)"]
    {
        assert!(text.contains(part), "{text}");
    }
    assert!(with_width(30).contains("O(2^(N+M))"));
}
