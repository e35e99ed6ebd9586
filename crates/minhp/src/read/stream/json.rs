//! Whether a text is plain JSON, which can be read as rows.

use super::{Gaps, RowPlan};
use crate::read::chunks::{Block, CHUNK_BYTES, Lines, Nesting, SLACK, past};
use crate::read::number::{Spelling, has_grouping_commas};
use crate::read::row::{Dialect, Separator};
use crate::read::source::HEAD_BYTES;
use crate::read::{Options, Result, Source};

/// The plan for a text whose `head`, at `start`, is nothing but lists of rows.
pub fn plan(
    source: &Source<'_>,
    start: u64,
    head: &[u8],
    options: &Options<'_>,
) -> Result<Option<RowPlan>> {
    let Some(rest) = past(head, "[[") else { return Ok(None) };
    let (nesting, rest) =
        past(rest, "[").map_or((Nesting::InTurn, rest), |rest| (Nesting::InList, rest));
    let first_row = &rest[..memchr::memchr(b']', rest).unwrap_or(rest.len())];
    let has_points =
        rest.windows(3).take(first_row.len()).any(|bytes| matches!(bytes, b".0," | b".0]"));
    let spelling = if has_points { Spelling::TYPED } else { Spelling::default() };
    let dialect = Dialect { separator: Separator::Comma, spelling, ..Dialect::default() };
    let (start, json) = (start + (head.len() - rest.len()) as u64, Some(nesting));
    let lines = Lines { file: &source.file, options, start, dialect, json };
    if first_row.is_empty() || has_grouping_commas(&String::from_utf8_lossy(first_row)) {
        return Ok(None);
    }
    let (mut block, mut buffer) = (Block::default(), Vec::new());
    for number in 0..(source.reach(HEAD_BYTES)? - start).div_ceil(CHUNK_BYTES) {
        source.reach(start + (number + 1) * CHUNK_BYTES + 2 * SLACK + 1)?;
        block.load(&lines, number, &mut buffer)?;
        if block.fault.is_some() {
            return Ok(None);
        }
    }
    Ok(Some(RowPlan { start, dialect, json, cols: None, gaps: Gaps::EndBoards, is_ruled: false }))
}
