//! Health along a route, one step a line.

use std::iter;

use minhp::{Board, Move, Route};

use super::columns::{Column, side_by_side, span};
use super::grid::centred;
use super::{ALARM, FAINT, ROUTE, styled};

const GAP: usize = 2;
const LONGEST_BAR: usize = 24;
const SHORTEST_BAR: usize = 6;
const NOTE: &str = " bottleneck";

#[derive(Default)]
struct Line {
    step: String,
    entered_by: String,
    cell: String,
    value: String,
    health: Option<u128>,
    is_bottleneck: bool,
    /// Set apart from the steps around the bottleneck, and so from the scale of their bars.
    is_far: bool,
}

/// The start, `most` steps around the bottleneck, and the last step, for a player who starts with
/// `spare` more than the answer.
pub fn draw(board: &Board<'_>, route: &Route, spare: u64, most: usize, width: usize) -> String {
    let lines = lines(board, route, spare, most);
    let texts = |title: &str, text: &dyn Fn(&Line) -> String| {
        iter::once(styled(FAINT, title)).chain(lines.iter().map(text)).collect::<Vec<_>>()
    };
    let mut columns = vec![
        Column::right(texts("step", &|line| line.step.clone())),
        Column::left(texts("move", &|line| line.entered_by.clone())),
        Column::left(texts("cell", &|line| line.cell.clone())),
        Column::right(texts("value", &|line| line.value.clone())),
        Column::right(texts("health", &|line| match (line.health, line.is_bottleneck) {
            (None, _) => String::new(),
            (Some(health), false) => health.to_string(),
            (Some(health), true) => styled(ALARM, &health.to_string()),
        })),
    ];
    // Make room for the bottleneck's mark: the move goes first, then the value, then the cell.
    for spared in [1, 2, 1] {
        if span(&columns, GAP) + GAP + 1 > width {
            columns.remove(spared);
        }
    }

    let room = width.saturating_sub(span(&columns, GAP) + GAP);
    let top =
        lines.iter().filter(|line| !line.is_far).filter_map(|line| line.health).max().unwrap_or(1);
    let longest = room.saturating_sub(NOTE.len()).min(LONGEST_BAR) as u128;
    let remark = |line: &Line| {
        if longest < SHORTEST_BAR as u128 {
            return if line.is_bottleneck { styled(ALARM, "*") } else { String::new() };
        }
        let blocks = (line.health.unwrap_or(0) * longest).div_ceil(top.max(longest));
        let overrun = if blocks > longest { "»" } else { "" };
        match "■".repeat(blocks.min(longest) as usize) + overrun {
            bar if line.is_bottleneck => styled(ALARM, &(bar + NOTE)),
            bar if bar.is_empty() => bar,
            bar => styled(ROUTE, &bar),
        }
    };
    if room > 0 {
        columns.push(Column::left(iter::once(String::new()).chain(lines.iter().map(remark))));
    }
    side_by_side(&columns, GAP, width)
}

fn lines(board: &Board<'_>, route: &Route, spare: u64, most: usize) -> Vec<Line> {
    let with_spare = |health: u64| Some(u128::from(health) + u128::from(spare));
    let (count, bottleneck) = (route.health().len(), route.bottleneck_step());
    let near = centred(bottleneck, most, count);
    let shown = |&(index, _): &(usize, _)| near.contains(&index) || index + 1 == count;

    let health = with_spare(route.min_health());
    let mut lines =
        vec![Line { step: "start".into(), health, is_far: near.start > 0, ..Line::default() }];
    let mut next = 0;
    for (index, (row, col)) in route.cells().enumerate().filter(shown) {
        if index != next {
            lines.push(Line { step: "…".into(), ..Line::default() });
        }
        next = index + 1;
        lines.push(Line {
            step: next.to_string(),
            entered_by: match index.checked_sub(1).map(|before| route.moves()[before]) {
                None => "enter".into(),
                Some(Move::Right) => "right".into(),
                Some(Move::Down) => "down".into(),
            },
            cell: format!("({row}, {col})"),
            value: match board[(row, col)] {
                0 => "0".into(),
                value => format!("{value:+}"),
            },
            health: with_spare(route.health()[index]),
            is_bottleneck: index == bottleneck,
            is_far: !near.contains(&index),
        });
    }
    lines
}
