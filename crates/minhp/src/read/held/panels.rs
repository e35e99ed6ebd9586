//! A wide table that pandas, R or Octave has printed in panels, one below the other.

use crate::read::text::{is_digit, range_in};
use crate::read::{Kind, ReadError, Result, Text};

/// R starts no new panel before a line is about this long.
const FULL_LINE: usize = 60;

/// The lines above the panels, and the lines of each.
type Panels<'t> = (&'t str, Vec<Vec<&'t str>>);

pub fn are_in(text: &str) -> bool {
    text.lines().any(|line| column_range(line).is_some() || line.trim_ascii_end().ends_with(" \\"))
        || under_repeated_labels(text).is_some()
}

/// With each row on one line.
pub fn joined(text: Text) -> Result<Text> {
    let numbered = under_numbers(&text)?;
    let has_labels = numbered.is_none();
    let Some((above, panels)) = numbered.or_else(|| under_repeated_labels(&text)) else {
        let is_cut = |line: &&str| line.trim_ascii_end().ends_with(" \\") && !text.contains('[');
        return text.lines().find(is_cut).map(|line| missing(&text, line)).map_or(Ok(text), Err);
    };
    let (first, last) = (&panels[0], &panels[panels.len() - 1]);
    if let Some(line) = last.iter().find(|line| line.trim_ascii_end().ends_with('\\')) {
        return Err(missing(&text, line));
    } else if let Some(other) = panels.iter().find(|panel| panel.len() != first.len()) {
        let error = Kind::Ragged.error("this panel has other rows than the first");
        return Err(error.at(text.offset_of(other.first().unwrap_or(&above))));
    }
    let headers = panels.iter().filter_map(|panel| panel.first());
    let mut names_of_r = (1..).zip(headers.flat_map(|header| header.split("[,").skip(1)));
    if let Some((_, name)) = names_of_r.find(|(n, name)| !name.starts_with(&format!("{n}]"))) {
        return Err(missing(&text, name));
    }
    let labels = if has_labels { label_width(&panels) } else { 0 };
    let mut joined = Text::default();
    joined.copy(&text, text.range_of(above));
    for row in 0..first.len() {
        for (index, panel) in panels.iter().enumerate() {
            let line = panel[row].trim_end_matches([' ', '\\']);
            let start = line.char_indices().nth(labels).map_or(line.len(), |(at, _)| at);
            joined.copy(&text, text.range_of(&line[if index > 0 { start } else { 0 }..]));
            let gap = if index + 1 < panels.len() { " " } else { "\n" };
            joined.push(gap, text.offset(text.range_of(line).end));
        }
    }
    let end = last.last().map_or(text.len(), |line| text.range_of(line).end);
    joined.copy(&text, end..text.len());
    Ok(joined)
}

fn missing(text: &Text, line: &str) -> ReadError {
    let error = Kind::Elided.error("a panel of this table is missing");
    error.with_remedy("paste all of it").at(text.offset_of(line))
}

/// The first and last of `Columns 1 through 13:`.
fn column_range(line: &str) -> Option<(usize, usize)> {
    let words: Vec<_> =
        line.trim_ascii().strip_prefix("Column")?.trim_end_matches(':').split(' ').collect();
    match words[..] {
        ["", only] => Some((only.parse().ok()?, only.parse().ok()?)),
        ["s", first, "through" | "and", last] => Some((first.parse().ok()?, last.parse().ok()?)),
        _ => None,
    }
}

/// As Octave and MATLAB print them.
fn under_numbers(text: &Text) -> Result<Option<Panels<'_>>> {
    let (mut above, mut panels, mut done, mut width) = (None, Vec::<Vec<_>>::new(), 0, 0);
    for line in text.lines().filter(|line| !line.trim_ascii().is_empty()) {
        if let Some((first, last)) = column_range(line) {
            if first != done + 1 || last < first {
                return Err(missing(text, line));
            }
            above.get_or_insert(&text[..text.range_of(line).start]);
            (done, width) = (last, last + 1 - first);
            panels.push(Vec::new());
        } else if let Some(panel) = panels.last_mut() {
            match line.split_ascii_whitespace().count() {
                _ if !line.contains(is_digit) => break,
                count if count == width => panel.push(line),
                _ => return Err(missing(text, line)),
            }
        }
    }
    Ok(above.map(|above| (above, panels)))
}

/// As pandas and R print them: each panel has a header, and the same labels down its side.
fn under_repeated_labels<'t>(text: &'t str) -> Option<Panels<'t>> {
    let indent = |line: &str| line.len() - line.trim_ascii_start().len();
    let lines: Vec<_> = text.lines().filter(|line| !line.trim_ascii().is_empty()).collect();
    let start = lines.windows(2).position(|pair| indent(pair[0]) > indent(pair[1]) + 1)?;
    let (header, lines) = (lines[start], &lines[start..]);
    let label = |line: &'t str| line.split_ascii_whitespace().next();
    let is_header = |&at: &usize| {
        indent(lines[at]) > indent(lines[at + 1]) + 1 && label(lines[at + 1]) == label(lines[1])
    };
    let height = (2..lines.len() - 1).find(is_header)?;
    let starts = (0..lines.len() - 1).step_by(height).take_while(is_header);
    let panels: Vec<_> =
        starts.map(|at| lines[at..lines.len().min(at + height)].to_vec()).collect();
    let is_broken = lines[..height].iter().any(|line| line.trim_ascii_end().ends_with('\\'));
    let lacks_corner =
        header.split_ascii_whitespace().count() < lines[1].split_ascii_whitespace().count();
    let is_wide = lacks_corner
        && (header.len() >= FULL_LINE || header.contains("[,"))
        && label(header) != label(lines[height]);
    let mut rows = panels.iter().flat_map(|panel| panel.iter().zip(lines).skip(1));
    let has_same_rows = rows.all(|(a, b)| label(a) == label(b) || is_broken && a.starts_with(' '));
    let above = &text[..range_in(text, header).start];
    ((is_broken || is_wide) && has_same_rows).then_some((above, panels))
}

/// The characters with which each line starts in every panel, up to a column of spaces.
fn label_width(panels: &[Vec<&str>]) -> usize {
    let shared =
        |(a, b): (&&str, &&str)| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let pairs = panels.iter().flat_map(|panel| panel.iter().zip(&panels[0]));
    let has_values = |line: &str| line.contains(is_digit) || line.starts_with(' ');
    let most = pairs.filter(|(line, _)| has_values(line)).map(shared).min();
    let is_gap = |&at: &usize| {
        panels.iter().flatten().all(|line| line.chars().nth(at).is_none_or(|c| c == ' '))
    };
    (0..=most.unwrap_or(0).min(2 * FULL_LINE)).rev().find(is_gap).unwrap_or(0)
}
