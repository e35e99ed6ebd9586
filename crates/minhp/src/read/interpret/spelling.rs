//! Fields to cells. What `1.200`, `1,200` and `(5)` mean is decided once for the whole table.

use std::ops::Range;

use super::doubt;
use super::job::Job;
use super::line::Line;
use crate::memory;
use crate::read::extract::{Field, Role, Row, Rows};
use crate::read::number::{self, Flaw, Marks, Spelling};
use crate::read::text::RowLabels;
use crate::read::{Dialect, Kind, ReadError, Result, Separator, error, words};

/// A survey that has found the decimal mark reads this many rows, for any that disagree.
const SURVEYED_ROWS: u64 = 1000;

pub struct Speller {
    /// Its spelling holds once a field has needed it.
    pub dialect: Dialect,
    /// The position of the table's first row.
    start: u64,
    survey: Option<Survey>,
    has_doubted: bool,
    /// The cells of the latest row.
    pub cells: Vec<i32>,
}

/// What all the numbers of a table show.
#[derive(Clone, Copy, Default)]
struct Survey {
    has_decimal_point: bool,
    has_decimal_comma: bool,
    has_whole: bool,
    has_minus: bool,
    has_parentheses: bool,
}

/// The index of the first field of `row` that is a cell.
pub fn first_cell(row: &Row, dialect: Dialect) -> usize {
    match dialect.labels {
        RowLabels::None => dialect.margin,
        RowLabels::Fields(count) => dialect.margin + count,
        RowLabels::LeftOf(end) => {
            row.fields().take_while(|field| field.end_column < end).count().max(1)
        }
    }
}

impl Speller {
    pub fn new(dialect: Dialect, start: u64) -> Self {
        Self { dialect, start, survey: None, has_doubted: false, cells: Vec::new() }
    }

    /// For boards under their sizes, which start with `head`. A stream of them is not read twice.
    pub fn of_judge(head: &[Line]) -> Self {
        let rows = head.iter().skip(2.min(head.len() - 1)).filter(|line| line.is_numeric());
        let has_whole =
            rows.flat_map(|line| line.row.fields()).any(|field| !field.text.contains('.'));
        let survey = Some(Survey { has_whole, ..Survey::default() });
        Self { survey, ..Self::new(Dialect::default(), 0) }
    }

    /// Makes `cells` these fields of `row`. After an error, it has those before the fault.
    pub fn read(
        &mut self,
        job: &mut Job<'_, '_>,
        rows: &mut dyn Rows,
        row: &Row,
        fields: Range<usize>,
    ) -> Result<()> {
        self.cells.clear();
        memory::reserve(&mut self.cells, fields.len())?;
        let reserved = job.options.reserved();
        for field in fields.map(|index| row.field(index)) {
            let cell = match (number::parse_plain(field.text), reserved) {
                (Some(cell), _) => cell,
                (_, Some(wall)) if job.options.is_wall(field.text) => {
                    self.cells.push(wall);
                    continue;
                }
                _ => self.spell(job, rows, field)?,
            };
            if Some(cell) == reserved {
                return Err(error::reserved(cell).at(field.at));
            }
            self.cells.push(cell);
        }
        Ok(())
    }

