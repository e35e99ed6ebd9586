//! A list with no lists in it. It is one row, unless semicolons or bare line breaks cut it into
//! several, as in MATLAB and Julia.

use super::doubt::{self, Doubt};
use crate::read::Result;
use crate::read::error::{malformed, ragged};
use crate::read::extract::code::ListLine;

/// NumPy wraps a flat array so that no line is longer.
const NUMPY_LINE: u64 = 75;

/// How many rows a list on these lines holds, and any doubt about that. Only one that
/// `may_be_matrix` has rows.
pub fn rows(lines: &[ListLine], may_be_matrix: bool) -> Result<(u64, Option<Doubt>)> {
    let [first, second, ..] = lines else { return Ok((1, None)) };
    let (count, is_carried) = (lines.len() as u64, second.after == Some(b','));
    if let Some(odd) = lines[2..].iter().find(|line| (line.after == Some(b',')) != is_carried) {
        return Err(malformed("commas end some lines of this list, and not others").at(odd.at));
    }
    let is_matrix = lines.iter().any(|line| line.after == Some(b';'))
        || may_be_matrix && !is_carried && lines.iter().any(|line| line.has_commas);
    // Whether NumPy would have ended the first line just there.
    let is_full =
        first.width <= NUMPY_LINE && first.width + first.width / first.cells >= NUMPY_LINE;
    let as_one_row = Ok((1, Some(doubt::LIST_ON_LINES.with(count))));
    match lines.iter().position(|line| line.cells != first.cells) {
        Some(odd) if is_matrix => Err(ragged(lines[odd].cells, first.cells).at(lines[odd].at)),
        // In Rust, `[7; 3]` is three sevens.
        None if is_matrix => Ok((
            count,
            (count == 2 && first.cells == 1).then_some(doubt::CODE_NOT_RUN.at(second.at)),
        )),
        Some(_) if is_carried => Ok((1, None)),
        Some(odd) if is_full && odd + 1 == lines.len() && lines[odd].cells < first.cells => {
            Ok((1, None))
        }
        Some(_) => as_one_row,
        None if first.cells == 1 => Ok((1, None)),
        None if is_carried
            || !may_be_matrix
            || is_full && first.width.abs_diff(second.width) <= 1 =>
        {
            as_one_row
        }
        None => Ok((count, None)),
    }
}
