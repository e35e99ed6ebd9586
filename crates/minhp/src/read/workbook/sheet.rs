//! The cells of one sheet, written out as text so that they are read as any other grid is.

use std::io::{Cursor, Read, Write};
use std::ops::Range;
use std::rc::Rc;

use calamine::Data;

use crate::memory;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::text::chars;

/// The most cells in the part of a sheet that is in use, and in all the sheets of an `.ods` file.
pub(super) const MAX_CELLS: u64 = 1 << 22;
/// Longer text is cut. It cannot be a number.
const MAX_TEXT: usize = 60;

/// A row and a column, counted from 0.
type Position = (u32, u32);

pub(super) fn past_limit(limit: String) -> ReadError {
    ReadError::new(ReadErrorKind::BadSize, format!("this workbook is past the limit of {limit}"))
        .with_remedy("save the sheet as CSV, which may have any size")
}

pub(super) fn too_large() -> ReadError {
    past_limit(format!("{MAX_CELLS} cells"))
}

/// The cells that are not empty, in any order.
pub(super) struct Cells {
    name: String,
    texts: Vec<u8>,
    cells: Vec<(Position, Range<u32>)>,
}

pub(in crate::read) struct Sheet {
    name: String,
    pub is_hidden: bool,
    /// Line n is row n, and its fields start at column `left`.
    text: Rc<Vec<u8>>,
    left: u32,
}

impl Cells {
    pub(super) fn new(name: &str) -> Self {
        Self { name: chars::shortened(name.as_bytes(), 40), texts: Vec::new(), cells: Vec::new() }
    }

    pub(super) fn put(&mut self, at: Position, value: &Data) -> Result<()> {
        let start = self.texts.len();
        memory::reserve(&mut self.texts, 8 * MAX_TEXT)?;
        match value {
            Data::Empty => return Ok(()),
            Data::String(text) if text.trim().is_empty() => return Ok(()),
            Data::Int(number) => write!(self.texts, "{number}")?,
            Data::Float(number) if number.abs() < 1e15 => write!(self.texts, "{number}")?,
            Data::Float(number) => write!(self.texts, "{number:e}")?,
            // Its number counts days, and is no cell.
            Data::DateTime(_) => write!(self.texts, "\"date\"")?,
            Data::Error(error) => write!(self.texts, "{error}")?,
            other => write!(self.texts, "\"{}\"", as_field(&other.to_string()))?,
        }
        if self.cells.len() as u64 == MAX_CELLS {
            return Err(too_large());
        }
        memory::reserve(&mut self.cells, 1)?;
        self.cells.push((at, start as u32..self.texts.len() as u32));
        Ok(())
    }

    pub(super) fn lacks_value(&self, at: Position) -> ReadError {
        let cause = format!(
            "sheet `{}`, cell {}: its formula has no saved value",
            self.name,
            reference(at)
        );
        ReadError::new(ReadErrorKind::EmptyCell, cause)
            .with_remedy("open the workbook in a spreadsheet program, and save it")
    }

    pub(super) fn into_sheet(mut self, is_hidden: bool) -> Result<Option<Sheet>> {
        self.cells.sort_unstable_by_key(|(at, _)| *at);
        let (Some(&((top, _), _)), Some(&((bottom, _), _))) =
            (self.cells.first(), self.cells.last())
        else {
            return Ok(None);
        };
        let cols = self.cells.iter().map(|&((_, col), _)| col);
        let (left, right) = (cols.clone().min().unwrap_or(0), cols.max().unwrap_or(0));
        let area = (u64::from(bottom - top) + 1).saturating_mul(u64::from(right - left) + 1);
        if area.max(top.into()) > MAX_CELLS {
            return Err(too_large());
        }
        let mut text = memory::with_capacity(top as usize + 3 * area as usize + self.texts.len())?;
        text.resize(top as usize, b'\n');
        let mut cells = self.cells.iter().peekable();
        for at in (top..=bottom).flat_map(|row| (left..=right).map(move |col| (row, col))) {
            match cells.next_if(|(next, _)| *next == at) {
                Some((_, part)) => text.extend(&self.texts[part.start as usize..part.end as usize]),
                // With no separator beside it, an empty cell would be a blank line.
                None if left == right => text.extend(b"\"\""),
                None => {}
            }
            text.push(if at.1 == right { b'\n' } else { b';' });
        }
        if let Some((at, _)) = cells.next() {
            let cause = format!("sheet `{}` has the cell {} twice", self.name, reference(*at));
            return Err(ReadError::new(ReadErrorKind::Malformed, cause));
        }
        Ok(Some(Sheet { name: self.name, is_hidden, text: Rc::new(text), left }))
    }
}

impl Sheet {
    pub(in crate::read) fn reader(&self) -> impl Read + use<> {
        struct Shared(Rc<Vec<u8>>);
        impl AsRef<[u8]> for Shared {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }
        Cursor::new(Shared(Rc::clone(&self.text)))
    }

    pub(in crate::read) fn title(&self) -> String {
        format!("sheet `{}`", self.name)
    }

    /// Has an error in the text name the sheet and the cell instead.
    pub(in crate::read) fn locate(&self, error: ReadError) -> ReadError {
        error.within(|error| {
            let cell = error.place().map_or(String::new(), |place| {
                let line = self
                    .text
                    .split(|&c| c == b'\n')
                    .nth(place.line as usize - 1)
                    .unwrap_or_default();
                let before = String::from_utf8_lossy(line);
                let fields =
                    before.chars().take(place.column as usize - 1).filter(|&c| c == ';').count();
                format!(", cell {}", reference((place.line as u32 - 1, self.left + fields as u32)))
            });
            format!("{}{cell}: {}", self.title(), error.cause())
        })
    }
}

/// Text that stays one field between quotes.
fn as_field(text: &str) -> String {
    let plain = |c: char| match chars::first(c.encode_utf8(&mut [0; 4]).as_bytes()) {
        Some((b'"', _)) => '\'',
        Some((b'[' | b'{', _)) => '(',
        Some((b';' | b'\n' | b'\r', _)) => '/',
        _ => c,
    };
    let cut = text.chars().nth(MAX_TEXT).map(|_| '…');
    text.chars().take(MAX_TEXT).map(plain).chain(cut).collect()
}

/// `B3`.
fn reference((row, col): Position) -> String {
    let places = std::iter::successors(Some(col), |col| (col / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|col| char::from(b'A' + (col % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), u64::from(row) + 1)
}
