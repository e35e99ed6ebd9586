//! What extractors give.

use std::ops::{Range, RangeInclusive};

use crate::memory;
use crate::read::error::Result;
use crate::read::text::{Dialect, Separator};

/// Rows that can be read again from any position.
pub trait Rows {
    /// Makes `row` the one at `position`, if there is one. Either way, `row.position` is set.
    fn read(&mut self, position: u64, row: &mut Row) -> Result<bool>;

    /// Splits all rows by this dialect from now on, or with none, each as it suggests itself.
    fn settle(&mut self, _dialect: Option<Dialect>) {}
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

#[derive(Clone, Copy)]
pub struct Field<'r> {
    /// With no quotes or spaces around it.
    pub text: &'r [u8],
    pub at: u64,
    /// Between spaces: the characters of its line up to its end.
    pub end_column: u32,
    pub is_quoted: bool,
}

#[derive(Clone, Copy)]
struct Span {
    at: u64,
    /// In the row's text.
    end: usize,
    end_column: u32,
    is_quoted: bool,
}

#[derive(Clone, Default)]
pub struct Row {
    /// Where `Rows` has this row, and the next.
    pub position: u64,
    pub next: u64,
    /// The offsets of its text.
    pub at: u64,
    pub end: u64,
    /// Of a line: its end, without any spaces there.
    pub end_of_text: u64,
    pub role: Role,
    pub separator: Separator,
    /// Whether this is a piece of a very long line, and more of it follows.
    pub goes_on: bool,
    /// Whether it ends with the backslash by which pandas says that more columns follow below.
    pub is_wrapped: bool,
    /// If the caller allows it, a row of plain integers may have these in place of fields.
    pub allows_values: bool,
    pub values: Vec<i32>,
    /// The fields, each followed by a space.
    text: Vec<u8>,
    spans: Vec<Span>,
}

impl Row {
    /// Empties it, for the row at `position` whose text starts at `at`.
    pub(super) fn begin(&mut self, position: u64, at: u64, separator: Separator) {
        (self.position, self.next, self.at, self.end) = (position, position + 1, at, at);
        (self.role, self.separator) = (Role::Fields, separator);
        (self.goes_on, self.is_wrapped) = (false, false);
        self.values.clear();
        self.truncate(0);
    }

    #[inline]
    pub(super) fn push(&mut self, field: Field<'_>) -> Result<()> {
        let Field { text, at, end_column, is_quoted } = field;
        memory::reserve(&mut self.text, text.len() + 1)?;
        memory::reserve(&mut self.spans, 1)?;
        self.text.extend_from_slice(text);
        self.spans.push(Span { at, end: self.text.len(), end_column, is_quoted });
        self.text.push(b' ');
        Ok(())
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.spans.truncate(len);
        self.text.truncate(self.spans.last().map_or(0, |last| last.end + 1));
    }

    pub(super) fn set_values(&mut self, values: &[i32]) -> Result<()> {
        Ok(memory::extend(&mut self.values, values)?)
    }

    /// The number of fields, or else of values.
    #[inline]
    pub fn len(&self) -> usize {
        self.spans.len() + self.values.len()
    }

    #[inline]
    pub fn field(&self, index: usize) -> Field<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.spans[before].end + 1);
        let Span { at, end, end_column, is_quoted } = self.spans[index];
        Field { text: &self.text[start..end], at, end_column, is_quoted }
    }

    pub fn fields(&self) -> impl DoubleEndedIterator<Item = Field<'_>> + ExactSizeIterator + Clone {
        (0..self.spans.len()).map(|index| self.field(index))
    }

    /// All its fields, with spaces between them.
    pub fn text(&self) -> &[u8] {
        self.text.trim_ascii()
    }

    /// Where field or value `index` stands, or else the row's end. `rows` has given this row.
    pub fn offset_of(&self, index: usize, rows: &mut dyn Rows) -> Result<u64> {
        if self.values.is_empty() {
            return Ok(self.spans.get(index).map_or(self.end, |span| span.at));
        }
        let mut with_fields = Self::default();
        rows.read(self.position, &mut with_fields)?;
        with_fields.offset_of(index, rows)
    }
}

impl<'r> Field<'r> {
    pub(super) fn plain(text: &'r [u8], at: u64) -> Self {
        Self { text, at, end_column: 0, is_quoted: false }
    }
}

/// Rows in memory, for an extractor to fill. Their positions count from 0.
#[derive(Default)]
pub struct HeldRows {
    fields: Row,
    rows: Vec<HeldRow>,
}

struct HeldRow {
    fields: Range<usize>,
    end: u64,
    role: Role,
}

impl HeldRows {
    pub(super) fn push(&mut self, field: Field<'_>) -> Result<()> {
        self.fields.push(field)
    }

    pub(super) fn end_row(&mut self, end: u64, role: Role) -> Result<()> {
        memory::reserve(&mut self.rows, 1)?;
        let start = self.rows.last().map_or(0, |last| last.fields.end);
        self.rows.push(HeldRow { fields: start..self.fields.len(), end, role });
        Ok(())
    }
}

impl Rows for HeldRows {
    fn read(&mut self, position: u64, row: &mut Row) -> Result<bool> {
        row.begin(position, 0, Separator::Markup);
        let Some(held) = self.rows.get(position as usize) else { return Ok(false) };
        held.fields.clone().try_for_each(|index| row.push(self.fields.field(index)))?;
        let at = row.fields().next().map_or(held.end, |first| first.at);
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
