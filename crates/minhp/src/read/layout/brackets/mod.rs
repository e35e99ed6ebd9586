//! `brackets`: JSON, and the array literals and print-outs of many languages.
//!
//! `lists` follows the brackets, and knows each list by what it holds: cells make it a row, and rows
//! make it a board. It hands rows to `boards`, the lines of a flat list to `flat`, and all that stands
//! outside lists to `surroundings`. An object with keys goes to `object`, which has `lists` read each
//! of its values and then picks the boards, or to `columns` if pandas wrote it.

mod boards;
mod columns;
mod flat;
mod lists;
mod object;
mod strings;
mod surroundings;

use lists::{ListReader, Stop};
use surroundings::Surroundings;

use super::Job;
use crate::read::error::Result;

pub(super) fn read(job: &mut Job<'_>) -> Result<()> {
    let (mut lists, mut around) = (ListReader::new(0), Surroundings::default());
    let labels = job.lexer.labels;
    while lists.read(job, &mut around, labels)? == Stop::AtObject {
        object::read(job, &mut around, lists.depth(), read)?;
    }
    around.finish(job);
    Ok(())
}
