//! `grid`: a board's row in each row of fields.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::asides::{self, Spacing};
use super::doubt::Doubt;
use super::job::Job;
use super::spelling::{Speller, first_cell};
use crate::memory;
use crate::read::chunks::Decoder;
use crate::read::error::{ReadError, Result, empty_cell, ragged};
use crate::read::extract::lines::TextLines;
use crate::read::extract::page::Labels;
use crate::read::extract::{Role, Row, Rows};
use crate::read::options::Options;
use crate::read::source::{Input, Source};
use crate::read::strict;
use crate::read::text::{Dialect, RowLabels, Separator, number};

/// Says whether a line is the heading of more columns, and so ends the rows above it.
pub(super) type IsHeading<'f> = &'f dyn Fn(&Row, &mut dyn Rows) -> Result<bool>;

/// Rows that stand one under the other.
#[derive(Default)]
pub(super) struct Block {
    pub rows: u64,
    /// Known once the first row has ended, unless it is given.
    pub cols: Option<usize>,
    /// Where its last row ends, and the position of what follows.
    pub end: u64,
    pub next: u64,
    /// Whether a heading follows, and whether that stands apart.
    pub has_heading: bool,
    pub is_apart: bool,
    pub is_wrapped: bool,
    /// Of all its labels, unless the strict tier took some of its rows.
    pub labels: DefaultHasher,
}

pub(super) struct GridReader<'r, 'j, 'a> {
    pub job: &'r mut Job<'j, 'a>,
    pub rows: &'r mut dyn Rows,
    pub speller: Speller,
    pub is_heading: IsHeading<'r>,
    pub may_use_strict: bool,
}

pub(super) fn decoder(dialect: Dialect) -> Decoder {
    Decoder::Text { dialect, carefully: decode }
}

/// Gives the cells of some lines again. They have been read once, so all else in them is an aside.
fn decode(
    text: &[u8],
    dialect: Dialect,
    options: &Options<'_>,
    cells: &mut Vec<i32>,
) -> Result<()> {
    let options = Options { progress: &|_| {}, ..*options };
    Source::open(Input::bytes(text), &options, |source| {
        let (mut lines, mut row) = (TextLines::new(source, Labels::Off, &options), Row::default());
        lines.settle(Some(dialect));
        while lines.read(row.next, &mut row)? {
            let cell = |text| match options.reserved().filter(|_| options.is_wall(text)) {
                None => number::parse(text, dialect.spelling).ok(),
                wall => wall,
            };
            let fields =
                row.fields().skip(first_cell(&row, dialect)).filter(|_| row.role == Role::Fields);
            memory::reserve(cells, row.len())?;
            cells.extend(fields.filter_map(|field| cell(field.text)));
        }
        Ok(())
    })
}

