//! Sorting the boards of a batch into groups of one shape, to be swept abreast.
//!
//! Each board waits with others of its shape until they fill the lanes. A board that finds too few
//! is left for the caller to solve alone.

use std::array;

use super::abreast::Abreast;
use super::load::LANES;
use super::notes::{Downs, Nothing};
use crate::memory::{self, OutOfMemory};
use crate::model::{Batch, Move};

/// Shapes whose sides differ by multiples of this share a place to wait in, and take turns there.
const PLACES_PER_SIDE: usize = 8;

/// What sweeping abreast found for a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swept {
    pub debt: u32,
    lane: u8,
    /// Where its group's words start in `downs`.
    first_word: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    /// For each board of the batch.
    pub swept: Vec<Option<Swept>>,
    /// For each cell of each group, a bit for each lane that would go down.
    downs: Vec<u16>,
}

/// Boards of one shape, by their indexes in the batch.
#[derive(Clone, Copy, Default)]
struct Waiting {
    sides: (u32, u32),
    len: u32,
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
        let mut places = [[Waiting::default(); PLACES_PER_SIDE]; PLACES_PER_SIDE];
        let mut release = |group: &mut Waiting| {
            let boards = &group.boards[..std::mem::take(&mut group.len) as usize];
            match Abreast::is_worth_it(boards.len(), group.sides.1 as usize) {
                true => self.sweep_group(batch, boards, abreast, with_route),
                false => Ok(()),
            }
        };
        for (index, member) in (0..).zip(batch.members) {
            let (rows, cols) = member.sides();
            let group = &mut places[rows % PLACES_PER_SIDE][cols % PLACES_PER_SIDE];
            if group.sides != (member.rows, member.cols) {
                release(group)?;
                group.sides = (member.rows, member.cols);
            }
            group.boards[group.len as usize] = index;
            group.len += 1;
            if group.len == LANES as u32 {
                release(group)?;
            }
        }
        places.as_flattened_mut().iter_mut().try_for_each(release)
    }

    fn sweep_group(
        &mut self,
        batch: &Batch<'_>,
        boards: &[u32],
        abreast: &mut Abreast,
        with_route: bool,
    ) -> Result<(), OutOfMemory> {
        let first = batch.members[boards[0] as usize];
        let (cols, len, first_word) = (first.cols as usize, first.cell_count(), self.downs.len());
        // Idle lanes repeat the first board.
        let member = |lane| boards.get(lane).map_or(first, |&at| batch.members[at as usize]);
        let cells = array::from_fn(|lane| &batch.values[member(lane).start as usize..][..len]);
        let debts = if with_route {
            memory::resize(&mut self.downs, first_word + len)?;
            let words = &mut self.downs[first_word..];
            abreast.sweep(&cells, cols, Downs { words, ties: Move::Right })?
        } else {
            abreast.sweep(&cells, cols, Nothing)?
        };
        let Some(debts) = debts else { return Ok(()) };
        for ((lane, debt), &board) in (0..).zip(debts).zip(boards) {
            self.swept[board as usize] = Some(Swept { debt, lane, first_word: first_word as u32 });
        }
        Ok(())
    }

    /// Whether the route would go down from a board's cell, which is counted in row order.
    #[inline]
    pub(super) fn goes_down(&self, board: Swept, cell: usize) -> bool {
        self.downs[board.first_word as usize + cell] >> board.lane & 1 == 1
    }
}
