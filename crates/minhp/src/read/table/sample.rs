//! The first lines of a text, with their separator and their spelling.

use std::cmp::Reverse;

use super::Origin;
use crate::read::number::{Spelling, has_grouping_commas, is_group};
use crate::read::row::{Content, Entry, Labels, Line, Separator, Width, comment, is_rule};
use crate::read::text::{is_digit, leading};
use crate::read::{Format, Kind, Options, ReadError, Result, Source, Text, error};

/// Header and index are judged on so many rows, or on at least `FEW_ROWS` that are very long.
const ROWS: usize = 11;
const FEW_ROWS: usize = 4;
const ROW_BYTES: usize = 1 << 13;
/// The head grows to this length, if that is what it takes to see a few rows.
const MAX_BYTES: u64 = 1 << 22;

pub struct Sample<'t> {
    pub text: &'t Text,
    pub origin: Origin,
    pub separator: Separator,
    pub lines: Vec<Line<'t>>,
    /// The first of them that could be a row. It may yet be a header, or sizes.
    pub top: usize,
    width: Width,
    is_whole: bool,
}

/// The head, with more if its lines are long and could start with a header or an index. Also gives
/// whether that is all of the source.
pub fn lengthened(
    source: &Source<'_>,
    mut head: Text,
    options: &Options<'_>,
) -> Result<(Text, bool)> {
    loop {
        let (start, end) = (head.offset(0), head.offset(head.len()));
        let first = leading(head.trim_ascii_start(), |c| is_digit(c) || c == '-').parse();
        let is_cell = first.is_ok_and(|first: i32| !matches!(first, 0 | 1 | 1900..2100));
        let is_enough = is_cell && !options.asks_for_table()
            || head.lines().filter(|line| !line.trim_ascii().is_empty()).nth(FEW_ROWS).is_some();
        if is_enough || end >= MAX_BYTES || !source.exceeds(end)? {
            return Ok((head, !source.exceeds(end)?));
        }
        head = Text::folded(&source.bytes(start..4 * end)?, start);
    }
}

impl<'t> Sample<'t> {
    pub fn of(
        text: &'t Text,
        is_whole: bool,
        origin: Origin,
        options: &Options<'_>,
    ) -> Result<Self> {
        let (texts, is_cut) = first_lines(text, is_whole);
        let separator =
            if origin.is_typed() { Separator::Tab } else { likeliest_separator(&texts, options) };
        let mut lines: Vec<_> =
            texts.iter().map(|line| Line::new(line, separator, options)).collect();
        if let Some(last) = lines.last_mut() {
            last.is_cut = is_cut;
        }
        let widths = lines.iter().filter(|line| !line.is_comment).map(Line::width);
        let widest = widths.min_by_key(|width| (Reverse(width.cells), width.fields));
        let width = widest.filter(|width| width.cells > 0).unwrap_or(Width { fields: 1, cells: 1 });
        let is_top = |line: &Line<'_>| line.could_be_row(width) || origin == Origin::Records;
        let top = lines.iter().position(is_top).ok_or_else(error::no_board)?;
        Ok(Self { text, origin, separator, lines, top, width, is_whole })
    }

    /// The first few rows from this line on, and up to any prose.
    pub fn rows_from(&self, start: usize) -> Vec<&Line<'t>> {
        let mut lines = self.lines[start..].iter().filter(|line| !line.is_blank());
        let first = lines.next().into_iter();
        first.chain(lines.take_while(|line| line.could_be_row(self.width))).take(ROWS).collect()
    }

    /// The line of the row that follows a header. pandas prints the index's name between them.
    pub fn row_under(&self, header: usize) -> Option<usize> {
        let lines = (header + 1..self.lines.len()).filter(|&at| !self.lines[at].is_blank());
        lines.take(2).find(|&at| self.lines[at].could_be_row(self.width))
    }

    pub fn has_rule_under(&self, line: usize) -> bool {
        self.lines.get(line + 1).is_some_and(|next| is_rule(next.text))
    }

    /// One if a rule parts all rows, or each ends as Python's csv module ends it on Windows.
    pub fn usual_gap(&self, rows: &[&Line<'_>]) -> u64 {
        let is_separated = |pair: &[&Line<'_>]| {
            let gap = self.text.range_of(pair[0].text).end..self.text.range_of(pair[1].text).start;
            is_rule(self.text[gap.clone()].trim_ascii())
                || gap.len() == 1 && self.text.offset(gap.end) - self.text.offset(gap.start) == 3
        };
        u64::from(rows.len() > 1 && rows.windows(2).all(is_separated))
    }

    /// As the rows of the whole head show it, from `first` on.
    pub fn spelling(&self, first: &Line<'_>, labels: Labels) -> Spelling {
        let end = if self.is_whole { None } else { self.text.rfind(|c| " \n\t;|".contains(c)) };
        let start = self.text.range_of(first.text).start;
        let body = self.text.get(start..end.unwrap_or(self.text.len())).unwrap_or_default();
        let comma = if self.separator == Separator::Comma { b'"' } else { b',' };
        if memchr::memchr3(b'.', b'(', comma, body.as_bytes()).is_none() {
            return if self.origin.is_typed() { Spelling::TYPED } else { Spelling::default() };
        }
        let rows = body.lines().filter_map(|line| labels.cut(line, self.separator).1);
        let fields = rows.flat_map(|row| self.separator.split(row)).map(|field| field.text);
        let shown =
            Spelling::of(fields, !matches!(self.separator, Separator::Comma | Separator::Spaces));
        if self.origin.is_typed() { Spelling { decimal: Some(b'.'), ..shown } } else { shown }
    }

    /// Fails if every row may have been split within a number, as `-1,200` and `5 000` would be.
    pub fn refuse_split_numbers(&self, rows: &[&Line<'_>]) -> Result<()> {
        let is_comma = self.separator == Separator::Comma;
        let is_tail =
            |entry: &&Entry<'_>| !entry.is_quoted && (is_group(entry.text) || entry.text == "00");
        let tails = |row: &'_ Line<'_>| row.entries.iter().skip(1).filter(is_tail).count();
        let follows_wide_space = |entry: &Entry<'_>| {
            let start = self.text.range_of(entry.text).start;
            self.text.offset(start) - self.text.offset(start - 1) > 1
        };
        let is_doubtful = |row: &&&Line<'_>| {
            let (first, rest) = (row.entries[0].text, || row.entries.iter().skip(1));
            let is_padded = first.trim_start_matches('-').starts_with('0') && first.len() > 1;
            !is_padded && rest().filter(is_tail).any(|entry| entry.text.starts_with('0'))
                || is_comma && has_grouping_commas(row.text)
                || !is_comma
                    && rest().any(follows_wide_space)
                    && rest().all(|entry| is_tail(&entry) || !follows_wide_space(entry))
        };
        let is_one_number = |row: &&Line<'_>| {
            is_comma
                && !row.text.trim_ascii().contains(' ')
                && Spelling::TYPED.parse(row.text.trim_ascii()).is_ok()
        };
        let may_split = is_comma || self.separator == Separator::Spaces;
        if !may_split || rows.iter().any(|row| tails(row) == 0) {
            return Ok(());
        }
        let as_one = rows.first().filter(|_| rows.iter().all(is_one_number));
        let Some(row) = rows.iter().find(is_doubtful).or(as_one) else { return Ok(()) };
        let what = if is_comma { "a comma" } else { "a space" };
        Err(error::grouping(what, Format::Grid).at(self.offset(row)))
    }

    /// Where the line's first value stands in the input.
    pub fn offset(&self, line: &Line<'_>) -> u64 {
        self.text.offset_of(line.text.trim_ascii_start())
    }

    pub fn question(&self, line: &Line<'_>, cause: impl Into<String>) -> ReadError {
        Kind::Ambiguous.error(cause).at(self.offset(line))
    }
}

