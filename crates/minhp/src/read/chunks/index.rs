//! A board that stays in its file, and the index by which its cells are found again.

use std::ops::Range;

use super::{Halt, queue};
use crate::element::{Element, ForeignWall};
use crate::memory;
use crate::read::error::Result;
use crate::read::options::Options;
use crate::read::shape::Shape;
use crate::read::source::Seekable;
use crate::read::text::{Grammar, Labels, Lexer, Notation, Token, Window};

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
    /// Text that has been checked once. If `labelled`, a chunk starts with a row's label.
    Text {
        grammar: Grammar,
        labelled: bool,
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
                Decoder::Text { grammar, labelled } => {
                    let lexer = Lexer::new(Window::over(bytes), grammar, Labels::Off, self.options);
                    decode_text(lexer, labelled, &mut decoded.values)?;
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

/// Collects every number but the labels of rows. The layout has checked the rest.
fn decode_text(mut lexer: Lexer<'_>, labelled: bool, values: &mut Vec<i32>) -> Result<(), Halt> {
    values.clear();
    let is_separated = lexer.grammar.separator.is_some();
    let (mut in_label, mut begun) = (labelled, false);
    loop {
        match lexer.next()? {
            Token::Numbers => {
                let cells = &lexer.numbers()[usize::from(in_label)..];
                memory::reserve(values, cells.len())?;
                values.extend_from_slice(cells);
                (in_label, begun) = (in_label && cells.is_empty() && is_separated, true);
            }
            Token::Separator(_) => in_label &= !begun,
            Token::Newline => (in_label, begun) = (labelled, false),
            Token::End => return Ok(()),
            Token::Open(_) | Token::Close(_) if lexer.grammar.notation == Notation::Code => {}
            _ if !begun && lexer.decoration().is_some() => lexer.window.skip_line()?,
            _ if in_label => (in_label, begun) = (is_separated, true),
            _ => return Err(Halt::Unexpected),
        }
    }
}
