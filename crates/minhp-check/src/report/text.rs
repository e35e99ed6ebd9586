//! A report's blocks, set out for a terminal or handed to a page.

use anstyle::AnsiColor;
use minhp_draw::terminal::{self, Entry, Grid, Mark, paragraph, styled};
use serde_json::{Value, json};

use super::{Block, Report, Venue};
use crate::{Groups, Standing, Verdict};

impl Report<'_> {
    /// The report for a terminal of this width, with colours.
    pub fn text(&self, venue: Venue<'_>, width: usize) -> String {
        self.set_out(self.blocks(venue), width)
    }

    /// The same for some of its blocks.
    pub fn set_out(&self, blocks: Vec<Block>, width: usize) -> String {
        let mut text = String::new();
        let mut is_open = true;
        for block in blocks {
            // What the groups mean follows them with no gap.
            if !(text.is_empty() || is_open && matches!(block, Block::Prose(_))) {
                text.push('\n');
            }
            is_open = matches!(block, Block::Groups(_));
            text += &match block {
                Block::Headline(rest) => format!("{}{rest}\n", self.coloured(self.title())),
                Block::Prose(prose) => paragraph(&prose, width),
                Block::Quoted(lines) => lines,
                Block::Marked(prose, lines) => {
                    let line = |[before, marked, after]: &[String; 3]| {
                        let under = " ".repeat(before.chars().count())
                            + &"^".repeat(marked.chars().count());
                        format!("    {before}{marked}{after}\n    {}\n", self.coloured(&under))
                    };
                    paragraph(&prose, width) + &lines.iter().map(line).collect::<String>()
                }
                Block::Groups(groups) => standings(groups, width),
                Block::Grids(grids, key) if key.is_empty() => terminal::grids(&grids, width),
                Block::Grids(grids, key) => {
                    terminal::grids(&grids, width) + &paragraph(&key, width)
                }
                Block::Next(step, command) => {
                    let command = command.map(|command| format!("    {command}\n"));
                    paragraph(&format!("Next, {step}"), width) + &command.unwrap_or_default()
                }
            };
        }
        text
    }

    /// `text` in the verdict's colour.
    pub fn coloured(&self, text: &str) -> String {
        let is_accepted = matches!(self.verdict, Verdict::Accepted { .. });
        styled(
            if is_accepted { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold(),
            text,
        )
    }

    /// Blocks as JSON, for a page to set out. Each is an object, whose first key says what it is.
    pub fn layout(&self, blocks: Vec<Block>) -> Value {
        let entry = |Entry { text, mark }: &Entry| {
            let mark = match mark {
                Mark::Route => Some("route"),
                Mark::Focus => Some("focus"),
                _ => None,
            };
            json!({ "text": text, "mark": mark })
        };
        let grid = |Grid { title, rows }: &Grid| {
            let rows: Value =
                rows.iter().map(|row| Value::from_iter(row.iter().map(entry))).collect();
            json!({ "title": title, "rows": rows })
        };
        let block = |block| match block {
            Block::Headline(rest) => json!({ "headline": rest, "title": self.title() }),
            Block::Prose(prose) => json!({ "prose": prose }),
            Block::Marked(prose, lines) => json!({ "lines": lines, "prose": prose }),
            Block::Quoted(lines) => json!({ "quoted": lines }),
            Block::Groups(groups) => {
                let groups = groups.iter().map(|(group, standing)| json!({ "name": group.name(), "standing": standing.word() }));
                json!({ "groups": Value::from_iter(groups) })
            }
            Block::Grids(grids, key) => {
                json!({ "grids": Value::from_iter(grids.iter().map(grid)), "key": key })
            }
            Block::Next(step, command) => {
                json!({ "next": format!("Next, {step}"), "command": command })
            }
        };
        blocks.into_iter().map(block).collect()
    }
}

/// A line for each standing, with its groups.
fn standings(groups: Groups, width: usize) -> String {
    let line = |standing: Standing| {
        let names: Vec<_> = groups
            .iter()
            .filter(|&(_, own)| own == standing)
            .map(|(group, _)| group.name())
            .collect();
        let label = format!("Groups {}:", standing.word());
        (!names.is_empty()).then(|| paragraph(&format!("{label:15} {}", names.join(", ")), width))
    };
    [Standing::Passed, Standing::Failed, Standing::Skipped].into_iter().filter_map(line).collect()
}
