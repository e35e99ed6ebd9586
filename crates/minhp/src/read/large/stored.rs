//! A board whose shape, and the place of whose cells in the file, are known.

use std::ops::Range;

use super::{Job, pipeline};
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::layout::npy::Element;
use crate::read::sink::Shape;
use crate::read::text::page::Page;
use crate::read::text::{Grammar, Lexer, Token, Window};
use crate::read::{Answer, layout};
use crate::solve::bands::{Ascent as Climb, Checkpoint, Descent, DescentError};
use crate::{Route, memory};

pub(in crate::read) struct Stored {
    pub shape: Shape,
    pub decoder: Decoder,
    /// In the file's order. Together they hold every cell once.
    pub chunks: Vec<Chunk>,
}

/// Bytes that decode to `skip` other values, and then `cells` cells from number `first` on.
pub(in crate::read) struct Chunk {
    pub bytes: Range<u64>,
    pub skip: usize,
    pub first: u64,
    pub cells: usize,
}

#[derive(Clone, Copy)]
pub(in crate::read) enum Decoder {
    /// Text that has been checked once. If `labelled`, a chunk starts with a row's label.
    Text {
        grammar: Grammar,
        labelled: bool,
    },
    Npy(Element),
}

impl Stored {
    pub(in crate::read) fn solve(&self, job: Job<'_>) -> Result<Answer> {
        let mut climb = Climb::new(self.shape.cols, job.with_route);
        let backwards = |index| self.chunks.len() - 1 - index;
        self.each_chunk(job, backwards, |cells| Ok(climb.push(cells)?))?;
        self.answer(job, climb)
    }

    /// Ends a climb of this board.
    pub(super) fn answer(&self, job: Job<'_>, climb: Climb) -> Result<Answer> {
        let (min_health, checkpoints) = climb.finish()?;
        let route =
            job.with_route.then(|| self.descend(job, min_health, checkpoints)).transpose()?;
        Ok(Answer::new(self.shape, min_health, route))
    }

    /// Reads the board again from the top, a band at a time, and walks the route through each.
    /// Columns left of the route no longer matter, and are dropped.
    fn descend(
        &self,
        job: Job<'_>,
        min_health: u64,
        checkpoints: Vec<Checkpoint>,
    ) -> Result<Route> {
        let Shape { rows, cols, transposed } = self.shape;
        let mut descent = Descent::new((rows, cols), transposed, min_health, checkpoints)?;
        self.each_chunk(
            job,
            |index| index,
            |cells| {
                descent.push(cells).map_err(|error| match error {
                    DescentError::OutOfMemory(error) => error.into(),
                    DescentError::CellsDiffer => ReadError::changed(),
                })
            },
        )?;
        Ok(descent.finish())
    }

    fn each_chunk(
        &self,
        job: Job<'_>,
        order: impl Fn(usize) -> usize + Sync,
        mut consume: impl FnMut(&[i32]) -> Result<()> + Send,
    ) -> Result<()> {
        let produce =
            |index, bytes: &mut Vec<u8>, (values, cells): &mut (Vec<i32>, Range<usize>)| {
                let chunk = &self.chunks[order(index)];
                let len = (chunk.bytes.end - chunk.bytes.start) as usize;
                memory::reserve(bytes, len.saturating_sub(bytes.len()))?;
                bytes.resize(len, 0);
                job.file.fill_at(bytes, chunk.bytes.start)?;
                self.decoder.decode(bytes, values)?;
                *cells = chunk.skip..chunk.skip + chunk.cells;
                if values.len() < cells.end { Err(ReadError::changed()) } else { Ok(()) }
            };
        pipeline::in_order(job.threads, self.chunks.len(), produce, |(values, cells)| {
            consume(&values[cells.clone()])
        })
    }
}

impl Decoder {
    fn decode(self, bytes: &[u8], values: &mut Vec<i32>) -> Result<()> {
        let (grammar, labelled) = match self {
            Self::Npy(element) => {
                let bad_cell =
                    |_| ReadError::new(ReadErrorKind::NotANumber, "a cell is not a 32-bit integer");
                return element.decode(bytes, values).map_err(bad_cell);
            }
            Self::Text { grammar, labelled } => (grammar, labelled),
        };
        values.clear();
        let mut lexer = Lexer::new(Window::over(bytes), grammar, Page::Off);
        let (mut in_label, mut begun) = (labelled, false);
        loop {
            match lexer.next()? {
                Token::Numbers => {
                    let cells = &lexer.numbers()[usize::from(in_label)..];
                    memory::reserve(values, cells.len())?;
                    values.extend_from_slice(cells);
                    (in_label, begun) =
                        (in_label && cells.is_empty() && grammar.separator.is_some(), true);
                }
                Token::Separator(_) => in_label &= !begun,
                Token::Newline => (in_label, begun) = (labelled, false),
                Token::End => return Ok(()),
                Token::Open(_) | Token::Close(_) if grammar.code => {}
                _ if !begun && layout::is_decoration(lexer.window.from(lexer.span.start)) => {
                    lexer.window.skip_line()?
                }
                _ if in_label => (in_label, begun) = (grammar.separator.is_some(), true),
                _ => return Err(ReadError::changed()),
            }
        }
    }
}
