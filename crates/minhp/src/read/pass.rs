//! One pass over an input: pick a layout for each part of it, and run that layout's reader.

use std::io::{self, Read};

use super::error::{Notes, ReadError, ReadErrorKind, Result};
use super::input::{ReadWith, Seekable};
use super::large::{CleanText, Job, Stored, json, solve_clean};
use super::layout::{brackets, grid, judge, npy};
use super::sink::{Found, Keep, Sink};
use super::sniff::{Fit, Head, Sniffed, settle, sniff};
use super::text::page::Page;
use super::text::{Grammar, Lexer, Window, encoding};
use super::{Answer, Format, Reader};

/// A page's first label must come this early.
const PAGE_HEAD: usize = 1 << 15;
/// How much of a stream is kept to try it in rival layouts.
const TRIAL_BYTES: usize = 16 << 20;

/// A way to solve a file without reading it forwards.
pub(super) enum Shortcut<'a> {
    Text(&'a CleanText),
    Npy(&'a Stored),
}

impl Shortcut<'_> {
    /// The answers, or `None` if the careful reader must take over.
    pub(super) fn solve(self, job: Job<'_>) -> Result<Option<Vec<Answer>>> {
        match self {
            Self::Text(text) => solve_clean(text, job),
            Self::Npy(stored) => match stored.solve(job) {
                // Going backwards met the last bad cell, and the first is wanted.
                Err(error) if error.kind() == ReadErrorKind::NotANumber => Ok(None),
                answer => Ok(Some(vec![answer?])),
            },
        }
    }
}

pub(super) struct Pass<'a, 's> {
    options: &'a Reader<'a>,
    /// The input, if offsets into it can be read again.
    file: Option<&'a Seekable<'a>>,
    sink: Sink<'s>,
    /// Gives whether it has dealt with the whole input.
    shortcut: &'a mut dyn FnMut(Shortcut<'_>) -> Result<bool>,
    /// Text gets one try at the shortcut, or a page of many parts would take quadratic time.
    shortcut_tried: bool,
    notes: Notes,
}

impl<'a, 's> Pass<'a, 's> {
    pub(super) fn run(
        options: &'a Reader<'a>,
        window: Window<'_>,
        file: Option<&'a Seekable<'a>>,
        sink: Sink<'s>,
        shortcut: &'a mut dyn FnMut(Shortcut<'_>) -> Result<bool>,
    ) -> Result<Notes> {
        let mut pass =
            Self { options, file, sink, shortcut, shortcut_tried: false, notes: Notes::default() };
        pass.read_all(window).map(|()| pass.notes)
    }

    fn read_all(&mut self, mut window: Window<'_>) -> Result<()> {
        window.fill(encoding::SAMPLE)?;
        if self
            .options
            .format
            .map_or(window.rest().starts_with(npy::MAGIC), |format| format == Format::Npy)
        {
            let header = npy::Header::read(&mut window)?;
            return match self.file.and_then(|file| header.stored(file.len())) {
                Some(stored) if (self.shortcut)(Shortcut::Npy(&stored))? => Ok(()),
                _ => header.read_cells(&mut window, &mut self.sink),
            };
        }
        let (mut window, same_offsets) = encoding::decode(window)?;
        if !same_offsets {
            self.file = None;
            self.sink.hold_each();
        }
        window.fill(PAGE_HEAD)?;
        let (page, preamble) = Page::of(&window.rest()[..window.rest().len().min(PAGE_HEAD)]);
        if preamble > 0 && has_data(&window.rest()[..preamble])? {
            self.notes
                .add("the text above the first input label holds numbers, but was skipped", None);
        }
        window.advance(preamble);

        let mut lexer = Lexer::new(window, Grammar::SPACES, page);
        #[cfg(test)]
        (lexer.level = self.options.level);
        loop {
            let page = lexer.page;
            if self.read_section(&mut lexer)? {
                return Ok(());
            }
            lexer.page = page;
            if !lexer.page.next_section(&mut lexer.window)? {
                break;
            }
        }
        if self.sink.boards == 0 {
            let error = ReadError::new(ReadErrorKind::NoBoard, "there is no board here");
            return Err(error.with_remedy(
                "write a row of numbers on each line, or a list such as [[-2,-3],[4,-9]]",
            ));
        }
        Ok(())
    }

    /// Reads up to the next label. Gives whether a shortcut dealt with all the rest instead.
    fn read_section(&mut self, lexer: &mut Lexer<'_>) -> Result<bool> {
        let head = match sniff(&mut lexer.window, lexer.page, self.options.format, &mut self.notes)?
        {
            Sniffed::Nothing => return Ok(false),
            Sniffed::Brackets => return self.read_brackets(lexer),
            Sniffed::Lines(head) => head,
        };
        let (format, runner_up) = match self.options.format {
            Some(format) => (format, None),
            None => {
                settle(&head, |format| trial(self.file, lexer, format, &head), &mut self.notes)?
            }
        };
        let start = lexer.window.offset();
        let clean = match (format, &head.values[..]) {
            (Format::Judge, &[boards @ 1..=i32::MAX, _, ..]) if head.first == 1 => {
                Some((start + head.second_offset, Grammar::SPACES, Some(boards as u64)))
            }
            (Format::Sized, _) => Some((start, Grammar::SPACES, Some(1))),
            (Format::Grid, _) if !head.dialect.labelled => {
                Some((start, head.dialect.grammar(), None))
            }
            _ => None,
        };
        if let Some((start, grammar, boards)) = clean
            && self.try_shortcut(CleanText { start, grammar, boards })?
        {
            return Ok(true);
        }
        read_lines(lexer, &mut self.sink, format, &head, &mut self.notes)
            .map_err(|error| error.with_other_format(runner_up))
            .map(|()| false)
    }

    fn read_brackets(&mut self, lexer: &mut Lexer<'_>) -> Result<bool> {
        // Brackets count against the limit, whether or not they happen to be plain JSON.
        let is_within_limit =
            self.file.is_some_and(|file| file.len() / 2 <= self.options.max_cells);
        if let Some(len) = json::opening_len(lexer.window.rest()).filter(|_| is_within_limit) {
            let start = lexer.window.offset() + len as u64;
            if self.try_shortcut(CleanText { start, grammar: Grammar::CODE, boards: None })? {
                return Ok(true);
            }
        }
        brackets::read(lexer, &mut self.sink, &mut self.notes).map(|()| false)
    }

    fn try_shortcut(&mut self, text: CleanText) -> Result<bool> {
        let may_try = self.file.is_some() && !std::mem::replace(&mut self.shortcut_tried, true);
        Ok(may_try && (self.shortcut)(Shortcut::Text(&text))?)
    }
}

