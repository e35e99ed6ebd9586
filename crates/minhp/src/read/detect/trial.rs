//! Reading a text in one layout just to see whether it fits.

use std::cell::Cell;
use std::io::{self, Read};

use crate::read::chunks::ahead::ReadAhead;
use crate::read::doubt::Notes;
use crate::read::error::{ReadErrorKind, Result};
use crate::read::layout::{self, Job};
use crate::read::options::Options;
use crate::read::plan::Layout;
use crate::read::sink::Sink;
use crate::read::source::{ReadWith, Seekable};
use crate::read::text::{Grammar, Lexer, Window};

/// How much of a stream is kept for trials.
pub(crate) const TRIAL_BYTES: usize = if cfg!(fuzzing) {
    1 << 11
} else if cfg!(test) {
    1 << 16
} else {
    16 << 20
};

/// How far a trial reads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Start,
    /// Of a stream, this too is only the start.
    Whole,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Yes,
    /// No fault showed in the start.
    SoFar,
    /// The count of values is off, but most of the first board was there.
    Nearly,
    No,
}

/// Checks the text ahead, whose first board would have `cells` cells, and leaves the lexer where it is.
pub(super) fn run(
    file: Option<&Seekable<'_>>,
    options: &Options<'_>,
    lexer: &mut Lexer<'_>,
    layout: Layout,
    cells: u64,
    reach: Reach,
) -> Result<Fit> {
    let (start, was_cut) = (lexer.window.offset(), Cell::new(false));
    let (text, len): (Box<dyn Read>, u64) = match file {
        Some(file) => (Box::new(file.reader(start)), file.len() - start),
        None => {
            lexer.window.fill(TRIAL_BYTES + 1)?;
            (Box::new(lexer.window.rest()), lexer.window.rest().len() as u64)
        }
    };
    let whole_file = file.filter(|_| reach == Reach::Whole);
    let cut = ReadWith(|_: &mut [u8]| {
        was_cut.set(true);
        Err(io::ErrorKind::WouldBlock.into())
    });
    let window = if whole_file.is_some() || len <= TRIAL_BYTES as u64 {
        Window::starting_at(start, text)
    } else {
        Window::starting_at(start, text.take(TRIAL_BYTES as u64).chain(cut))
    };
    let mut job = Job {
        lexer: Lexer::new(window, Grammar::SPACES, lexer.labels, options),
        sink: Sink::counting(options),
        notes: Notes::default(),
        // Reading ahead would meet the cut sooner on more threads.
        ahead: whole_file
            .map_or(ReadAhead::never(options), |file| ReadAhead::new(Some(file), options)),
    };
    let Err(error) = layout::read(&mut job, layout) else { return Ok(Fit::Yes) };
    let has_most = cells > 1 && 2 * (job.sink.earlier_cells + job.sink.count) >= cells;
    Ok(match error.kind() {
        ReadErrorKind::Io if was_cut.get() => Fit::SoFar,
        ReadErrorKind::Io | ReadErrorKind::OutOfMemory => return Err(error),
        ReadErrorKind::TooFewValues | ReadErrorKind::TooManyValues if has_most => Fit::Nearly,
        _ => Fit::No,
    })
}
