//! A board that stays in its file, and the index by which its cells are found again.

use std::ops::Range;

use super::{Block, Chunked, Halt, queue};
use crate::read::{Options, Shape};

pub struct IndexedBoard<'a> {
    pub input: &'a dyn Chunked,
    pub options: &'a Options<'a>,
    pub shape: Shape,
    /// In the file's order. Together they hold every cell once.
    pub chunks: Vec<Chunk>,
}

/// The values of one chunk that are cells of the board.
pub struct Chunk {
    pub number: u64,
    pub cells: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Forwards,
    Backwards,
}

impl IndexedBoard<'_> {
    /// Hands over the cells in pieces. Within a piece they are always in their stored order.
    pub fn for_each_piece(
        &self,
        direction: Direction,
        mut take: impl FnMut(&[i32]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let count = self.chunks.len() as u64;
        let chunk = |turn: u64| match direction {
            Direction::Forwards => &self.chunks[turn as usize],
            Direction::Backwards => &self.chunks[(count - 1 - turn) as usize],
        };
        let decode = |turn, block: &mut Block, buffer: &mut _| {
            let Chunk { number, cells } = chunk(turn);
            block.load(self.input, *number, buffer)?;
            let has_cells = cells.end <= block.values().len();
            Halt::unless(has_cells && block.put_walls(self.shape.stand_in, cells.clone()))
        };
        let mut turns = 0..;
        let take = |block: &mut Block| {
            take(&block.values()[chunk(turns.next().unwrap_or(0)).cells.clone()])
        };
        queue::in_order(self.options.threads, count, |_| Ok(true), decode, take)
    }
}
