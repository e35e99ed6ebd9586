//! Where the readers put cells. It holds a board, or just notes where in the input the board lies.

use std::borrow::Cow;
use std::ops::Range;

use super::chunks::{Block, Chunk, Chunked};
use super::wall::StandIn;
use super::{CleanText, Halt, IndexedBoard, Note, Options, Result, Shape, error};
use crate::memory;
use crate::model::{Batch, Member};

/// Up to this size, holding a board costs less than reading it twice.
const HELD_CELLS: u64 = 1 << 22;

/// Whoever gets the boards of an input.
pub(crate) trait Receiver {
    /// Takes a board's cells, in their stored order. It may keep them if they are owned.
    fn take(&mut self, shape: Shape, cells: &mut Cow<'_, [i32]>) -> Result<()>;

    /// Takes several boards, in order.
    fn take_batch(&mut self, batch: &Batch<'_>) -> Result<()> {
        batch.members.iter().try_for_each(|&member| {
            let (rows, cols) = member.sides();
            self.take(Shape { rows, cols, ..Shape::default() }, &mut batch.cells(member).into())
        })
    }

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
    /// Takes every board of the text, and gives the shape of the last.
    fn take_clean(&mut self, text: &CleanText<'_>) -> Result<Shape, Halt>;
}

pub struct Sink<'a> {
    /// With none this is a dry run, and cells are only counted.
    receiver: Option<&'a mut dyn Receiver>,
    pub options: &'a Options<'a>,
    pub notes: Vec<Note>,
    /// The boards delivered, the cells of all of them, and the shape of the last.
    pub boards: u64,
    earlier_cells: u64,
    pub last_shape: Shape,
    /// The cells of the present board, held or not.
    pub count: u64,
    /// Those cells while there is room for them, and which are walls.
    held: Vec<i32>,
    walls: Vec<usize>,
    stand_in: StandIn,
    /// Where they are, for a receiver that can read them again.
    chunks: Vec<Chunk>,
    can_read_again: bool,
    keeps_all: bool,
}

impl<'a> Sink<'a> {
    pub(super) fn new(
        mut receiver: Option<&'a mut dyn Receiver>,
        options: &'a Options<'a>,
    ) -> Self {
        Self {
            can_read_again: receiver.as_mut().is_some_and(|receiver| receiver.in_file().is_some()),
            keeps_all: receiver.as_ref().is_some_and(|receiver| receiver.keeps_all()),
            receiver,
            options,
            notes: Vec::new(),
            boards: 0,
            earlier_cells: 0,
            last_shape: Shape::default(),
            count: 0,
            held: Vec::new(),
            walls: Vec::new(),
            stand_in: StandIn::new(options.stand_in),
            chunks: Vec::new(),
        }
    }

    pub fn is_trial(&self) -> bool {
        self.receiver.is_none()
    }

    /// Lets the receiver try the file by itself, if it can. Gives whether it has taken the boards.
    pub(super) fn offer_file(
        &mut self,
        offer: impl FnOnce(&mut dyn FileReceiver) -> Result<Shape, Halt>,
    ) -> Result<bool> {
        let Some(receiver) = self.receiver.as_mut().and_then(|receiver| receiver.in_file()) else {
            return Ok(false);
        };
        let is_taken = Halt::completed(offer(receiver).map(|shape| self.last_shape = shape))?;
        self.boards += u64::from(is_taken);
        Ok(is_taken)
    }

    fn most_cells(&self) -> u64 {
        self.options.max_cells - if self.keeps_all { self.earlier_cells } else { 0 }
    }

    /// Whether a board of this many cells from blocks will be held. One that cannot be read again
    /// either is refused, before anything is allocated for it.
    #[inline]
    pub fn will_hold(&self, cells: u64) -> Result<bool> {
        match self.receiver {
            None => Ok(false),
            _ if self.can_read_again => Ok(cells <= self.most_cells().min(HELD_CELLS)),
            _ if cells <= self.most_cells() => Ok(true),
            _ => Err(error::too_many_cells(self.options.max_cells)),
        }
    }

