//! LaTeX. A matrix or a table becomes lines with bars.

use crate::read::Options;
use crate::read::text::{Edit, is_among, leading};

/// Commands that change only how a cell looks, and those that go together with their argument.
const LOOKS: &str = "hline toprule midrule bottomrule centering text textbf textit mathbf mathit mathrm bf quad displaystyle";
const ASIDES: &str = "phantom hphantom cline cmidrule label color";

pub fn edits(text: &str, _: &Options<'_>) -> Vec<Edit> {
    let (mut edits, mut at, mut is_inside, mut is_first) = (Vec::new(), 0, false, true);
    if !text.contains("\\begin{") {
        return edits;
    }
    while let Some(start) =
        text[at..].find(['\\', '&', '$', '{', '}', '%', '\n']).map(|found| at + found)
    {
        let rest = &text[start..];
        let name = leading(&rest[1..], |c| c.is_ascii_alphabetic());
        let (after, is_command) = (&rest[1 + name.len()..], rest.starts_with('\\'));
        let is_grid = ["matrix", "array", "tabular"]
            .iter()
            .any(|kind| leading(after, |c| c != '}').contains(kind));
        let (left, new) = match (is_command, name) {
            // What else shares its line, such as a factor, stays on the line of a row and is refused.
            (true, "begin") if is_grid => {
                is_inside = true;
                let before =
                    text[..start].trim_end_matches([' ', '$', '(', '[']).trim_end_matches("\\left");
                let has_spec = !leading(after, |c| c != '}').contains("matrix");
                let left = past_group(past_group(after, '{', '}'), '[', ']');
                (
                    if has_spec { past_group(left, '{', '}') } else { left },
                    if before.trim_end().ends_with('=') || !is_first { "\n\n| " } else { "| " },
                )
            }
            (true, "end") if is_grid => {
                (is_inside, is_first) = (false, false);
                (past_group(after, '{', '}').trim_start_matches(['.', ',']), " |")
            }
            (true, "begin" | "end") => (past_group(past_group(after, '{', '}'), '[', ']'), ""),
            (true, "left" | "right") => {
                (after.strip_prefix(['[', ']', '(', ')', '.']).unwrap_or(after), "")
            }
            (true, _) if is_among(ASIDES, name) => (past_group(after, '{', '}'), ""),
            (true, _) if is_among(LOOKS, name) => (after, ""),
            (true, "") if after.starts_with('\\') => {
                let left = past_group(&after[1..], '[', ']');
                let next =
                    left.split('\\').skip(1).map(|command| leading(command, char::is_alphabetic));
                let is_last = next.clone().find(|name| !is_among(LOOKS, name)) == Some("end")
                    && left
                        .split('\\')
                        .take_while(|part| !part.starts_with("end"))
                        .all(|part| part.trim().is_empty() || is_among(LOOKS, part.trim()));
                (left, if is_last { "" } else { " |\n| " })
            }
            (true, "") if after.starts_with(['[', ']', ',', ';', '!']) => (&after[1..], ""),
            (false, _) if rest.starts_with('%') => {
                (&rest[leading(rest, |c| c != '\n').len()..], "")
            }
            (false, _) if rest.starts_with('&') => (&rest[1..], " | "),
            (false, _) if rest.starts_with('\n') => {
                (&rest[1..], if is_inside { " " } else { "\n" })
            }
            (false, _) => (&rest[1..], ""),
            (true, _) => {
                at = start + 1 + after.starts_with(['%', '&', '$']) as usize;
                continue;
            }
        };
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
