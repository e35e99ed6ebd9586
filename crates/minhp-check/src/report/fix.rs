//! What a report says of the search for a fix.

use minhp::internal::printable;
use serde_json::{Value, json};

use super::{Block, Report};
use crate::change::{Change, FixOutcome, Step, by_line};
use crate::wording::listed;

impl<'a> Report<'a> {
    /// The changes with which the solution passed, in the order in which they were found.
    pub fn fix(&self) -> &'a [Step] {
        match self.fault().map(|fault| &fault.fix) {
            Some(FixOutcome::Found(steps)) => steps,
            _ => &[],
        }
    }

    pub(super) fn fix_as_json(&self) -> Value {
        let entry = |Step { change, place, .. }| {
            let mut entry = json!({ "line": place.line, "old": change.old, "new": change.new });
            place.cell.into_iter().for_each(|cell| entry["cell"] = cell.into());
            entry
        };
        by_line(self.fix()).into_iter().map(entry).collect()
    }

    pub(super) fn fix_blocks(&self, fix: &FixOutcome) -> Vec<Block> {
        let steps = match *fix {
            FixOutcome::NotTried => return Vec::new(),
            FixOutcome::Found(ref steps) => steps,
            FixOutcome::NotFound { tried, is_complete } => {
                return vec![Block::Prose(if is_complete {
                    format!(
                        "No small change makes it right, of {tried} that were tried, so look at the idea."
                    )
                } else {
                    format!(
                        "Time ran out after {tried} small changes were tried. None of those makes it right."
                    )
                })];
            }
        };
        let lines = by_line(steps);
        let places: Vec<_> = lines.iter().map(|step| step.place.within_file()).collect();
        let places = listed(&places, "and");
        let opening = match steps.len() {
            1 => format!("One small change to {places} makes it right:"),
            _ => format!("Two small changes, to {places}, make it right:"),
        };
        let mut blocks = vec![Block::Marked(opening, lines.iter().map(marked).collect())];
        blocks.extend(self.shows_fix.then(|| Block::Quoted(diff(lines))));
        blocks
    }
}

fn marked(Step { change: Change { old, marked, .. }, .. }: &Step) -> [String; 3] {
    let parts =
        [old[..marked.start].trim_start(), &old[marked.clone()], old[marked.end..].trim_end()];
    parts.map(|part| printable(&part.replace('\t', " ")))
}

/// A unified diff. A notebook's lines are counted within their cells.
fn diff(mut steps: Vec<Step>) -> String {
    steps.sort_by_key(|step| step.change.line);
    let file = &steps[0].place.file;
    // The tab tells `patch` where a name with spaces ends.
    let (mut text, mut added) = (format!("--- {file}\t\n+++ {file}\t\n"), 0);
    for Step { change, place, ending } in &steps {
        let lines = |sign: char, text: &str| {
            let line = |line: &str| Vec::from_iter(line.split('\t').map(printable)).join("\t");
            let lines: Vec<_> = text.split('\n').map(|it| format!("{sign}{}", line(it))).collect();
            let last = if ending.is_empty() { "\n\\ No newline at end of file\n" } else { ending };
            lines.join(if ending.is_empty() { "\n" } else { ending }) + last
        };
        let (line, count) = (place.line, change.new.split('\n').count());
        let cell = place.cell.map(|cell| format!(" cell {cell}")).unwrap_or_default();
        text += &format!("@@ -{line},1 +{},{count} @@{cell}\n", line + added);
        text += &(lines('-', &change.old) + &lines('+', &change.new));
        added += count - 1;
    }
    text
}
