//! Whether the head of a text opens a board in brackets.

use super::line::Line;
use crate::read::text::Labels;

/// If it does, how many of its lines are titles, with brackets of their own, to skip.
pub(super) fn titles_above(
    lines: &[Line],
    first_row: Option<usize>,
    labels: Labels,
) -> Option<usize> {
    let mut titles = 0;
    for (at, line) in lines.iter().enumerate() {
        let below = &lines[at + 1..];
        if line.has_short_list && !line.has_literal {
            if heads_rows(line, below) {
                continue;
            }
            let is_board =
                |line: &Line| line.has_literal || line.has_short_list && !line.list_follows_word;
            if line.list_follows_word && below.iter().any(is_board) {
                titles = at + 1;
                continue;
            }
        } else if !line.has_literal {
            continue;
        }
        let between = &lines[first_row.unwrap_or(at).min(at)..at];
        return between.iter().all(may_be_sizes).then_some(titles);
    }
    // The reader of brackets can say what is amiss.
    let has_bracket = lines.iter().any(|line| line.has_bracket);
    (first_row.is_none() && labels != Labels::Labelled && has_bracket).then_some(0)
}

/// Whether the lines below a short list hold more of a board than it does.
fn heads_rows(line: &Line, below: &[Line]) -> bool {
    let rows = below.iter().filter(|line| line.is_numeric() || line.is_named_row());
    let cells: usize = rows.map(|row| row.numeric_fields).sum();
    cells >= line.numbers.max(2) && !below.iter().any(|line| line.has_literal)
}

fn may_be_sizes(line: &Line) -> bool {
    line.words > 0 || line.numbers <= 2 && line.values.iter().all(|&value| value > 0)
}
