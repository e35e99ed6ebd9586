//! Boards that lie whole among scanned lines, and so can be handed over with no copy.

use crate::model::Batch;
use crate::read::text::Break;

/// This bounds the work that is lost on a batch whose lines turn out to be uneven.
const MAX_BOARDS: u64 = 64;

pub(in crate::read) struct WholeBoards<'v> {
    pub batch: Batch<'v>,
    /// The lines that they take.
    pub lines: usize,
}

impl<'v> WholeBoards<'v> {
    /// The board whose sizes are at `values[first]`, if it has a line for them and one for each
    /// row, after any blank lines. With it come those that follow in just its form, up to `most`.
    #[inline(always)]
    pub(in crate::read) fn at(
        values: &'v [i32],
        breaks: &[Break],
        first: usize,
        most: u64,
    ) -> Option<Self> {
        let values = values.get(first..)?;
        let sizes @ &[rows @ 1..=i32::MAX, cols @ 1..=i32::MAX] = values.first_chunk()? else {
            return None;
        };
        let (rows, cols) = (rows as usize, cols as usize);
        let blanks = breaks.iter().position(|line| line.values_before() != first)?;
        let mut ends = breaks[blanks..].get(..=rows)?.iter().enumerate();
        if !ends.all(|(row, line)| line.values_before() == first + 2 + row * cols) {
            return None;
        }

        let (lines, stride) = (blanks + 1 + rows, 2 + rows * cols);
        let most = most.min(MAX_BOARDS) as usize;
        // A `min` would divide for every board, and not just at the end of the lines.
        let most = if most * lines <= breaks.len() { most } else { breaks.len() / lines };
        let has_sizes = |board| values.get(board * stride..board * stride + 2) == Some(sizes);
        let mut alike = 1;
        while alike < most && has_sizes(alike) {
            alike += 1;
        }
        // With no early exit, this is checked many lines at a time.
        let uneven = |(line, later): (&Break, &Break)| {
            (line.values_before() + stride) ^ later.values_before()
        };
        let pairs = breaks.iter().zip(&breaks[lines..alike * lines]);
        let boards = if pairs.map(uneven).fold(0, |any, bits| any | bits) == 0 { alike } else { 1 };
        let batch = Batch { boards, rows, cols, values: &values[2..], stride };
        Some(Self { batch, lines: boards * lines })
    }
}
