//! What follows a board, which is skipped unless one of its lines could be a row.

use super::dialect::Dialect;
use super::line::{Line, Width, is_elision};
use crate::read::{Options, ReadError, Result, Source, Text, error};

const MAX_BYTES: u64 = 1 << 20;

/// Passes if all from `offset` on is prose. Else the `fault` on the first line of that stands.
/// A table tells its columns, and whether its last row lies directly above.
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
    if let Some(line) = text.lines().take(3).find(|line| table.is_some() && is_elision(line)) {
        return Err(error::elided(line.trim_ascii()).at(text.offset_of(line.trim_ascii())));
    }
    let (cells, is_adjacent) = table.unwrap_or((2, false));
    let width = Width { fields: cells + usize::from(dialect.labels != Default::default()), cells };
    let mut lines = text
        .trim_start_matches('\n')
        .lines()
        .map(|line| Line::new(line, dialect.separator, options));
    let Some(first) = lines.next() else { return Err(fault) };
    let fields = (first.entries.len() + first.padding).saturating_sub(dialect.margin);
    let is_as_wide = first.width().fields == width.fields || fields == width.fields;
    if first.could_be_row(width)
        || is_adjacent && is_as_wide && !first.is_blank() && !first.is_caption()
    {
        return Err(fault);
    }
    match lines.find(|line| line.could_be_row(width)) {
        Some(_) if is_adjacent && !first.is_blank() || first.is_blank() && table.is_some() => {
            Err(fault)
        }
        Some(row) => Err(error::parted().at(text.offset_of(row.text.trim_ascii_start()))),
        None => Ok(()),
    }
}
