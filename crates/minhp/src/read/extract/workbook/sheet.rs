//! The cells of one sheet, as rows. A row's position is its number, counted from 0.

use std::fmt::Display;
use std::ops::Range;

use calamine::Data;

use crate::memory;
use crate::read::error::malformed;
use crate::read::extract::{Field, Row, Rows};
use crate::read::{Kind, Place, ReadError, Result, Separator, Text, words};

/// The most cells in the part of a sheet that is in use, and in all the sheets of an `.ods` file.
pub const MAX_CELLS: u64 = 1 << 22;
/// Longer text is cut. It cannot be a number.
const MAX_TEXT: usize = 60;

/// A row and a column, counted from 0.
pub type Position = (u32, u32);

pub fn past_limit(limit: String) -> ReadError {
    Kind::BadSize
        .error(format!("this workbook is past the limit of {limit}"))
        .with_remedy("save the sheet as CSV, which may have any size")
}

pub fn too_large() -> ReadError {
    past_limit(format!("{MAX_CELLS} cells"))
}

pub fn damaged(error: impl Display) -> ReadError {
    let why = words::shortened(&error.to_string(), 100);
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
    texts: String,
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
    pub fn new(name: &str, is_hidden: bool) -> Self {
        Self { name: words::shortened(name, 40), is_hidden, ..Self::default() }
    }

    pub fn put(&mut self, at: Position, value: &Data) -> Result<()> {
        let text = match value {
            Data::Float(number) if number.abs() >= 1e15 => format!("{number:e}"),
            // Its number counts days, and is no cell.
            Data::DateTime(_) => "date".into(),
            Data::String(text) => {
                let text = Text::folded(words::near(text.trim(), 8 * MAX_TEXT).as_bytes(), 0)?;
                words::shortened(text.replace(['\n', '\r'], " ").trim(), MAX_TEXT)
            }
            other => other.to_string(),
        };
        let (start, is_string) = (self.texts.len() as u32, matches!(value, Data::String(_)));
        if self.cells.len() as u64 == MAX_CELLS {
            return Err(too_large());
        } else if !text.is_empty() {
            memory::push_str(&mut self.texts, &text)?;
            memory::push(
                &mut self.cells,
                SheetCell { at, text: start..self.texts.len() as u32, is_string },
            )?;
        }
        Ok(())
    }

    pub fn lacks_value(&self, at: Position) -> ReadError {
        let cause =
            format!("{}, cell {}: its formula has no saved value", self.title(), reference(at));
        Kind::EmptyCell
            .error(cause)
            .with_remedy("open the workbook in a spreadsheet program, and save it")
    }

    pub fn may_be_unworked(&mut self, at: Position) {
        self.unworked_cell.get_or_insert_with(|| reference(at));
    }

    /// All cells are in. Gives whether there are any.
    pub fn close(&mut self, [hidden_rows, hidden_cols]: &[Vec<Range<u32>>; 2]) -> Result<bool> {
        self.cells.sort_unstable_by_key(|cell| cell.at);
        let (Some(first), Some(last)) = (self.cells.first(), self.cells.last()) else {
            return Ok(false);
        };
        let span = |(left, right): (u32, u32), cell: &SheetCell| {
            (left.min(cell.at.1), right.max(cell.at.1))
        };
        let (top, bottom, (left, right)) =
            (first.at.0, last.at.0, self.cells.iter().fold((u32::MAX, 0), span));
        if (u64::from(bottom - top) + 1).saturating_mul(u64::from(right - left) + 1) > MAX_CELLS
            || right == u32::MAX
        {
            return Err(too_large());
        } else if let Some(pair) = self.cells.windows(2).find(|pair| pair[0].at == pair[1].at) {
            return Err(malformed(format!(
                "{} has the cell {} twice",
                self.title(),
                reference(pair[0].at)
            )));
        }
        let first_of = |hidden: &[Range<u32>], from: u32, to: u32| {
            Some(hidden.iter().find(|range| range.start <= to && range.end > from)?.start.max(from))
        };
        let row =
            first_of(hidden_rows, top, bottom).map(|row| format!("row {}", u64::from(row) + 1));
        let col = first_of(hidden_cols, left, right).map(|col| format!("column {}", letters(col)));
        (self.cols, self.hidden_part) = (left..right + 1, row.or(col));
        Ok(true)
    }

    pub fn title(&self) -> String {
        format!("sheet `{}`", self.name)
    }

    /// Has an error name the sheet and the cell.
    pub fn locate(&self, error: ReadError) -> ReadError {
        let cell = |place: &Place| {
            format!(", cell {}", reference((place.line as u32 - 1, place.column as u32 - 1)))
        };
        error.located(&|offset| Ok(self.place(offset))).within(|error| {
            format!(
                "{}{}: {}",
                self.title(),
                error.place().map_or(String::new(), cell),
                error.cause()
            )
        })
    }

    pub fn place(&self, offset: u64) -> Place {
        let at = ((offset >> 32) as u32, offset as u32);
        let texts: Vec<_> = self.row_from(at).take(8).map(|(_, text)| text).collect();
        let (mark, excerpt) = (0..texts.first().map_or(0, |text| text.len()), texts.join(" | "));
        Place { line: u64::from(at.0) + 1, column: u64::from(at.1) + 1, excerpt, mark }
    }

    /// The cells from `at` to the end of its row.
    fn row_from(&self, at: Position) -> impl Iterator<Item = (&SheetCell, &str)> {
        let cells = self.cells[self.cells.partition_point(|cell| cell.at < at)..].iter();
        cells
            .take_while(move |cell| cell.at.0 == at.0)
            .map(|cell| (cell, &self.texts[cell.text.start as usize..cell.text.end as usize]))
    }
}

impl Rows for &Sheet {
    fn advance(&mut self, row: &mut Row) -> Result<bool> {
        let (top, bottom) = (self.cells[0].at.0, self.cells[self.cells.len() - 1].at.0);
        let position = row.next.max(top.into());
        row.next = position;
        row.begin(offset((position as u32, self.cols.start)), Separator::Markup);
        if position > bottom.into() {
            return Ok(false);
        }
        let mut cells = self.row_from((position as u32, 0)).peekable();
        for at in self.cols.clone().map(|col| (position as u32, col)) {
            let cell = cells.next_if(|(cell, _)| cell.at == at);
            let (is_quoted, text) = cell.map_or((false, ""), |(cell, text)| (cell.is_string, text));
            row.push(Field { is_quoted, ..Field::plain(text, offset(at)) })?;
            row.end = offset(at);
        }
        Ok(true)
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
