//! One pass over an input: each part of it goes to its strict reader, or to its extractor and from
//! there to `interpret`.

use super::chunks::{CleanLayout, json};
use super::error::Locate;
use super::extract::syntax::{self, Syntax};
use super::extract::{Labels, Page, SkippedParts, TextLines, code, html, latex};
use super::interpret::{Job, Note, doubt, lists, question_commas, table};
use super::source::encoding;
use super::strict::{self, npy};
use super::text::BYTE_ORDER_MARK;
use super::{
    Format, Halt, Input, Kind, Options, Receiver, Result, Sink, Source, Text, WallWord, Window,
    words,
};
#[cfg(feature = "workbooks")]
use super::{extract::workbook::Workbook, interpret::sheets};

/// So much of a text's start is searched for tags and labels, and so much of a list's for odd commas.
const HEAD: usize = 1 << 15;
const LIST_HEAD: u64 = 1 << 10;

/// Gives `receiver` every board of `input`.
pub(crate) fn read_into(
    receiver: &mut dyn Receiver,
    input: Input<'_>,
    options: &Options<'_>,
) -> Result<Vec<Note>> {
    let word = Text::folded(options.wall.map_or("", |wall| wall.word).as_bytes(), 0)?;
    let options =
        Options { wall: options.wall.map(|wall| WallWord { word: &word, ..wall }), ..*options };
    Source::open(input, &options, |source| {
        let utf16 = encoding::utf16_of(&source.bytes(0..4)?)
            .filter(|_| options.format != Some(Format::Npy));
        let Some(utf16) = utf16 else { return read_source(receiver, source, options) };
        let (text, options) =
            (encoding::as_utf8(Window::new(source, 0), utf16), options.unobserved());
        Source::open(Input::stream(text), &options, |text| read_source(receiver, text, options))
    })
}

fn read_source(
    receiver: &mut dyn Receiver,
    source: &Source<'_>,
    options: Options<'_>,
) -> Result<Vec<Note>> {
    let (head, locate) = (source.bytes(0..HEAD as u64)?, |offset| source.place(offset));
    if options.format.map_or(head.starts_with(npy::MAGIC), |format| format == Format::Npy) {
        return run(receiver, source, &locate, options, &|job| {
            npy::read(source, job.sink).and_then(|()| job.has_no_table())
        });
    }
    #[cfg(feature = "workbooks")]
    if Workbook::may_start(&head) {
        let open = || Workbook::open(Window::new(source, 0), options.format);
        return run(receiver, source, &locate, options, &|job| sheets::read(job, open()?));
    }
    encoding::refuse_binary(&head)?;
    let start = if head.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let head = Text::folded(&head[start..], start as u64)?;
    if !html::is_html(&head) {
        return run(receiver, source, &locate, options, &|job| read_page(job, &head));
    }
    let shown = html::shown(&Page::new(source, Labels::Off).hold(head.offset(0), &options)?)?;
    let (head, options) =
        (Text::folded(words::near(&shown, HEAD).as_bytes(), 0)?, options.unobserved());
    Source::open(Input::bytes(shown.as_bytes()), &options, |text| {
        run(receiver, text, &|at| locate(shown.offset(at as usize)), options, &|job| {
            read_page(job, &head)
        })
    })
}

/// Reads again with another cell for the walls, for as long as the input holds the one that was tried.
fn run(
    receiver: &mut dyn Receiver,
    source: &Source<'_>,
    locate: Locate<'_>,
    mut options: Options<'_>,
    read: &dyn Fn(&mut Job<'_, '_>) -> Result<()>,
) -> Result<Vec<Note>> {
    let (mut delivered, keeps_all) = (0, receiver.keeps_all());
    loop {
        let mut sink = Sink::new(&mut *receiver, &source.file, &options);
        sink.repeats = delivered;
        let mut job = Job::new(&mut sink, source, Some(locate));
        match (read(&mut job).map(|()| job.notes), options.wall) {
            (Err(error), Some(wall @ WallWord { stand_in: Some(stand_in), .. }))
                if error.is_reserved() =>
            {
                delivered = if keeps_all { 0 } else { sink.boards + sink.repeats };
                let value = stand_in.pick_another();
                options.wall = Some(WallWord { value, ..wall });
                receiver.move_wall(value);
            }
            (outcome, _) => return outcome.map_err(|error| error.located(locate)),
        }
    }
}

