//! Whether a table has a header and an index. One sign of either is ambiguous, and two decide.

use super::Origin;
use super::columns::{Columns, Fit};
use super::sample::Sample;
use crate::read::error::malformed;
use crate::read::row::{Content, Entry, Labels, Line, Separator, Width, refuse_total};
use crate::read::text::{is_among, is_digit, quoted};
use crate::read::{Format, Hint, Options, Result, error};

pub struct Headings {
    /// Among the lines of the sample.
    pub first_row: usize,
    pub has_names: bool,
    pub margin: usize,
    pub labels: Labels,
    pub cols: usize,
}

pub fn decide(sample: &Sample<'_>, options: &Options<'_>) -> Result<Headings> {
    let Sample { top, separator, ref lines, .. } = *sample;
    let rows = sample.rows_from(top);
    let above = names_above(sample, &rows);
    let is_named = above.as_ref().is_some_and(|(_, columns)| is_sure(columns, separator));
    let below = sample.row_under(top).map(|row| (row, sample.rows_from(row)));
    let mut under_top =
        below.as_ref().and_then(|(_, rows)| Columns::under(&lines[top], rows, separator));
    let cornered = under_top
        .as_mut()
        .filter(|columns| options.header != Some(false) && has_corner(sample, columns, is_named));
    let is_cornered = cornered.map(|columns| columns.fit = columns.fit.max(Fit::Counted)).is_some();
    let is_header = match (options.header, &under_top) {
        _ if is_cornered || sample.origin == Origin::Records => true,
        (Some(false), _) => false,
        (Some(true), _) => above.as_ref().is_none_or(|(_, columns)| columns.fit == Fit::Short),
        (None, Some(columns)) if !is_named => counts_as_header(sample, columns, options)?,
        (None, _) => false,
    };
    let (header, first_row, columns) = match (below, above) {
        (None, _) if is_header => return Err(error::no_board()),
        (Some((row, rows)), _) if is_header => {
            (Some(top), row, under_top.unwrap_or_else(|| Columns::unnamed(&rows)))
        }
        (_, Some((header, columns))) => (Some(header), top, columns),
        _ => (None, top, Columns::unnamed(&rows)),
    };
    let first = &lines[first_row];
    if first.is_cut && lines[..first_row].iter().any(|line| !line.is_blank()) {
        let error = malformed("a row this long cannot be matched to the lines above it");
        return Err(error.with_remedy("delete those lines").at(sample.offset(first)));
    }
    let is_lone_row = top == 0 && header.is_none() && columns.rows.len() == 1;
    if is_lone_row && columns.margin() > 0 && separator != Separator::Bar {
        return Err(error::empty_cell().at(sample.text.offset_of(first.text)));
    }
    let first_cell = first_cell(&columns, separator, options).map_err(|sign| {
        let error =
            sample.question(first, format!("the first column may be an index, since {sign}"));
        error.offering([Hint::Index(true), Hint::Index(false)])
    })?;
    if let Some(header) = header {
        let (last, others) = columns.names.split_last().unwrap_or((&Entry::BLANK, &[]));
        let named = others.iter().skip(first_cell).filter(|name| !name.text.is_empty());
        for name in named.chain([last]).filter(|_| columns.fit > Fit::Unnamed) {
            refuse_total(name.text, "column").map_err(|it| it.at(sample.offset(&lines[header])))?;
        }
        if let Some(row) = empty_row(sample, header, first_row).filter(|_| !others.is_empty()) {
            return Err(error::empty_cell().at(sample.offset(row)));
        }
    }
    Ok(Headings {
        first_row,
        has_names: is_header || is_sure(&columns, separator),
        margin: columns.margin(),
        labels: columns.labels(first_cell),
        cols: columns.names.len().saturating_sub(first_cell),
    })
}

/// A row with no cells, between the header and the first that has some.
fn empty_row<'s>(sample: &'s Sample<'_>, header: usize, first_row: usize) -> Option<&'s Line<'s>> {
    let lines = &sample.lines;
    // pandas gives the index's name a line of its own above a rule, and under a header of several lines.
    let is_stacked = header > 0 && lines[header - 1].entries.len() == lines[header].entries.len();
    let has_empty_cells = |line: &Line<'_>| line.padding > usize::from(line.is_blank());
    let mut between = (header + 1..first_row).filter(|&at| !sample.has_rule_under(at));
    between.find(|&at| !is_stacked && has_empty_cells(&lines[at])).map(|at| &lines[at])
}

