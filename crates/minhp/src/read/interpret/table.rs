//! Anything that comes in rows: finds its outline and its layout, and has that layout read it.

use super::choice::{Choice, Fit, Opening};
use super::doubt::{Doubt, Notes};
use super::headings;
use super::job::Job;
use super::line::{self, Line};
use super::outline::Outline;
use super::panels;
use super::sized::{self, SizedLayout};
use super::spelling::{self, Speller};
use crate::read::chunks::CleanLayout;
use crate::read::chunks::ahead::ReadAhead;
use crate::read::error::{ReadErrorKind, Result, malformed};
use crate::read::extract::markings::{SavedOrder, saved_order};
use crate::read::extract::{Role, Rows};
use crate::read::format::Format;
use crate::read::sink::Sink;
use crate::read::text::{Separator, chars};

/// A rectangle of numbers that is longer than this is tried in another layout only with good reason.
const LONG_TEXT: u64 = 1 << 22;

/// What stands around the rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Around {
    /// Under a page's label, prose alone is no board and no fault.
    Page,
    Nothing,
}

/// Whether the rows at `position` start with anything like a board.
pub fn has_rows(job: &Job<'_, '_>, rows: &mut dyn Rows, position: u64) -> Result<bool> {
    Ok(headings::first_row(&line::head(rows, position, job.options)?.0, job.options).is_some())
}

/// Reads the boards from `position` on, and gives the position after them.
pub fn read(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    mut position: u64,
    around: Around,
) -> Result<u64> {
    loop {
        let (lines, end) = line::head(rows, position, job.options)?;
        // With no row, a line that has any number is read as one, for the error to say what is amiss.
        let stray = lines
            .iter()
            .position(|line| line.numbers > 0 || numbers_after_name(line).is_some())
            .filter(|_| around == Around::Nothing);
        let first_row = headings::first_row(&lines, job.options).or(stray.map(|at| (at, None)));
        if let Some((at, _)) = first_row
            && let [line] = &lines[at..]
            && let Some(numbers) = numbers_after_name(line)
        {
            skip_headings(job, &lines[..at])?;
            position = numbers;
            continue;
        }
        let Some(outline) =
            first_row.and_then(|(at, index)| Outline::of(&lines, at, index, job.options))
        else {
            return skip_headings(job, if around == Around::Page { &[] } else { &lines })
                .map(|()| end);
        };
        let has_more;
        (position, has_more) = read_outlined(job, rows, &outline)?;
        if !has_more {
            return Ok(position);
        }
    }
}

fn skip_headings(job: &mut Job<'_, '_>, lines: &[Line]) -> Result<()> {
    lines.iter().try_for_each(|line| job.notes.raise_any(headings::skipped_heading(line, None)))
}

/// Where the numbers of a line such as `levels: -3 5` start.
fn numbers_after_name(line: &Line) -> Option<u64> {
    let mut fields = line
        .row
        .fields()
        .take(2)
        .filter(|_| line.separator() != Separator::Markup && !line.is_remark());
    let is_assign = |&(_, c): &(usize, u8)| c == b'=' || c == b':';
    let (name, numbers) =
        line.row.text().split_at(chars::folded(line.row.text()).find(is_assign)?.0);
    let is_name = chars::has_letter(name) && chars::words(name).count() == 1;
    let is_list = !chars::has_letter(numbers) && chars::numbers(numbers).nth(1).is_some();
    fields.find_map(|field| {
        let (at, _) = chars::folded(field.text)
            .find(is_assign)
            .filter(|_| is_name && is_list && !field.is_quoted)?;
        Some(field.at + (at + chars::first(&field.text[at..])?.1) as u64)
    })
}