/// Reads each part of a text, from one label to the next.
fn read_page(job: &mut Job<'_, '_>, head: &Text) -> Result<()> {
    let (labels, start) = Labels::of(head);
    if start > head.offset(0) && has_board(&job.source.bytes(head.offset(0)..start)?, job.options)?
    {
        job.raise(doubt::SKIPPED_ABOVE_INPUT)?;
    }
    let mut lines = TextLines::new(Page::new(job.source, labels), job.options);
    let (mut skipped, mut end) =
        (SkippedParts::default(), read_part(job, &mut lines, start, true)?);
    while let Some(start) = lines.page.next_part(end, &mut skipped)? {
        end = read_part(job, &mut lines, start, false)?;
    }
    if job.sink.boards == 0 {
        let remedy = "write a row of numbers on each line, or a list such as [[-2,-3],[4,-9]]";
        return Err(Kind::NoBoard.error("there is no board here").with_remedy(remedy));
    }
    // With no input label to say that this is a page, `Output` may be a title among rows.
    let has_more_than_answers = skipped.has_cells
        || lines.page.labels == Labels::Plain && skipped.numbers > job.sink.boards;
    job.raise(has_more_than_answers.then_some(doubt::SKIPPED_OUTPUT))
}

/// Whether a text has rows or a list in it.
fn has_board(text: &[u8], options: &Options<'_>) -> Result<bool> {
    let options = &options.unobserved();
    Source::open(Input::bytes(text), options, |text| {
        let mut lines = TextLines::new(Page::new(text, Labels::Off), options);
        let syntax = syntax::of(&mut Page::new(text, Labels::Labelled), 0, options)?;
        Ok(syntax != Syntax::Lines || table::has_rows(&mut lines, options)?)
    })
}

/// Reads from `start` to the next label, and gives the offset of that.
fn read_part(
    job: &mut Job<'_, '_>,
    lines: &mut TextLines<'_>,
    start: u64,
    is_first: bool,
) -> Result<u64> {
    let options = job.options;
    let syntax = match options.format {
        Some(Format::Brackets) => Syntax::Code,
        Some(Format::Judge | Format::Sized) => Syntax::Lines,
        _ => syntax::of(&mut lines.page, start, options)?,
    };
    if syntax == Syntax::Latex {
        let text = lines.page.hold(start, options)?;
        let mut document = latex::Document::new(&text);
        while let Some(mut rows) = document.next_table()? {
            table::read(job, &mut rows, 0, false)?;
        }
        return job.question(&document.asides, [0; 2]).map(|()| text.offset(text.len()));
    } else if syntax == Syntax::Lines || options.format == Some(Format::Grid) {
        let is_labelled = lines.page.labels == Labels::Labelled;
        return table::read(job, lines, start, is_labelled);
    }
    let head = job.source.bytes(start..start + LIST_HEAD)?;
    job.raise(question_commas(&Text::folded(&head, start)?))?;
    if is_first && read_plain_json(job, start, &head)? {
        return job.has_no_table().map(|()| job.source.file.len());
    }
    let text = lines.page.hold(start, options)?;
    match code::Code::new(&text, options)? {
        Ok(code) => lists::read(job, &code).map(|()| text.offset(text.len())),
        Err(unpaired) => Err(code::blame(unpaired, text, options)?),
    }
}

/// Tries the strict readers on all from `start` on, which begins with `head`. Gives whether one fits.
fn read_plain_json(job: &mut Job<'_, '_>, start: u64, head: &[u8]) -> Result<bool> {
    // Brackets count against the limit, so a text that could pass it is read forwards.
    if let Some(opening) = json::opening_len(head).filter(|_| job.sink.file.is_some())
        && !job.source.exceeds(job.options.max_cells.saturating_mul(2))?
        && job.offer_rest(CleanLayout::Json, start + opening as u64)?
    {
        return Ok(true);
    }
    let fits = Halt::was_avoided(strict::json::read(Window::new(job.source, start), job.sink))?;
    if !fits {
        job.sink.start_again();
    }
    Ok(fits)
}
