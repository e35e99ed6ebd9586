//! `.xlsx` and `.ods` workbooks. `package` checks that one is safe to unpack, calamine reads its
//! cells, `survey` finds what calamine does not tell, and each [`Sheet`] gives its rows.

mod package;
mod sheet;
mod survey;

use std::io::{Cursor, Read};
use std::vec;

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx};
pub use sheet::Sheet;
use sheet::damaged;
use survey::SheetSurvey;
use zip::ZipArchive;

use crate::read::{Format, Kind, Result};

pub struct Workbook {
    book: Book,
    sheets: vec::IntoIter<calamine::Sheet>,
    surveys: vec::IntoIter<SheetSurvey>,
}

enum Book {
    Xlsx(Box<Xlsx<Cursor<Vec<u8>>>>),
    Ods(Box<Ods<Cursor<Vec<u8>>>>),
}

impl Workbook {
    /// Whether `head` starts a ZIP archive, as workbooks do.
    pub fn may_start(head: &[u8]) -> bool {
        head.starts_with(b"PK\x03\x04")
    }

    pub fn open(source: impl Read, format: Option<Format>) -> Result<Self> {
        if let Some(format) = format.filter(|&format| format != Format::Grid) {
            let cause = format!("this is a workbook or an archive, not {}", format.described());
            return Err(Kind::Binary.error(cause).with_other_format(Some(Format::Grid)));
        }
        let (bytes, needed) = package::check(source)?;
        let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
        let (surveys, sheets, book);
        if archive.index_for_name(package::XLSX_PART).is_some() {
            surveys = survey::of_xlsx(&mut archive)?;
            let xlsx = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
            (sheets, book) = (xlsx.sheets_metadata().to_vec(), Book::Xlsx(Box::new(xlsx)));
        } else {
            surveys = survey::of_ods(&mut archive, needed)?;
            let ods = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
            (sheets, book) = (ods.sheets_metadata().to_vec(), Book::Ods(Box::new(ods)));
        }
        Ok(Self { book, sheets: sheets.into_iter(), surveys: surveys.into_iter() })
    }

    /// The next sheet that has cells.
    pub fn next_sheet(&mut self) -> Result<Option<Sheet>> {
        for about in self.sheets.by_ref() {
            let survey = self.surveys.next().unwrap_or_default();
            let mut sheet = Sheet::new(&about.name, about.visible != SheetVisible::Visible);
            match &mut self.book {
                _ if about.typ != SheetType::WorkSheet => continue,
                Book::Xlsx(book) => {
                    let mut reader = book.worksheet_cells_reader(&about.name).map_err(damaged)?;
                    while let Some(cell) =
                        reader.next_cell_with_formula_metadata().map_err(damaged)?
                    {
                        match cell.value {
                            _ if cell.formula.is_none() => {}
                            DataRef::Empty => return Err(sheet.lacks_value(cell.pos)),
                            // Programs that work nothing out save 0 in its place.
                            DataRef::Float(0.0) | DataRef::Int(0) if survey.awaits_calculation => {
                                sheet.may_be_unworked(cell.pos)
                            }
                            _ => {}
                        }
                        sheet.put(cell.pos, &Data::from(cell.value))?;
                    }
                }
                Book::Ods(book) => {
                    if let Some(at) = survey.formula_without_value {
                        return Err(sheet.lacks_value(at));
                    }
                    let range = book.worksheet_range(&about.name).map_err(damaged)?;
                    let (top, left) = range.start().unwrap_or_default();
                    for (row, col, value) in range.used_cells() {
                        sheet.put((top + row as u32, left + col as u32), value)?;
                    }
                }
            }
            if sheet.close(&survey.hidden)? {
                return Ok(Some(sheet));
            }
        }
        Ok(None)
    }
}
