//! What Markdown, comments and prompts put around a board.

use super::labels;
use crate::read::Options;
use crate::read::text::{Edit, is_digit, leading, range_in};

/// The marks that start each line of a quotation, of a session or of a comment.
pub fn margins(text: &str, options: &Options<'_>) -> Vec<Edit> {
    let mark_of =
        |line: &'_ str| leading(line.trim_ascii_start(), |c| "/*#%-".contains(c)).to_owned();
    let lines =
        || text.lines().filter(|line| !matches!(line.trim_ascii(), "" | "/*" | "/**" | "*/"));
    // A mark counts if an example stands behind it, or if there is nothing else.
    let labelled = labels::find(text).into_iter().find(|label| label.is_input);
    let line = labelled
        .map(|label| &text[text[..label.span.start].rfind('\n').map_or(0, |end| end + 1)..]);
    let shared = lines().next().map(mark_of).filter(|mark| {
        let has_list = text.contains(['[', '{']) || text.contains("/*") || mark == "//";
        has_list && lines().all(|line| mark_of(line) == *mark)
    });
    let mark = line
        .map(mark_of)
        .or(shared)
        .filter(|mark| !matches!(&**mark, "" | "-" | "**") && !options.is_wall(mark));

    let mut edits = Vec::new();
    let mut is_session = false;
    for line in text.lines() {
        let mut rest = line.trim_ascii_start();
        is_session = rest.starts_with(">>>") || is_session && rest.starts_with("... ");
        if rest.starts_with("```")
            || mark.is_some() && matches!(rest.trim_ascii_end(), "/*" | "/**" | "*/")
        {
            rest = &rest[rest.len()..];
        } else if rest.starts_with('>') || is_session {
            rest = rest.strip_prefix("...").unwrap_or_else(|| {
                &rest[rest
                    .find(|c| c != '>' && c != ' ')
                    .map_or(rest.len(), |end| rest[..end].trim_end().len())..]
            });
        } else if let Some(after) = mark.as_ref().and_then(|mark| rest.strip_prefix(mark)) {
            rest = after;
        } else if let Some((_, after)) = rest
            .split_once("]:")
            .filter(|(prompt, _)| prompt.starts_with("Out[") || prompt.starts_with("In ["))
        {
            rest = after;
        } else {
            continue;
        }
        edits.push((range_in(text, line).start..range_in(text, rest).start, "".into()));
    }
    edits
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
