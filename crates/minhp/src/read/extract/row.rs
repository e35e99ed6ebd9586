//! What extractors give.

use std::ops::RangeInclusive;

use crate::memory;
use crate::read::{Dialect, Result, Separator};

/// Rows that can be read again from any position.
pub trait Rows {
    /// Makes `row` the one that follows it, if there is one. Either way, `row.position` moves on.
    fn advance(&mut self, row: &mut Row) -> Result<bool>;

    /// Splits all rows by this dialect from now on, or with none, each as it suggests itself.
    fn settle(&mut self, _dialect: Option<Dialect>) {}

    fn row_at(&mut self, position: u64) -> Result<Option<Row>> {
        let mut row = Row::before(position);
        Ok(self.advance(&mut row)?.then_some(row))
    }
}

/// What a line is by its syntax alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Fields,
    /// The keys of records.
    Names,
    Comment,
    /// `|---|---|`, `+===+` or `├───┤`.
    Rule,
    /// A Markdown fence, a console's prompt, or a line that a program prints around a table.
    Frame,
    /// `Columns 14 through 20:`, above a part of a wide matrix.
    Caption,
}

impl Role {
    /// Whether such a line is passed over among rows. A caption may be a row named `Column`.
    pub fn is_decoration(self) -> bool {
        matches!(self, Self::Rule | Self::Comment | Self::Frame)
    }
}

#[derive(Clone, Copy)]
pub struct Field<'r> {
    /// With no quotes or spaces around it.
    pub text: &'r str,
    pub at: u64,
    /// In a line: the bytes that it takes of the input, with its quotes and marks.
    pub len: u32,
    /// Between spaces: the characters of its line up to its end.
    pub end_column: u32,
    pub is_quoted: bool,
}

/// A field whose text ends here in that of its row.
#[derive(Clone, Copy)]
struct Span {
    end: usize,
    at: u64,
    len: u32,
    end_column: u32,
    is_quoted: bool,
}

#[derive(Clone, Default)]
pub struct Row {
    /// Where `Rows` has this row, and the next.
    pub position: u64,
    pub next: u64,
    /// The offsets of its text, without the spaces around that.
    pub at: u64,
    pub end: u64,
    pub role: Role,
    pub separator: Separator,
    /// Whether this is a piece of a very long line, and more of it follows.
    pub goes_on: bool,
    /// Whether it ends with the backslash by which pandas says that more columns follow below.
    pub is_wrapped: bool,
    /// The fields, each followed by a space.
    text: String,
    spans: Vec<Span>,
}

impl Row {
    pub fn before(position: u64) -> Self {
        Self { next: position, ..Self::default() }
    }

    /// Empties it, for the next row, whose text starts at `at`.
    pub(super) fn begin(&mut self, at: u64, separator: Separator) {
        (self.position, self.next, self.at, self.end) = (self.next, self.next + 1, at, at);
        (self.role, self.separator) = (Role::Fields, separator);
        (self.goes_on, self.is_wrapped) = (false, false);
        self.text.clear();
        self.spans.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, field: Field<'_>) -> Result<()> {
        let Field { text, at, len, end_column, is_quoted } = field;
        let span = Span { end: self.text.len() + text.len(), at, len, end_column, is_quoted };
        memory::push_str(&mut self.text, text)?;
        memory::push_str(&mut self.text, " ")?;
        Ok(memory::push(&mut self.spans, span)?)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn field(&self, index: usize) -> Field<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.spans[before].end + 1);
        let Span { end, at, len, end_column, is_quoted } = self.spans[index];
        Field { text: &self.text[start..end], at, len, end_column, is_quoted }
    }

    pub fn fields(&self) -> impl DoubleEndedIterator<Item = Field<'_>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.field(index))
    }

    /// All its fields, with spaces between them.
    pub fn text(&self) -> &str {
        self.text.trim_ascii()
    }

    /// Between spaces: the characters before its first field.
    pub fn indent(&self) -> u32 {
        let first = self.fields().next().filter(|_| self.separator == Separator::Spaces);
        first.map_or(0, |first| first.start_column().saturating_sub(2 * u32::from(first.is_quoted)))
    }
}

impl<'r> Field<'r> {
    pub(super) fn plain(text: &'r str, at: u64) -> Self {
        Self { text, at, len: 0, end_column: 0, is_quoted: false }
    }

    pub(super) fn quoted(text: &'r str, at: u64) -> Self {
        Self { is_quoted: true, ..Self::plain(text.trim_ascii(), at) }
    }

    pub fn start_column(self) -> u32 {
        self.end_column.saturating_sub(self.text.chars().count() as u32)
    }
}

/// Rows in memory, whose positions count from 0. Each needs only its fields, its role and its end.
impl Rows for Vec<Row> {
    fn advance(&mut self, row: &mut Row) -> Result<bool> {
        row.begin(0, Separator::Markup);
        let Some(held) = self.get(row.position as usize) else { return Ok(false) };
        held.fields().try_for_each(|field| row.push(field))?;
        let at = held.fields().next().map_or(held.end, |first| first.at);
        (row.at, row.end, row.role) = (at, held.end, held.role);
        Ok(true)
    }
}

/// What an extractor has passed over outside its tables, and at which offset.
#[derive(Clone)]
pub enum Aside {
    /// Code that is not known to leave a board as it is.
    Code(u64),
    /// A type that leaves only these cells as they are.
    NarrowType(u64, RangeInclusive<i32>),
    /// A comment with numbers in it.
    Comment(u64),
    /// Text with numbers in it.
    Prose(u64),
}
