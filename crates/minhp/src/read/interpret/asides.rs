//! What stands among rows and below them: rules, comments, blank lines and prose.

use super::doubt::{Doubt, Skipped};
use super::job::Job;
use crate::read::error::{ReadError, Result};
use crate::read::extract::{Role, Row, Rows};
use crate::read::text::number::{self, as_wall, is_ellipsis, is_missing};
use crate::read::text::{Separator, chars};

/// So many words of a line are judged.
const MAX_WORDS: usize = 200;

fn words(row: &Row) -> impl Iterator<Item = &[u8]> {
    let words = row.text().split(|c| b" \t,;|".contains(c)).filter(|word| !word.is_empty());
    words.take(MAX_WORDS)
}

/// Whether a word is a number, or stands for missing ones.
fn is_cell(word: &[u8]) -> bool {
    chars::has_number(word) || is_missing(word) || is_ellipsis(word)
}

fn has_fields(row: &Row, fields: usize) -> bool {
    row.fields().filter(|field| !field.text.is_empty()).count() == fields
}

fn ends_sentence(row: &Row) -> bool {
    matches!(chars::folded(row.text()).last(), Some((_, b'.' | b'!' | b'?' | b':')))
        || row.text().ends_with("。".as_bytes())
}

/// Whether a line is prose below rows of so many `fields`. One that `is_apart` from them needs a
/// number to be taken for a row.
pub(super) fn is_prose(row: &Row, fields: usize, is_apart: bool) -> bool {
    let is_row_shaped =
        has_fields(row, fields) && (words(row).any(is_cell) || !is_apart && !ends_sentence(row));
    !is_row_shaped
        && words(row).next().is_some_and(|first| !number::is_number(first))
        && words(row).any(|word| word.len() > 2 && chars::has_letter(word))
        && 2 * words(row).filter(|word| is_cell(word)).count() <= words(row).count()
}

/// Whether a line is a rule, a comment or the like, among rows of so many `fields`.
pub(super) fn is_decoration(job: &mut Job<'_, '_>, row: &Row, fields: usize) -> Result<bool> {
    if row.role == Role::Comment {
        let could_be_row =
            has_fields(row, fields) && words(row).all(|word| word == b"#" || is_cell(word));
        let (has_numbers, wall) =
            (chars::has_number(row.text()), as_wall(b"#").filter(|_| could_be_row));
        if has_numbers || could_be_row {
            job.notes.raise(Doubt::SkippedLine {
                at: row.at,
                role: Skipped::Comment,
                has_numbers,
                wall,
            })?;
        }
    }
    Ok(matches!(row.role, Role::Rule | Role::Comment | Role::Frame))
}

/// Skips the prose that `row` starts, and gives the position after it. If anything that could be a
/// row follows, the prose stands among the rows, and is the `fault` that it seemed to be.
pub(super) fn skip_prose(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    row: &mut Row,
    (fields, is_apart): (usize, bool),
    fault: ReadError,
) -> Result<u64> {
    let mut could_be_row = !is_apart && !ends_sentence(row);
    loop {
        let is_blank = row.text().is_empty() && row.values.is_empty();
        if !is_decoration(job, row, fields)? && !is_blank {
            if !is_prose(row, fields, true) {
                return Err(fault);
            }
            let has_numbers = chars::has_number(row.text());
            if std::mem::take(&mut could_be_row) | has_numbers {
                job.notes.raise(Doubt::SkippedLine {
                    at: row.at,
                    role: Skipped::Prose,
                    has_numbers,
                    wall: None,
                })?;
            }
        }
        if !rows.read(row.next, row)? {
            return Ok(row.position);
        }
    }
}

/// Whether a line of separators alone is a row with nothing in it. One of tabs is white space.
pub(super) fn is_empty_row(row: &Row) -> bool {
    row.len() > 0 && row.separator != Separator::Tab
}

/// The lines between the rows of one board, which must be as many each time.
#[derive(Default)]
pub(super) struct Spacing {
    /// Since the last row: all such lines, and the rules among them.
    lines: u64,
    rules: u64,
    gaps: u64,
    /// The first gap that counts, and the offset of the first row that stood apart.
    usual: Option<u64>,
    first_apart: Option<u64>,
    is_uneven: bool,
}

impl Spacing {
    pub fn take_line(&mut self, is_rule: bool) {
        self.lines += 1;
        self.rules += u64::from(is_rule);
    }

    /// Whether anything has come since the last row.
    pub fn is_open(&self) -> bool {
        self.lines > 0
    }

    /// A row after the first begins, at this offset.
    #[inline]
    pub fn take_row(&mut self, at: u64) {
        let (lines, rules) = (std::mem::take(&mut self.lines), std::mem::take(&mut self.rules));
        self.gaps += 1;
        // Markdown has a rule under its first row, whatever that row is.
        if self.gaps == 1 && lines > 0 && lines == rules {
            return;
        }
        if lines > 0 && (self.first_apart.is_none() || !self.is_uneven && self.usual < Some(lines))
        {
            self.first_apart = Some(at);
        }
        self.is_uneven |= *self.usual.get_or_insert(lines) != lines;
    }

    /// One gap alone shows no habit, unless the same follows the last row.
    pub fn doubt(&self) -> Option<Doubt> {
        let is_lone = self.gaps == 1 && self.usual != Some(self.lines);
        self.first_apart.filter(|_| self.is_uneven || is_lone).map(Doubt::RowsApart)
    }
}
