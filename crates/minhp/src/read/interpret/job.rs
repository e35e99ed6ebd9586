//! What every part of a reading works with.

use super::doubt::{Doubt, Notes, Skipped};
use crate::read::chunks::ahead::ReadAhead;
use crate::read::chunks::{CleanLayout, CleanText};
use crate::read::error::Result;
use crate::read::extract::Aside;
use crate::read::options::Options;
use crate::read::sink::Sink;

pub struct Job<'j, 'a> {
    pub sink: &'j mut Sink<'a>,
    pub notes: Notes<'j>,
    pub options: &'j Options<'j>,
    /// The way to the strict tier, while the positions of rows are offsets in the input itself.
    pub ahead: Option<ReadAhead<'j>>,
    /// A file gets one try from its end, or a page of many parts would take quadratic time.
    was_offered: bool,
}

impl<'j, 'a> Job<'j, 'a> {
    pub fn new(sink: &'j mut Sink<'a>, notes: Notes<'j>, options: &'j Options<'j>) -> Self {
        Self { sink, notes, options, ahead: None, was_offered: false }
    }

    /// Lets the receiver read all from `start` on backwards. If it has, gives the input's length.
    pub fn offer_rest(&mut self, layout: CleanLayout, start: u64) -> Result<Option<u64>> {
        let source =
            self.ahead.as_ref().map(|ahead| ahead.source).filter(|source| source.is_whole());
        let Some(source) = source.filter(|_| !std::mem::replace(&mut self.was_offered, true))
        else {
            return Ok(None);
        };
        let options = self.options;
        let is_taken = self.sink.offer_file(|file, receiver| {
            receiver.take_clean(&CleanText { file, options, layout, start })
        })?;
        self.sink.boards += u64::from(is_taken);
        Ok(is_taken.then(|| source.file.len()))
    }

    /// Raises a doubt for what was passed over beside boards whose cells lie in this range.
    pub fn question(&mut self, asides: &[Aside], [least, most]: [i32; 2]) -> Result<()> {
        let skipped = |at, role| Doubt::SkippedLine { at, role, has_numbers: true, wall: None };
        asides.iter().try_for_each(|aside| match *aside {
            Aside::NarrowType(_, ref cells) if cells.contains(&least) && cells.contains(&most) => {
                Ok(())
            }
            Aside::Code(at) | Aside::NarrowType(at, _) => self.notes.raise(Doubt::CodeNotRun(at)),
            Aside::Comment(at) => self.notes.raise(skipped(at, Skipped::Comment)),
            Aside::Prose(at) => self.notes.raise(skipped(at, Skipped::Prose)),
        })
    }
}
