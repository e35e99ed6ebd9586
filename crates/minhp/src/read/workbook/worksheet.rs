//! The cells of one sheet, as lines with tabs.

use std::fmt::Display;
use std::ops::Range;

use calamine::Data;

use crate::read::error::malformed;
use crate::read::number::{Flaw, Spelling};
use crate::read::table::{self, Origin};
use crate::read::text::{quoted, shortened};
use crate::read::{Format, Hint, Kind, ReadError, Result, Sink, Text};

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
    let why = shortened(&error.to_string(), 100);
    malformed(format!("this workbook cannot be read: {why}"))
        .with_remedy("save it again, or save the sheet as CSV")
}

pub struct Worksheet {
    pub name: String,
    /// Those that are not empty, each with its part of `texts`.
    cells: Vec<(Position, Range<u32>)>,
    texts: String,
}

impl Worksheet {
    pub fn new(name: String) -> Self {
        Self { name, cells: Vec::new(), texts: String::new() }
    }

    pub fn put(&mut self, at: Position, value: &Data) -> Result<()> {
        let text = match value {
            Data::Float(number) if number.abs() >= 1e15 => format!("{number:e}"),
            // Its number counts days, and is no cell.
            Data::DateTime(_) => format!("date {}", reference(at)),
            Data::String(text) => {
                let text: String = text.trim().chars().take(MAX_TEXT + 1).collect();
                let text = Text::folded(text.as_bytes(), 0).replace(['\n', '"'], " ");
                let text = shortened(&text, MAX_TEXT);
                if Spelling::default().parse(&text) == Err(Flaw::Mark) {
                    return Err(self.at(Some(at), Flaw::Mark.error(&text)));
                }
                text
            }
            other => other.to_string(),
        };
        if self.cells.len() as u64 == MAX_CELLS {
            return Err(too_large());
        } else if !text.is_empty() {
            let start = self.texts.len() as u32;
            self.texts.push_str(&text);
            self.cells.push((at, start..self.texts.len() as u32));
        }
        Ok(())
    }

    pub fn uncalculated(&self, at: Position) -> ReadError {
        let error = Kind::Ambiguous.error("its formula may never have been worked out");
        let remedy = "open the workbook in a spreadsheet program, and save it";
        self.at(Some(at), error.with_remedy(remedy))
    }

    fn at(&self, cell: Option<Position>, error: ReadError) -> ReadError {
        let cell = cell.map_or(String::new(), |at| format!(", cell {}", reference(at)));
        error.within(format!("sheet {}{cell}", quoted(&self.name)))
    }

    /// A sheet with no row of numbers is skipped.
    pub fn read(
        mut self,
        is_hidden: bool,
        hidden: &[Vec<Range<u32>>; 2],
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        self.cells.sort_unstable_by_key(|&(at, _)| at);
        let span = |side: fn(&(Position, Range<u32>)) -> u32| {
            Some(self.cells.iter().map(side).min()?..=self.cells.iter().map(side).max()?)
        };
        let (Some(rows), Some(cols)) = (span(|cell| cell.0.0), span(|cell| cell.0.1)) else {
            return Ok(());
        };
        let [height, width] = [&rows, &cols].map(|span| u64::from(span.end() - span.start()) + 1);
        if height.saturating_mul(width) > MAX_CELLS {
            return Err(too_large());
        } else if let Some(pair) = self.cells.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(self.at(Some(pair[0].0), malformed("the file has this cell twice")));
        }
        let [row, col] = [(&hidden[0], &rows), (&hidden[1], &cols)].map(|(hidden, used)| {
            let is_used = |it: &&Range<u32>| it.start <= *used.end() && it.end > *used.start();
            hidden.iter().find(is_used).map(|range| range.start.max(*used.start()))
        });
        let row = row.map(|row| format!("its row {}", u64::from(row) + 1));
        let col = col.map(|col| format!("its column {}", letters(col)));
        let part = is_hidden.then(|| "it".into()).or(row).or(col);
        if let Some(part) = part.filter(|_| sink.options.format.is_none()) {
            let cause = format!("{part} is hidden, and may not be meant to count");
            let error = Kind::Ambiguous.error(cause).with_remedy("show it, or delete it");
            return Err(self.at(None, error.offering([Hint::Format(Format::Grid)])));
        }

        // A cell's offset is its number in the used part, times more than its text can be long.
        const STRIDE: u64 = 1 << 10;
        let (mut text, mut cells) = (Text::default(), self.cells.iter().peekable());
        let positions = rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
        for (at, offset) in positions.zip((0..).step_by(STRIDE as usize)) {
            let own = cells
                .next_if(|cell| cell.0 == at)
                .map_or("", |(_, own)| &self.texts[own.start as usize..own.end as usize]);
            // Quotes keep an empty cell from being taken for padding.
            text.push(if own.is_empty() && width == 1 { "\"\"" } else { own }, offset);
            text.push(if at.1 == *cols.end() { "\n" } else { "\t" }, offset + own.len() as u64);
        }
        let position = |offset: u64| {
            let number = offset / STRIDE;
            (rows.start() + (number / width) as u32, cols.start() + (number % width) as u32)
        };
        match table::read_text(&text, 0..text.len(), Origin::Worksheet, sink) {
            Err(mut error) if error.kind() != Kind::NoBoard => {
                Err(self.at(error.take_offset().map(position), error))
            }
            _ => Ok(()),
        }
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
