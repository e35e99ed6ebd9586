//! Health along a walk, one step a line.

use std::iter;

use super::columns::{Column, side_by_side, span};
use super::grid::centred;
use super::style::{ALARM, FAINT, ROUTE, styled};
use crate::story::Walk;
use crate::words;

const GAP: usize = 2;
const LONGEST_BAR: usize = 24;
const SHORTEST_BAR: usize = 6;
/// The longest note after a bar.
const BOTTLENECK: &str = " bottleneck";

/// One line of the table: the start, a step, or the dots that stand for some steps.
#[derive(Default)]
struct StepLine {
    step: String,
    entered_by: &'static str,
    cell: String,
    value: String,
    health: Option<i128>,
    is_lowest: bool,
    is_capped: bool,
    /// Whether it is outside the run of steps around the lowest, which alone set the bars' scale.
    is_far: bool,
}

/// The start, `most` steps around the lowest, and the last step.
pub fn draw(walk: &Walk<'_>, most: usize, width: usize) -> String {
    let lines = lines(walk, most);
    let texts = |title: &str, text: &dyn Fn(&StepLine) -> String| {
        iter::once(styled(FAINT, title)).chain(lines.iter().map(text)).collect::<Vec<_>>()
    };
    let mut columns = vec![
        Column::right(texts("step", &|line| line.step.clone())),
        Column::left(texts("move", &|line| line.entered_by.into())),
        Column::left(texts("cell", &|line| line.cell.clone())),
        Column::right(texts("value", &|line| line.value.clone())),
        Column::right(texts("health", &|line| match (line.health, line.is_lowest) {
            (None, _) => String::new(),
            (Some(health), false) => health.to_string(),
            (Some(health), true) => styled(ALARM, &health.to_string()),
        })),
    ];
    // Drop columns until the lowest step's star fits: the move, then the value, then the cell.
    for column in [1, 2, 1] {
        if span(&columns, GAP) + GAP + 1 > width {
            columns.remove(column);
        }
    }

    let room = width.saturating_sub(span(&columns, GAP) + GAP);
    if room > 0 {
        let note = if walk.is_fatal() { " dies" } else { BOTTLENECK };
        columns.push(Column::left(iter::once(String::new()).chain(bars(&lines, note, room))));
    }
    side_by_side(&columns, GAP, width)
}

/// Each line's health as a bar, with `note` after the lowest. In little room, a star alone.
fn bars(lines: &[StepLine], note: &str, room: usize) -> impl Iterator<Item = String> {
    let size = |line: &StepLine| line.health.unwrap_or(0).max(0).unsigned_abs();
    let top = lines.iter().filter(|line| !line.is_far).map(size).max().unwrap_or(1);
    let longest = room.saturating_sub(BOTTLENECK.len()).min(LONGEST_BAR) as u128;
    lines.iter().map(move |line| {
        if longest < SHORTEST_BAR as u128 {
            return if line.is_lowest { styled(ALARM, "*") } else { String::new() };
        }
        let blocks = (size(line) * longest).div_ceil(top.max(longest));
        let overrun = if blocks > longest { "»" } else { "" };
        match "■".repeat(blocks.min(longest) as usize) + overrun {
            bar if line.is_lowest => styled(ALARM, (bar + note).trim_start()),
            bar if line.is_capped => styled(ROUTE, (bar + " capped").trim_start()),
            bar if bar.is_empty() => bar,
            bar => styled(ROUTE, &bar),
        }
    })
}

fn lines(walk: &Walk<'_>, most: usize) -> Vec<StepLine> {
    let near = centred(walk.lowest.number - 1, most, walk.length());
    let is_near = |number: usize| near.contains(&(number - 1));

    let (health, is_far) = (Some(walk.start.into()), !is_near(1));
    let mut lines = vec![StepLine { step: "start".into(), health, is_far, ..StepLine::default() }];
    let mut shown = 0;
    for step in walk.steps().filter(|step| is_near(step.number) || step.number == walk.length()) {
        if step.number > shown + 1 {
            lines.push(StepLine { step: "…".into(), ..StepLine::default() });
        }
        shown = step.number;
        lines.push(StepLine {
            step: step.number.to_string(),
            entered_by: match step.number {
                1 => "enter",
                number => words::direction(walk.moves[number - 2]),
            },
            cell: words::plain_spaces(&words::place(step.cell)),
            value: match step.value {
                0 => "0".into(),
                value => format!("{value:+}"),
            },
            health: Some(step.health),
            is_lowest: step.number == walk.lowest.number,
            is_capped: step.is_capped,
            is_far: !is_near(step.number),
        });
    }
    lines
}
