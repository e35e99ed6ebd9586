//! Where the readers put cells. It holds a board, or just notes where in the file the board lies.

use std::borrow::Cow;

use super::chunks::{Chunk, Decoder};
use super::{CHUNK_BYTES, CleanText, Halt, IndexedBoard, Options, Result, Seekable, Shape, error};
use crate::memory;
use crate::model::Batch;

/// Up to this size, holding a board of a file costs less than reading it twice.
const HELD_CELLS: u64 = 1 << 22;

/// Whoever gets the boards of an input.
pub(crate) trait Receiver {
    /// Takes a board's cells, in their stored order. It may keep them if they are owned.
    fn take(&mut self, shape: Shape, cells: &mut Cow<'_, [i32]>) -> Result<()>;

    /// Takes several boards, in order.
    fn take_batch(&mut self, batch: &Batch<'_>) -> Result<()> {
        batch.members.iter().try_for_each(|&member| {
            let (rows, cols) = member.sides();
            self.take(Shape { rows, cols, transposed: false }, &mut batch.cells(member).into())
        })
    }

    /// From now on, walls come as this cell. If it keeps all boards, they all come again.
    fn move_wall(&mut self, cell: i32);

    /// Whether it keeps every board, so that all count against the limit together.
    fn keeps_all(&self) -> bool {
        false
    }

    /// Itself, if it can also take boards that stay in their file.
    fn in_file(&mut self) -> Option<&mut dyn FileReceiver> {
        None
    }
}

/// A receiver that reads boards from their file by itself. If it halts, it has taken none.
pub(crate) trait FileReceiver {
    fn take_indexed(&mut self, board: &IndexedBoard<'_>) -> Result<(), Halt>;
    /// Takes every board of the text.
    fn take_clean(&mut self, text: &CleanText<'_>) -> Result<(), Halt>;
}

pub struct Sink<'a> {
    /// With none, cells are only counted.
    receiver: Option<&'a mut dyn Receiver>,
    /// The input, if the receiver can take boards from it.
    pub file: Option<&'a Seekable<'a>>,
    pub options: &'a Options<'a>,
    /// The next boards that are read a second time, and so are not delivered again.
    pub repeats: u64,
    /// The boards delivered, and the cells of all of them.
    pub boards: u64,
    pub earlier_cells: u64,
    /// The rows and columns of the last board that was finished.
    pub last_sides: [u64; 2],
    /// The cells of the present board, held or not.
    pub count: u64,
    held: Vec<i32>,
    /// How many cells may be held, and how to read the board again if it has more.
    room: u64,
    decoder: Option<Decoder>,
    chunks: Vec<Chunk>,
    /// The cells before the last chunk.
    chunked_cells: u64,
}

impl<'a> Sink<'a> {
    pub fn new(
        receiver: &'a mut dyn Receiver,
        file: &'a Seekable<'a>,
        options: &'a Options<'a>,
    ) -> Self {
        let file = receiver.in_file().and(Some(file));
        Self { receiver: Some(receiver), file, ..Self::counting(options) }
    }

    /// A sink for a trial, which keeps nothing.
    pub fn counting(options: &'a Options<'a>) -> Self {
        Self {
            receiver: None,
            file: None,
            options,
            repeats: 0,
            boards: 0,
            earlier_cells: 0,
            last_sides: [0; 2],
            count: 0,
            held: Vec::new(),
            room: 0,
            decoder: None,
            chunks: Vec::new(),
            chunked_cells: 0,
        }
    }

    pub fn only_counts(&self) -> bool {
        self.receiver.is_none()
    }

    /// Lets the receiver try the file by itself, if it can. Gives whether it has taken the boards.
    pub fn offer_file(
        &mut self,
        offer: impl FnOnce(&'a Seekable<'a>, &mut dyn FileReceiver) -> Result<(), Halt>,
    ) -> Result<bool> {
        match (self.file, self.receiver.as_mut().and_then(|receiver| receiver.in_file())) {
            (Some(file), Some(receiver)) if self.repeats == 0 => {
                Halt::was_avoided(offer(file, receiver))
            }
            _ => Ok(false),
        }
    }

    /// Starts a layout. One that can be read again from each `mark` says how.
    pub fn begin(&mut self, decoder: Option<Decoder>) {
        self.decoder = decoder.filter(|_| self.file.is_some());
        self.clear();
    }

    /// Corrects the decoder, for a layout that has learnt more about its text.
    pub fn decode_by(&mut self, decoder: Option<Decoder>) {
        self.decoder = self.decoder.and(decoder);
    }

    /// The input is about to be read again from its start.
    pub fn start_again(&mut self) {
        self.repeats += std::mem::take(&mut self.boards);
        self.earlier_cells = 0;
    }

