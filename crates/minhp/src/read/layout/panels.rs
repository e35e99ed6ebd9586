//! A matrix as R prints it. One too wide for the screen comes in panels, each with some columns.

use super::{Job, grid};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::plan::Dialect;
use crate::read::shape::Shape;
use crate::read::sink::HeldBoard;
use crate::read::text::code::RLabel;

pub(super) fn read(job: &mut Job<'_>, dialect: Dialect) -> Result<()> {
    let mut panels: Vec<HeldBoard> = Vec::new();
    loop {
        job.sink.divert();
        grid::read(job, dialect)?;
        panels.extend(job.sink.take_diverted());
        if panels.last().is_some_and(|last| last.shape.rows != panels[0].shape.rows) {
            let cause = "the columns above have another number of rows than the first ones";
            return Err(job.lexer.error(ReadErrorKind::Ragged, cause));
        }
        match RLabel::starting(job.lexer.window.rest()).and_then(|label| label.column) {
            None => break,
            Some(column) if column == cols(&panels) + 1 => job.lexer.window.skip_line()?,
            // Another matrix starts.
            Some(1) => {
                deliver(job, &std::mem::take(&mut panels))?;
                job.lexer.window.skip_line()?;
            }
            Some(column) => {
                let cause = format!("column {column} follows column {}", cols(&panels));
                return Err(job.lexer.error(ReadErrorKind::Elided, cause));
            }
        }
    }
    deliver(job, &panels)
}

fn cols(panels: &[HeldBoard]) -> u64 {
    panels.iter().map(|panel| panel.shape.cols as u64).sum()
}

fn deliver(job: &mut Job<'_>, panels: &[HeldBoard]) -> Result<()> {
    let Some(rows) = panels.first().map(|panel| panel.shape.rows) else { return Ok(()) };
    job.sink.begin(None);
    if job.sink.only_counts() {
        job.sink.count = rows as u64 * cols(panels);
    } else {
        for row in 0..rows {
            for HeldBoard { shape, cells } in panels {
                job.sink.extend(&cells[row * shape.cols..][..shape.cols])?;
            }
        }
    }
    job.sink.finish(Shape::new(rows as u64, cols(panels))?, 0)
}
