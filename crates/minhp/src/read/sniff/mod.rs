//! Choosing the layout of a text from its first lines, and finding where its headings end.

mod line;
mod rivals;

use line::Line;
pub(super) use rivals::{Fit, settle};

use super::Format;
use super::error::{Notes, Result};
use super::layout::grid::Dialect;
use super::text::page::Page;
use super::text::{Grammar, Lexer, Window};

/// The head grows from the first of these to the second, until it holds enough lines.
const MIN_HEAD: usize = 1 << 14;
const MAX_HEAD: usize = 1 << 22;
/// The lines of data that the choice looks at. The last need not be whole.
const DATA_LINES: usize = 3;
/// A text with more lines of prose than this at its top is no board.
const MAX_LINES: usize = 1000;

/// What the head of a text holds.
pub(super) enum Sniffed {
    Nothing,
    Brackets,
    Lines(Head),
}

/// The first lines of numbers. The window is left at the first of them.
pub(super) struct Head {
    pub dialect: Dialect,
    /// The first three values, if the lines hold nothing but numbers and white space.
    pub values: Vec<i32>,
    /// The number of fields on the first line, and on the second if there is one.
    pub first: usize,
    pub second: Option<usize>,
    /// How far the second line is from the first.
    pub second_offset: u64,
}

/// Looks at the text from the window's position. A `format` leaves only the headings to be found.
pub(super) fn sniff(
    window: &mut Window<'_>,
    page: Page,
    format: Option<Format>,
    notes: &mut Notes,
) -> Result<Sniffed> {
    if format == Some(Format::Brackets) {
        return Ok(Sniffed::Brackets);
    }
    let mut len = MIN_HEAD;
    let lines = loop {
        // Blank lines may go on for longer than any head.
        while window.fill(len).map(|()| blank_len(window.rest()))? > 0 {
            window.advance(blank_len(window.rest()));
        }
        let head = &window.rest()[..window.rest().len().min(len)];
        let is_whole = window.ends() && head.len() == window.rest().len();
        let (lines, is_enough) = first_lines(head, page)?;
        if is_enough || is_whole || len >= MAX_HEAD {
            break lines;
        }
        len *= 4;
    };
    let start = (0..lines.len()).find(|&at| is_data(&lines, at));
    let is_literal = |at: usize| {
        lines[at].has_literal
            && lines[start.unwrap_or(at).min(at)..at].iter().all(Line::may_be_sizes)
    };
    if format.is_none()
        && ((0..lines.len()).any(is_literal)
            || start.is_none()
                && page != Page::Labelled
                && lines.iter().any(|line| line.has_bracket))
    {
        return Ok(Sniffed::Brackets);
    }
    // Prose under a page's label is no board. Elsewhere, the grid reader can say what is amiss.
    let stray =
        || lines.iter().position(|line| line.numbers > 0).filter(|_| page != Page::Labelled);
    let Some(start) = start.or_else(stray) else {
        window.advance(lines.last().map_or(0, |line| line.span.end as usize));
        return Ok(Sniffed::Nothing);
    };
    if let ([line], Some(numbers)) = (&lines[start..], lines[start].numbers_after_name())
        && line.numbers > 1
    {
        window.advance(numbers as usize);
        return sniff(window, page, format, notes);
    }
    let (data, labelled) = skip_headings(window, lines.split_at(start), format.is_none(), notes);
    window.advance(data[0].span.start as usize);
    let separator = data[0].separator.filter(|&c| c != b'\t' || data.iter().all(Line::suits_tabs));
    let is_plain = !labelled && matches!(separator, None | Some(b'\t'));
    let fields = |line: &Line| if is_plain { line.numbers + line.words } else { line.fields };
    let values = data.iter().flat_map(|line| &line.values).copied();
    Ok(Sniffed::Lines(Head {
        dialect: Dialect { separator, labelled },
        values: values.take(if is_plain { 3 } else { 0 }).collect(),
        first: fields(&data[0]),
        second: data.get(1).map(fields),
        second_offset: data.get(1).map_or(0, |line| line.span.start - data[0].span.start),
    }))
}

/// The lines that are rows, and whether they start with labels. Only if `may_guess` are numbers
/// that could be cells taken for the header or index of pandas.
fn skip_headings<'l>(
    window: &mut Window<'_>,
    (headings, data): (&[Line], &'l [Line]),
    may_guess: bool,
    notes: &mut Notes,
) -> (&'l [Line], bool) {
    let base = window.offset();
    for heading in headings.iter().filter(|heading| heading.numbers > 0) {
        notes.skipped(&window.place(base + heading.span.start), "a heading");
    }
    if headings.last().is_some_and(|header| header.is_header_of_labelled(&data[0])) {
        return (data, true);
    }
    if !may_guess || data.len() < 2 {
        return (data, false);
    }
    if headings.iter().any(|header| header.is_header_of_counted(data)) {
        notes.add(
            "the first column counts the rows, and was skipped as an index",
            Some(Format::Grid),
        );
        return (data, true);
    }
    // Below names of columns, a row that counts is just a row.
    if headings.last().is_none_or(|header| header.fields != data[0].fields) {
        let line = window.place(base + data[0].span.start).line;
        match data[0].column_numbers(&data[1]) {
            0 | 1 => {}
            2 => notes.add(
                format!(
                    "line {line} is read as cells; remove it if it is the header that pandas writes"
                ),
                None,
            ),
            _ => {
                let message = format!(
                    "line {line} counts 0, 1, 2 and so on, and was skipped as the header that pandas writes"
                );
                notes.add(message, Some(Format::Grid));
                return (&data[1..], false);
            }
        }
    }
    (data, false)
}

/// The length of the blank lines that start `text`. Of a vast indent, two spaces are left.
fn blank_len(text: &[u8]) -> usize {
    let blank = &text[..text.len() - text.trim_ascii_start().len()];
    let lines = blank.iter().rposition(|c| matches!(c, b'\n' | b'\r')).map_or(0, |last| last + 1);
    if blank.len() - lines < MIN_HEAD / 2 { lines } else { blank.len() - 2 }
}

/// The lines that are not blank, up to the last that the choice needs, and whether that was reached.
fn first_lines(head: &[u8], page: Page) -> Result<(Vec<Line>, bool)> {
    let mut lexer = Lexer::new(Window::over(head), Grammar::SPACES, page);
    let (mut lines, mut data_lines) = (Vec::new(), 0);
    loop {
        let (line, is_last) = Line::read(&mut lexer)?;
        let is_literal = line.has_literal;
        if !line.is_blank() && (data_lines == 0 || !line.is_comment()) {
            data_lines += usize::from(line.is_numeric() || data_lines > 0);
            lines.push(line);
        }
        let is_enough = is_literal || data_lines == DATA_LINES || lines.len() == MAX_LINES;
        if is_last || is_enough {
            return Ok((lines, is_enough || !lexer.window.rest().is_empty()));
        }
    }
}

/// Whether line `at` is a row, sound or not, given that those above it are headings.
fn is_data(lines: &[Line], at: usize) -> bool {
    let (line, later) = (&lines[at], &lines[at + 1..]);
    if at > 0 && lines[at - 1].is_header_of_labelled(line) {
        return true;
    }
    if later.first().is_some_and(|next| line.is_header_of_labelled(next)) {
        return false;
    }
    let mut rows = later.iter().filter(|line| line.is_numeric());
    let (first, second) = (rows.next(), rows.next());
    // Above lines of unequal length, it cannot be one of a grid's rows.
    let row = first.filter(|first| second.is_none_or(|second| second.fields == first.fields));
    line.is_numeric() || line.is_row_with_typo(row)
}
