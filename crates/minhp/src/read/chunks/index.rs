//! A board that stays in its file, and the index by which its cells are found again.

use std::ops::Range;

use super::{Halt, queue};
use crate::element::{Element, ForeignWall};
use crate::memory;
use crate::read::error::Result;
use crate::read::options::Options;
use crate::read::shape::Shape;
use crate::read::source::Seekable;
use crate::read::text::{Dialect, Grammar, Scan};

pub(crate) struct IndexedBoard<'a> {
    pub(in crate::read) file: &'a Seekable<'a>,
    pub(in crate::read) options: &'a Options<'a>,
    pub shape: Shape,
    pub(in crate::read) decoder: Decoder,
    /// In the file's order. Together they hold every cell once.
    pub(in crate::read) chunks: Vec<Chunk>,
}

/// Bytes that decode to `skip` other values, and then to `cells` cells.
pub(in crate::read) struct Chunk {
    pub bytes: Range<u64>,
    pub skip: usize,
    pub cells: usize,
}

#[derive(Clone, Copy)]
pub(in crate::read) enum Decoder {
    /// Text in which every run of digits, with its sign, is a value.
    Digits,
    /// Lines that have been checked once. Those that the scanner cannot take go to `carefully`.
    Text {
        dialect: Dialect,
        carefully: fn(&[u8], Dialect, &Options<'_>, &mut Vec<i32>) -> Result<()>,
    },
    Npy {
        element: Element,
        wall: Option<ForeignWall>,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

/// What a chunk decoded to.
#[derive(Default)]
struct Decoded {
    values: Vec<i32>,
    cells: Range<usize>,
    /// The text as the scanner gets it.
    plain: Vec<u8>,
    scan: Scan,
}

impl IndexedBoard<'_> {
    /// Hands over the cells in pieces. Within a piece they are always in their stored order.
    pub(crate) fn for_each_piece(
        &self,
        direction: Direction,
        mut take: impl FnMut(&[i32]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let decode = |number: u64, decoded: &mut Decoded, bytes: &mut Vec<u8>| {
            let chunk = &self.chunks[match direction {
                Direction::Forwards => number as usize,
                Direction::Backwards => self.chunks.len() - 1 - number as usize,
            }];
            let start = self.file.read_range(chunk.bytes.clone(), bytes)?;
            let bytes = &bytes[start..];
            match self.decoder {
                Decoder::Npy { element, wall } => {
                    memory::resize(&mut decoded.values, bytes.len() / element.size())?;
                    element
                        .convert(element.packed(bytes), wall, &mut decoded.values)
                        .map_err(|_| Halt::Unexpected)?;
                }
                Decoder::Digits => {
                    let blank =
                        |c: &mut u8| *c = if matches!(c, b'0'..=b'9' | b'-') { *c } else { b' ' };
                    let digits = |text: &mut [u8]| text.iter_mut().for_each(blank);
                    decoded.scan(bytes, digits, Some(Grammar::SPACES), self.options)?;
                }
                Decoder::Text { dialect, carefully } => {
                    let grammar = dialect.grammar(self.options.reserved());
                    if !decoded.scan(
                        bytes,
                        |text| dialect.make_plain(text),
                        grammar,
                        self.options,
                    )? {
                        carefully(bytes, dialect, self.options, &mut decoded.values)?;
                    }
                }
            }
            decoded.cells = chunk.skip..chunk.skip + chunk.cells;
            if decoded.values.len() < decoded.cells.end { Err(Halt::Unexpected) } else { Ok(()) }
        };
        queue::in_order(self.options.threads, self.chunks.len() as u64, decode, |decoded| {
            take(&decoded.values[decoded.cells.clone()])
        })
    }
}

impl Decoded {
    /// Takes the values of `bytes`, and says so, if `make_plain` leaves nothing else.
    fn scan(
        &mut self,
        bytes: &[u8],
        make_plain: impl FnOnce(&mut [u8]),
        grammar: Option<Grammar>,
        options: &Options<'_>,
    ) -> Result<bool> {
        // A scan ends with a number, so one more has it check all that comes before.
        const LAST_LINE: &[u8] = b"\n0 ";
        self.values.clear();
        let Some((level, grammar)) = options.level.zip(grammar) else { return Ok(false) };
        self.plain.clear();
        memory::reserve(&mut self.plain, bytes.len() + LAST_LINE.len())?;
        self.plain.extend_from_slice(bytes);
        make_plain(&mut self.plain);
        self.plain.extend_from_slice(LAST_LINE);
        let is_plain = self.scan.scan(level, &self.plain, grammar)? > bytes.len();
        if let Some((_, values)) = self.scan.values().split_last().filter(|_| is_plain) {
            memory::extend(&mut self.values, values)?;
        }
        Ok(is_plain)
    }
}
