//! The steps of the library's approaches on one board, written down for the player.

use std::cmp::Reverse;

use minhp::{Approach, CallCount, Event};
use serde_json::{Value, json};

use super::programs;
use crate::story::Puzzle;

/// The player shows every cell and every call, so it takes boards only up to 50×50 or the like...
const MOST_CELLS: usize = 2500;
/// ...and plain recursion up to 7×7 or the like.
const MOST_CALLS: u64 = 6000;

/// The `Recording` of player/steps.js; or why the page has no player.
pub fn record(puzzle: Puzzle<'_>) -> Result<Value, String> {
    let count = puzzle.board.cells().len();
    if count > MOST_CELLS {
        return Err(format!(
            "The player is left out: it steps through boards of up to {MOST_CELLS} cells, and this \
             one has {count}. To compare the approaches on it, run minhp compare."
        ));
    }
    let by_table = events(Approach::Table, puzzle);
    let by_row = by_table.clone().map(|mut events| {
        // One row works out the same needs, from the last cell back along each row in turn.
        events.sort_by_key(|event| Reverse((event[1].as_u64(), event[2].as_u64())));
        events
    });
    let traces = [
        ("recursion", events(Approach::Recursion, puzzle)),
        ("memo", events(Approach::Memo, puzzle)),
        ("table", by_table),
        ("one row", by_row),
    ]
    .map(|(name, events)| {
        let programs = programs::of(name, puzzle);
        let (left_out, events) = (events.as_ref().err(), events.as_deref().unwrap_or_default());
        json!({ "name": name, "events": events, "leftOut": left_out, "programs": programs })
    });
    Ok(json!({
        "rows": puzzle.board.rows(),
        "cols": puzzle.board.cols(),
        "cells": puzzle.cells().map(|cell| puzzle.value(cell)).collect::<Vec<_>>(),
        "floor": puzzle.floor(),
        // As text, since it can pass what JavaScript holds exactly.
        "cap": puzzle.cap().map(|cap| cap.to_string()),
        "traces": traces,
    }))
}

fn events(approach: Approach, Puzzle { board, rules }: Puzzle<'_>) -> Result<Vec<Value>, String> {
    let calls = CallCount::of_recursion(board);
    if approach == Approach::Recursion && calls.exact().is_none_or(|calls| calls > MOST_CALLS) {
        return Err(format!(
            "Plain recursion is left out: on this board it would make {calls} calls, and the \
             player shows up to {MOST_CALLS}. The memo makes the same calls without the repeats."
        ));
    }
    // On so few cells every need is below 2^53, and so exact in JavaScript.
    let mut events = Vec::new();
    let traced = approach.trace_under(board, rules, |event| {
        events.push(match event {
            Event::Call { row, col } => json!(["call", row, col]),
            Event::OffBoard => json!(["off"]),
            Event::Remembered { need } => json!(["hit", need]),
            Event::Computed { row, col, need } => json!(["need", row, col, need]),
            Event::RememberedImpossible => json!(["hit", null]),
            Event::Impossible { row, col } => json!(["need", row, col, null]),
            _ => return,
        });
    });
    traced.map(|_| events).map_err(|error| format!("This approach is left out: {error}."))
}