    fn spell(
        &mut self,
        job: &mut Job<'_, '_>,
        rows: &mut dyn Rows,
        field: Field<'_>,
    ) -> Result<i32> {
        let (Field { text, at, is_quoted, .. }, separator) = (field, self.dialect.separator);
        let marks = Marks::of(text);
        if (matches!(marks, Marks::Either(_)) || text.starts_with('(')) && self.survey.is_none() {
            self.take_survey(job, rows)?;
        }
        let survey = self.survey.unwrap_or_default();
        let is_settled = survey.has_decimal_point != survey.has_decimal_comma;
        // A bare comma between spaces, or a space between commas, may as well end a cell.
        let is_cut = !is_quoted
            && match separator {
                Separator::Spaces => text.contains(','),
                Separator::Comma => text.contains(' '),
                _ => false,
            };
        let cell =
            if is_cut { Err(Flaw::Word) } else { number::parse(text, self.dialect.spelling) };
        let cell = match (cell, marks) {
            (Ok(cell), _) => cell,
            (Err(Flaw::Fraction), Marks::Either('.')) if !is_settled => {
                return Err(either(text, Kind::Fraction).at(at));
            }
            (Err(flaw), _) => return Err(self.fault(job, flaw, field)?),
        };
        let doubt = match marks {
            Marks::Either(_) if is_settled => None,
            // Where semicolons separate the cells, a comma is most often decimal. Accounts give
            // every cell the same decimals, so among whole cells it groups.
            Marks::Either(',')
                if separator == Separator::Semicolon
                    && !is_quoted
                    && !(survey.has_parentheses && survey.has_whole) =>
            {
                return Err(either(text, Kind::NotANumber).at(at));
            }
            Marks::Either(',') => {
                let is_whole_as_decimal =
                    text.ends_with(",000") && separator == Separator::Semicolon;
                (!is_quoted || is_whole_as_decimal).then_some(doubt::COMMA_IN_NUMBER.at(at))
            }
            Marks::Either(_) => (survey.has_whole || separator == Separator::Semicolon)
                .then_some(doubt::POINT_MAY_GROUP.at(at)),
            _ => None,
        };
        job.raise(doubt.filter(|_| !std::mem::replace(&mut self.has_doubted, true))).map(|()| cell)
    }

    fn take_survey(&mut self, job: &Job<'_, '_>, rows: &mut dyn Rows) -> Result<()> {
        let (mut survey, mut row, mut count) = (Survey::default(), Row::before(self.start), 0);
        while count < SURVEYED_ROWS || !(survey.has_decimal_point || survey.has_decimal_comma) {
            match rows.advance(&mut row) {
                Ok(true) => count += 1,
                Err(error) if error.is_about_the_machine() => return Err(error),
                // The reading will come to that fault by itself.
                _ => break,
            }
            let cells = row.fields().skip(first_cell(&row, self.dialect)).map(|field| field.text);
            let cells = cells.filter(|text| !text.is_empty() && !job.options.is_wall(text));
            if row.role != Role::Fields
                || cells.clone().next().is_some_and(|first| !number::is_number(first))
            {
                continue;
            }
            for text in cells.filter(|text| number::is_number(text)) {
                let marks = Marks::of(text);
                survey.has_decimal_point |= marks == Marks::Decimal('.');
                survey.has_decimal_comma |= marks == Marks::Decimal(',');
                survey.has_whole |= marks == Marks::None;
                survey.has_minus |= text.starts_with('-');
                survey.has_parentheses |= text.starts_with('(');
            }
        }
        self.dialect.spelling = Spelling {
            has_decimal_comma: survey.has_decimal_comma && !survey.has_decimal_point,
            // Among cells with a minus sign, parentheses must mean something else.
            is_accounting: !survey.has_minus,
        };
        self.survey = Some(survey);
        Ok(())
    }

    fn fault(&self, job: &Job<'_, '_>, flaw: Flaw, field: Field<'_>) -> Result<ReadError> {
        let written = job.as_written(field)?;
        let cut = written.find(words::SEPARATORS).filter(|&cut| number::is_number(&written[..cut]));
        let Some(cut) = cut.filter(|_| flaw == Flaw::Word) else {
            return Ok(flaw.error(field.text).at(field.at));
        };
        let name = match self.dialect.separator.byte() {
            None => "a space".into(),
            Some(b'\t') => "a tab".into(),
            Some(mark) => format!("`{}`", char::from(mark)),
        };
        let cause = format!("{name} separates the cells, but there is none before this");
        let next = written.len() - written[cut..].trim_ascii_start().len();
        Ok(error::malformed(cause).at(written.offset(next)))
    }
}

fn either(text: &str, kind: Kind) -> ReadError {
    let cause = format!(
        "`{}` could be a fraction, or have its thousands grouped",
        words::shortened(text, 30)
    );
    kind.error(cause + "; thousands need no mark").with_remedy(error::ROUNDING_REMEDY)
}
