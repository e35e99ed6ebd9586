//! Fields to cells. What `1.200`, `1,200` and `(5)` mean is decided once for the whole table.

use std::ops::Range;

use super::doubt::{Doubt, Notes};
use super::job::Job;
use super::line::{Line, alike};
use crate::memory;
use crate::read::error::{self, ReadError, ReadErrorKind, Result, malformed};
use crate::read::extract::{Field, Role, Row, Rows};
use crate::read::text::number::{self, Flaw, Marks, Spelling};
use crate::read::text::{Dialect, RowLabels, Separator, chars};

/// A survey that has found the decimal mark reads this many rows, for any that disagree.
const SURVEYED_ROWS: u64 = 1000;

pub(super) struct Speller {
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
pub(super) fn first_cell(row: &Row, dialect: Dialect) -> usize {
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
            rows.flat_map(|line| line.row.fields()).any(|field| !field.text.contains(&b'.'));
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
        if !row.values.is_empty() {
            self.cells.extend_from_slice(&row.values[fields]);
            return Ok(());
        }
        let reserved = job.options.reserved();
        for field in fields.map(|index| row.field(index)) {
            let cell = match (number::parse_short(field.text), reserved) {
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
        if (matches!(marks, Marks::Either(_)) || text.starts_with(b"(")) && self.survey.is_none() {
            self.take_survey(job, rows)?;
        }
        let survey = self.survey.unwrap_or_default();
        let is_settled = survey.has_decimal_point != survey.has_decimal_comma;
        // A bare comma between spaces, or a space between commas, may as well end a cell.
        let is_cut = !is_quoted
            && match separator {
                Separator::Spaces => text.contains(&b','),
                Separator::Comma => text.contains(&b' '),
                _ => false,
            };
        let cell =
            if is_cut { Err(Flaw::Word) } else { number::parse(text, self.dialect.spelling) };
        let cell = cell.map_err(|flaw| match (flaw, marks) {
            (Flaw::Fraction, Marks::Either(b'.')) if !is_settled => {
                either(text, ReadErrorKind::Fraction).at(at)
            }
            _ => self.fault(flaw, field),
        })?;
        let doubt = match marks {
            Marks::Either(_) if is_settled => None,
            // Where semicolons separate the cells, a comma is most often decimal. Accounts give
            // every cell the same decimals, so among whole cells it groups.
            Marks::Either(b',')
                if separator == Separator::Semicolon
                    && !is_quoted
                    && !(survey.has_parentheses && survey.has_whole) =>
            {
                return Err(either(text, ReadErrorKind::NotANumber).at(at));
            }
            Marks::Either(b',') => {
                let is_whole_as_decimal =
                    text.ends_with(b",000") && separator == Separator::Semicolon;
                (!is_quoted || is_whole_as_decimal).then_some(Doubt::CommaInNumber(at))
            }
            Marks::Either(_) => (survey.has_whole || separator == Separator::Semicolon)
                .then_some(Doubt::PointMayGroup(at)),
            _ => None,
        };
        if let Some(doubt) = doubt.filter(|_| !self.has_doubted) {
            self.has_doubted = true;
            job.notes.raise(doubt)?;
        }
        Ok(cell)
    }

    fn take_survey(&mut self, job: &Job<'_, '_>, rows: &mut dyn Rows) -> Result<()> {
        let (mut survey, mut row, mut count) = (Survey::default(), Row::default(), 0);
        row.next = self.start;
        while count < SURVEYED_ROWS || !(survey.has_decimal_point || survey.has_decimal_comma) {
            match rows.read(row.next, &mut row) {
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
                survey.has_decimal_point |= marks == Marks::Decimal(b'.');
                survey.has_decimal_comma |= marks == Marks::Decimal(b',');
                survey.has_whole |= marks == Marks::None;
                survey.has_minus |= chars::first(text).is_some_and(|(c, _)| c == b'-');
                survey.has_parentheses |= text.starts_with(b"(");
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

    fn fault(&self, flaw: Flaw, Field { text, at, is_quoted, .. }: Field<'_>) -> ReadError {
        let cut = chars::folded(text).find(|(_, c)| b" \t,;|".contains(c)).map(|(at, _)| at);
        match cut.filter(|&cut| flaw == Flaw::Word && !is_quoted && number::is_number(&text[..cut]))
        {
            Some(cut) => {
                let name = match self.dialect.separator.byte() {
                    _ if self.dialect.separator == Separator::Markup => {
                        return flaw.error(text).at(at);
                    }
                    None => "a space".into(),
                    Some(b'\t') => "a tab".into(),
                    Some(mark) => format!("`{}`", char::from(mark)),
                };
                let next = text.len() - chars::trim_start(&text[cut..]).len();
                malformed(format!("{name} separates the cells, but there is none before this"))
                    .at(at + next as u64)
            }
            None => flaw.error(text).at(at),
        }
    }
}

fn either(text: &[u8], kind: ReadErrorKind) -> ReadError {
    let cause = format!(
        "`{}` could be a fraction, or have its thousands grouped",
        chars::shortened(text, 30)
    );
    ReadError::new(kind, cause).with_remedy(
        "write thousands with no mark; round fractions, and scale them first to keep their decimals, \
         as `np.rint(board * 100)` does",
    )
}

/// A doubt if cells could be the parts of one number, cut at its decimal comma or its thousands.
/// `above` is the line above the rows, which have no header.
pub(super) fn cells_may_be_one(lines: &[Line], above: Option<&Line>) -> Option<Doubt> {
    let rows = alike(lines);
    let (mark, is_comma) = match rows.first()?.separator() {
        Separator::Comma => (b',', true),
        Separator::Spaces => (b' ', false),
        _ => return None,
    };
    // Each row as it was written, and whether it is nothing but such numbers.
    let texts: Vec<_> = rows.iter().map(|line| written(&line.row, mark)).collect();
    let is_one_number = |part: &[u8]| {
        // A cell of 0 is too common for one or two of them to be a decimal place.
        (!part.ends_with(b",0") || rows.len() > 2)
            && number::parse(part, Spelling::default()).is_ok()
    };
    let are_numbers =
        |text: &Vec<u8>| text.contains(&mark) && text.split(|&c| c == APART).all(is_one_number);
    let has_one_name = above.is_some_and(|line| line.fields == 1) && rows[0].fields == 2;
    let row = match (is_comma || has_one_name) && texts.iter().all(are_numbers) {
        true => Some(0),
        false => texts.iter().zip(rows).position(|(text, line)| {
            has_padded_part(text, mark) || !is_comma && has_grouping_spaces(&line.row)
        }),
    };
    row.map(|row| Doubt::CellsMayBeOne {
        at: rows[row].row.at,
        mark: if is_comma { "comma" } else { "space" },
    })
}

/// Stands between fields that are too far apart to be one number.
const APART: u8 = b'\t';

/// The first fields of a row, with `mark` between those that only it separates.
fn written(row: &Row, mark: u8) -> Vec<u8> {
    let (mut text, mut end) = (Vec::new(), None);
    for field in row.fields().take(64) {
        text.extend(
            end.map(|end| if field.at == end + 1 && !field.is_quoted { mark } else { APART }),
        );
        text.extend(if field.is_quoted { b"?" } else { field.text });
        end = Some(field.at + field.text.len() as u64);
    }
    text
}

/// Whether a cell such as `000` or `050` follows another closely, where not all are padded alike.
fn has_padded_part(text: &[u8], mark: u8) -> bool {
    text.split(|&c| c == APART || c == b']').any(|part| {
        let cells = part.split(|&c| c == mark);
        cells.clone().zip(cells.skip(1)).any(|(first, second)| {
            matches!(second, [b'0', b'0'..=b'9'] | [b'0', b'0'..=b'9', b'0'..=b'9'])
                && chars::has_digit(first)
                && first.len() != second.len()
        })
    })
}

/// Whether a row has spaces from beyond ASCII, and each stands where one would group thousands.
fn has_grouping_spaces(row: &Row) -> bool {
    let is_wide = |(a, b): &(Field<'_>, Field<'_>)| {
        let columns = (b.end_column - a.end_column) as usize;
        (b.at - a.at) as usize + b.text.len()
            > columns + a.text.len() + (b.text.len() - chars::count(b.text))
            && !a.is_quoted
    };
    let mut pairs = row.fields().zip(row.fields().skip(1)).take(64).filter(is_wide).peekable();
    let groups = |(a, b): (Field<'_>, Field<'_>)| {
        b.end_column == a.end_column + 4
            && matches!(b.text, [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'])
    };
    pairs.peek().is_some() && pairs.all(groups)
}

/// Raises the same doubt about the first lists of some code, which starts with `head` at `offset`.
pub fn question_commas(head: &[u8], offset: u64, notes: &mut Notes<'_>) -> Result<()> {
    let mut at = offset;
    for line in head.split(|c| b"\n\r".contains(c)) {
        if line.iter().any(|c| b"[{".contains(c))
            && !line.contains(&b'"')
            && has_padded_part(line, b',')
        {
            return notes.raise(Doubt::CellsMayBeOne { at, mark: "comma" });
        }
        at += line.len() as u64 + 1;
    }
    Ok(())
}
