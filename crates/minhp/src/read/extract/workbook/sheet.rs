//! The cells of one sheet, as rows. A row's position is its number, counted from 0.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use calamine::Data;

use crate::memory;
use crate::read::error::{Locate, Place, ReadError, ReadErrorKind, Result, malformed};
use crate::read::extract::row::{Field, Row, Rows};
use crate::read::text::{Separator, chars};

/// The most cells in the part of a sheet that is in use, and in all the sheets of an `.ods` file.
pub(super) const MAX_CELLS: u64 = 1 << 22;
/// Longer text is cut. It cannot be a number.
const MAX_TEXT: usize = 60;

/// A row and a column, counted from 0.
pub(super) type Position = (u32, u32);

pub(super) fn past_limit(limit: String) -> ReadError {
    ReadError::new(ReadErrorKind::BadSize, format!("this workbook is past the limit of {limit}"))
        .with_remedy("save the sheet as CSV, which may have any size")
}

pub(super) fn too_large() -> ReadError {
    past_limit(format!("{MAX_CELLS} cells"))
}

pub(super) fn damaged(error: impl Display) -> ReadError {
    let why = chars::shortened(error.to_string().as_bytes(), 100);
    malformed(format!("this workbook cannot be read: {why}"))
        .with_remedy("save it again, or save the sheet as CSV")
}

#[derive(Default)]
pub struct Sheet {
    name: String,
    pub is_hidden: bool,
    /// The first hidden row or column that has cells, as in `row 2`.
    pub hidden_part: Option<String>,
    /// The first formula whose saved value may be no result, as in `B3`.
    pub unworked_cell: Option<String>,
    /// The cells that are not empty, and the columns from the first of them to the last.
    cells: Vec<SheetCell>,
    texts: Vec<u8>,
    cols: Range<u32>,
}

struct SheetCell {
    at: Position,
    text: Range<u32>,
    is_string: bool,
}

/// A cell's offset, by which errors and notes find it again.
fn offset((row, col): Position) -> u64 {
    u64::from(row) << 32 | u64::from(col)
}

impl Sheet {
    pub(super) fn new(name: &str, is_hidden: bool) -> Self {
        Self { name: chars::shortened(name.as_bytes(), 40), is_hidden, ..Self::default() }
    }

    pub(super) fn put(&mut self, at: Position, value: &Data) -> Result<()> {
        let start = self.texts.len();
        memory::reserve(&mut self.texts, 8 * MAX_TEXT)?;
        match value {
            Data::Empty => return Ok(()),
            Data::String(text) if text.trim().is_empty() => return Ok(()),
            Data::Int(number) => write!(self.texts, "{number}")?,
            Data::Float(number) if number.abs() >= 1e15 => write!(self.texts, "{number:e}")?,
            Data::Float(number) => write!(self.texts, "{number}")?,
            // Its number counts days, and is no cell.
            Data::DateTime(_) => write!(self.texts, "date")?,
            Data::Error(error) => write!(self.texts, "{error}")?,
            other => {
                let text = other.to_string().replace(['\n', '\r'], " ");
                self.texts.extend(chars::shortened(text.trim().as_bytes(), MAX_TEXT).bytes());
            }
        }
        if self.cells.len() as u64 == MAX_CELLS {
            return Err(too_large());
        }
        memory::reserve(&mut self.cells, 1)?;
        let is_string = matches!(value, Data::String(_));
        self.cells.push(SheetCell { at, text: start as u32..self.texts.len() as u32, is_string });
        Ok(())
    }

    pub(super) fn lacks_value(&self, at: Position) -> ReadError {
        let cause =
            format!("{}, cell {}: its formula has no saved value", self.title(), reference(at));
        ReadError::new(ReadErrorKind::EmptyCell, cause)
            .with_remedy("open the workbook in a spreadsheet program, and save it")
    }

    pub(super) fn may_be_unworked(&mut self, at: Position) {
        self.unworked_cell.get_or_insert_with(|| reference(at));
    }

