//! Columns of text, set side by side within a width.

use std::iter;

use textwrap::core::display_width;

/// Lines of text, which may be styled, padded to one width.
pub struct Column {
    lines: Vec<String>,
    width: usize,
}

impl Column {
    /// Aligned on the left.
    pub fn left(lines: impl IntoIterator<Item = String>) -> Self {
        Self::padded(lines, |line, padding| line + padding)
    }

    /// Aligned on the right.
    pub fn right(lines: impl IntoIterator<Item = String>) -> Self {
        Self::padded(lines, |line, padding| padding.to_owned() + &line)
    }

    fn padded(lines: impl IntoIterator<Item = String>, pad: fn(String, &str) -> String) -> Self {
        let lines: Vec<_> = lines.into_iter().collect();
        let width = lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
        let fill = |line: String| {
            let padding = " ".repeat(width - display_width(&line));
            pad(line, &padding)
        };
        Self { lines: lines.into_iter().map(fill).collect(), width }
    }
}

/// The width that these columns take with `gap` spaces between them.
pub fn span(columns: &[Column], gap: usize) -> usize {
    columns.iter().map(|column| column.width + gap).sum::<usize>().saturating_sub(gap)
}

/// Sets out columns of one height. Those that do not fit `width` go on in further blocks below,
/// each of which repeats the first column: it holds the labels.
pub fn side_by_side(columns: &[Column], gap: usize, width: usize) -> String {
    let Some((labels, mut rest)) = columns.split_first() else { return String::new() };
    let mut blocks = Vec::new();
    while !rest.is_empty() {
        let fits = |&count: &usize| labels.width + gap + span(&rest[..count], gap) <= width;
        let (block, later) = rest.split_at((1..=rest.len()).take_while(fits).last().unwrap_or(1));
        let line = |index: usize| {
            let parts: Vec<_> = iter::once(labels).chain(block).map(|c| &*c.lines[index]).collect();
            parts.join(&" ".repeat(gap)).trim_end().to_owned() + "\n"
        };
        blocks.push((0..labels.lines.len()).map(line).collect::<String>());
        rest = later;
    }
    blocks.join("\n")
}
