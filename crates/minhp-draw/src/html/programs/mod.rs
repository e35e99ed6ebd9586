//! The approaches as real programs, under a board's own rules, for the player to show.
//!
//! Each language has a file of sections. In a section, `@name` ends the line that the player's
//! steps of that name run. Needs come from `arrive(after, board[r][c])`, which the section `rules`
//! defines. With no wall and no cap it is one short formula, and that is written in its place.

use serde_json::{Map, Value, json};

use crate::story::Puzzle;

/// Each language's name, its sections, and its function for the larger of two numbers.
const LANGUAGES: [(&str, &str, &str); 2] = [
    ("Python", include_str!("python.txt"), "max"),
    ("JavaScript", include_str!("javascript.txt"), "Math.max"),
];

/// The `programs` of a `Trace` in player/steps.js: for each language, its lines and their names.
pub fn of(approach: &str, puzzle: Puzzle<'_>) -> Map<String, Value> {
    let program = |(language, sections, max): (&str, &str, &str)| {
        let solution = section(sections, approach);
        let text = match puzzle.has_dead_ends() {
            true => format!("{solution}\n{}", section(sections, "rules")),
            false => solution
                .replace("arrive(", &format!("{max}(FLOOR, "))
                .replace(", board[r][c])", " - board[r][c])"),
        };
        let lines = text.lines().filter_map(|line| under_rules(line, puzzle));
        (language.to_owned(), lines.collect())
    };
    LANGUAGES.into_iter().map(program).collect()
}

fn section<'a>(sections: &'a str, name: &str) -> &'a str {
    let mut named = sections.split("--- ").filter_map(|section| section.split_once('\n'));
    named.find(|(heading, _)| heading.trim() == name).expect("each language has each section").1
}

/// A line and its name, unless it is about a rule that the board does not have.
fn under_rules(line: &str, puzzle: Puzzle<'_>) -> Option<Value> {
    let (text, name) = line.split_once(" @").unwrap_or((line, ""));
    let text = text.replace("FLOOR", &puzzle.floor().to_string());
    let text = match name {
        "wall" => puzzle.has_walls().then_some(text)?,
        "cap" => text.replace("CAP", &puzzle.cap()?.to_string()),
        _ => text,
    };
    Some(json!([text, name]))
}
