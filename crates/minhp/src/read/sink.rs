//! Where the layouts put cells. It holds a board, or just notes where in the file the board lies.

use super::error::{ReadError, ReadErrorKind, Result, STREAMING_REMEDY};
use super::large::{CHUNK_BYTES, Chunk, Decoder, Stored};
use crate::model::check_sides;
use crate::{Board, memory};

/// A board's sides, as its cells are stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub rows: usize,
    pub cols: usize,
    /// Whether the stored rows are the board's columns.
    pub transposed: bool,
}

impl Shape {
    #[inline]
    pub(super) fn new(rows: u64, cols: u64) -> Result<Self> {
        let side = |side| usize::try_from(side).unwrap_or(usize::MAX);
        check_sides(side(rows), side(cols))
            .map_err(|error| ReadError::new(ReadErrorKind::BadSize, error.to_string()))?;
        Ok(Self { rows: side(rows), cols: side(cols), transposed: false })
    }

    /// The board that `cells`, in their stored order, stand for.
    pub(super) fn board(self, mut cells: Vec<i32>) -> Result<Board<'static>> {
        let Self { mut rows, mut cols, transposed } = self;
        if transposed {
            let stored = std::mem::replace(&mut cells, memory::with_capacity(rows * cols)?);
            (0..cols).for_each(|col| cells.extend(stored[col..].iter().step_by(cols)));
            (rows, cols) = (cols, rows);
        }
        cells.shrink_to_fit();
        Ok(Board::new(rows, cols, cells).expect("the layouts count cells"))
    }
}

pub(super) enum Found<'a> {
    Held(Shape, &'a mut Vec<i32>),
    Stored(&'a Stored),
}

/// What to do with the cells of a board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// Hold every board, and count them all against the limit.
    All,
    /// Hold one board at a time.
    Each,
    /// Hold one at a time, but leave a board of more than this many cells in its file.
    UpTo(u64),
    /// Only check them.
    Nothing,
}

pub(super) struct Sink<'a> {
    keep: Keep,
    max_cells: u64,
    deliver: &'a mut dyn FnMut(Found<'_>) -> Result<()>,
    /// The boards delivered, and the cells of all of them.
    pub boards: u64,
    pub earlier_cells: u64,
    /// The cells of the present board, held or not.
    pub count: u64,
    held: Vec<i32>,
    /// How many cells may be held, and how to read the board again if it has more.
    room: u64,
    decoder: Option<Decoder>,
    chunks: Vec<Chunk>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(
        keep: Keep,
        max_cells: u64,
        deliver: &'a mut dyn FnMut(Found<'_>) -> Result<()>,
    ) -> Self {
        let (boards, earlier_cells, count, held, room, decoder, chunks) = Default::default();
        Self { keep, max_cells, deliver, boards, earlier_cells, count, held, room, decoder, chunks }
    }

    /// Gives up leaving boards in their file.
    pub(super) fn hold_each(&mut self) {
        if let Keep::UpTo(_) = self.keep {
            self.keep = Keep::Each;
        }
    }

    /// Starts a layout. One that can be read again from each `mark` says how.
    pub(super) fn begin(&mut self, decoder: Option<Decoder>) {
        self.decoder = decoder.filter(|_| matches!(self.keep, Keep::UpTo(_)));
        self.clear();
    }

    /// Forgets the present board.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.count = 0;
        self.held.clear();
        self.chunks.clear();
        self.room = match self.keep {
            Keep::Nothing => 0,
            Keep::All => self.max_cells - self.earlier_cells,
            Keep::UpTo(cells) if self.decoder.is_some() => cells.min(self.max_cells),
            Keep::UpTo(_) | Keep::Each => self.max_cells,
        };
    }

    /// Acts at once on the size that a header claims. It allocates nothing.
    #[inline]
    pub(super) fn expect(&mut self, cells: u64) -> Result<()> {
        if cells > self.room { self.stop_holding() } else { Ok(()) }
    }

    fn stop_holding(&mut self) -> Result<()> {
        if self.decoder.is_none() && self.keep != Keep::Nothing {
            let cause = format!("more than {} cells would be held in memory", self.max_cells);
            return Err(
                ReadError::new(ReadErrorKind::TooManyCells, cause).with_remedy(STREAMING_REMEDY)
            );
        }
        (self.room, self.held) = (0, Vec::new());
        Ok(())
    }

    /// Says that decoding from `offset` gives `skip` other values and then the next cell.
    #[inline]
    pub(super) fn mark(&mut self, offset: u64, skip: usize) {
        let is_due =
            || self.chunks.last().is_none_or(|last| offset >= last.bytes.start + CHUNK_BYTES);
        if self.decoder.is_some() && is_due() {
            self.end_chunk(offset);
            self.chunks.push(Chunk { bytes: offset..offset, skip, cells: 0, first: self.count });
        }
    }

    fn end_chunk(&mut self, offset: u64) {
        if let Some(last) = self.chunks.last_mut() {
            (last.bytes.end, last.cells) = (offset, (self.count - last.first) as usize);
        }
    }

    #[inline]
    pub(super) fn extend(&mut self, cells: &[i32]) -> Result<()> {
        self.count += cells.len() as u64;
        if self.count > self.room {
            return self.stop_holding();
        }
        memory::reserve(&mut self.held, cells.len())?;
        self.held.extend_from_slice(cells);
        Ok(())
    }

    /// Delivers the board, whose last cell ends before `offset`.
    #[inline]
    pub(super) fn finish(&mut self, shape: Shape, offset: u64) -> Result<()> {
        if self.count <= self.room {
            (self.deliver)(Found::Held(shape, &mut self.held))?;
        } else if let Some(decoder) = self.decoder {
            self.end_chunk(offset);
            let chunks = std::mem::take(&mut self.chunks);
            (self.deliver)(Found::Stored(&Stored { shape, decoder, chunks }))?;
        }
        self.boards += 1;
        self.earlier_cells += self.count;
        self.clear();
        Ok(())
    }
}
