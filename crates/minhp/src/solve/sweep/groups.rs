//! Sorting the boards of a batch into groups of one width, to be swept abreast.
//!
//! Each board waits with others of its width until they fill the lanes. A board that finds too few
//! is left for the caller to solve alone.

use super::abreast::{Abreast, Lineup};
use super::load::LANES;
use super::notes::{Downs, Nothing};
use crate::memory::{self, OutOfMemory};
use crate::model::{Batch, Move};

/// Widths that differ by a multiple of this share a place to wait in, and take turns there.
const PLACES: usize = 32;

/// What sweeping abreast found for a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swept {
    pub debt: u32,
    lane: u8,
    /// Where its first cell is in `downs`.
    first_word: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    /// For each board of the batch.
    pub swept: Vec<Option<Swept>>,
    /// For each cell of each group, a bit for each lane that would go down.
    downs: Vec<u16>,
}

/// Boards of one width, by their indexes in the batch.
#[derive(Clone, Copy, Default)]
struct Waiting {
    cols: u32,
    len: usize,
    boards: [u32; LANES],
}

impl Groups {
    pub(super) fn sweep(
        &mut self,
        batch: &Batch<'_>,
        abreast: &mut Abreast,
        with_route: bool,
    ) -> Result<(), OutOfMemory> {
        memory::refill(&mut self.swept, batch.members.len(), None)?;
        self.downs.clear();
        let mut places = [Waiting::default(); PLACES];
        for (index, member) in (0..).zip(batch.members) {
            let group = &mut places[member.cols as usize % PLACES];
            if group.cols != member.cols || group.len == LANES {
                self.release(batch, group, abreast, with_route)?;
                (group.cols, group.len) = (member.cols, 0);
            }
            group.boards[group.len] = index;
            group.len += 1;
        }
        places.iter().try_for_each(|group| self.release(batch, group, abreast, with_route))
    }

    /// Sweeps a group, if that is worth it.
    fn release(
        &mut self,
        batch: &Batch<'_>,
        group: &Waiting,
        abreast: &mut Abreast,
        with_route: bool,
    ) -> Result<(), OutOfMemory> {
        let (boards, cols) = (&group.boards[..group.len], group.cols as usize);
        let Some(&first) = boards.first() else { return Ok(()) };
        // Idle lanes repeat the first board.
        let mut members = [batch.members[first as usize]; LANES];
        let (mut all_rows, mut most_rows, mut least_end) = (0, 0, usize::MAX);
        for (slot, &board) in members.iter_mut().zip(boards) {
            *slot = batch.members[board as usize];
            (all_rows, most_rows) = (all_rows + slot.rows as usize, most_rows.max(slot.rows));
            least_end = least_end.min(slot.end());
        }
        let (len, start) = (most_rows as usize * cols, self.downs.len());
        if least_end < len || !Abreast::is_worth_it(boards.len(), all_rows * cols, len, cols) {
            return Ok(());
        }
        let cells = members.map(|member| &batch.values[member.end() - len..member.end()]);
        let lineup = Lineup { cells, rows: members.map(|member| member.rows), cols };
        let debts = if with_route {
            memory::resize(&mut self.downs, start + len)?;
            abreast.sweep(&lineup, Downs { words: &mut self.downs[start..], ties: Move::Right })?
        } else {
            abreast.sweep(&lineup, Nothing)?
        };
        let Some(debts) = debts else { return Ok(()) };
        for (lane, &board) in boards.iter().enumerate() {
            let first_word = (start + len - members[lane].cell_count()) as u32;
            self.swept[board as usize] =
                Some(Swept { debt: debts[lane], lane: lane as u8, first_word });
        }
        Ok(())
    }

    /// Whether the route would go down from a board's cell, which is counted in row order.
    #[inline]
    pub(super) fn goes_down(&self, board: Swept, cell: usize) -> bool {
        self.downs[board.first_word as usize + cell] >> board.lane & 1 == 1
    }
}
