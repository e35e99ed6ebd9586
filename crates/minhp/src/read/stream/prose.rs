//! What follows a board, which is skipped unless one of its lines could be a row.

use crate::read::brackets::first_nested;
use crate::read::row::{Dialect, Line, Width, is_elision};
use crate::read::{Options, ReadError, Result, Source, Text, error, labels};

const MAX_BYTES: u64 = 1 << 20;

/// Succeeds if all from `offset` on is prose, and else fails, usually with the `fault` that the line
/// there gave. `table` is the number of columns, and whether the last row lies directly above.
pub fn prose_below(
    source: &Source<'_>,
    offset: u64,
    dialect: Dialect,
    table: Option<(usize, bool)>,
    options: &Options<'_>,
    fault: ReadError,
) -> Result<()> {
    if source.exceeds(offset + MAX_BYTES)? {
        return Err(fault);
    }
    let text = Text::folded(&source.bytes(offset..offset + MAX_BYTES)?, offset);
    let at = |error: ReadError, line: &str| error.at(text.offset_of(line.trim_ascii()));
    if let Some(line) = text.lines().take(3).find(|line| table.is_some() && is_elision(line)) {
        return Err(at(error::elided(line.trim_ascii()), line));
    } else if let Some(other) = first_input(&text).filter(|_| options.format.is_none()) {
        return Err(at(error::gap_between_rows(), other));
    }
    let (cells, is_adjacent) = table.unwrap_or((2, false));
    let width = Width { fields: cells + usize::from(dialect.labels != Default::default()), cells };
    let line = |text| Line::new(text, dialect.separator, options);
    let mut lines = text.trim_start_matches('\n').lines().map(line);
    let Some(first) = lines.next() else { return Err(fault) };
    let fields = (first.entries.len() + first.padding).saturating_sub(dialect.margin);
    let is_as_wide = first.width().fields == width.fields || fields == width.fields;
    let is_attached = is_adjacent && !first.is_blank();
    if first.could_be_row(width) || is_attached && is_as_wide && !first.is_caption() {
        return Err(fault);
    }
    match lines.find(|line| line.could_be_row(width)) {
        Some(_) if is_attached || first.is_blank() && table.is_some() => Err(fault),
        Some(row) => Err(at(error::gap_between_rows(), row.text)),
        None => Ok(()),
    }
}

/// The first `Input` label, or else the first nested list: a sign that a board follows.
fn first_input(text: &str) -> Option<&str> {
    let label = labels::find(text).into_iter().find(|label| label.is_input);
    label.map(|label| &text[label.span]).or_else(|| first_nested(text))
}