impl GridReader<'_, '_, '_> {
    /// Puts cells in the sink from the row at `start` on, as far as a label, a heading or prose.
    pub fn read(&mut self, start: u64, cols: Option<usize>) -> Result<Block> {
        let dialect = self.speller.dialect;
        self.rows.settle(Some(dialect));
        let (mut block, mut row) =
            (Block { cols, next: start, ..Block::default() }, Row::default());
        row.allows_values = true;
        // The cells of a row that comes in pieces, and where a row with nothing in it ends.
        let (mut spacing, mut in_row, mut empty_row) = (Spacing::default(), 0, None);
        loop {
            if block.rows > 0 && in_row == 0 && !spacing.is_open() {
                self.take_plain_rows(&mut block, &mut spacing)?;
            }
            if !self.rows.read(block.next, &mut row)? {
                break;
            }
            let fields =
                block.cols.unwrap_or(0) + first_cell(&row, dialect).saturating_sub(dialect.margin);
            if in_row == 0 {
                if block.rows > 0 && (self.is_heading)(&row, self.rows)? {
                    (block.has_heading, block.is_apart) = (true, spacing.is_open());
                    break;
                }
                let is_decoration = asides::is_decoration(self.job, &row, fields)?;
                if is_decoration || self.filled(&row) == 0 {
                    if !row.goes_on {
                        spacing.take_line(
                            row.role == Role::Rule && dialect.separator == Separator::Bar,
                        );
                    }
                    empty_row = empty_row
                        .or(Some(row.end).filter(|_| !is_decoration && asides::is_empty_row(&row)));
                    block.next = row.next;
                    continue;
                }
            }
            if let Err(fault) = self.spell(&row, block.cols, in_row) {
                let is_apart = spacing.is_open();
                if block.rows == 0 || in_row > 0 || !asides::is_prose(&row, fields, is_apart) {
                    return Err(fault);
                }
                block.next =
                    asides::skip_prose(self.job, self.rows, &mut row, (fields, is_apart), fault)?;
                break;
            }
            if in_row == 0 {
                match empty_row.filter(|_| block.rows > 0) {
                    Some(at) => return Err(empty_cell().at(at)),
                    None if block.rows == 0 => spacing = Spacing::default(),
                    None => spacing.take_row(row.at),
                }
                self.begin_row(&row, &mut block)?;
            }
            if in_row == 0 || !row.text().is_empty() || !row.values.is_empty() {
                self.job.sink.mark(row.position, 0);
            }
            self.job.sink.extend(&self.speller.cells).map_err(|error| error.at(row.at))?;
            in_row += self.speller.cells.len();
            (block.end, block.next) = (row.end, row.next);
            if !row.goes_on {
                (block.rows, block.cols) = (block.rows + 1, Some(std::mem::take(&mut in_row)));
            }
        }
        // The input may end just after a piece.
        if in_row > 0 {
            if *block.cols.get_or_insert(in_row) != in_row {
                return Err(ragged(in_row as u64, block.cols.unwrap_or(0) as u64).at(block.end));
            }
            block.rows += 1;
        }
        self.job.notes.raise_any(spacing.doubt())?;
        Ok(block)
    }

    /// The fields of `row` up to the last that stands for a cell or a label.
    fn filled(&self, row: &Row) -> usize {
        if !row.values.is_empty() || self.job.options.walls_are_empty_cells() || row.goes_on {
            return row.len();
        }
        row.fields()
            .rposition(|field| field.is_quoted || !field.text.is_empty())
            .map_or(0, |last| last + 1)
    }

    fn begin_row(&mut self, row: &Row, block: &mut Block) -> Result<()> {
        let (dialect, options) = (self.speller.dialect, self.job.options);
        block.is_wrapped |= row.is_wrapped;
        if !self.may_use_strict {
            row.fields()
                .take(first_cell(row, dialect))
                .for_each(|label| label.text.hash(&mut block.labels));
        }
        let has_edge = dialect.margin > 0 || block.rows == 0 && self.filled(row) < row.len();
        if has_edge
            && block.rows == 0
            && !matches!(dialect.separator, Separator::Tab | Separator::Bar)
        {
            self.job.notes.raise(Doubt::SkippedEmptyColumn)?;
        }
        let mut cells = row.fields().skip(first_cell(row, dialect));
        if options.walls_are_empty_cells()
            && row.values.is_empty()
            && cells.all(|cell| cell.text.is_empty() && !cell.is_quoted)
        {
            self.job.notes.raise(Doubt::RowOfWalls(row.at))?;
        }
        Ok(())
    }

    /// Has the speller read the cells of `row`, of which `before` came in earlier pieces.
    fn spell(&mut self, row: &Row, cols: Option<usize>, before: usize) -> Result<()> {
        let dialect = self.speller.dialect;
        let start = first_cell(row, dialect).min(row.len());
        if let Some(field) = row.fields().take(dialect.margin).find(|field| !field.text.is_empty())
        {
            let found = row.fields().filter(|field| !field.text.is_empty()).count();
            return Err(ragged(found as u64, cols.unwrap_or(0) as u64).at(field.at));
        }
        if dialect.labels == RowLabels::Fields(1)
            && start > dialect.margin
            && row.field(dialect.margin).text.is_empty()
        {
            return Err(empty_cell().at(row.field(dialect.margin).at));
        }
        let found = self.filled(row).saturating_sub(start);
        let len = cols.map_or(found, |cols| (cols - before).min(row.len() - start));
        self.speller.read(self.job, self.rows, row, start..start + len)?;
        match cols {
            Some(cols) if found > len || !row.goes_on && before + len < cols => {
                let at = row.offset_of(start + len, self.rows)?;
                Err(ragged_row(self.rows, row, cols, found, before)?.at(at))
            }
            None if before + len == 0 => Err(empty_cell().at(row.end)),
            _ => Ok(()),
        }
    }

    /// Hands the lines ahead to the strict tier, for as long as each is one plain row.
    fn take_plain_rows(&mut self, block: &mut Block, spacing: &mut Spacing) -> Result<()> {
        let (Job { sink, ahead, .. }, cols) = (&mut *self.job, block.cols.unwrap_or(0) as u64);
        let Some(ahead) = ahead.as_mut().filter(|_| self.may_use_strict) else { return Ok(()) };
        let before = sink.count;
        let take = |lines: strict::Lines<'_>| strict::grid::take_rows(&lines, cols, sink);
        if let Some(taken) = ahead.offer(block.next, self.speller.dialect, take)? {
            let rows = (sink.count - before) / cols;
            // Two rows close together are a habit, and more add nothing.
            (0..rows.min(2)).for_each(|_| spacing.take_row(block.next));
            (block.rows, block.end, block.next) = (block.rows + rows, taken.end, taken.next);
        }
        Ok(())
    }
}

impl Block {
    pub fn has_labels_of(&self, other: &Self) -> bool {
        self.rows == other.rows && self.labels.finish() == other.labels.finish()
    }
}

/// The error for a row with `found` cells after `before` others, and any in its later pieces.
fn ragged_row(
    rows: &mut dyn Rows,
    row: &Row,
    cols: usize,
    found: usize,
    before: usize,
) -> Result<ReadError> {
    let (mut found, mut piece) = (before + found, row.clone());
    while piece.goes_on && rows.read(piece.next, &mut piece)? {
        found += piece.len();
    }
    Ok(ragged(found as u64, cols as u64))
}
