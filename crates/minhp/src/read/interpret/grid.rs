//! `grid`: a board's row in each row of fields. They come in pieces, from either tier.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::asides::{self, Spacing};
use super::doubt;
use super::job::Job;
use super::spelling::{Speller, first_cell};
use crate::memory;
use crate::read::chunks::{Decoder, Lines, Piece, ReadAhead};
use crate::read::error::{empty_cell, ragged};
use crate::read::extract::{Labels, Page, Role, Row, Rows, TextLines};
use crate::read::text::RowLabels;
use crate::read::{Dialect, Input, Options, Result, Separator, Source, number};

/// Says whether a line is the heading of more columns, and so ends the rows above it.
pub type IsHeading<'f> = &'f dyn Fn(&Row, &mut dyn Rows) -> Result<bool>;

/// Rows that stand one under the other.
#[derive(Default)]
pub struct Panel {
    pub rows: u64,
    /// Known once the first row has ended, unless it is given.
    pub cols: Option<usize>,
    /// Where its last row ends, and the position of what follows.
    pub end: u64,
    pub next: u64,
    /// The heading that follows, if one does, and the lines before that.
    pub heading: Option<Row>,
    pub spacing: Spacing,
    pub is_wrapped: bool,
    labels: DefaultHasher,
    /// The cells of a row that comes in pieces, and where a row with nothing in it ends.
    in_row: usize,
    empty_row: Option<u64>,
}

pub struct GridReader<'r, 'j, 'a> {
    pub job: &'r mut Job<'j, 'a>,
    pub rows: &'r mut dyn Rows,
    pub speller: Speller,
    pub is_heading: IsHeading<'r>,
    /// The strict tier does not see labels, so it then gets no rows.
    pub compares_labels: bool,
}

/// How to read a text's cells again.
pub fn decoder(dialect: Dialect) -> Option<Decoder> {
    (dialect.separator != Separator::Markup).then_some(Decoder::Text(dialect, decode))
}

/// The lines have been read once, so all in them that is no cell is an aside.
fn decode(text: &[u8], dialect: Dialect, options: &Options<'_>) -> Result<Vec<i32>> {
    let options = &options.unobserved();
    let cell = |text: &str| {
        options
            .reserved()
            .filter(|_| options.is_wall(text))
            .or_else(|| number::parse(text, dialect.spelling).ok())
    };
    Source::open(Input::bytes(text), options, |source| {
        let (mut lines, mut row, mut cells) =
            (TextLines::new(Page::new(source, Labels::Off), options), Row::default(), Vec::new());
        lines.settle(Some(dialect));
        while lines.advance(&mut row)? {
            let fields =
                row.fields().skip(first_cell(&row, dialect)).filter(|_| !row.role.is_decoration());
            memory::reserve(&mut cells, row.len())?;
            cells.extend(fields.filter_map(|field| cell(field.text)));
        }
        Ok(cells)
    })
}

impl Panel {
    pub fn has_labels_of(&self, other: &Self) -> bool {
        self.rows == other.rows && self.labels.finish() == other.labels.finish()
    }

    #[inline]
    fn take(&mut self, job: &mut Job<'_, '_>, piece: Piece<'_>) -> Result<()> {
        match self.empty_row {
            _ if self.in_row > 0 => {}
            _ if self.rows == 0 => (self.spacing, self.empty_row) = Default::default(),
            Some(at) => return Err(empty_cell().at(at)),
            None => self.spacing.take_row(piece.end),
        }
        if !piece.values.is_empty() {
            job.sink.mark(piece.at, 0);
        }
        (self.in_row, self.end) = (self.in_row + piece.values.len(), piece.end);
        if !piece.goes_on {
            (self.rows, self.cols) = (self.rows + 1, Some(std::mem::take(&mut self.in_row)));
        }
        job.sink.extend(piece.values).map_err(|error| error.at(piece.at))
    }

    /// Takes lines from the strict tier, for as long as each is one plain row.
    fn take_lines(&mut self, job: &mut Job<'_, '_>, lines: &mut Lines<'_>) -> Result<()> {
        while let Some(piece) = lines.next_if(|Piece { values, goes_on, .. }| {
            let len = self.in_row + values.len();
            self.cols.is_none_or(|cols| len == cols || goes_on && len < cols)
                && !values.is_empty()
                && job.sink.allows(values.len() as u64)
        }) {
            self.take(job, piece)?;
        }
        Ok(())
    }
}