    /// All cells are in. Gives whether there are any.
    pub(super) fn close(
        &mut self,
        hidden_rows: &[Range<u32>],
        hidden_cols: &[Range<u32>],
    ) -> Result<bool> {
        self.cells.sort_unstable_by_key(|cell| cell.at);
        let (Some(first), Some(last)) = (self.cells.first(), self.cells.last()) else {
            return Ok(false);
        };
        let cols = self.cells.iter().map(|cell| cell.at.1);
        let (rows, left, right) =
            (first.at.0..=last.at.0, cols.clone().min().unwrap_or(0), cols.max().unwrap_or(0));
        let area =
            (u64::from(rows.end() - rows.start()) + 1).saturating_mul(u64::from(right - left) + 1);
        if area > MAX_CELLS || right == u32::MAX {
            return Err(too_large());
        }
        if let Some(pair) = self.cells.windows(2).find(|pair| pair[0].at == pair[1].at) {
            return Err(malformed(format!(
                "{} has the cell {} twice",
                self.title(),
                reference(pair[0].at)
            )));
        }
        self.cols = left..right + 1;
        let first_hidden = |hidden: &[Range<u32>], from: u32, to: u32| {
            hidden
                .iter()
                .find(|range| range.start <= to && range.end > from)
                .map(|range| range.start.max(from))
        };
        let row = first_hidden(hidden_rows, *rows.start(), *rows.end())
            .map(|row| format!("row {}", u64::from(row) + 1));
        self.hidden_part = row
            .or(first_hidden(hidden_cols, left, right)
                .map(|col| format!("column {}", letters(col))));
        Ok(true)
    }

    pub fn title(&self) -> String {
        format!("sheet `{}`", self.name)
    }

    /// Has an error name the sheet and the cell.
    pub fn locate(&self, error: ReadError) -> ReadError {
        error.located(self).within(|error| {
            let cell = |place: &Place| {
                format!(", cell {}", reference((place.line as u32 - 1, place.column as u32 - 1)))
            };
            format!(
                "{}{}: {}",
                self.title(),
                error.place().map_or(String::new(), cell),
                error.cause()
            )
        })
    }

    /// The cells from `at` to the end of its row.
    fn row_from(&self, at: Position) -> impl Iterator<Item = (&SheetCell, &[u8])> {
        let cells = self.cells[self.cells.partition_point(|cell| cell.at < at)..].iter();
        cells
            .take_while(move |cell| cell.at.0 == at.0)
            .map(|cell| (cell, &self.texts[cell.text.start as usize..cell.text.end as usize]))
    }
}

impl Rows for &Sheet {
    fn read(&mut self, position: u64, row: &mut Row) -> Result<bool> {
        let (top, bottom) = (self.cells[0].at.0, self.cells[self.cells.len() - 1].at.0);
        let position = position.max(top.into());
        row.begin(position, offset((position as u32, self.cols.start)), Separator::Markup);
        if position > bottom.into() {
            return Ok(false);
        }
        let mut cells = self.row_from((position as u32, 0)).peekable();
        for at in self.cols.clone().map(|col| (position as u32, col)) {
            let cell = cells.next_if(|(cell, _)| cell.at == at);
            let (is_quoted, text) =
                cell.map_or((false, &[][..]), |(cell, text)| (cell.is_string, text));
            row.push(Field { is_quoted, ..Field::plain(text, offset(at)) })?;
            row.end = offset(at);
        }
        Ok(true)
    }
}

impl Locate for Sheet {
    fn place(&self, offset: u64) -> Result<Place> {
        let at = ((offset >> 32) as u32, offset as u32);
        let texts: Vec<_> =
            self.row_from(at).take(8).map(|(_, text)| chars::printable(text)).collect();
        let (mark, excerpt) = (0..texts.first().map_or(0, String::len), texts.join(" | "));
        Ok(Place { line: u64::from(at.0) + 1, column: u64::from(at.1) + 1, excerpt, mark })
    }
}

/// `B3`.
fn reference((row, col): Position) -> String {
    format!("{}{}", letters(col), u64::from(row) + 1)
}

fn letters(col: u32) -> String {
    let places = std::iter::successors(Some(col), |col| (col / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|col| char::from(b'A' + (col % 26) as u8)).collect();
    letters.iter().rev().collect()
}
