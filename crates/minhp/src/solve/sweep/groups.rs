//! Sorting the boards of a batch into groups of one width, to be swept abreast.
//!
//! Each board waits with others of its width until they fill the lanes. A board that finds too few
//! is left for the caller to solve alone.

use super::abreast::{Abreast, Lineup};
use super::load::LANES;
use super::recorder::{Downs, Nothing};
use crate::memory::{self, OutOfMemory};
use crate::model::{Batch, Move};

/// Widths that differ by a multiple of this share a bucket, and evict each other.
const BUCKETS: usize = 32;

/// What sweeping abreast found out about a batch.
#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    /// Of each board's first cell, if the board was swept.
    pub debts: Vec<Option<u32>>,
    with_route: bool,
    /// For each step of each group, a bit for each lane that would go down.
    downs: Vec<u16>,
    /// For each board, its lane, and where its first cell is in `downs`.
    first_downs: Vec<(usize, usize)>,
}

/// Boards of one width.
#[derive(Clone, Copy, Default)]
struct Waiting {
    cols: u32,
    len: usize,
    /// Their indexes in the batch.
    boards: [u32; LANES],
    rows: [u32; LANES],
    /// Where their cells end among the batch's values.
    ends: [u32; LANES],
}

impl Groups {
    pub(super) fn sweep(
        &mut self,
        batch: &Batch<'_>,
        abreast: &mut Abreast,
        with_route: bool,
    ) -> Result<(), OutOfMemory> {
        memory::refill(&mut self.debts, batch.members.len(), None)?;
        memory::resize(&mut self.first_downs, if with_route { batch.members.len() } else { 0 })?;
        self.with_route = with_route;
        self.downs.clear();
        let mut buckets = [Waiting::default(); BUCKETS];
        for (index, member) in (0..).zip(batch.members) {
            let group = &mut buckets[member.cols as usize % BUCKETS];
            if group.cols != member.cols || group.len >= LANES {
                self.flush(batch.values, group, abreast)?;
                (group.cols, group.len) = (member.cols, 0);
            }
            let lane = group.len;
            (group.boards[lane], group.rows[lane]) = (index, member.rows);
            (group.ends[lane], group.len) = (member.start + member.rows * member.cols, lane + 1);
        }
        buckets.iter_mut().try_for_each(|group| self.flush(batch.values, group, abreast))
    }

    /// Sweeps a group, if that is worth it.
    fn flush(
        &mut self,
        values: &[i32],
        Waiting { cols, len: count, boards, rows, ends }: &mut Waiting,
        abreast: &mut Abreast,
    ) -> Result<(), OutOfMemory> {
        let (cols, count) = (*cols as usize, *count);
        // Idle lanes have no rows, and read along with the first.
        for lane in count..LANES {
            (rows[lane], ends[lane]) = (0, ends[0]);
        }
        let all_cells = rows.iter().sum::<u32>() as usize * cols;
        let steps = rows.iter().fold(0, |most, &rows| most.max(rows)) as usize * cols;
        let has_lead = ends.iter().all(|&end| end as usize >= steps);
        if count == 0 || !has_lead || !Abreast::is_worth_it(count, all_cells, steps, cols) {
            return Ok(());
        }
        let cells = ends.map(|end| &values[end as usize - steps..end as usize]);
        let (lineup, start) = (Lineup { cells, rows: *rows, cols }, self.downs.len());
        let debts = if self.with_route {
            for (lane, &board) in boards[..count].iter().enumerate() {
                self.first_downs[board as usize] =
                    (lane, start + steps - rows[lane] as usize * cols);
            }
            memory::resize(&mut self.downs, start + steps)?;
            abreast.sweep(&lineup, Downs { words: &mut self.downs[start..], ties: Move::Right })?
        } else {
            abreast.sweep(&lineup, Nothing)?
        };
        let Some(debts) = debts else { return Ok(()) };
        for (&board, debt) in boards[..count].iter().zip(debts) {
            self.debts[board as usize] = Some(debt);
        }
        Ok(())
    }

    /// For a board that was swept with its route: whether that would go down from each cell, counted
    /// in row order.
    #[inline]
    pub(super) fn downs_of(&self, board: usize) -> impl Fn(usize) -> bool {
        let (lane, first) = self.first_downs[board];
        let downs = &self.downs[first..];
        move |cell| downs[cell] >> lane & 1 == 1
    }
}
