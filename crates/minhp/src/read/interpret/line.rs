//! The first rows of a table, with each field sorted by what it could be.

use crate::memory;
use crate::read::extract::markings::is_r_label;
use crate::read::extract::{Field, Role, Row, Rows};
use crate::read::number::{self, Flaw};
use crate::read::{Options, Result, Separator, words};

/// The head has this many rows, or fewer once they take `HEAD_BYTES`.
const MAX_ROWS: usize = 10;
const NEEDED_ROWS: usize = 3;
const HEAD_BYTES: usize = 1 << 14;
/// A text with more lines of prose than this at its top is no board.
const MAX_LINES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Empty,
    Cell(i32),
    Wall,
    /// It stands where a number was meant, as `1.5`, `--2` and `NaN` do.
    Botched,
    Name,
    /// Anything else, such as `-` or `€5`.
    Mark,
}

impl Sort {
    pub fn of(text: &str, options: &Options<'_>) -> Self {
        match number::parse(text, number::ACCOUNTS) {
            _ if text.is_empty() => Self::Empty,
            _ if options.is_wall(text) => Self::Wall,
            Ok(value) => Self::Cell(value),
            Err(Flaw::Fraction | Flaw::OutOfRange) => Self::Botched,
            _ if number::is_missing(text) || number::is_ellipsis(text) => Self::Botched,
            _ if words::has_letter(text)
                || is_date(text)
                || is_r_label(text)
                || text.starts_with('#') =>
            {
                Self::Name
            }
            _ if words::has_digit(text) && text.is_ascii() => Self::Botched,
            // A symbol, such as a picture of a sword, may name a column.
            _ if !words::has_digit(text) && !text.is_ascii() => Self::Name,
            _ => Self::Mark,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Cell(_) | Self::Wall | Self::Botched)
    }
}

pub struct Line {
    pub row: Row,
    pub sorts: Vec<Sort>,
    /// The empty fields before its first, and its fields from the first to the last that is not empty.
    pub margin: usize,
    pub fields: usize,
    pub numbers: usize,
    pub names: usize,
    /// The offset of a row with nothing in it just above.
    pub empty_row_above: Option<u64>,
}

/// The lines at the top of a table that have any fields, and the position after them.
pub fn head(rows: &mut dyn Rows, position: u64, options: &Options<'_>) -> Result<(Vec<Line>, u64)> {
    rows.settle(None);
    let (mut lines, mut row, mut end) = (Vec::<Line>::new(), Row::before(position), position);
    let (mut found, mut bytes, mut empty_row, mut has_numeric) = (0, 0, None, false);
    while found < if bytes < HEAD_BYTES { MAX_ROWS } else { NEEDED_ROWS }
        && lines.len() < MAX_LINES
        && rows.advance(&mut row)?
    {
        end = row.next;
        let is_decoration =
            matches!(row.role, Role::Rule | Role::Frame) || row.role == Role::Comment && found > 0;
        if row.goes_on && row.len() == 0 && found > 0 {
            break;
        } else if is_decoration || row.len() == 0 {
            continue;
        }
        let next = Row::before(end);
        let line = Line::new(std::mem::replace(&mut row, next), options)?;
        if line.fields == 0 {
            empty_row = empty_row.or(Some(line.row.at));
        } else if !lines.last().is_some_and(|above| line.underlines(above)) {
            // Whatever follows a row of numbers counts, so that the search ends. So does a line
            // that is too long to look at whole.
            has_numeric |= line.is_numeric();
            found += if line.row.goes_on {
                MAX_ROWS
            } else {
                usize::from(has_numeric || line.is_named_row() && !lines.is_empty())
            };
            bytes += line.row.text().len();
            lines.push(Line { empty_row_above: empty_row.take(), ..line });
        }
    }
    Ok((lines, end))
}

impl Line {
    fn new(row: Row, options: &Options<'_>) -> Result<Self> {
        let mut sorts = memory::with_capacity(row.len())?;
        sorts.extend(row.fields().map(|field| Sort::of(field.text, options)));
        let may_be_row = row.role == Role::Fields && !sorts[1..].contains(&Sort::Name);
        for sort in &mut sorts {
            *sort = match *sort {
                Sort::Empty if may_be_row && options.walls_are_empty_cells() => Sort::Wall,
                // `""` alone is a cell that is missing.
                Sort::Empty if may_be_row && row.len() == 1 && row.field(0).is_quoted => {
                    Sort::Botched
                }
                sort if sort.is_number() && matches!(row.role, Role::Comment | Role::Caption) => {
                    Sort::Mark
                }
                sort => sort,
            };
        }
        let width = sorts.iter().rposition(|&sort| sort != Sort::Empty).map_or(0, |last| last + 1);
        let margin = sorts[..width].iter().take_while(|&&sort| sort == Sort::Empty).count();
        let numbers = sorts.iter().filter(|sort| sort.is_number()).count();
        let names = sorts.iter().filter(|&&sort| sort == Sort::Name).count();
        Ok(Self {
            row,
            sorts,
            margin,
            fields: width - margin,
            numbers,
            names,
            empty_row_above: None,
        })
    }

