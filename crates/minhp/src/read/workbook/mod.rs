//! `.xlsx` and `.ods` workbooks. `package` checks that one is safe to unpack, calamine reads its
//! cells, and each [`Sheet`] is written out as the text of a grid.

mod package;
mod sheet;

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::vec;

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx};
use package::Kind;
use sheet::{Cells, Sheet};

use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::format::Format;
use crate::read::text::chars;

pub(in crate::read) struct Workbook {
    book: Book,
    sheets: vec::IntoIter<calamine::Sheet>,
}

enum Book {
    Xlsx(Box<Xlsx<Cursor<Vec<u8>>>>),
    Ods(Box<Ods<Cursor<Vec<u8>>>>),
}

impl Workbook {
    /// Whether `head` starts a ZIP archive, as workbooks do.
    pub(in crate::read) fn may_start(head: &[u8]) -> bool {
        head.starts_with(b"PK\x03\x04")
    }

    pub(in crate::read) fn open(source: impl Read, format: Option<Format>) -> Result<Self> {
        if let Some(format) = format.filter(|&format| format != Format::Grid) {
            let cause = format!("this is a workbook or an archive, not {}", format.described());
            return Err(
                ReadError::new(ReadErrorKind::Binary, cause).with_other_format(Some(Format::Grid))
            );
        }
        let (kind, bytes) = package::check(source)?;
        let (sheets, book) = match kind {
            Kind::Xlsx => {
                let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
                (book.sheets_metadata().to_vec(), Book::Xlsx(Box::new(book)))
            }
            Kind::Ods => {
                let book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
                (book.sheets_metadata().to_vec(), Book::Ods(Box::new(book)))
            }
        };
        Ok(Self { book, sheets: sheets.into_iter() })
    }

    /// The next sheet that has cells.
    pub(in crate::read) fn next_sheet(&mut self) -> Result<Option<Sheet>> {
        for about in self.sheets.by_ref().filter(|about| about.typ == SheetType::WorkSheet) {
            let mut cells = Cells::new(&about.name);
            match &mut self.book {
                Book::Xlsx(book) => {
                    let mut reader = book.worksheet_cells_reader(&about.name).map_err(damaged)?;
                    while let Some(cell) =
                        reader.next_cell_with_formula_metadata().map_err(damaged)?
                    {
                        if cell.value == DataRef::Empty && cell.formula.is_some() {
                            return Err(cells.lacks_value(cell.pos));
                        }
                        cells.put(cell.pos, &Data::from(cell.value))?;
                    }
                }
                Book::Ods(book) => {
                    let range = book.worksheet_range(&about.name).map_err(damaged)?;
                    let (top, left) = range.start().unwrap_or_default();
                    for (row, col, value) in range.used_cells() {
                        cells.put((top + row as u32, left + col as u32), value)?;
                    }
                    let formulas = book.worksheet_formula(&about.name).map_err(damaged)?;
                    let (top, left) = formulas.start().unwrap_or_default();
                    let places = formulas
                        .used_cells()
                        .map(|(row, col, _)| (top + row as u32, left + col as u32));
                    let is_empty =
                        |&at: &_| range.get_value(at).is_none_or(|value| *value == Data::Empty);
                    if let Some(at) = { places }.find(is_empty) {
                        return Err(cells.lacks_value(at));
                    }
                }
            }
            if let Some(sheet) = cells.into_sheet(about.visible != SheetVisible::Visible)? {
                return Ok(Some(sheet));
            }
        }
        Ok(None)
    }
}

fn damaged(error: impl Display) -> ReadError {
    let why = chars::shortened(error.to_string().as_bytes(), 100);
    ReadError::new(ReadErrorKind::Malformed, format!("this workbook cannot be read: {why}"))
        .with_remedy("save it again, or save the sheet as CSV")
}
