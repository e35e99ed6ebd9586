//! Plain lines. The first of them settle the plan, which `stream` then follows to the end.
//!
//! A `sample` of lines starts with `sizes`, or else `headings` finds the header and the index in its
//! `columns`. The outcome is a [`Dialect`], by which any line gives its cells.

mod columns;
mod headings;
mod sample;
mod sizes;

use std::ops::Range;

use sample::Sample;

use super::row::Dialect;
use super::source::HEAD_BYTES;
use super::stream::{Gaps, RowPlan, read_rows, read_sized};
use super::{Format, Input, Options, Result, Sink, Source, Text, error};

/// Where lines come from, and so what is known of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Plain,
    /// They stand under a label such as `Input`.
    Labelled,
    /// They were written here, with tabs between the values of a workbook.
    #[cfg_attr(not(feature = "workbooks"), expect(dead_code))]
    Worksheet,
    /// The same for JSON records, whose keys are the first line.
    Records,
}

impl Origin {
    fn is_typed(self) -> bool {
        matches!(self, Self::Worksheet | Self::Records)
    }
}

/// Reads a part of a text that was made from the input.
pub fn read_text(
    text: &Text,
    part: Range<usize>,
    origin: Origin,
    sink: &mut Sink<'_>,
) -> Result<()> {
    let bytes = text[part.clone()].as_bytes();
    let head = Text::folded(&bytes[..bytes.len().min(HEAD_BYTES as usize)], 0);
    let options = sink.options.unobserved();
    Source::open(Input::bytes(bytes), &options, |source| read(source, head, origin, sink))
        .map_err(|error| error.moved(|offset| text.offset(part.start + offset as usize)))
}

pub fn read(source: &Source<'_>, head: Text, origin: Origin, sink: &mut Sink<'_>) -> Result<()> {
    let (head, is_whole) = sample::lengthened(source, head, sink.options)?;
    let sample = Sample::of(&head, is_whole, origin, sink.options)?;
    let options = Options { format: sizes::stated_format(&sample, sink.options)?, ..*sink.options };
    if let Some(plan) = sizes::plan(source, &sample, &options, &mut sink.notes)? {
        return read_sized(source, plan, sink);
    }
    let headings = headings::decide(&sample, &options)?;
    let rows = sample.rows_from(headings.first_row);
    let first = rows.first().ok_or_else(error::no_board)?;
    let has_format = options.format == Some(Format::Grid);
    if !has_format && !headings.has_names {
        sample.refuse_split_numbers(&rows)?;
    }
    let dialect = Dialect {
        separator: sample.separator,
        spelling: sample.spelling(first, headings.labels),
        has_quotes: rows.iter().any(|row| row.text.contains('"')),
        margin: headings.margin,
        labels: headings.labels,
    };
    let plan = RowPlan {
        start: head.offset_of(first.text),
        dialect,
        json: None,
        cols: Some(headings.cols).filter(|_| !first.is_cut),
        gaps: Gaps::Skipped(if has_format { u64::MAX } else { sample.usual_gap(&rows) }),
        is_ruled: sample.has_rule_under(headings.first_row),
    };
    read_rows(source, &plan, sink)
        .map_err(|error| error.offering(headings::that_would_skip(&rows, headings.margin)))?;
    if has_format || headings.has_names || headings.labels != Default::default() {
        return Ok(());
    }
    sizes::refuse_near_miss(&sample, &rows, sink.last_shape)
}