fn has_data(text: &[u8]) -> Result<bool> {
    let sniffed = sniff(&mut Window::over(text), Page::Labelled, None, &mut Notes::default())?;
    Ok(!matches!(sniffed, Sniffed::Nothing))
}

fn read_lines(
    lexer: &mut Lexer<'_>,
    sink: &mut Sink<'_>,
    format: Format,
    head: &Head,
    notes: &mut Notes,
) -> Result<()> {
    match format {
        Format::Grid => grid::read(lexer, sink, head.dialect, notes),
        _ => judge::read(lexer, sink, format == Format::Judge, notes),
    }
}

/// Checks the text ahead in one layout, and leaves the lexer where it is.
fn trial(
    file: Option<&Seekable<'_>>,
    lexer: &mut Lexer<'_>,
    format: Format,
    head: &Head,
) -> Result<Fit> {
    if file.is_none() {
        lexer.window.fill(TRIAL_BYTES)?;
    }
    let unknown = ReadWith(|_: &mut [u8]| Err(io::ErrorKind::WouldBlock.into()));
    let ahead = match file {
        _ if lexer.window.ends() => Window::over(lexer.window.rest()),
        Some(file) => Window::new(file.reader(lexer.window.offset())),
        None => Window::new(lexer.window.rest().chain(unknown)),
    };
    let mut ignore = |_: Found<'_>| Ok(());
    let mut sink = Sink::new(Keep::Nothing, u64::MAX, &mut ignore);
    let mut ahead = Lexer::new(ahead, Grammar::SPACES, lexer.page);
    let Err(error) = read_lines(&mut ahead, &mut sink, format, head, &mut Notes::default()) else {
        return Ok(Fit::Yes);
    };
    let sizes = head.values.iter().skip(usize::from(format == Format::Judge)).take(2);
    let board: u64 = sizes.map(|size| u64::from(size.unsigned_abs())).product();
    Ok(match error.kind() {
        ReadErrorKind::Io if file.is_none() => Fit::Unknown,
        ReadErrorKind::Io | ReadErrorKind::OutOfMemory => return Err(error),
        ReadErrorKind::TooFewValues | ReadErrorKind::TooManyValues
            if board > 1 && 2 * (sink.earlier_cells + sink.count) >= board =>
        {
            Fit::Nearly
        }
        _ => Fit::No,
    })
}