fn read_outlined(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    outline: &Outline<'_>,
) -> Result<(u64, bool)> {
    let (options, first) = (job.options, &outline.rows[0].row);
    outline.skipped_headings().try_for_each(|doubt| job.notes.raise(doubt))?;
    if let Some((comment, order)) = outline
        .above
        .iter()
        .filter_map(|line| Some((line, saved_order(line.row.text())?)))
        .max_by_key(|(_, order)| *order == SavedOrder::Other)
    {
        if order == SavedOrder::Other {
            let error = malformed("Octave has not saved this as a full matrix of two dimensions");
            return Err(error.at(comment.row.at).with_remedy("save `full(board)` with `csvwrite`"));
        }
        return Ok((
            sized::read(
                job,
                rows,
                first.position,
                SizedLayout::ByColumns,
                Speller::of_judge(outline.rows),
            )?,
            false,
        ));
    }

    let (dialect, _) = outline.dialect(options);
    let opening = Opening::of(outline.rows, dialect, options);
    let choice = match options.format {
        _ if dialect.separator == Separator::Markup => Choice::plain(Format::Grid),
        Some(format) => Choice::plain(format),
        None if options.asks_for_table() => Choice::plain(Format::Grid),
        None => {
            let source = job.ahead.as_ref().map(|ahead| ahead.source);
            let is_long =
                || source.map_or(Ok(false), |source| source.exceeds(first.position + LONG_TEXT));
            opening.choose(is_long, |format| {
                fit(job, rows, outline, format, opening.first_board(format))
            })?
        }
    };
    job.notes.raise_any(choice.doubt)?;
    let clean = match choice.format {
        Format::Judge => {
            opening.lone_first_value().filter(|&boards| boards > 0).zip(outline.rows.get(1)).map(
                |(boards, sizes)| {
                    (CleanLayout::Sized { boards: boards as u64 }, sizes.row.position)
                },
            )
        }
        Format::Sized => Some((CleanLayout::Sized { boards: 1 }, first.position)),
        _ => {
            outline.doubts(options).into_iter().try_for_each(|doubt| job.notes.raise(doubt))?;
            if options.format.is_none() && !outline.has_header() {
                job.notes
                    .raise_any(spelling::cells_may_be_one(outline.rows, outline.above.last()))?;
            }
            let is_plain = dialect.starts_with_cells()
                && outline.may_count_rows(options).is_none()
                && outline
                    .above
                    .last()
                    .is_none_or(|line| line.row.role != Role::Caption && !line.row.is_wrapped);
            is_plain.then(|| {
                (CleanLayout::Grid { separator: dialect.separator.byte() }, first.position)
            })
        }
    };
    if choice.format != Format::Grid && options.asks_for_table() {
        job.notes.raise(Doubt::NoTable)?;
    }
    if let Some((layout, start)) = clean
        && let Some(end) = job.offer_rest(layout, start)?
    {
        return Ok((end, false));
    }
    let hint = outline.hint(options).filter(|_| choice.format == Format::Grid);
    read_as(job, rows, outline, choice.format).map_err(|error| {
        // A fraction is one under any header.
        let hint = hint.filter(|_| error.kind() != ReadErrorKind::Fraction);
        error.with_other_format(choice.other).with_hint(hint)
    })
}

fn read_as(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    outline: &Outline<'_>,
    format: Format,
) -> Result<(u64, bool)> {
    let layout = match format {
        Format::Judge => SizedLayout::Judge,
        Format::Sized => SizedLayout::OneBoard,
        _ => return panels::read(job, rows, outline),
    };
    Ok((
        sized::read(
            job,
            rows,
            outline.rows[0].row.position,
            layout,
            Speller::of_judge(outline.rows),
        )?,
        false,
    ))
}

/// Reads the rows in one layout just to see whether they fit. Its first board would have `cells` cells.
fn fit(
    job: &Job<'_, '_>,
    rows: &mut dyn Rows,
    outline: &Outline<'_>,
    format: Format,
    cells: u64,
) -> Result<Fit> {
    let mut sink = Sink::counting(job.options);
    let mut trial = Job::new(&mut sink, Notes::ignored(), job.options);
    trial.ahead = job.ahead.as_ref().map(|ahead| ReadAhead::new(ahead.source, job.options));
    let Err(error) = read_as(&mut trial, rows, outline, format) else { return Ok(Fit::Yes) };
    let has_most = cells > 1 && 2 * (sink.earlier_cells + sink.count) >= cells;
    Ok(match error.kind() {
        _ if error.is_about_the_machine() => return Err(error),
        ReadErrorKind::TooFewValues | ReadErrorKind::TooManyValues if has_most => Fit::Nearly,
        _ => Fit::No,
    })
}
