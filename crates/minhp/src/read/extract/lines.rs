//! Delimited text: CSV and its kin, Markdown, drawn boxes and print-outs. Its positions are offsets.

use super::page::Labels;
use super::row::{Role, Row, Rows};
use super::{markings, split};
use crate::read::chunks::CHUNK_BYTES;
use crate::read::error::{Result, too_many_cells};
use crate::read::options::Options;
use crate::read::source::{Source, Window};
use crate::read::text::{Dialect, RowLabels, Scan, Separator, chars};

/// A longer line comes in pieces: one of a table's first lines, and any other.
const HEAD_PIECE: usize = 1 << 22;
const PIECE: usize = if CHUNK_BYTES < 1 << 11 { 1 << 11 } else { CHUNK_BYTES as usize };
/// A shorter line is split sooner than it is scanned.
const SCANNED_BYTES: usize = 32;
/// A name that holds a line break ends this soon.
const NAME_BYTES: usize = 1024;

pub struct TextLines<'a> {
    window: Window<'a>,
    options: &'a Options<'a>,
    pub labels: Labels,
    dialect: Option<Dialect>,
    scan: Scan,
}

impl<'a> TextLines<'a> {
    /// The lines end at the next of these `labels`.
    pub fn new(source: &'a Source<'a>, labels: Labels, options: &'a Options<'a>) -> Self {
        Self {
            window: Window::new(source, 0),
            options,
            labels,
            dialect: None,
            scan: Scan::default(),
        }
    }

    /// Where the line or piece at the window's position ends, and where the next starts.
    fn extent(&mut self, continues: bool, row: &mut Row) -> Result<(usize, usize)> {
        if let Some((end, next)) = self.labels.short_line(&mut self.window, 0)? {
            return self.with_quoted_breaks(end, next);
        }
        let (mut end, mut next) = self.window.line(0, PIECE)?;
        // A header must be seen whole, and bare numbers that are not indented make none.
        let text = &self.window.rest()[..end];
        let is_bare =
            || text[0] != b' ' && text.iter().all(|c| matches!(c, b'0'..=b'9' | b'-' | b' '));
        if end == PIECE && self.dialect.is_none() && !is_bare() {
            (end, next) = self.window.line(0, HEAD_PIECE)?;
        }
        if end < next || end == self.window.rest().len() {
            return self.with_quoted_breaks(end, next);
        }
        let text = &self.window.rest()[..end];
        let marks: &[u8] = match self.dialect {
            None => b" \t,;",
            Some(_) if !continues && chars::has_letter(&text[..SCANNED_BYTES]) => b"",
            Some(dialect) if !dialect.starts_with_cells() => b"",
            Some(Dialect { separator: Separator::Bar, .. }) => b"",
            Some(Dialect { separator, .. }) => &separator.byte().map_or(*b" \t", |mark| [mark; 2]),
        };
        let mut quotes = memchr::memchr_iter(b'"', text).count();
        let cut = text.iter().rposition(|c| {
            quotes -= usize::from(*c == b'"');
            quotes.is_multiple_of(2) && marks.contains(c)
        });
        // A word that fills a piece is no number, wherever it is cut.
        let is_one_word = marks.contains(&b' ') && chars::word_len(text) == text.len();
        row.goes_on = cut.is_some() || is_one_word || self.dialect.is_none();
        match cut {
            Some(cut) => Ok((cut, cut + 1)),
            None if row.goes_on => Ok((end, end)),
            None => {
                let limit = self.options.max_text().min(usize::MAX as u64 / 4) as usize;
                let (end, next) = self.window.line(0, limit)?;
                if end < limit {
                    Ok((end, next))
                } else {
                    Err(too_many_cells(self.options.max_cells))
                }
            }
        }
    }

