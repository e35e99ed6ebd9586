//! `minhp compare`: the approaches side by side.

use std::iter;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use minhp::{Approach, Board};
use minhp_draw::terminal::{self, Column, STRONG, paragraph, styled};
use serde_json::{Value, json};

use super::explain::case_number;
use crate::chosen::Chosen;
use crate::cost::{self, Cost, Skipped};
use crate::failure::{DONE, Exit};
use crate::input::ReadArgs;
use crate::output;
use crate::rules::RuleArgs;

#[derive(clap::Args)]
#[command(after_help = "The approaches are recursion, memo, table and sweep, which Step through \
calls \"one row\".\n\nExamples:\n  minhp compare boards.txt\n  \
minhp compare boards.txt --case 2 --json\n  minhp compare level.txt --wall -9999 --cap 100")]
pub struct Args {
    /// File of boards; none, or -, means standard input
    file: Option<PathBuf>,
    /// Which board of the file, counted from 1
    #[arg(long, value_name = "K", default_value = "1", value_parser = case_number)]
    case: NonZeroUsize,
    /// Print one JSON object a line, one for each approach
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

type Row = (Approach, Result<Cost, Skipped>);

impl Args {
    pub fn run(self) -> Exit {
        let chosen = self.read.choose(self.file.as_deref(), &self.rules, self.case)?;
        let (board, rules) = (&chosen.board, chosen.rules);
        let rows: Vec<Row> =
            Approach::ALL.iter().map(|&a| (a, cost::measure(a, board, rules))).collect();
        if self.json {
            output::print(|out| {
                rows.iter().try_for_each(|row| writeln!(out, "{}", object(row, board)))
            })?;
        } else {
            output::print_styled(&report(&chosen, &rows, output::width()))?;
        }
        Ok(DONE)
    }
}

/// Of time, and of working memory, on a board of N rows and M columns.
fn complexity(approach: Approach) -> (&'static str, &'static str) {
    match approach {
        Approach::Recursion => ("O(2^(N+M))", "O(N+M)"),
        Approach::Sweep => ("O(NM)", "O(M)"),
        _ => ("O(NM)", "O(NM)"),
    }
}

fn object((approach, outcome): &Row, board: &Board<'_>) -> Value {
    let cost = outcome.as_ref().ok();
    let mut object = json!({
        "approach": approach.name(),
        "min_health": cost.and_then(|cost| cost.min_health),
        "skipped": cost.is_none(),
    });
    if let Some(needed) = cost::calls_needed(*approach, board) {
        let recursion = cost.and_then(|cost| cost.recursion);
        object["calls"] = recursion.map(|recursion| recursion.calls).into();
        if cost.is_none() {
            // As text, since it can pass even the range of a float.
            object["calls_needed"] = needed.into();
        }
        object["max_depth"] = recursion.map(|recursion| recursion.depth).into();
    }
    object["cells_computed"] = cost.map(|cost| cost.cells_computed).into();
    object["memory_bytes"] = cost.map(|cost| cost.memory_bytes).into();
    object["seconds"] = cost.map(|cost| cost.seconds).into();
    let (time, memory) = complexity(*approach);
    object["time_complexity"] = time.into();
    object["memory_complexity"] = memory.into();
    object
}

fn report(chosen: &Chosen, rows: &[Row], width: usize) -> String {
    let texts = |title: &str, text: &dyn Fn(&Row) -> String| {
        iter::once(styled(STRONG, title)).chain(rows.iter().map(text)).collect::<Vec<_>>()
    };
    let measured = |title: &str, text: fn(&Cost) -> Option<String>| {
        Column::right(texts(title, &|(_, cost)| {
            cost.as_ref().ok().and_then(text).unwrap_or_else(|| "-".into())
        }))
    };
    let named = |title: &str, text: fn(Approach) -> &'static str| {
        Column::left(texts(title, &|(approach, _)| text(*approach).into()))
    };
    let costs = [
        named("approach", Approach::name),
        Column::right(texts("answer", &|(_, cost)| match cost {
            Ok(Cost { min_health: Some(answer), .. }) => answer.to_string(),
            Ok(_) => "impossible".into(),
            Err(_) => "skipped".into(),
        })),
        measured("calls", |cost| Some(cost.recursion?.calls.to_string())),
        measured("cells", |cost| Some(cost.cells_computed.to_string())),
        measured("depth", |cost| Some(cost.recursion?.depth.to_string())),
        measured("memory", |cost| {
            Some(with_unit(cost.memory_bytes as f64, &["B", "kB", "MB", "GB"]))
        }),
        measured("time", |cost| Some(with_unit(cost.seconds * 1e9, &["ns", "µs", "ms", "s"]))),
    ];
    let complexities = [
        named("approach", Approach::name),
        named("time complexity", |approach| complexity(approach).0),
        named("memory complexity", |approach| complexity(approach).1),
    ];
    let key = "cells: needs worked out, repeats included. depth: the most calls open at once. \
               memory: beyond the board itself. N, M: the rows and columns.";
    let skips = rows.iter().filter_map(|row| skip_note(row, &chosen.board));
    let skips: String = skips.map(|note| paragraph(&note, width)).collect();
    [
        chosen.heading(width),
        terminal::side_by_side(&costs, 2, width) + &skips,
        terminal::side_by_side(&complexities, 2, width),
        paragraph(key, width),
    ]
    .join("\n")
}

fn skip_note((approach, outcome): &Row, board: &Board<'_>) -> Option<String> {
    let obstacle = match outcome.as_ref().err()? {
        Skipped::TooSlow => "too many to count and time in a few seconds",
        Skipped::OutOfMemory => "and there is not the memory for that",
    };
    let work = match cost::calls_needed(*approach, board) {
        Some(calls) => format!("make {calls} calls"),
        None => format!("work out {} cells", board.cells().len()),
    };
    Some(format!("Skipped {approach}: it would {work}, {obstacle}."))
}

/// To two or three figures, in the largest of these units, each a thousand of the one before.
fn with_unit(mut amount: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while amount >= 999.5 && unit + 1 < units.len() {
        (amount, unit) = (amount / 1000.0, unit + 1);
    }
    let decimals = usize::from(unit > 0 && amount < 9.95);
    format!("{amount:.decimals$} {}", units[unit])
}

#[test]
fn amounts_round_into_the_next_unit() {
    let shown =
        [8.0, 999.4, 999.6, 9_940.0, 9_960.0, 5e9].map(|n| with_unit(n, &["B", "kB", "MB"]));
    assert_eq!(shown, ["8 B", "999 B", "1.0 kB", "9.9 kB", "10 kB", "5000 MB"]);
}
