//! A plain grid: a row of integers on each line.

use crate::read::chunks::ahead::Lines;
use crate::read::error::Result;
use crate::read::sink::Sink;

/// Takes the first of `lines` that have `cols` values each, and counts them.
pub(in crate::read) fn take_rows(
    lines: &Lines<'_>,
    cols: u64,
    sink: &mut Sink<'_>,
) -> Result<usize> {
    let ends = lines.breaks.iter().zip(1..);
    let rows = ends.take_while(|(line, row)| line.values_before() as u64 == row * cols).count();
    let cells = &lines.values[..rows * cols as usize];
    if rows == 0 || !sink.allows(sink.count + cells.len() as u64) {
        return Ok(0);
    }
    sink.mark(lines.offset, 0);
    sink.extend(cells).map(|()| rows)
}
