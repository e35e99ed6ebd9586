//! A board that stays in its file, and the index by which its cells are found again.

use std::ops::Range;

use super::block::Block;
use super::{Halt, queue};
use crate::element::{Element, ForeignWall};
use crate::memory;
use crate::read::text::Grammar;
use crate::read::{Dialect, Options, Result, Seekable, Shape};

pub struct IndexedBoard<'a> {
    pub file: &'a Seekable<'a>,
    pub options: &'a Options<'a>,
    pub shape: Shape,
    pub decoder: Decoder,
    /// In the file's order. Together they hold every cell once.
    pub chunks: Vec<Chunk>,
}

/// Bytes that decode to `skip` other values, and then to `cells` cells.
pub struct Chunk {
    pub bytes: Range<u64>,
    pub skip: usize,
    pub cells: usize,
}

#[derive(Clone, Copy)]
pub enum Decoder {
    /// Text in which every run of digits, with its sign, is a value.
    Digits,
    /// Lines that have been checked once, and what reads those that the scanner cannot take.
    Text(Dialect, fn(&[u8], Dialect, &Options<'_>) -> Result<Vec<i32>>),
    Npy(Element, Option<ForeignWall>),
}

#[derive(Clone, Copy)]
pub enum Direction {
    Forwards,
    Backwards,
}

/// The values of a chunk are those of the block, if that is clean.
#[derive(Default)]
struct Decoded {
    block: Block,
    values: Vec<i32>,
    cells: Range<usize>,
}

impl IndexedBoard<'_> {
    /// Hands over the cells in pieces. Within a piece they are always in their stored order.
    pub fn for_each_piece(
        &self,
        direction: Direction,
        mut take: impl FnMut(&[i32]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let count = self.chunks.len() as u64;
        let decode = |number: u64, decoded: &mut Decoded, buffer: &mut Vec<u8>| match direction {
            Direction::Forwards => self.decode(number, decoded, buffer),
            Direction::Backwards => self.decode(count - 1 - number, decoded, buffer),
        };
        queue::in_order(
            self.options.threads,
            count,
            |_| Ok(true),
            decode,
            |decoded| {
                let values =
                    if decoded.block.is_clean { decoded.block.values() } else { &decoded.values };
                take(values.get(decoded.cells.clone()).ok_or(Halt::Unexpected)?)
            },
        )
    }

    fn decode(&self, number: u64, decoded: &mut Decoded, buffer: &mut Vec<u8>) -> Result<(), Halt> {
        let (Decoded { block, values, cells }, chunk) = (decoded, &self.chunks[number as usize]);
        let start = self.file.read_range(chunk.bytes.clone(), buffer)?;
        let (bytes, options) = (&mut buffer[start..], self.options);
        *cells = chunk.skip..chunk.skip + chunk.cells;
        match self.decoder {
            Decoder::Npy(element, wall) => {
                memory::resize(values, bytes.len() / element.size())?;
                Halt::unless(element.convert(element.packed(bytes), wall, values).is_ok())?;
            }
            Decoder::Digits => {
                let blanked = |c| if matches!(c, b'0'..=b'9' | b'-') { c } else { b' ' };
                bytes.iter_mut().for_each(|c| *c = blanked(*c));
                block.scan((buffer, start), true, Some(Grammar::default()), options)?;
            }
            Decoder::Text(dialect, carefully) => {
                let ends_line = bytes.last().copied() != dialect.separator.byte();
                dialect.make_plain(bytes);
                block.scan(
                    (buffer, start),
                    ends_line,
                    dialect.grammar(options.reserved()),
                    options,
                )?;
                block.is_clean &= block.values().len() >= cells.end;
                if !block.is_clean {
                    let start = self.file.read_range(chunk.bytes.clone(), buffer)?;
                    *values = carefully(&buffer[start..], dialect, options)?;
                }
            }
        }
        Ok(())
    }
}