/// The settings that would skip a first row or column which is unlike the rest.
pub fn that_would_skip(rows: &[&Line<'_>], margin: usize) -> impl Iterator<Item = Hint> {
    let is_label =
        |row: &&Line<'_>| row.entries.get(margin).is_some_and(|first| !first.is(Content::Number));
    let Width { fields, cells } = rows[0].width();
    let is_odd = rows.get(1).map_or(cells < fields, |next| next.width().cells > cells);
    let hints = [(is_odd, Hint::Header(true)), (rows.iter().all(is_label), Hint::Index(true))];
    hints.into_iter().filter_map(|(would_skip, hint)| would_skip.then_some(hint))
}

/// The line of words just above the rows that fits them best.
fn names_above<'t>(sample: &Sample<'t>, rows: &[&Line<'t>]) -> Option<(usize, Columns<'t>)> {
    let lines = (0..sample.top).rev().filter(|&at| !sample.lines[at].is_blank()).take(2);
    let fitted = lines
        .filter_map(|at| Some((at, Columns::under(&sample.lines[at], rows, sample.separator)?)));
    // A title may well have one word fewer than the rows have cells.
    let is_title = |(at, columns): &(usize, Columns<'_>)| {
        let line = &sample.lines[*at];
        let is_delimited = sample.separator != Separator::Spaces && line.entries.len() > 1;
        line.is_caption()
            || columns.fit == Fit::Short
                && !is_delimited
                && !line.text.starts_with("  ")
                && !is_family(&line.entries)
    };
    let headers = fitted.filter(|header| !is_title(header));
    headers.reduce(|nearer, other| if other.1.fit > nearer.1.fit { other } else { nearer })
}

/// Whether the names cannot be a title that just has as many words.
fn is_sure(columns: &Columns<'_>, separator: Separator) -> bool {
    let names = &columns.names[columns.named_from()..];
    let is_delimited = separator != Separator::Spaces && columns.names.len() > 1;
    columns.fit > Fit::Short && (columns.fit == Fit::Aligned || is_delimited || is_family(names))
}

/// Whether numbers stand as names, after a corner that is empty, missing or a word. They could also
/// be a row whose first cell is damaged, so it takes two signs.
fn has_corner(sample: &Sample<'_>, columns: &Columns<'_>, is_under_names: bool) -> bool {
    let (margin, is_short) = (columns.margin(), columns.fit == Fit::Short);
    let (corner, is_labelled) = (columns.names[margin], columns.worded_from(margin) > margin);
    let is_blank = columns.named_from() > margin;
    let is_word = corner.is(Content::Word) && (!is_labelled || is_index_name(corner.text));
    let start = columns.worded_from(columns.named_from()).max(margin + 1);
    let names = values(columns.names.iter().skip(start));
    let is_even = names.len() > 2 && step(&names).is_some_and(|step| step > 0);
    let (by_one, from_zero) = (step(&names) == Some(1), names.first() == Some(&0));
    let is_carried_on = carries_on(&names, &values(columns.rows[0].iter().skip(margin)));
    let of_names = match () {
        // An empty corner may be a wall.
        _ if corner.is(Content::Number) && is_blank => usize::from(by_one),
        _ if !is_short && (is_blank || names.len() > 1) && from_zero && by_one => 2,
        _ if is_blank && is_even && !is_carried_on => 2,
        _ => usize::from(is_even || by_one && (names.len() > 1 || from_zero)),
    };
    let index = values(columns.column(margin));
    let counts_on = counts(&index) || index == [1, 2];
    let is_long = is_labelled && columns.rows.len() > 1 || counts_on && index.len() > 2;
    let of_index =
        if is_blank && is_long { 2 } else { usize::from(is_labelled && !is_word || counts_on) };
    let is_indented = is_short && sample.lines[sample.top].text.starts_with("  ");
    let others = usize::from(is_index_name(corner.text) && corner.text.len() > 1)
        + usize::from(is_marked(sample) || is_indented);
    let has_words = columns.names.iter().skip(start).any(|name| name.is(Content::Word));
    (is_blank || is_short || is_word)
        && !has_words
        && (of_names > 0 || !is_under_names)
        && of_names + of_index + others > 1
}

/// By `<th>`, by Markdown's rule, or by quotes that the cells lack.
fn is_marked(sample: &Sample<'_>) -> bool {
    let is_quoted = |line: &&Line<'_>| {
        line.entries.iter().all(|entry| entry.is_quoted && !entry.text.contains([',', ' ']))
    };
    let rows = sample.rows_from(sample.top);
    sample.has_rule_under(sample.top) && (rows.len() < 3 || sample.usual_gap(&rows) == 0)
        || is_quoted(&rows[0]) && !rows.iter().all(is_quoted)
}

fn counts_as_header(
    sample: &Sample<'_>,
    columns: &Columns<'_>,
    options: &Options<'_>,
) -> Result<bool> {
    let margin = columns.margin();
    let start = columns
        .worded_from(margin)
        .max(margin + usize::from(options.index == Some(true)))
        .max(columns.named_from());
    let names = values(columns.names.iter().skip(start));
    let is_counted =
        counts(&names) && !carries_on(&names, &values(columns.rows[0].iter().skip(start)));
    let is_orderly = names == [0]
        || names.len() > 1
            && step(&names).is_some_and(|step| step == 1 || step > 0 && names.len() > 2);
    let is_crossed =
        names.len() > 2 && counts(&names[1..]) && counts(&values(columns.column(start)));
    let is_marked = is_marked(sample);
    if options.format == Some(Format::Grid)
        || !(is_counted || is_crossed || is_marked && is_orderly)
    {
        return Ok(false);
    } else if is_counted && is_marked {
        return Ok(true);
    }
    let error =
        sample.question(&sample.lines[sample.top], "the first row counts, as a header would");
    Err(error.offering([Hint::Header(true), Hint::Header(false)]))
}