/// The lines up to some way past the first that is all numbers, and whether the last is cut short.
fn first_lines(text: &str, is_whole: bool) -> (Vec<&str>, bool) {
    let (mut lines, mut rest) = (Vec::new(), text);
    let (mut rows, mut bytes) = (0, 0);
    while !rest.is_empty() && (rows < FEW_ROWS || rows < 3 * ROWS && bytes < ROW_BYTES) {
        let Some(len) = line_len(rest).or(is_whole.then_some(rest.len())) else {
            let whole_fields = rest.rfind(|c| " \t,;|".contains(c)).filter(|_| rows < 2);
            lines.extend(whole_fields.map(|end| &rest[..end]));
            return (lines, whole_fields.is_some());
        };
        let line = &rest[..len];
        if line.contains(is_digit) && !line.contains(|c: char| c.is_alphabetic() && c != 'e') {
            (rows, bytes) = (rows + 1, bytes + len);
        }
        lines.push(line);
        rest = rest.get(len + 1..).unwrap_or_default();
    }
    (lines, false)
}

/// A quoted name may run over lines.
fn line_len(text: &str) -> Option<usize> {
    let first = text.find('\n')?;
    let is_open = |end: usize| memchr::memchr_iter(b'"', &text.as_bytes()[..end]).count() % 2 == 1;
    let starts_field = |at: usize| at == 0 || text[..at].ends_with([',', ';', '\t']);
    if !is_open(first) || !text[..first].rfind('"').is_some_and(starts_field) {
        return Some(first);
    }
    let mut ends = text.match_indices('\n').map(|(end, _)| end).take(100);
    ends.find(|&end| !is_open(end)).or(Some(first))
}

/// Each line votes for the first separator that makes a row of it, with a vote for each number.
fn likeliest_separator(lines: &[&str], options: &Options<'_>) -> Separator {
    let mut votes = [0; Separator::ALL.len()];
    let mut has_spaced_row = false;
    for text in lines.iter().filter(|line| lines.len() == 1 || comment(line, options).is_none()) {
        let occurs = |it: &Separator| it.byte().is_none_or(|byte| text.as_bytes().contains(&byte));
        let splits = Separator::ALL.into_iter().filter(occurs);
        let mut splits = splits.map(|separator| Line::new(text, separator, options));
        let Some(line) = splits.find(is_well_split) else { continue };
        let (numbers, Width { fields, cells }) = (line.count(Content::Number), line.width());
        votes[line.separator as usize] += numbers.max(1);
        has_spaced_row |= line.separator == Separator::Spaces && numbers > 1 && fields == cells;
    }
    match Separator::ALL.into_iter().min_by_key(|&it| Reverse(votes[it as usize])) {
        // People mix tabs and spaces.
        Some(Separator::Tab) if has_spaced_row => Separator::Spaces,
        Some(separator) if votes[separator as usize] > 0 => separator,
        _ => Separator::Spaces,
    }
}

/// Whether it has cells, and no field holds what another separator would part.
fn is_well_split(line: &Line<'_>) -> bool {
    let Width { fields, cells } = line.width();
    let is_unsplit = |(at, entry): (usize, &Entry<'_>)| {
        let is_damaged = entry.is(Content::Damaged);
        is_damaged && entry.text.ends_with(',')
            || entry.text.contains(' ') && (fields < 2 || is_damaged && at > 0)
    };
    let has_no_words = fields > 1 && line.count(Content::Word) == 0;
    (cells > 0 || line.count(Content::Number) > 1 || has_no_words)
        && !line.entries.iter().enumerate().any(is_unsplit)
}
