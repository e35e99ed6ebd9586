//! `.xlsx` and `.ods` workbooks. `package` checks that one is safe to unpack, calamine reads its
//! cells, `survey` finds what calamine does not tell, and each [`Worksheet`] becomes lines for
//! `table`.

mod package;
mod survey;
mod worksheet;

use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx};
use survey::SheetSurvey;
use worksheet::{Worksheet, damaged};
use zip::ZipArchive;

use super::{Format, Kind, Result, Sink, Source, error};

pub fn read(source: &Source<'_>, sink: &mut Sink<'_>) -> Result<()> {
    if let Some(format) = sink.options.format.filter(|&format| format != Format::Grid) {
        return Err(Kind::Binary
            .error(format!("this is a workbook or an archive, not {}", format.described())));
    }
    let (bytes, needed) = package::check(source.reader())?;
    let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    if archive.index_for_name(package::XLSX_PART).is_some() {
        let surveys = survey::of_xlsx(&mut archive)?;
        read_sheets(Xlsx::new(Cursor::new(&bytes)).map_err(damaged)?, surveys, sink, from_xlsx)
    } else {
        let surveys = survey::of_ods(&mut archive, needed)?;
        read_sheets(Ods::new(Cursor::new(&bytes)).map_err(damaged)?, surveys, sink, from_ods)
    }
}

type Bytes<'b> = Cursor<&'b Vec<u8>>;

fn from_xlsx(
    book: &mut Xlsx<Bytes<'_>>,
    survey: &SheetSurvey,
    sheet: &mut Worksheet,
) -> Result<()> {
    let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        // Programs that do not calculate save 0 as a formula's value.
        let is_zero = matches!(cell.value, DataRef::Float(0.0) | DataRef::Int(0));
        let lacks_value = cell.value == DataRef::Empty || is_zero && survey.awaits_calculation;
        if cell.formula.is_some() && lacks_value {
            return Err(sheet.uncalculated(cell.pos));
        }
        sheet.put(cell.pos, &Data::from(cell.value))?;
    }
    Ok(())
}

fn from_ods(book: &mut Ods<Bytes<'_>>, survey: &SheetSurvey, sheet: &mut Worksheet) -> Result<()> {
    if let Some(at) = survey.formula_without_value {
        return Err(sheet.uncalculated(at));
    }
    let range = book.worksheet_range(&sheet.name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    let mut cells = range.used_cells();
    cells.try_for_each(|(row, col, value)| sheet.put((top + row as u32, left + col as u32), value))
}

fn read_sheets<'b, Book: Reader<Bytes<'b>>>(
    mut book: Book,
    surveys: Vec<SheetSurvey>,
    sink: &mut Sink<'_>,
    fill: impl Fn(&mut Book, &SheetSurvey, &mut Worksheet) -> Result<()>,
) -> Result<()> {
    let mut surveys = surveys.into_iter();
    for about in book.sheets_metadata().to_vec() {
        let (survey, mut sheet) = (surveys.next().unwrap_or_default(), Worksheet::new(about.name));
        if about.typ == SheetType::WorkSheet {
            fill(&mut book, &survey, &mut sheet)?;
            sheet.read(about.visible != SheetVisible::Visible, &survey.hidden, sink)?;
        }
    }
    if sink.boards > 0 { Ok(()) } else { Err(error::no_board()) }
}
