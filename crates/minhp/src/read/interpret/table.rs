//! Anything that comes in rows: finds its outline and its layout, and has that layout read it.

use super::choice::{Choice, Opening};
use super::job::{Job, Stop};
use super::line::{self, Line};
use super::outline::Outline;
use super::sized::{self, SizedLayout};
use super::{headings, panels, split_numbers};
use crate::read::chunks::CleanLayout;
use crate::read::extract::markings::{SavedOrder, saved_order};
use crate::read::extract::{Field, Role, Rows};
use crate::read::{Format, Kind, Options, Result, Separator, error, words};

/// A rectangle of numbers that is longer than this is tried in another layout only with good reason.
const LONG_TEXT: u64 = 1 << 22;
const ASSIGNS: [char; 2] = ['=', ':'];

/// Whether the rows start with anything like a board.
pub fn has_rows(rows: &mut dyn Rows, options: &Options<'_>) -> Result<bool> {
    Ok(headings::first_row(&line::head(rows, 0, options)?.0, options).is_some())
}

/// Reads the boards from `position` on, and gives the position after them. On a page that
/// `is_labelled`, prose alone is no board and no fault.
pub fn read(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    mut position: u64,
    is_labelled: bool,
) -> Result<u64> {
    let skip = |job: &mut Job<'_, '_>, lines: &[Line]| {
        lines.iter().try_for_each(|line| job.raise(headings::skipped(line, None)))
    };
    loop {
        let (lines, end) = line::head(rows, position, job.options)?;
        // With no row, a line that has any number is read as one, for the error to say what is amiss.
        let stray = || {
            lines.iter().position(|line| line.numbers > 0 || name_before_numbers(line).is_some())
        };
        let first_row = headings::first_row(&lines, job.options)
            .or_else(|| Some((stray().filter(|_| !is_labelled)?, None)));
        if let Some((at, _)) = first_row
            && let [line] = &lines[at..]
            && let Some(name) = name_before_numbers(line)
        {
            skip(job, &lines[..at])?;
            let name = job.as_written(name)?;
            position = name.offset(name.find(ASSIGNS).map_or(name.len(), |mark| mark + 1));
            continue;
        }
        let outline = first_row.and_then(|first_row| Outline::of(&lines, first_row, job.options));
        let Some(outline) = outline else {
            return skip(job, if is_labelled { &[] } else { &lines }).map(|()| end);
        };
        match read_outlined(job, rows, &outline)? {
            Stop { position, has_more: false } => return Ok(position),
            stop => position = stop.position,
        }
    }
}

/// The field with the mark after which the numbers of a line such as `levels: -3 5` start.
fn name_before_numbers(line: &Line) -> Option<Field<'_>> {
    let (name, numbers) = line.row.text().split_once(ASSIGNS)?;
    let is_name = words::has_letter(name) && name.split_ascii_whitespace().count() == 1;
    let is_list = !words::has_letter(numbers) && words::numbers(numbers).nth(1).is_some();
    let is_text = line.row.separator != Separator::Markup && !line.is_remark();
    let field = line.row.fields().take(2).find(|field| field.text.contains(ASSIGNS));
    field.filter(|field| is_name && is_list && is_text && !field.is_quoted)
}

fn read_outlined(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    outline: &Outline<'_>,
) -> Result<Stop> {
    let (options, source, start) = (job.options, job.source, outline.rows[0].row.position);
    outline.skipped_headings().try_for_each(|doubt| job.raise(doubt))?;
    let comments = outline.above.iter().filter(|line| line.is_remark());
    match comments.filter_map(|line| Some((saved_order(line.row.text())?, line.row.at))).max() {
        Some((SavedOrder::Columns, _)) => {
            return sized::read(job, rows, outline.rows, SizedLayout::ByColumns);
        }
        Some((SavedOrder::Other, at)) => {
            let error =
                error::malformed("Octave has not saved this as a full matrix of two dimensions");
            return Err(error.at(at).with_remedy("save `full(board)` with `csvwrite`"));
        }
        None => {}
    }

    let opening = Opening::of(outline.rows, outline.dialect, options);
    let mut read_as = |job: &mut Job<'_, '_>, format| match format {
        Format::Judge => sized::read(job, rows, outline.rows, SizedLayout::Judge),
        Format::Sized => sized::read(job, rows, outline.rows, SizedLayout::OneBoard),
        _ => panels::read(job, rows, outline),
    };
    let Choice { format, other, doubt } = match options.format {
        _ if outline.dialect.separator == Separator::Markup => Choice::plain(Format::Grid),
        Some(format) => Choice::plain(format),
        None if options.asks_for_table() => Choice::plain(Format::Grid),
        None => opening.choose(
            || source.exceeds(start + LONG_TEXT),
            |format| job.trial(|job| read_as(job, format)),
        )?,
    };
    job.raise(doubt)?;
    let clean = match (format, opening.boards().zip(outline.rows.get(1))) {
        (Format::Judge, boards) => {
            boards.map(|(boards, sizes)| (CleanLayout::Sized { boards }, sizes.row.position))
        }
        (Format::Sized, _) => Some((CleanLayout::Sized { boards: 1 }, start)),
        _ => is_plain(outline, options)
            .then_some((CleanLayout::Grid(outline.dialect.separator), start)),
    };
    if format == Format::Grid {
        outline.doubts(options).into_iter().try_for_each(|doubt| job.raise(doubt))?;
        if outline.dialect.separator == Separator::Spaces {
            job.raise(split_numbers::question_tabs(outline.rows))?;
        }
        if options.format.is_none() && !outline.has_header() {
            job.raise(split_numbers::question_rows(outline.rows, outline.above.last()))?;
        }
    } else {
        job.has_no_table()?;
    }
    if let Some((layout, start)) = clean
        && job.offer_rest(layout, start)?
    {
        return Ok(Stop { position: source.file.len(), has_more: false });
    }
    read_as(job, format).map_err(|error| {
        // A fraction is one under any header.
        let may_help = format == Format::Grid && error.kind() != Kind::Fraction;
        error.with_other_format(other).with_hint(outline.hint(options).filter(|_| may_help))
    })
}

/// Whether all that is left to find out about a grid is whether its lines are plain rows.
fn is_plain(outline: &Outline<'_>, options: &Options<'_>) -> bool {
    let is_panel = |line: &Line| line.row.role == Role::Caption || line.row.is_wrapped;
    outline.dialect.starts_with_cells()
        && outline.dialect.separator != Separator::Markup
        && outline.may_count_rows(options).is_none()
        && !outline.above.last().is_some_and(is_panel)
}
