//! A workbook: a board for each sheet that has one, and doubts about what a sheet does not show.

use super::doubt::{Doubt, Note, Notes};
use super::job::Job;
use super::table::{self, Around};
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::extract::workbook::Workbook;
use crate::read::options::Options;
use crate::read::sink::Sink;

pub fn read(
    mut workbook: Workbook,
    sink: &mut Sink<'_>,
    options: &Options<'_>,
) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    while let Some(sheet) = workbook.next_sheet()? {
        let (boards, mut own_notes) = (sink.boards, Vec::new());
        let mut job = Job::new(sink, Notes::new(&mut own_notes, &sheet), options);
        table::read(&mut job, &mut &sheet, 0, Around::Nothing)
            .map_err(|error| sheet.locate(error))?;
        if job.sink.boards == boards {
            job.notes.raise(Doubt::SkippedSheet)?;
        } else {
            job.notes.raise_any(sheet.is_hidden.then_some(Doubt::HiddenSheet))?;
            job.notes.raise_any(sheet.hidden_part.clone().map(Doubt::HiddenCells))?;
            job.notes.raise_any(sheet.unworked_cell.clone().map(Doubt::UnworkedFormula))?;
        }
        for note in own_notes {
            Notes::new(&mut notes, &sheet)
                .add(Note { message: format!("{}: {}", sheet.title(), note.message), ..note });
        }
    }
    if sink.boards == 0 {
        return Err(ReadError::new(
            ReadErrorKind::NoBoard,
            "no sheet of this workbook holds a board",
        ));
    }
    Ok(notes)
}