    /// Adds some of a block's values to the present board.
    #[inline]
    pub fn extend(&mut self, block: &Block, range: Range<usize>) -> Result<()> {
        match self.chunks.last_mut() {
            Some(last) if last.number == block.number => last.cells.end = range.end,
            _ if range.is_empty() => {}
            _ => self.chunks.push(Chunk { number: block.number, cells: range.clone() }),
        }
        let [first, end] =
            [range.start, range.end].map(|at| block.walls.partition_point(|&wall| wall < at));
        let walls = block.walls[first..end].iter().map(|wall| wall - range.start);
        let holds = self.will_hold(self.count + range.len() as u64)?;
        self.add(&block.values()[range.clone()], walls, holds)
    }

    #[inline]
    fn add(
        &mut self,
        cells: &[i32],
        walls: impl Iterator<Item = usize> + Clone,
        holds: bool,
    ) -> Result<()> {
        if self.options.wall_word.is_some() {
            let mut walls = walls.clone().peekable();
            let numbers = cells.iter().enumerate().filter(|(at, _)| walls.next_if_eq(at).is_none());
            self.stand_in.see(numbers.map(|(_, &cell)| cell));
        }
        self.count += cells.len() as u64;
        if holds {
            self.walls.extend(walls.map(|wall| self.held.len() + wall));
            memory::extend(&mut self.held, cells)?;
        }
        Ok(())
    }

    /// Delivers a board that is in memory, with walls at these indexes.
    pub fn take_whole(&mut self, shape: Shape, cells: &[i32], walls: &[usize]) -> Result<()> {
        if shape.cells() > self.most_cells() && !self.is_trial() {
            return Err(error::too_many_cells(self.options.max_cells));
        }
        self.add(cells, walls.iter().copied(), !self.is_trial())?;
        self.finish(shape, None)
    }

    /// Whether boards that lie whole in this block can be passed on from there.
    #[inline]
    pub fn can_pass_on(&self, block: &Block) -> bool {
        let fits = self.is_trial() || block.values().len() as u64 <= self.most_cells();
        self.count == 0 && self.options.wall_word.is_none() && fits
    }

    pub(super) fn pass_on(&mut self, block: &Block, members: &[Member]) -> Result<()> {
        let Some(last) = members.last() else { return Ok(()) };
        if let Some(receiver) = &mut self.receiver {
            receiver.take_batch(&Batch { values: block.values(), members })?;
        }
        self.boards += members.len() as u64;
        self.earlier_cells += members.iter().map(|board| board.cell_count() as u64).sum::<u64>();
        self.last_shape = Shape::new(last.rows.into(), last.cols.into())?;
        Ok(())
    }

    /// Delivers the present board. If it is not held, it is read again from `input`.
    pub(super) fn finish(&mut self, mut shape: Shape, input: Option<&dyn Chunked>) -> Result<()> {
        debug_assert_eq!(self.count, shape.cells());
        if self.options.wall_word.is_some() {
            shape.stand_in = Some(
                self.stand_in.pick().ok_or_else(|| error::no_stand_in(self.options.stand_in))?,
            );
        }
        match (&mut self.receiver, input) {
            (None, _) => {}
            (Some(receiver), Some(input)) if (self.held.len() as u64) < self.count => {
                let (options, chunks) = (self.options, std::mem::take(&mut self.chunks));
                let board = IndexedBoard { input, options, shape, chunks };
                let taken = receiver.in_file().map_or(Ok(()), |file| file.take_indexed(&board));
                Halt::completed(taken)?.then_some(()).ok_or_else(error::changed)?;
            }
            (Some(receiver), _) => {
                self.walls.iter().for_each(|&at| self.held[at] = shape.stand_in.unwrap_or(0));
                let mut cells = Cow::Owned(std::mem::take(&mut self.held));
                receiver.take(shape, &mut cells)?;
                self.held = cells.into_owned();
            }
        }
        (self.boards, self.last_shape) = (self.boards + 1, shape);
        self.earlier_cells += std::mem::take(&mut self.count);
        self.held.clear();
        self.walls.clear();
        self.chunks.clear();
        Ok(())
    }
}