/// Past the columns that have no name, and those of words that name the rows.
fn past_labels(columns: &Columns<'_>, separator: Separator, options: &Options<'_>) -> usize {
    let named = columns.named_from();
    let worded = columns.worded_from(named);
    let labels: Vec<_> = columns.column(named).map(|label| label.text).collect();
    let is_alike = labels.len() > 1 && labels.iter().all(|&label| label == labels[0]);
    let is_last = worded + 1 == columns.names.len();
    let is_numbered = separator == Separator::Spaces
        && !is_last
        && step(&values(columns.column(worded))) == Some(1);
    let is_lone = columns.fit == Fit::Unnamed && (labels.len() == 1 || is_last);
    if worded > named && is_alike && is_numbered {
        // As in `Room 1`.
        worded + 1
    } else if options.index != Some(true) && (is_alike && columns.fit != Fit::Aligned || is_lone) {
        // These words may be walls, or damaged cells.
        named
    } else {
        worded
    }
}

/// The first column that holds cells, or the one sign which makes that a question.
fn first_cell(
    columns: &Columns<'_>,
    separator: Separator,
    options: &Options<'_>,
) -> Result<usize, String> {
    let (margin, at) = (columns.margin(), past_labels(columns, separator, options));
    let (name, others) = (columns.names[at].text, &columns.names[at + 1..]);
    let is_odd = !name.is_empty() && is_family(others) && family(name) != family(others[0].text);
    let is_short = columns.fit == Fit::Short && name.is_empty();
    // pandas may have written one index beside another.
    let is_second = at > margin
        && !others.is_empty()
        && (name.len() > 1 && is_index_name(name) || is_odd || is_short);
    match options.index {
        Some(is_index) if is_second => return Ok(at + usize::from(is_index)),
        Some(true) => return Ok(at.max(margin + 1)),
        Some(false) => return Ok(margin),
        None if at > margin && !is_second || others.is_empty() => return Ok(at),
        None => {}
    }
    let (index, next) = (values(columns.column(at)), values(columns.column(at + 1)));
    let row_counts = |row: &Vec<_>| row.len() > at + 2 && step(&values(&row[at..])) == Some(1);
    let is_counted = (counts(&index) || is_short && index == [1, 2])
        && !carries_on(&index, &next)
        && !columns.rows.iter().all(row_counts);
    let is_quoted = columns.column(at).all(|it| it.is_quoted && it.text.chars().all(is_digit))
        && !columns.column(at + 1).any(|entry| entry.is_quoted);
    let signs = [
        (is_counted && options.format != Some(Format::Grid), "it counts".into()),
        (is_index_name(name), format!("it is named {}", quoted(name))),
        (is_odd, format!("its name {} is unlike the others", quoted(name))),
        (is_short, "the header lacks a name".into()),
        (is_quoted, "it alone is quoted".into()),
    ];
    let mut signs = signs.into_iter().filter_map(|(is_there, sign)| is_there.then_some(sign));
    match (signs.next(), signs.next()) {
        (None, _) => Ok(at),
        // Two names of that kind are coordinates, or two levels of an index.
        (Some(_), Some(_)) if !is_index_name(others[0].text) => Ok(at + 1),
        (Some(sign), _) => Err(sign),
    }
}

fn is_index_name(name: &str) -> bool {
    is_among("id idx index row col column no no. nr # i j x y level_0 level_1", name)
}

/// What `a` and `b` have in common, or `room 1` and `room 2`.
fn family(name: &str) -> &str {
    let stem = name.trim_matches(|c: char| is_digit(c) || !c.is_alphanumeric());
    if name.chars().count() == 1 { "" } else { stem }
}

fn is_family(names: &[Entry<'_>]) -> bool {
    names.len() > 1
        && names
            .iter()
            .all(|name| !name.text.is_empty() && family(name.text) == family(names[0].text))
}

/// None at all, unless each is a cell.
fn values<'e>(entries: impl IntoIterator<Item = &'e Entry<'e>>) -> Vec<i64> {
    entries.into_iter().map(Entry::value).collect::<Option<_>>().unwrap_or_default()
}

/// What leads from each value to the next, if that is always the same.
fn step(values: &[i64]) -> Option<i64> {
    let first = values.first()?;
    let step = values.get(1).map_or(1, |second| second - first);
    values.windows(2).all(|pair| pair[1] - pair[0] == step).then_some(step)
}

/// By 1: from 0, or over three values from 1 or a year.
fn counts(values: &[i64]) -> bool {
    matches!(values, [0, _, ..] | [1 | 1900..2100, _, _, ..]) && step(values) == Some(1)
}

fn carries_on(values: &[i64], next: &[i64]) -> bool {
    values.last().is_some_and(|last| next.first() == Some(&(last + 1))) && step(next) == Some(1)
}
