//! What stands among rows and below them: rules, comments, blank lines and prose.

use super::doubt::{self, Doubt, Skipped};
use super::job::Job;
use crate::read::extract::{Role, Row, Rows};
use crate::read::{ReadError, Result, number, words};

/// So many words of a line are judged.
const MAX_WORDS: usize = 200;

fn words(row: &Row) -> impl Iterator<Item = &str> {
    row.text().split(words::SEPARATORS).filter(|word| !word.is_empty()).take(MAX_WORDS)
}

/// Whether a word is a number, or stands for missing ones.
fn is_cell(word: &str) -> bool {
    words::has_number(word) || number::is_missing(word) || number::is_ellipsis(word)
}

fn has_fields(row: &Row, fields: usize) -> bool {
    row.fields().filter(|field| !field.text.is_empty()).count() == fields
}

/// Whether a line is prose below rows of so many `fields`. Only one that `may_be_row` is taken for
/// a row with no number in it.
fn is_prose(row: &Row, fields: usize, may_be_row: bool) -> bool {
    !(has_fields(row, fields) && (may_be_row || words(row).any(is_cell)))
        && words(row).next().is_some_and(|first| !number::is_number(first))
        && words(row).any(|word| word.len() > 2 && words::has_letter(word))
        && 2 * words(row).filter(|word| is_cell(word)).count() <= words(row).count()
}

/// Whether a line is a rule, a comment or the like, among rows of so many `fields`.
pub fn is_decoration(job: &mut Job<'_, '_>, row: &Row, fields: usize) -> Result<bool> {
    if row.role == Role::Comment {
        let could_be_row =
            has_fields(row, fields) && words(row).all(|word| word == "#" || is_cell(word));
        let (has_numbers, wall) =
            (words::has_number(row.text()), number::as_wall("#").filter(|_| could_be_row));
        if has_numbers || could_be_row {
            job.raise(Skipped::Comment.line(row.at, has_numbers, wall))?;
        }
    }
    Ok(row.role.is_decoration())
}

/// Moves `row` past the prose that it starts. If it is none, or if anything that could be a row
/// follows, it stands among the rows, and is the `fault` that it seemed to be.
pub fn skip_prose(
    job: &mut Job<'_, '_>,
    rows: &mut dyn Rows,
    row: &mut Row,
    (fields, is_apart): (usize, bool),
    fault: ReadError,
) -> Result<()> {
    let mut may_be_row = !is_apart && !row.text().ends_with(['.', '!', '?', ':', '。']);
    if !is_prose(row, fields, may_be_row) {
        return Err(fault);
    }
    loop {
        if !is_decoration(job, row, fields)? && !row.text().is_empty() {
            let has_numbers = words::has_number(row.text());
            if !is_prose(row, fields, false) {
                return Err(fault);
            } else if std::mem::take(&mut may_be_row) || has_numbers {
                job.raise(Skipped::Prose.line(row.at, has_numbers, None))?;
            }
        }
        if !rows.advance(row)? {
            return Ok(());
        }
    }
}

/// The lines between the rows of one board, which must be as many each time.
#[derive(Default)]
pub struct Spacing {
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

    /// A row after the first begins, on the line of this offset.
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
        self.first_apart.filter(|_| self.is_uneven || is_lone).map(|at| doubt::ROWS_APART.at(at))
    }
}
