//! One pass over an input: get a plan for each part of it, and have that plan's layout read it.

use std::io::{self, Read};

use super::chunks::ahead::ReadAhead;
use super::chunks::{CleanLayout, CleanText, json};
use super::detect::{self, Detector};
use super::doubt::{Doubt, Note, Notes};
use super::error::{ReadError, ReadErrorKind, Result};
use super::format::Format;
use super::layout::{self, Job, latex};
use super::options::Options;
use super::plan::{BoardCount, Dialect, Layout, Plan};
use super::sink::{Receiver, Sink};
use super::source::{Input, ReadWith, Seekable, Source, encoding};
use super::strict::npy;
use super::text::{Grammar, Labels, Lexer, Notation, SkippedParts, Window};
#[cfg(feature = "workbooks")]
use super::workbook::Workbook;

/// Gives `receiver` every board of `input`.
pub(crate) fn read_into(
    receiver: &mut dyn Receiver,
    input: Input<'_>,
    options: &Options<'_>,
) -> Result<Vec<Note>> {
    let notes = match input.0 {
        Source::Stream(mut stream) => {
            // A terminal would go on after its end, if it were asked again.
            let mut has_ended = false;
            let counted = |buffer: &mut [u8]| -> io::Result<usize> {
                let len = if has_ended { 0 } else { stream.read(buffer)? };
                has_ended |= len == 0 && !buffer.is_empty();
                (options.progress)(len as u64);
                Ok(len)
            };
            read_any(receiver, Window::new(ReadWith(counted)), None, options)?
        }
        Source::Seekable(source) => {
            let file = Seekable::new(&*source, options.progress)?;
            let notes = read_any(receiver, Window::new(file.reader(0)), Some(&file), options)?;
            file.check_unchanged()?;
            notes
        }
    };
    Ok(notes.0)
}

/// `file` is the input, if offsets into it can be read again.
fn read_any<'a>(
    receiver: &'a mut dyn Receiver,
    mut window: Window<'a>,
    mut file: Option<&'a Seekable<'a>>,
    options: &'a Options<'a>,
) -> Result<Notes> {
    window.fill(encoding::SAMPLE)?;
    let starts_as_npy = window.rest().starts_with(npy::MAGIC);
    if options.format.map_or(starts_as_npy, |format| format == Format::Npy) {
        let mut notes = Notes::default();
        npy::read(&mut window, &mut Sink::new(receiver, file, options), options)?;
        if options.asks_for_table() {
            notes.raise(Doubt::NoTable);
        }
        return Ok(notes);
    }
    #[cfg(feature = "workbooks")]
    if Workbook::may_start(window.rest()) {
        return read_workbook(receiver, window, options);
    }
    if let Some(utf16) = encoding::utf16_of(window.rest()) {
        (window, file) = (Window::new(encoding::as_utf8(window, utf16)), None);
        window.fill(encoding::SAMPLE)?;
    }
    encoding::refuse_binary(window.rest())?;
    if window.rest().starts_with("\u{feff}".as_bytes()) {
        window.advance("\u{feff}".len());
    }
    let mut pass = TextPass::new(window, Sink::new(receiver, file, options), file, options);
    pass.read_page()?;
    pass.expect_a_board()?;
    Ok(pass.job.notes)
}

/// Each sheet is read as the text of a grid.
#[cfg(feature = "workbooks")]
fn read_workbook<'a>(
    receiver: &'a mut dyn Receiver,
    window: Window<'_>,
    options: &'a Options<'a>,
) -> Result<Notes> {
    let mut workbook = Workbook::open(window, options.format)?;
    let mut pass =
        TextPass::new(Window::over(&[]), Sink::new(receiver, None, options), None, options);
    let mut notes = Notes::default();
    while let Some(sheet) = workbook.next_sheet()? {
        let boards = pass.job.sink.boards;
        pass.job.lexer =
            Lexer::new(Window::new(sheet.reader()), Grammar::SPACES, Labels::Off, options);
        let plan = pass.detector.plan_grid(&mut pass.job.lexer, Grammar::SPACES);
        plan.and_then(|plan| pass.carry_out(plan)).map_err(|error| sheet.locate(error))?;
        if pass.job.sink.boards == boards {
            pass.job.notes.raise(Doubt::SkippedSheet);
        } else if sheet.is_hidden {
            pass.job.notes.raise(Doubt::HiddenSheet);
        }
        for note in pass.job.notes.0.drain(..) {
            notes.add(Note { message: format!("{}: {}", sheet.title(), note.message), ..note });
        }
    }
    if pass.job.sink.boards == 0 {
        return Err(ReadError::new(
            ReadErrorKind::NoBoard,
            "no sheet of this workbook holds a board",
        ));
    }
    Ok(notes)
}

