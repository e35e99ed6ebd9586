//! What every part of a reading works with.

use super::doubt::{self, Doubt, Note, Skipped};
use crate::read::chunks::{CleanLayout, CleanText};
use crate::read::error::Locate;
use crate::read::extract::{Aside, Field};
use crate::read::{Kind, Options, Result, Sink, Source, Text};

/// More notes than this would hide the first.
const MAX_NOTES: usize = 8;
/// Finding a place takes time, so no more are found than this.
const MAX_PLACES: usize = 256;

pub struct Job<'j, 'a> {
    pub sink: &'j mut Sink<'a>,
    pub options: &'a Options<'a>,
    /// The positions of a text's lines are offsets in it.
    pub source: &'j Source<'j>,
    pub notes: Vec<Note>,
    /// With none, it takes no notes.
    locate: Option<Locate<'j>>,
    places: usize,
    /// A file gets one try from its end, or a page of many parts would take quadratic time.
    was_offered: bool,
}

/// Where a reading has stopped, and whether the heading of another table stands there.
pub struct Stop {
    pub position: u64,
    pub has_more: bool,
}

/// Why a trial has failed, and the cells that it had read.
pub struct Misfit {
    pub kind: Kind,
    pub cells: u64,
}

impl<'j, 'a> Job<'j, 'a> {
    pub fn new(sink: &'j mut Sink<'a>, source: &'j Source<'j>, locate: Option<Locate<'j>>) -> Self {
        Self {
            options: sink.options,
            sink,
            source,
            notes: Vec::new(),
            locate,
            places: 0,
            was_offered: false,
        }
    }

    /// Reads just to see whether that can be done.
    pub fn trial<T>(
        &self,
        read: impl FnOnce(&mut Job<'_, '_>) -> Result<T>,
    ) -> Result<Option<Misfit>> {
        let mut sink = Sink::counting(self.options);
        match read(&mut Job::new(&mut sink, self.source, None)).err() {
            Some(error) if error.is_about_the_machine() => Err(error),
            error => Ok(error.map(|error| Misfit {
                kind: error.kind(),
                cells: sink.earlier_cells + sink.count,
            })),
        }
    }

    /// Lets the receiver read all from `start` on backwards. Gives whether it has.
    pub fn offer_rest(&mut self, layout: CleanLayout, start: u64) -> Result<bool> {
        let options = self.options;
        let is_taken = self.source.is_whole.get()
            && !std::mem::replace(&mut self.was_offered, true)
            && self.sink.offer_file(|file, receiver| {
                receiver.take_clean(&CleanText { file, options, layout, start })
            })?;
        self.sink.boards += u64::from(is_taken);
        Ok(is_taken)
    }

    /// A field of a line with all its marks, for the offset of any part of it. Others are empty.
    pub fn as_written(&self, Field { at, len, .. }: Field<'_>) -> Result<Text> {
        let bytes = if len > 0 { self.source.bytes(at..at + u64::from(len))? } else { Vec::new() };
        Ok(Text::folded(&bytes, at)?)
    }

    pub fn raise(&mut self, doubt: impl Into<Option<Doubt>>) -> Result<()> {
        if let Some((doubt, locate)) = doubt.into().zip(self.locate)
            && (doubt.offset.is_none() || self.places < MAX_PLACES)
        {
            let place = doubt.offset.map(locate).transpose()?;
            self.places += usize::from(place.is_some());
            self.add(doubt.into_note(place));
        }
        Ok(())
    }

    /// Keeps each note once. Skipped lines come in runs, and must not crowd out one with a remedy.
    pub fn add(&mut self, note: Note) {
        let room = if note.hint.is_some() || note.other_format.is_some() {
            2 * MAX_NOTES
        } else {
            MAX_NOTES
        };
        if self.notes.len() < room && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// The input is no grid, so any header or index that was asked for is not there.
    pub fn has_no_table(&mut self) -> Result<()> {
        self.raise(self.options.asks_for_table().then_some(doubt::NO_TABLE))
    }

    /// Raises a doubt for what was passed over beside boards whose cells lie in this range.
    pub fn question(&mut self, asides: &[Aside], [least, most]: [i32; 2]) -> Result<()> {
        asides.iter().try_for_each(|aside| match *aside {
            Aside::NarrowType(_, ref cells) if cells.contains(&least) && cells.contains(&most) => {
                Ok(())
            }
            Aside::Code(at) | Aside::NarrowType(at, _) => self.raise(doubt::CODE_NOT_RUN.at(at)),
            Aside::Comment(at) => self.raise(Skipped::Comment.line(at, true, None)),
            Aside::Prose(at) => self.raise(Skipped::Prose.line(at, true, None)),
        })
    }
}
