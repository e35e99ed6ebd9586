//! One pass over an input: each part of it goes to its strict reader, or to its extractor and from
//! there to `interpret`.

use super::chunks::ahead::ReadAhead;
use super::chunks::{CleanLayout, Halt, json};
use super::error::{Locate, ReadError, ReadErrorKind, Result, too_many_cells};
use super::extract::code::Code;
use super::extract::html::{self, Shown};
use super::extract::latex::Document;
use super::extract::lines::TextLines;
use super::extract::page::{Labels, SkippedParts};
use super::extract::syntax::{self, Syntax};
#[cfg(feature = "workbooks")]
use super::extract::workbook::Workbook;
use super::format::Format;
use super::interpret::table::{self, Around};
use super::interpret::{Doubt, Job, Note, Notes, lists, question_commas};
use super::options::{Options, WallWord};
use super::sink::{Receiver, Sink};
use super::source::{Input, Source, Window, encoding};
use super::strict::{self, npy};
use super::text::chars::BYTE_ORDER_MARK;

/// So much of a text's start is searched for tags, and so much of a list's for odd commas.
const HTML_HEAD: u64 = 1 << 15;
const LIST_HEAD: usize = 1 << 10;

/// Gives `receiver` every board of `input`.
pub(crate) fn read_into(
    receiver: &mut dyn Receiver,
    input: Input<'_>,
    options: &Options<'_>,
) -> Result<Vec<Note>> {
    Source::open(input, options, |source| {
        let head = source.bytes(0..encoding::SAMPLE as u64)?;
        match encoding::utf16_of(&head).filter(|_| options.format != Some(Format::Npy)) {
            Some(utf16) => {
                let text = Input::stream(encoding::as_utf8(Window::new(source, 0), utf16));
                let options = Options { progress: &|_| {}, ..*options };
                Source::open(text, &options, |source| read_source(receiver, source, &options))
            }
            None => read_source(receiver, source, options),
        }
    })
}

/// Reads again with another cell for the walls, for as long as the input holds the one that was tried.
fn read_source(
    receiver: &mut dyn Receiver,
    source: &Source<'_>,
    options: &Options<'_>,
) -> Result<Vec<Note>> {
    let (mut options, mut delivered, keeps_all) = (*options, 0, receiver.keeps_all());
    loop {
        let mut sink = Sink::new(&mut *receiver, Some(&source.file), &options);
        sink.repeats = delivered;
        match (read_once(&mut sink, source, &options), options.wall) {
            (Err(error), Some(wall @ WallWord { stand_in: Some(stand_in), .. }))
                if error.is_reserved() =>
            {
                delivered = if keeps_all { 0 } else { sink.boards + sink.repeats };
                let value = stand_in.pick_another();
                options.wall = Some(WallWord { value, ..wall });
                receiver.move_wall(value);
            }
            (outcome, _) => return outcome,
        }
    }
}

fn read_once(sink: &mut Sink<'_>, source: &Source<'_>, options: &Options<'_>) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    let head = source.bytes(0..encoding::SAMPLE as u64)?;
    if options.format.map_or(head.starts_with(npy::MAGIC), |format| format == Format::Npy) {
        let mut window = Window::new(source, 0);
        window.fill(encoding::SAMPLE)?;
        npy::read(&mut window, sink, options)?;
        Notes::new(&mut notes, source)
            .raise_any(options.asks_for_table().then_some(Doubt::NoTable))?;
        return Ok(notes);
    }
    #[cfg(feature = "workbooks")]
    if Workbook::may_start(&head) {
        let workbook = Workbook::open(Window::new(source, 0), options.format)?;
        return super::interpret::sheets::read(workbook, sink, options);
    }
    encoding::refuse_binary(&head)?;
    let start = if head.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() as u64 } else { 0 };

    if html::is_html(&source.bytes(start..HTML_HEAD)?) {
        let mut window = Window::new(source, start);
        let shown = Shown::of(hold(&mut window, Labels::Off, options)?, start, source)?;
        let options = &Options { progress: &|_| {}, ..*options };
        Source::open(Input::bytes(&shown.text), options, |text| {
            read_page(&mut Job::new(sink, Notes::new(&mut notes, &shown), options), text, 0, &shown)
        })?;
    } else {
        let mut job = Job::new(sink, Notes::new(&mut notes, source), options);
        job.ahead = Some(ReadAhead::new(source, options));
        read_page(&mut job, source, start, source)?;
    }
    if sink.boards == 0 {
        return Err(ReadError::new(ReadErrorKind::NoBoard, "there is no board here").with_remedy(
            "write a row of numbers on each line, or a list such as [[-2,-3],[4,-9]]",
        ));
    }
    Ok(notes)
}