    /// Where the present board starts, if it is not held and so will be read again.
    pub fn needs_file_from(&self) -> Option<u64> {
        self.chunks.first().filter(|_| self.room == 0).map(|chunk| chunk.bytes.start)
    }

    /// The cells came in panels of these widths, one after the other. Sets them side by side.
    pub fn join_panels(&mut self, rows: usize, widths: &[usize]) -> Result<()> {
        let mut joined = memory::with_capacity(self.held.len())?;
        for row in 0..rows {
            let mut panel = 0;
            for &width in widths {
                joined.extend_from_slice(&self.held[panel + row * width..][..width]);
                panel += rows * width;
            }
        }
        self.held = joined;
        Ok(())
    }

    /// Forgets the present board.
    #[inline]
    fn clear(&mut self) {
        self.count = 0;
        self.held.clear();
        self.chunks.clear();
        let max_cells = self.options.max_cells;
        self.room = match &self.receiver {
            None => 0,
            Some(receiver) if receiver.keeps_all() => max_cells - self.earlier_cells,
            Some(_) if self.decoder.is_some() => max_cells.min(HELD_CELLS),
            Some(_) => max_cells,
        };
    }

    /// Whether the present board may have so many more cells.
    #[inline]
    pub fn allows(&self, more: u64) -> bool {
        self.count + more <= self.room || self.decoder.is_some() || self.only_counts()
    }

    /// Acts at once on the size that a header claims. It allocates nothing.
    #[inline]
    pub fn expect(&mut self, more: u64) -> Result<()> {
        if !self.allows(more) {
            return Err(error::too_many_cells(self.options.max_cells));
        } else if self.count + more > self.room {
            (self.room, self.held) = (0, Vec::new());
        }
        Ok(())
    }

    /// Says that decoding from `offset` gives `skip` other values and then the next cell.
    #[inline]
    pub fn mark(&mut self, offset: u64, skip: usize) {
        let is_due =
            || self.chunks.last().is_none_or(|last| offset >= last.bytes.start + CHUNK_BYTES / 2);
        if self.decoder.is_some() && is_due() {
            self.end_chunk(offset);
            self.chunks.push(Chunk { bytes: offset..offset, skip, cells: 0 });
            self.chunked_cells = self.count;
        }
    }

    fn end_chunk(&mut self, offset: u64) {
        if let Some(last) = self.chunks.last_mut() {
            (last.bytes.end, last.cells) = (offset, (self.count - self.chunked_cells) as usize);
        }
    }

    #[inline]
    pub fn extend(&mut self, cells: &[i32]) -> Result<()> {
        self.expect(cells.len() as u64)?;
        self.count += cells.len() as u64;
        Ok(memory::extend(&mut self.held, if self.room > 0 { cells } else { &[] })?)
    }

    /// Whether any boards among so many values can be passed on.
    pub fn could_hold(&self, values: usize) -> bool {
        values as u64 <= self.room && self.repeats == 0
    }

    /// Delivers whole boards from where they lie.
    pub fn pass_on(&mut self, batch: &Batch<'_>) -> Result<()> {
        debug_assert!(self.count == 0 && self.could_hold(batch.values.len()));
        self.receiver.as_mut().map_or(Ok(()), |receiver| receiver.take_batch(batch))?;
        self.boards += batch.members.len() as u64;
        self.earlier_cells +=
            batch.members.iter().map(|board| board.cell_count() as u64).sum::<u64>();
        self.clear();
        Ok(())
    }

    /// Delivers the board, whose last cell ends before `offset`.
    pub fn finish(&mut self, shape: Shape, offset: u64) -> Result<()> {
        debug_assert_eq!(self.count, shape.cells());
        if self.repeats > 0 {
            self.repeats -= 1;
        } else if let Some(receiver) = self.receiver.as_mut().filter(|_| self.count <= self.room) {
            let mut cells = Cow::Owned(std::mem::take(&mut self.held));
            receiver.take(shape, &mut cells)?;
            self.held = cells.into_owned();
        } else if let Some(decoder) = self.decoder {
            self.end_chunk(offset);
            let (options, chunks) = (self.options, std::mem::take(&mut self.chunks));
            if !self.offer_file(|file, receiver| {
                receiver.take_indexed(&IndexedBoard { file, options, shape, decoder, chunks })
            })? {
                return Err(error::changed().into());
            }
        }
        self.boards += 1;
        self.last_sides = <[usize; 2]>::from(shape.upright()).map(|side| side as u64);
        self.earlier_cells += self.count;
        self.clear();
        Ok(())
    }
}
