//! What Markdown, comments and prompts put around a board.

use super::labels;
use crate::read::Options;
use crate::read::text::{Edit, is_digit, leading, range_in};

fn mark_of(line: &str) -> &str {
    leading(line.trim_ascii_start(), |c| "/*#%-".contains(c))
}

fn is_frame(line: &str) -> bool {
    matches!(line.trim_ascii(), "/*" | "/**" | "*/")
}

/// The marks that start each line of a quotation, a REPL transcript or a comment.
pub fn margins(text: &str, options: &Options<'_>) -> Vec<Edit> {
    let lines = || text.lines().filter(|line| !line.trim_ascii().is_empty() && !is_frame(line));
    // A mark counts if an example stands behind it, or if there is nothing else.
    let labelled = labels::find(text).into_iter().find(|label| label.is_input);
    let line = labelled
        .map(|label| &text[text[..label.span.start].rfind('\n').map_or(0, |end| end + 1)..]);
    let shared = lines().next().map(mark_of).filter(|mark| {
        let has_list = text.contains(['[', '{']) || text.contains("/*") || *mark == "//";
        has_list && lines().all(|line| mark_of(line) == *mark)
    });
    let is_margin = |mark: &&str| !matches!(*mark, "" | "-" | "**") && !options.is_wall(mark);
    let mark = line.map(mark_of).or(shared).filter(is_margin);

    let mut is_repl = false;
    let margin = |line: &str| {
        let rest = line.trim_ascii_start();
        is_repl = rest.starts_with(">>>") || is_repl && rest.starts_with("... ");
        let len = match mark {
            _ if rest.starts_with("```") || mark.is_some() && is_frame(rest) => rest.len(),
            // The rule of a wide box is one field, which would be too long for `stream`.
            _ if rest.len() > 300 && rest.bytes().all(|it| b"+-=".contains(&it)) => rest.len() - 8,
            _ if rest.starts_with('>') => leading(rest, |c| c == '>' || c == ' ').trim_end().len(),
            _ if is_repl => "...".len(),
            Some(mark) if rest.starts_with(mark) => mark.len(),
            _ if rest.starts_with("Out[") || rest.starts_with("In [") => rest.find("]:")? + 2,
            _ => return None,
        };
        Some((range_in(text, line).start..range_in(text, rest).start + len, "".into()))
    };
    text.lines().filter_map(margin).collect()
}

/// Bold, code, escapes, and the `(K)` with which LeetCode marks where the knight stands.
pub fn marks(text: &str, _: &Options<'_>) -> Vec<Edit> {
    let (mut edits, mut bold) = (Vec::new(), None);
    for (at, mark) in text.match_indices(['*', '`', '\\', '(', '\n']) {
        let (before, rest) = (&text[..at], &text[at..]);
        let len = match (mark, rest.as_bytes()) {
            ("\n", _) => {
                bold = None;
                continue;
            }
            ("*", [_, b'*', ..]) if !before.ends_with('*') => {
                // `2**3` is a power.
                let may_open = !before.ends_with(|c: char| is_digit(c) || c == ')')
                    && !rest[2..].starts_with(' ');
                let Some(opened) = bold.take() else {
                    bold = may_open.then_some(at);
                    continue;
                };
                edits.push((opened..opened + 2, "".into()));
                2
            }
            ("`", _) | ("\\", [_, b'[' | b']' | b'-' | b'_', ..]) => 1,
            ("(", [_, b'A'..=b'Z', b')', ..])
                if before.trim_end_matches([' ', '*']).ends_with(is_digit) =>
            {
                3
            }
            _ => continue,
        };
        edits.push((at..at + len, "".into()));
    }
    edits.sort_by_key(|(range, _)| range.start);
    edits
}