/// The text from the window's position to the next label, in memory.
fn hold<'w>(window: &'w mut Window<'_>, labels: Labels, options: &Options<'_>) -> Result<&'w [u8]> {
    let len = labels.hold_part(window, options.max_text())?;
    if len as u64 > options.max_text() {
        return Err(too_many_cells(options.max_cells));
    }
    Ok(&window.rest()[..len])
}

/// Reads each part of a text, from one label to the next.
fn read_page(
    job: &mut Job<'_, '_>,
    text: &Source<'_>,
    start: u64,
    places: &dyn Locate,
) -> Result<()> {
    let (mut window, mut lines) =
        (Window::new(text, start), TextLines::new(text, Labels::Labelled, job.options));
    let (mut labels, preamble) = Labels::of(&mut window)?;
    if preamble > 0 && has_board(job, &window.rest()[..preamble])? {
        job.notes.raise(Doubt::SkippedAboveInput)?;
    }
    window.advance(preamble);
    let (mut skipped, mut is_first) = (SkippedParts::default(), true);
    loop {
        lines.labels = labels;
        let end = read_part(job, &mut window, &mut lines, std::mem::take(&mut is_first));
        window.move_to(end.map_err(|error| error.located(places))?);
        if !labels.next_part(&mut window, &mut skipped)? {
            break;
        }
    }
    // With no input label to say that this is a page, `Output` may be a title among rows.
    let has_more_than_answers =
        skipped.has_cells || labels == Labels::Plain && skipped.numbers > job.sink.boards;
    job.notes.raise_any(has_more_than_answers.then_some(Doubt::SkippedOutput))
}

/// Whether a text has rows or a list in it.
fn has_board(job: &Job<'_, '_>, text: &[u8]) -> Result<bool> {
    let options = &Options { progress: &|_| {}, ..*job.options };
    Source::open(Input::bytes(text), options, |text| {
        Ok(syntax::of(&mut Window::new(text, 0), Labels::Labelled, options)? != Syntax::Lines
            || table::has_rows(job, &mut TextLines::new(text, Labels::Off, options), 0)?)
    })
}

/// Reads from the window's position to the next label, and gives the offset of that.
fn read_part(
    job: &mut Job<'_, '_>,
    window: &mut Window<'_>,
    lines: &mut TextLines<'_>,
    is_first: bool,
) -> Result<u64> {
    let (start, labels, options) = (window.offset(), lines.labels, job.options);
    let syntax = match options.format {
        Some(Format::Brackets) => Syntax::Code,
        Some(Format::Judge | Format::Sized) => Syntax::Lines,
        format => match syntax::of(window, labels, options)? {
            Syntax::Code if format.is_some() => Syntax::Lines,
            syntax => syntax,
        },
    };
    if syntax == Syntax::Lines {
        return table::read(
            job,
            lines,
            start,
            if labels == Labels::Labelled { Around::Page } else { Around::Nothing },
        );
    }
    if syntax == Syntax::Code {
        window.fill(LIST_HEAD)?;
        let head = &window.rest()[..window.rest().len().min(LIST_HEAD)];
        question_commas(head, start, &mut job.notes)?;
        job.notes.raise_any(options.asks_for_table().then_some(Doubt::NoTable))?;
        if is_first && let Some(end) = read_plain_json(job, start, head)? {
            return Ok(end);
        }
    }
    let text = hold(window, labels, options)?;
    let ahead = job.ahead.take();
    if syntax == Syntax::Code {
        lists::read(job, &Code::new(text, start, options)?)?;
    } else {
        let mut document = Document::new(text, start);
        while let Some(mut rows) = document.next_table()? {
            table::read(job, &mut rows, 0, Around::Nothing)?;
        }
        job.question(&document.asides, [0; 2])?;
    }
    job.ahead = ahead;
    Ok(start + text.len() as u64)
}

/// Tries the strict readers on all from `start` on, which begins with `head`. Gives the end if one fits.
fn read_plain_json(job: &mut Job<'_, '_>, start: u64, head: &[u8]) -> Result<Option<u64>> {
    let (Some(ahead), Some(level)) = (&job.ahead, job.options.level) else { return Ok(None) };
    let source = ahead.source;
    // Brackets count against the limit, so a text that could pass it is read forwards.
    if let Some(opening) = json::opening_len(head)
        && job.sink.has_file()
        && !source.exceeds(job.options.max_cells.saturating_mul(2).min(u64::MAX - 1))?
        && let Some(end) = job.offer_rest(CleanLayout::Json, start + opening as u64)?
    {
        return Ok(Some(end));
    }
    let outcome =
        strict::json::read(Window::new(source, start), job.sink, level, job.options.reserved());
    if Halt::was_avoided(outcome)? {
        return Ok(Some(source.file.len()));
    }
    job.sink.start_again();
    Ok(None)
}
