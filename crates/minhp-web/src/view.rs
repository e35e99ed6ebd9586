//! What each of the page's views shows of a setup, as JSON.

use std::collections::HashSet;

use minhp_draw::{Cell, Diagram, Ending, Feedback, Game, Show, Solution};
use serde_json::{Value, json};

use crate::problem::{Problem, Result};
use crate::setup::{self, Setup};
use crate::trap::Trap;

/// A small board comes as diagrams to edit, and a large one as a figure to look at.
pub fn solved(setup: &Setup) -> Result<Value> {
    let explanation = setup.explanation(Show::Route)?;
    let mut view = json!({
        "rules": explanation.rules(),
        "headline": explanation.headline(),
        "floor": setup.floor.to_string(),
        "cap": setup.cap.map(|cap| cap.to_string()).unwrap_or_default(),
    });
    match setup.lesson() {
        Ok(lesson) => {
            let Solution { board, needs, chart, overview, caption } = lesson.solution()?;
            view["small"] = json!({
                "cells": cells(setup),
                "board": diagram(board),
                "needs": diagram(needs),
                "chart": chart,
                "overview": overview,
                "caption": caption,
            });
        }
        Err(why) => view["large"] = json!({ "figure": explanation.figure()?, "why": why.message }),
    }
    Ok(view)
}

/// The route of a wrong method, on a board that fools it.
pub fn detour(setup: &Setup, trap: Trap) -> Result<Value> {
    let detour = trap.detour(&setup.board).filter(|_| *setup == Setup::new(setup.board.clone()));
    let detour = detour.ok_or_else(|| Problem::new("this board does not fool that method"))?;
    Ok(json!({
        "title": format!("{} needs {}", trap.route_name(), detour.need),
        "wrong": diagram(setup.lesson()?.route(&detour.moves, detour.need)?),
        "reason": detour.reason,
    }))
}

pub fn unsolved(setup: &Setup) -> Result<Value> {
    Ok(json!({ "rules": rules(setup)?, "board": diagram(setup.lesson()?.board()?) }))
}

pub fn game(setup: &Setup, start: &str, moves: &str) -> Result<Value> {
    let start = setup::number(start, "the starting health", u64::MAX)?;
    let Game { headline, remark, board, chart, cell, ways_on, ending } =
        setup.lesson()?.play(start, moves)?;
    let ways_on =
        ways_on.iter().map(|(way, cell)| json!({ "move": way.to_string(), "cell": cell }));
    let ending = ending.map(|Ending { verdict, reasons, best, turn }| {
        json!({ "verdict": verdict, "reasons": reasons, "best": best.map(diagram), "turn": turn })
    });
    Ok(json!({
        "rules": rules(setup)?,
        "headline": headline,
        "remark": remark,
        "board": diagram(board),
        "chart": chart,
        "cell": cell,
        "waysOn": ways_on.collect::<Vec<_>>(),
        "ending": ending,
    }))
}

/// The table as far as it is known. Once it is full, the answer shows too.
pub fn table(setup: &Setup, known: Vec<Cell>) -> Result<Value> {
    let (lesson, known) = (setup.lesson()?, HashSet::from_iter(known));
    let unknown = lesson.unknown(&known);
    let (board, needs, headline) = if unknown.is_empty() {
        let Solution { board, needs, .. } = lesson.solution()?;
        (board, needs, Some(setup.explanation(Show::Route)?.headline()))
    } else {
        (lesson.board()?, lesson.table(&known)?, None)
    };
    Ok(json!({
        "rules": rules(setup)?,
        "about": lesson.about_needs(),
        "headline": headline,
        "board": diagram(board),
        "needs": diagram(needs),
        "cells": cells(setup),
        "unknown": unknown,
    }))
}

/// With no guess, the learner has asked to be shown.
pub fn mark(setup: &Setup, known: Vec<Cell>, cell: Cell, guess: Option<&str>) -> Result<Value> {
    let (lesson, cell) = (setup.lesson()?, setup.on_board(cell)?);
    let mark = match guess {
        Some(text) => lesson.mark(cell, typed_need(text)?, &HashSet::from_iter(known))?,
        None => Feedback::Right(lesson.working(cell)?),
    };
    let (Feedback::Right(reason) | Feedback::Wrong(reason)) = &mark;
    Ok(json!({ "isRight": matches!(mark, Feedback::Right(_)), "reason": reason }))
}

pub fn recording(setup: &Setup) -> Result<Value> {
    let lesson = setup.lesson()?;
    let recording = lesson.recording().map_err(Problem::new)?;
    Ok(json!({ "rules": rules(setup)?, "about": lesson.preface()?, "recording": recording }))
}

/// An SVG file: the answer, or a blank worksheet.
pub fn picture(setup: &Setup, is_blank: bool) -> Result<String> {
    Ok(setup.explanation(if is_blank { Show::Blank } else { Show::Route })?.svg()?)
}

fn rules(setup: &Setup) -> Result<String> {
    Ok(setup.explanation(Show::Blank)?.rules())
}

fn cells(setup: &Setup) -> Vec<Vec<String>> {
    let texts = |row: Vec<_>| row.into_iter().map(setup::cell_text).collect();
    setup.rows().into_iter().map(texts).collect()
}

/// `None` is ∞.
fn typed_need(text: &str) -> Result<Option<i64>> {
    match &*text.trim().to_lowercase().replace('−', "-") {
        "x" | "∞" | "inf" => Ok(None),
        digits => digits
            .parse()
            .map(Some)
            .map_err(|_| Problem::new("a need is a whole number, or x where no health is enough")),
    }
}

fn diagram(Diagram { svg, key, shape, size, origin, pitch, font_size }: Diagram) -> Value {
    json!({
        "svg": svg,
        "key": key,
        "shape": shape,
        "size": size,
        "origin": origin,
        "pitch": pitch,
        "fontSize": font_size,
    })
}
