//! Whether the first numbers are sizes. They are if they fit, and a near miss is ambiguous.

use std::num::NonZeroUsize;

use super::Origin;
use super::sample::Sample;
use crate::read::error::malformed;
use crate::read::row::{Entry, Labels, Line, Separator};
use crate::read::stream::{SizedPlan, read_sized};
use crate::read::{Format, Hint, Kind, Note, Options, Result, Shape, Sink, Source, cell_spelled};

/// Octave's mark of a matrix whose cells follow its sizes column by column.
const BY_COLUMNS: &str = "# ndims: 2";
const SIZES_OR_CELLS: &str = "the first numbers may be cells, or the sizes of a board";

/// The layout that the caller names, or the lines that some programs write above their cells.
pub fn stated_format(sample: &Sample<'_>, options: &Options<'_>) -> Result<Option<Format>> {
    let mut format = options.format;
    for line in &sample.lines[..sample.top] {
        let text = line.text.trim_ascii();
        let kind = text.strip_prefix("# type: ").filter(|_| sample.text.contains("# name: "));
        let is_foreign = kind
            .is_some_and(|kind| !["matrix", "scalar"].contains(&kind) && !kind.contains("int"))
            || text.starts_with("# ndims: ") && text != BY_COLUMNS
            || text.starts_with("%%MatrixMarket");
        let lower = text.to_ascii_lowercase();
        let no_data = lower.strip_prefix("nodata_value").map(|value| value.trim().to_owned());
        if is_foreign {
            let cause = "Octave and MatrixMarket do not store this kind of matrix as rows of cells";
            let error = malformed(cause).with_remedy("save the full matrix as CSV");
            return Err(error.at(sample.offset(line)));
        } else if text == BY_COLUMNS {
            format = format.or(Some(Format::Sized));
        } else if text.starts_with("# columns: ") || text == "# type: scalar" || no_data.is_some() {
            format = format.or(Some(Format::Grid));
        }
        let is_settled =
            options.wall_word.is_some() || options.wall_cell.is_some() || options.format.is_some();
        if let Some(value) = no_data.filter(|_| !is_settled) {
            let error = sample
                .question(line, "cells with no data may be walls, or may count as they stand");
            return Err(error.offering([Hint::Wall(value), Hint::Format(Format::Grid)]));
        }
    }
    Ok(format)
}

pub fn plan(
    source: &Source<'_>,
    sample: &Sample<'_>,
    options: &Options<'_>,
    notes: &mut Vec<Note>,
) -> Result<Option<SizedPlan>> {
    let rows = sample.rows_from(sample.top);
    let words = |row: &Line<'_>| row.text.split_ascii_whitespace().count();
    let size = |word| cell_spelled(word).filter(|&size| size > 0);
    let sizes: Vec<_> = rows[0].text.split_ascii_whitespace().take(3).map_while(size).collect();
    let above = &sample.lines[..sample.top];
    let plan = |format, checks_lines| SizedPlan {
        start: sample.text.offset_of(rows[0].text),
        spelling: sample.spelling(rows[0], Labels::default()),
        format,
        first: sizes.first().map_or(0, |&first| first as u64),
        checks_lines,
        is_by_columns: above.iter().any(|line| line.text.trim_ascii() == BY_COLUMNS),
    };
    if let Some(format @ (Format::Judge | Format::Sized)) = options.format {
        return options.refuse_table_settings(format).map(|()| Some(plan(format, false)));
    }
    let is_spaced =
        matches!(sample.separator, Separator::Spaces | Separator::Tab) && !sample.origin.is_typed();
    if options.format.is_some() || options.asks_for_table() || !is_spaced || sizes.is_empty() {
        return Ok(None);
    }
    // These are two names above an index and two cells.
    let are_names =
        |rows_, cols| cols != 3 && (rows[0].text.starts_with(' ') || (rows_, cols) == (1, 2));
    match (words(rows[0]), rows.get(1).map(|row| words(row)), &sizes[..]) {
        (1, Some(2..), _) => return Ok(Some(plan(Format::Judge, true))),
        (2, Some(3), &[rows, cols]) if are_names(rows, cols) => return Ok(None),
        (2, Some(1 | 3..), [_, _]) => return Ok(Some(plan(Format::Sized, true))),
        _ => {}
    }

    let options = Options { threads: Some(NonZeroUsize::MIN), ..*options };
    for plan in [Format::Judge, Format::Sized].map(|format| plan(format, true)) {
        match read_sized(source, plan, &mut Sink::new(None, &options)) {
            Err(error) if matches!(error.kind(), Kind::Io | Kind::TooLong) => return Err(error),
            Err(_) => continue,
            Ok(()) => {}
        }
        let is_rectangle = rows.iter().all(|row| words(row) == words(rows[0]));
        let is_headed =
            above.last().is_some_and(|it| !it.is_comment && it.entries.len() == words(rows[0]));
        if is_rectangle && rows.len() > 1 && (words(rows[0]) > 2 || is_headed) {
            let error = sample.question(rows[0], SIZES_OR_CELLS);
            return Err(error.offering([plan.format, Format::Grid].map(Hint::Format)));
        } else if is_rectangle && sample.origin != Origin::Labelled {
            let [read, other] = [plan.format, Format::Grid].map(Format::described);
            let message = format!("read as {read}, but it also fits {other}");
            let (other_format, hint) = (Some(Format::Grid), Some(Hint::Format(Format::Grid)));
            notes.push(Note { message, other_format, hint });
        }
        return Ok(Some(plan));
    }
    Ok(None)
}

/// Refuses a grid whose first numbers could be sizes, above too few or too many cells.
pub fn refuse_near_miss(sample: &Sample<'_>, rows: &[&Line<'_>], shape: Shape) -> Result<()> {
    let below = shape.rows as i64 - 1;
    let is_near = |rows: i64, cols: i64, sizes: i64| {
        rows * cols > 3 && (rows * cols + sizes).abs_diff(shape.cells() as i64) < 3
    };
    let is_spaced = sample.separator == Separator::Spaces;
    let is_line = is_spaced && (below == 0 || shape.cols == 1);
    let values = rows.iter().flat_map(|row| &row.entries).take(4).map(Entry::value);
    let cause = match values.collect::<Vec<_>>()[..] {
        [Some(1..=5)] => "this may be a board of one cell, or a judge file that is cut short",
        [Some(count @ 1..), ..] if shape.cols == 1 && count == below => {
            "this may be a cell, or the count of those below"
        }
        [Some(rows @ 1..), Some(2), _, ..] if shape.cols == 2 && (rows == below || is_spaced) => {
            SIZES_OR_CELLS
        }
        [Some(1), Some(rows @ 1..), Some(cols @ 1..), _] if is_line && is_near(rows, cols, 3) => {
            SIZES_OR_CELLS
        }
        [Some(rows @ 1..), Some(cols @ 1..), _, _] if is_line && is_near(rows, cols, 2) => {
            SIZES_OR_CELLS
        }
        _ => return Ok(()),
    };
    let error = sample.question(rows[0], cause).offering([Hint::Format(Format::Grid)]);
    Err(error.offering((below > 0 && shape.cols == 1).then_some(Hint::Header(true))))
}