    /// Takes in the lines over which a name in quotes runs on.
    fn with_quoted_breaks(&mut self, mut end: usize, mut next: usize) -> Result<(usize, usize)> {
        let mut from = 0;
        while memchr::memchr_iter(b'"', &self.window.rest()[from..end]).count() % 2 == 1 {
            self.window.fill(end + NAME_BYTES)?;
            let text = self.window.rest();
            let is_edge = |c: Option<&u8>| c.is_none_or(|c| b",;\t\r\n".contains(c));
            let opens = |&at: &usize| is_edge(text[..at].last());
            let name_end = memchr::memrchr_iter(b'"', &text[..end]).find(opens).and_then(|at| {
                let (name, len) = split::quoted(&text[at..])?;
                let is_name = chars::has_letter(name) && is_edge(text.get(at + len));
                Some(at + len).filter(|&name_end| is_name && name_end > end)
            });
            let Some(name_end) = name_end else { break };
            from = name_end;
            (end, next) = self.window.line(from, HEAD_PIECE)?;
        }
        Ok((end, next))
    }

    /// Gives `row` the values of the `len` bytes ahead, if they are just plain integers.
    fn scan(&mut self, len: usize, row: &mut Row) -> Result<bool> {
        let dialect = self.dialect.filter(|dialect| dialect.labels == RowLabels::None);
        let grammar = dialect.and_then(|dialect| dialect.grammar(self.options.reserved()));
        let (Some(level), Some(grammar)) = (self.options.level, grammar) else { return Ok(false) };
        // The byte after the line shows that its last number is whole.
        let text = self.window.rest().get(..=len).unwrap_or_default();
        let scanned = self.scan.scan(level, text, grammar)?;
        let is_plain = scanned > 0
            && text.get(scanned..len).is_some_and(|rest| rest.iter().all(|&c| c == b' '))
            && self.scan.breaks().is_empty();
        if is_plain { row.set_values(self.scan.values()).map(|()| true) } else { Ok(false) }
    }
}

impl Rows for TextLines<'_> {
    fn read(&mut self, position: u64, row: &mut Row) -> Result<bool> {
        let continues = row.goes_on && row.next == position;
        let settled = self.dialect.map(|dialect| dialect.separator);
        row.begin(position, position, settled.unwrap_or_default());
        self.window.move_to(position);
        let (mut end, mut next) = self.extent(continues, row)?;
        let rows_are_named = self.dialect.is_some_and(|dialect| dialect.labels != RowLabels::None);
        match self.labels.end_in(&self.window.rest()[..end], rows_are_named) {
            _ if next == 0 => return Ok(false),
            Some(0) => return Ok(false),
            Some(label) => (end, next, row.goes_on) = (label, label, false),
            None => {}
        }
        (row.end, row.next) = (position + end as u64, position + next as u64);
        row.end_of_text = position + self.window.rest()[..end].trim_ascii_end().len() as u64;
        if row.allows_values && end >= SCANNED_BYTES && self.scan(end, row)? {
            return Ok(true);
        }

        let mut line = markings::without_quote_marks(&self.window.rest()[..end]);
        let (at, text) = (row.end - line.len() as u64, chars::trim_start(line));
        row.at = row.end - text.len() as u64;
        let starts_with_wall = || {
            self.options.is_wall(
                text.split(|c| b" \t|".contains(c)).find(|word| !word.is_empty()).unwrap_or(b" "),
            )
        };
        row.role = Some(markings::role_of(text))
            .filter(|&role| role != Role::Fields && !continues && !starts_with_wall())
            .unwrap_or(Role::Fields);
        if let Some(cells) = line.trim_ascii_end().strip_suffix(b" \\") {
            (line, row.is_wrapped) = (cells, true);
        }
        // A single column has no separator, but its empty rows may.
        let is_empty = || text.iter().all(|c| b",; ".contains(c));
        row.separator = match settled {
            _ if row.role != Role::Fields => Separator::Spaces,
            Some(separator) if separator != Separator::Spaces || !is_empty() => separator,
            _ => split::separator_of(line, self.options.walls_are_empty_cells()),
        };
        if !text.is_empty() || continues || line.contains(&b'\t') && row.separator == Separator::Tab
        {
            split::split(line, at, row)?;
        }
        Ok(true)
    }

    fn settle(&mut self, dialect: Option<Dialect>) {
        self.dialect = dialect;
    }
}
