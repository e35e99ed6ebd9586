//! LaTeX. A matrix or a table becomes lines with bars.

use crate::read::Options;
use crate::read::text::{Edit, is_among, leading};

/// Commands that change only how a cell looks, and those that are dropped with their argument.
const STYLES: &str = "hline toprule bottomrule endhead centering text textbf textit mathbf mathit mathrm bf quad displaystyle";
const DROPPED: &str = "phantom hphantom cline cmidrule label color";

pub fn edits(text: &str, _: &Options<'_>) -> Vec<Edit> {
    let (mut edits, mut at, mut is_inside, mut is_first) = (Vec::<Edit>::new(), 0, false, true);
    if !text.contains("\\begin{") {
        return edits;
    }
    // The edit that began the present row, while that row is empty.
    let mut empty_row = None::<usize>;
    while let Some(found) = text[at..].find(['\\', '&', '$', '{', '}', '%', '\n']) {
        let (start, mark) = (at + found, &text[at + found..][..1]);
        empty_row = empty_row.filter(|_| text[at..start].trim().is_empty() && mark != "&");
        let rest = &text[start + 1..];
        let name = leading(rest, |c| c.is_ascii_alphabetic() && mark == "\\");
        let after = &rest[name.len()..];
        let kind = leading(after.strip_prefix('{').unwrap_or_default(), char::is_alphabetic);
        let is_grid =
            ["matrix", "array", "tabular", "longtable"].iter().any(|it| kind.contains(it));
        let past_kind = || past_group(past_group(after, '{', '}'), '[', ']');
        let (left, new) = match (mark, name) {
            // What else shares its line, such as a factor, stays on the line of a row and is refused.
            (_, "begin") if is_grid => {
                is_inside = true;
                let before =
                    text[..start].trim_end_matches([' ', '$', '(', '[']).trim_end_matches("\\left");
                let is_apart = before.trim_end().ends_with('=') || !is_first;
                let left = past_kind();
                let left = if kind.contains("matrix") { left } else { past_group(left, '{', '}') };
                (left, if is_apart { "\n\n| " } else { "| " })
            }
            (_, "end") if is_grid => {
                (is_inside, is_first) = (false, false);
                empty_row.take().into_iter().for_each(|edit| edits[edit].1 = "".into());
                (past_group(after, '{', '}').trim_start_matches(['.', ',']), " |")
            }
            (_, "begin" | "end") => (past_kind(), ""),
            (_, "left" | "right") => {
                (after.strip_prefix(['[', ']', '(', ')', '.']).unwrap_or(after), "")
            }
            (_, "midrule") => (after, "--- |\n| "),
            _ if is_among(DROPPED, name) => (past_group(after, '{', '}'), ""),
            _ if is_among(STYLES, name) => (after, ""),
            ("\\", "") if after.starts_with('\\') => {
                empty_row = Some(edits.len());
                (past_group(&after[1..], '[', ']'), " |\n| ")
            }
            ("\\", "") if after.starts_with(['[', ']', ',', ';', '!']) => (&after[1..], ""),
            ("\\", _) => {
                at = start + 1 + usize::from(rest.starts_with(['%', '&', '$']));
                continue;
            }
            ("%", _) => (rest.trim_start_matches(|c| c != '\n'), ""),
            ("&", _) => (rest, " | "),
            ("\n", _) => (rest, if is_inside { " " } else { "\n" }),
            _ => (rest, ""),
        };
        empty_row = empty_row.filter(|_| name != "midrule");
        at = text.len() - left.len();
        edits.push((start..at, new.into()));
    }
    edits
}

/// What follows the group that `text` may start with.
fn past_group(text: &str, open: char, close: char) -> &str {
    let mut depth = 0;
    let is_end = |c: char| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    };
    if text.starts_with(open) { text.find(is_end).map_or("", |end| &text[end + 1..]) } else { text }
}