    /// Its fields, with the empty ones before them.
    pub fn width(&self) -> usize {
        self.margin + self.fields
    }

    pub fn is_spaced(&self) -> bool {
        self.row.separator == Separator::Spaces
    }

    /// Whether it is a comment or a caption, and so neither a header nor a row.
    pub fn is_remark(&self) -> bool {
        matches!(self.row.role, Role::Comment | Role::Caption)
    }

    /// Its field `index`, counted from the first that is not empty.
    pub fn field(&self, index: usize) -> Field<'_> {
        self.row.field(self.margin + index)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.fields).map(|index| self.field(index).text)
    }

    pub fn sort(&self, index: usize) -> Sort {
        self.sorts[self.margin + index]
    }

    pub fn is_numeric(&self) -> bool {
        self.numbers > 0
            && self.row.role == Role::Fields
            && !self.sorts.iter().any(|sort| matches!(sort, Sort::Name | Sort::Mark))
    }

    /// Whether it is all numbers, and the first few are cells or fractions.
    pub fn is_sound(&self) -> bool {
        let is_sound =
            |index| self.sort(index) != Sort::Botched || number::is_number(self.field(index).text);
        self.is_numeric() && (0..self.fields.min(3)).all(is_sound)
    }

    /// Whether it is a word, and then nothing but numbers.
    pub fn is_named_row(&self) -> bool {
        !self.sort(0).is_number() && self.numbers > 0 && self.numbers + 1 == self.fields
    }

    /// Whether its first field, and no other, stands in quotes.
    pub fn has_quoted_label(&self) -> bool {
        self.field(0).is_quoted && self.row.fields().filter(|field| field.is_quoted).count() == 1
    }

    /// The characters up to the end of its last field. Only between spaces are they counted, and
    /// else its bytes stand for them.
    pub fn last_column(&self) -> u32 {
        match self.is_spaced() {
            true => self.field(self.fields - 1).end_column,
            false => (self.row.end - self.row.at) as u32,
        }
    }

    /// Whether it has the fields of `row`, and the same between them.
    pub fn is_shaped_like(&self, row: &Line) -> bool {
        self.width() == row.width() && (self.row.separator == row.row.separator || row.fields == 1)
            || self.fields == row.fields && self.is_spaced() == row.is_spaced()
    }

    /// Whether skipping it would skip a number. As a name of a column, `room 1` holds none.
    pub fn has_numbers(&self, names_columns: bool) -> bool {
        self.row.fields().zip(&self.sorts).any(|(Field { text, is_quoted, .. }, sort)| match sort {
            Sort::Name if is_date(text) || is_r_label(text) => false,
            Sort::Name if text.contains('$') => words::has_digit(text),
            Sort::Name if words::has_negative_number(text) => true,
            Sort::Name => words::numbers(text).count() > usize::from(names_columns || is_quoted),
            _ => *sort != Sort::Wall && words::has_digit(text),
        })
    }

    /// Whether it is `|-|-|` below a header in Markdown.
    fn underlines(&self, above: &Line) -> bool {
        self.row.separator == Separator::Bar
            && self.row.len() == above.row.len()
            && above.names > 0
            && self.row.position == above.row.next
            && self.row.fields().all(|field| field.text == "-")
    }
}

/// The first of `lines` that have one shape, and hold numbers.
pub fn alike(lines: &[Line]) -> &[Line] {
    let is_row = |line: &&Line| {
        line.width() == lines[0].width() && line.margin == lines[0].margin && line.numbers > 0
    };
    &lines[..lines.iter().take_while(is_row).count()]
}

/// `2024-01`, `31/12/2024` or `09:30`, perhaps with more after a space.
pub fn is_date(text: &str) -> bool {
    let word = words::leading(text, |c| c != ' ');
    let lengths: Vec<_> = word.split(['-', '/', '.', ':']).map(str::len).take(4).collect();
    let is_date = match lengths[..] {
        [4, 2] | [2, 4] | [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4] | [2, 2, 2] => true,
        [1 | 2, 2] | [1, 2, 2] => word.contains(':'),
        _ => false,
    };
    is_date && word.chars().all(|c| c.is_ascii_digit() || "-/.:".contains(c))
}