struct TextPass<'a> {
    job: Job<'a>,
    detector: Detector<'a>,
    /// A file gets one try from its end, or a page of many parts would take quadratic time.
    was_offered: bool,
    /// Whether the receiver has read all the rest by itself.
    is_done: bool,
}

impl<'a> TextPass<'a> {
    fn new(
        window: Window<'a>,
        sink: Sink<'a>,
        file: Option<&'a Seekable<'a>>,
        options: &'a Options<'a>,
    ) -> Self {
        let lexer = Lexer::new(window, Grammar::SPACES, Labels::Off, options);
        let job =
            Job { lexer, sink, notes: Notes::default(), ahead: ReadAhead::new(file, options) };
        Self { job, detector: Detector { file, options }, was_offered: false, is_done: false }
    }

    /// Reads each part of the text, from one label to the next.
    fn read_page(&mut self) -> Result<()> {
        let detect::Page { mut labels, start, doubt } =
            self.detector.page(&mut self.job.lexer.window)?;
        doubt.into_iter().for_each(|doubt| self.job.notes.raise(doubt));
        self.job.lexer.move_to(start);
        let mut skipped = SkippedParts::default();
        loop {
            self.job.lexer.labels = labels;
            let plan = self.detector.plan(&mut self.job.lexer)?;
            self.carry_out(plan)?;
            if self.is_done || !labels.next_section(&mut self.job.lexer.window, &mut skipped)? {
                break;
            }
        }
        // With no input label to say that this is a page, `Output` may be a title among rows.
        if skipped.has_cells || labels == Labels::Plain && skipped.numbers > self.job.sink.boards {
            self.job.notes.raise(Doubt::SkippedOutput);
        }
        Ok(())
    }

    fn expect_a_board(&self) -> Result<()> {
        if self.is_done || self.job.sink.boards > 0 {
            return Ok(());
        }
        Err(ReadError::new(ReadErrorKind::NoBoard, "there is no board here")
            .with_remedy("write a row of numbers on each line, or a list such as [[-2,-3],[4,-9]]"))
    }

    fn carry_out(&mut self, plan: Plan) -> Result<()> {
        self.job.lexer.move_to(plan.start);
        plan.doubts.into_iter().for_each(|doubt| self.job.notes.raise(doubt));
        if plan.layout == Layout::Latex {
            while latex::enter_next_table(&mut self.job)? {
                let table = self.detector.plan_grid(&mut self.job.lexer, Grammar::LATEX)?;
                self.carry_out(table)?;
            }
            return Ok(());
        }
        if !self.was_offered
            && let Some((layout, start)) = self.as_clean(plan.layout)
        {
            let options = self.detector.options;
            self.was_offered = true;
            self.is_done = self.job.sink.offer_file(|file, receiver| {
                receiver.take_clean(&CleanText { file, options, layout, start })
            })?;
            if self.is_done {
                return Ok(());
            }
        }
        layout::read(&mut self.job, plan.layout).map_err(|error| {
            let error = if plan.is_untried { detect::untried(error, plan.layout) } else { error };
            error.with_other_format(plan.other_format).with_hint(plan.hint)
        })
    }

    /// How a layout at the window's position would be read from the file's end, and down to where.
    fn as_clean(&self, layout: Layout) -> Option<(CleanLayout, u64)> {
        let window = &self.job.lexer.window;
        match layout {
            Layout::Judge(Some(BoardCount { boards, end })) => {
                Some((CleanLayout::Sized { boards }, end))
            }
            Layout::Sized => Some((CleanLayout::Sized { boards: 1 }, window.offset())),
            Layout::Grid(Dialect { grammar, labelled: false, may_count_rows: None, .. })
                if grammar.notation == Notation::Table =>
            {
                Some((CleanLayout::Grid { separator: grammar.separator }, window.offset()))
            }
            // Brackets count against the limit, whether or not they happen to be plain JSON.
            Layout::Brackets
                if self.detector.file?.len() / 2 <= self.detector.options.max_cells =>
            {
                Some((
                    CleanLayout::Json,
                    window.offset() + json::opening_len(window.rest())? as u64,
                ))
            }
            _ => None,
        }
    }
}
