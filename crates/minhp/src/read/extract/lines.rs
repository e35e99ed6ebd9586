//! Delimited text: CSV and its kin, Markdown, drawn boxes and print-outs. Its positions are offsets.

use super::page::Page;
use super::row::{Role, Row, Rows};
use super::{markings, split};
use crate::read::text::RowLabels;
use crate::read::{CHUNK_BYTES, Dialect, Options, Result, Separator, Text, error, words};

/// A longer line comes in pieces: one of a table's first lines, and any other.
const HEAD_PIECE: usize = 1 << 22;
const PIECE: usize = if CHUNK_BYTES < 1 << 11 { 1 << 11 } else { CHUNK_BYTES as usize };
/// A line with no letter this early is no prose.
const PROSE_BYTES: usize = 32;

/// The lines of a page, as far as its next label.
pub struct TextLines<'a> {
    pub page: Page<'a>,
    options: &'a Options<'a>,
    dialect: Option<Dialect>,
    /// Whether a line since it was last settled could be a header, as bare numbers could not.
    has_heading: bool,
}

impl<'a> TextLines<'a> {
    pub fn new(page: Page<'a>, options: &'a Options<'a>) -> Self {
        Self { page, options, dialect: None, has_heading: false }
    }

    /// Has the page read the line at `position`, or a piece of it. Gives whether more follows.
    fn read_piece(&mut self, position: u64, continues: bool) -> Result<bool> {
        let whole = self.options.max_text().min(usize::MAX as u64 / 4) as usize;
        for limit in [PIECE, self.dialect.map_or(HEAD_PIECE, |_| whole)] {
            self.read_line(position, limit)?;
            let text = &self.page.text;
            self.has_heading |=
                self.dialect.is_none() && (text.starts_with(' ') || !words::is_bare(text));
            let is_prose = || !continues && words::has_letter(words::near(text, PROSE_BYTES));
            let marks = match self.dialect {
                _ if !self.page.is_cut => return Ok(false),
                // A header and the rows under it must be seen whole.
                None if limit == PIECE && self.has_heading => continue,
                None => *b" \t,;",
                Some(Dialect { separator: Separator::Bar, .. }) => continue,
                Some(dialect) if !dialect.starts_with_cells() || is_prose() => continue,
                Some(dialect) => dialect.separator.byte().map_or(*b"   \t", |mark| [mark; 4]),
            };
            let mut quotes = text.matches('"').count();
            let cut = text.bytes().rposition(|c| {
                quotes -= usize::from(c == b'"');
                quotes.is_multiple_of(2) && marks.contains(&c)
            });
            if let Some(cut) = cut {
                let next = text.offset(cut + 1);
                self.page.cut_at(cut)?;
                self.page.window.position = next;
                return Ok(true);
            }
            // A word that fills a piece is no number, wherever it is cut.
            if self.dialect.is_none()
                || marks.contains(&b' ') && words::first_word(text).len() == text.len()
            {
                return Ok(true);
            }
        }
        Err(error::too_many_cells(self.options.max_cells))
    }

    /// Takes in the lines over which a name in quotes runs on, too.
    fn read_line(&mut self, position: u64, limit: usize) -> Result<()> {
        let rows_are_named = self.dialect.is_some_and(|dialect| dialect.labels != RowLabels::None);
        let is_edge = |c: Option<char>| c.is_none_or(|c| ",;\t\r\n".contains(c));
        self.page.start_at(position);
        loop {
            let from = self.page.text.len();
            self.page.line(limit, rows_are_named)?;
            let Page { text, window, is_cut, .. } = &mut self.page;
            let quotes = || memchr::memchr_iter(b'"', text[from..].as_bytes()).map(|at| from + at);
            if *is_cut || quotes().count().is_multiple_of(2) {
                return Ok(());
            }
            let Some(at) = quotes().rfind(|&at| is_edge(text[..at].chars().next_back())) else {
                return Ok(());
            };
            let start = text.offset(at);
            let bytes = window.source.bytes(start..start + split::NAME_BYTES as u64)?;
            let ahead = Text::folded(&bytes, start)?;
            let is_name = |&(name, len): &(&str, usize)| {
                words::has_letter(name)
                    && is_edge(ahead[len..].chars().next())
                    && at + len > text.len()
            };
            let Some((_, len)) = split::quoted(&ahead).filter(is_name) else { return Ok(()) };
            window.position = ahead.offset(len);
            text.truncate(at);
            text.fold(&bytes[..(window.position - start) as usize], start)?;
        }
    }
}

impl Rows for TextLines<'_> {
    fn advance(&mut self, row: &mut Row) -> Result<bool> {
        let (continues, settled) = (row.goes_on, self.dialect.map(|dialect| dialect.separator));
        row.begin(row.next, settled.unwrap_or_default());
        (row.goes_on, row.next) =
            (self.read_piece(row.position, continues)?, self.page.window.position);
        let whole = &self.page.text;
        let mut line = markings::without_quote_marks(whole);
        let (start, text) = (whole.len() - line.len(), line.trim_ascii_start());
        (row.at, row.end) =
            (whole.offset(whole.len() - text.len()), whole.offset(whole.trim_ascii_end().len()));

        let first_word = || text.split([' ', '\t', '|']).find(|word| !word.is_empty());
        row.role = match markings::role_of(text) {
            Role::Fields => Role::Fields,
            _ if continues || first_word().is_some_and(|word| self.options.is_wall(word)) => {
                Role::Fields
            }
            role => role,
        };
        if let Some(cells) = line.trim_ascii_end().strip_suffix(" \\") {
            (line, row.is_wrapped) = (cells, true);
        }
        // A single column has no separator, but its empty rows may.
        let is_empty = || text.trim_start_matches([',', ';', ' ']).is_empty();
        row.separator = match settled {
            _ if row.role != Role::Fields => Separator::Spaces,
            Some(separator) if separator != Separator::Spaces || !is_empty() => separator,
            _ => split::separator_of(line, self.options.walls_are_empty_cells()),
        };
        if !text.is_empty() || continues || line.contains('\t') && row.separator == Separator::Tab {
            split::split(whole, start..start + line.len(), row)?;
            let last_field = row.fields().next_back().map_or(0, |last| last.at);
            row.end = row.end.max(last_field);
        }
        // A line that comes in pieces always has a last one, be it empty.
        Ok(row.next > row.position || continues)
    }

    fn settle(&mut self, dialect: Option<Dialect>) {
        (self.dialect, self.has_heading) = (dialect, false);
    }
}