impl GridReader<'_, '_, '_> {
    /// Puts cells in the sink from the row at `start` on, as far as a label, a heading or prose.
    pub fn read(&mut self, start: u64, cols: Option<usize>) -> Result<Panel> {
        let (dialect, mut row) = (self.speller.dialect, Row::before(start));
        let mut ahead = ReadAhead::new(self.job.source, self.job.options, dialect, start);
        let mut panel = Panel { cols, ..Panel::default() };
        self.rows.settle(Some(dialect));
        while self.rows.advance(&mut row)? && self.take_row(&mut row, &mut panel)? {
            if !self.compares_labels
                && (panel.rows > 0 || panel.in_row > 0)
                && let Some(after) =
                    ahead.offer(row.next, &mut |lines| panel.take_lines(self.job, lines))?
            {
                (row.next, row.goes_on) = after;
            }
        }
        self.job.raise(panel.spacing.doubt()).map(|()| Panel { next: row.position, ..panel })
    }

    /// Gives whether more rows can follow.
    fn take_row(&mut self, row: &mut Row, panel: &mut Panel) -> Result<bool> {
        let (dialect, starts_row) = (self.speller.dialect, panel.in_row == 0);
        let fields =
            panel.cols.unwrap_or(0) + first_cell(row, dialect).saturating_sub(dialect.margin);
        if starts_row && panel.rows > 0 && (self.is_heading)(row, self.rows)? {
            panel.heading = Some(row.clone());
            return Ok(false);
        }
        let is_decoration = starts_row && asides::is_decoration(self.job, row, fields)?;
        if is_decoration || starts_row && self.filled(row) == 0 {
            if !row.goes_on {
                panel
                    .spacing
                    .take_line(row.role == Role::Rule && dialect.separator == Separator::Bar);
            }
            // A line of separators alone is a row with nothing in it. One of tabs is white space.
            let is_empty_row = !is_decoration && row.len() > 0 && row.separator != Separator::Tab;
            panel.empty_row = panel.empty_row.or(is_empty_row.then_some(row.end));
            return Ok(true);
        }
        match self.spell(row, panel) {
            Err(fault) if panel.rows > 0 && starts_row => {
                return asides::skip_prose(
                    self.job,
                    self.rows,
                    row,
                    (fields, panel.spacing.is_open()),
                    fault,
                )
                .map(|()| false);
            }
            spelled => spelled?,
        }
        if starts_row {
            self.begin_row(row, panel)?;
        }
        panel.is_wrapped |= row.is_wrapped;
        let piece = Piece {
            at: row.position,
            end: row.end,
            values: &self.speller.cells,
            goes_on: row.goes_on,
        };
        panel.take(self.job, piece).map(|()| true)
    }

    /// The fields of `row` up to the last that stands for a cell or a label. `""` alone is one.
    fn filled(&self, row: &Row) -> usize {
        if self.job.options.walls_are_empty_cells()
            || row.goes_on
            || row.len() == 1 && row.field(0).is_quoted
        {
            return row.len();
        }
        row.fields().rposition(|field| !field.text.is_empty()).map_or(0, |last| last + 1)
    }

    fn begin_row(&mut self, row: &Row, panel: &mut Panel) -> Result<()> {
        let (dialect, labels) = (self.speller.dialect, first_cell(row, self.speller.dialect));
        if self.compares_labels {
            row.fields().take(labels).for_each(|label| label.text.hash(&mut panel.labels));
        }
        let has_edge = panel.rows == 0 && (dialect.margin > 0 || self.filled(row) < row.len());
        if has_edge && !matches!(dialect.separator, Separator::Tab | Separator::Bar) {
            self.job.raise(doubt::SKIPPED_EMPTY_COLUMN)?;
        }
        if self.job.options.walls_are_empty_cells()
            && row.fields().skip(labels).all(|cell| cell.text.is_empty() && !cell.is_quoted)
        {
            self.job.raise(doubt::ROW_OF_WALLS.at(row.at))?;
        }
        Ok(())
    }

    /// Has the speller read the cells of `row`.
    fn spell(&mut self, row: &Row, &Panel { cols, in_row, .. }: &Panel) -> Result<()> {
        let (dialect, start) =
            (self.speller.dialect, first_cell(row, self.speller.dialect).min(row.len()));
        if let Some(field) = row.fields().take(dialect.margin).find(|field| !field.text.is_empty())
        {
            let found = row.fields().filter(|field| !field.text.is_empty()).count();
            return Err(ragged(found as u64, cols.unwrap_or(0) as u64).at(field.at));
        } else if dialect.labels == RowLabels::Fields(1)
            && start > dialect.margin
            && row.field(dialect.margin).text.is_empty()
        {
            return Err(empty_cell().at(row.field(dialect.margin).at));
        }
        let found = self.filled(row).saturating_sub(start);
        let len = cols.map_or(found, |cols| (cols - in_row).min(row.len() - start));
        self.speller.read(self.job, self.rows, row, start..start + len)?;
        match cols {
            Some(cols) if found > len || !row.goes_on && in_row + len < cols => {
                let (mut found, mut piece) = (in_row + found, row.clone());
                while piece.goes_on && self.rows.advance(&mut piece)? {
                    found += self.filled(&piece);
                }
                Err(ragged(found as u64, cols as u64)
                    .at(row.fields().nth(start + len).map_or(row.end, |field| field.at)))
            }
            None if in_row + len == 0 => Err(empty_cell().at(row.end)),
            _ => Ok(()),
        }
    }
}
