//! A workbook: a board for each sheet that has one, and doubts about what a sheet does not show.

use super::doubt::{self, Note};
use super::job::Job;
use super::table;
use crate::read::extract::workbook::Workbook;
use crate::read::{Kind, Result};

pub fn read(job: &mut Job<'_, '_>, mut workbook: Workbook) -> Result<()> {
    while let Some(sheet) = workbook.next_sheet()? {
        let (boards, locate) = (job.sink.boards, |offset| Ok(sheet.place(offset)));
        let mut own = Job::new(job.sink, job.source, Some(&locate));
        table::read(&mut own, &mut &sheet, 0, false).map_err(|error| sheet.locate(error))?;
        if own.sink.boards == boards {
            own.raise(doubt::sheet::SKIPPED)?;
        } else {
            own.raise(sheet.is_hidden.then_some(doubt::sheet::HIDDEN))?;
            own.raise(
                sheet.hidden_part.as_ref().map(|part| doubt::sheet::HIDDEN_CELLS.with(part)),
            )?;
            own.raise(
                sheet.unworked_cell.as_ref().map(|cell| doubt::sheet::UNWORKED_FORMULA.with(cell)),
            )?;
        }
        for note in own.notes {
            job.add(Note { message: format!("{}: {}", sheet.title(), note.message), ..note });
        }
    }
    if job.sink.boards == 0 {
        Err(Kind::NoBoard.error("no sheet of this workbook holds a board"))
    } else {
        Ok(())
    }
}
