//! The values of one chunk.

use std::ops::Range;

use crate::read::scan::{Break, Scan};
use crate::read::{ReadError, Result};

/// An input whose chunks can be decoded in any order, on any thread.
pub trait Chunked: Sync {
    /// Fills an empty block, which has the chunk's number. The buffer is for reading into.
    fn decode(&self, block: &mut Block, buffer: &mut Vec<u8>) -> Result<()>;
}

#[derive(Default)]
pub struct Block {
    pub number: u64,
    pub bytes: Range<u64>,
    pub scan: Scan,
    /// The values that are walls, by their indexes.
    pub walls: Vec<usize>,
    /// What stopped the decoding. Nothing after it is in the block, and no later block counts.
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub error: ReadError,
    /// Where its line starts, if the block has none of that line's values, and so it may be prose.
    pub line: Option<u64>,
}

/// The values of a line, or those of them that one block has.
pub struct Piece {
    pub values: Range<usize>,
    /// Where the line ends, unless it goes on in the next block.
    pub end: Option<u64>,
}

/// The first line and the first value of a block that are not taken yet.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub line: usize,
    pub value: usize,
}

impl Block {
    pub fn load(&mut self, input: &dyn Chunked, number: u64, buffer: &mut Vec<u8>) -> Result<()> {
        (self.number, self.fault) = (number, None);
        self.scan.clear();
        self.walls.clear();
        input.decode(self, buffer)
    }

    #[inline]
    pub fn values(&self) -> &[i32] {
        self.scan.values()
    }

    #[inline]
    pub fn breaks(&self) -> &[Break] {
        self.scan.breaks()
    }

    #[inline]
    pub fn next_piece(&self, cursor: &mut Cursor) -> Option<Piece> {
        let line_break = self.breaks().get(cursor.line);
        let values = cursor.value..line_break.map_or(self.values().len(), |it| it.values_before());
        let end = line_break.map(|it| self.bytes.start + it.offset() as u64);
        *cursor = Cursor { line: cursor.line + 1, value: values.end };
        (end.is_some() || !values.is_empty()).then_some(Piece { values, end })
    }

    /// Makes the walls this cell. Gives whether no other of `cells` holds it.
    pub fn put_walls(&mut self, stand_in: Option<i32>, cells: Range<usize>) -> bool {
        let Some(stand_in) = stand_in else { return true };
        let values = self.scan.values_mut();
        self.walls.iter().for_each(|&at| values[at] = !stand_in);
        let is_free = !values[cells].contains(&stand_in);
        self.walls.iter().for_each(|&at| values[at] = stand_in);
        is_free
    }
}
