//! Which place to blame when brackets do not pair.

use super::search::search;
use super::tokens::{Code, Unpaired};
use crate::read::{Kind, Options, ReadError, Result, Text};

/// One bracket too many or too few shows only at the end of its board, but mostly leaves cells
/// among rows where it belongs. So this closes what is open, and looks for such a place.
pub fn blame(unpaired: Unpaired, mut text: Text, options: &Options<'_>) -> Result<ReadError> {
    let end = text.offset(unpaired.end);
    text.truncate(unpaired.end);
    text.push(&unpaired.closers, end)?;
    let Ok(code) = Code::new(&text, options)? else { return Ok(unpaired.error) };
    let fault = search(&code).map_or_else(Some, |mut findings| findings.found.pop()?.fault);
    Ok(fault.filter(|fault| fault.kind() == Kind::Malformed).unwrap_or(unpaired.error))
}
