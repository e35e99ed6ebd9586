//! Choosing among `judge`, `sized` and `grid`, which can all be just numbers and white space.

use super::doubt::{self, Doubt};
use super::job::Misfit;
use super::line::{Line, Sort};
use crate::read::Format::{self, Grid, Judge, Sized};
use crate::read::text::RowLabels;
use crate::read::{Dialect, Kind, Options, Result, Separator};

/// The most boards in a file of the judges that count them.
const JUDGES_BOARDS: i32 = 5;
/// With nothing else to go by, a first value above this is taken for a cell and not for T.
const LIKELY_BOARDS: i32 = 100;

/// How the rows begin.
pub struct Opening {
    /// The first three values, or none if the rows can only be a grid's.
    values: Vec<i32>,
    /// How many values the first line has, and the second if there is one.
    first_line: usize,
    second_line: Option<usize>,
}

pub struct Choice {
    pub format: Format,
    /// The one that came second.
    pub other: Option<Format>,
    pub doubt: Option<Doubt>,
}

impl Choice {
    pub fn plain(format: Format) -> Self {
        Self { format, other: None, doubt: None }
    }

    fn between(chosen: Format, other: Format) -> Self {
        let doubt = doubt::ALSO_FITS.with(chosen.described()).with(other.described()).or_as(other);
        Self { format: chosen, other: Some(other), doubt: Some(doubt) }
    }
}

impl Opening {
    pub fn of(rows: &[Line], dialect: Dialect, options: &Options<'_>) -> Self {
        let is_bare = dialect.labels == RowLabels::None
            && (dialect.separator == Separator::Spaces
                || dialect.separator == Separator::Tab && !options.walls_are_empty_cells());
        // Text below a line is no second line.
        let second = rows.get(1).filter(|line| 3 * line.numbers >= line.fields);
        let rows = &rows[..if second.is_some() { rows.len() } else { 1 }];
        let value = |sort: &Sort| match *sort {
            Sort::Cell(value) => Some(value),
            // Like a wall, it can be a cell and cannot be a size.
            Sort::Wall => Some(-1),
            _ => None,
        };
        let values = rows.iter().flat_map(|line| &line.sorts).filter_map(value);
        let len = |line: &Line| line.sorts.iter().filter(|&&sort| sort != Sort::Empty).count();
        Self {
            values: values.take(if is_bare { 3 } else { 0 }).collect(),
            first_line: len(&rows[0]),
            second_line: second.map(len),
        }
    }

    /// The first value, if it stands alone as the number of boards does.
    pub fn boards(&self) -> Option<u64> {
        u64::try_from(*self.values.first()?)
            .ok()
            .filter(|&boards| boards > 0 && self.first_line == 1)
    }

    /// Whether only the count of values is off, and most of the first board was there.
    fn nearly_fits(&self, format: Format, misfit: &Misfit) -> bool {
        let sizes = self.values.iter().skip(usize::from(format == Judge)).take(2);
        let cells: u64 = sizes.map(|&size| size as u64).product();
        matches!(misfit.kind, Kind::TooFewValues | Kind::TooManyValues)
            && cells > 1
            && 2 * misfit.cells >= cells
    }

    fn is_ragged(&self) -> bool {
        self.second_line.is_some_and(|second| second != self.first_line)
    }

    /// Whether the first values could be the sizes of that layout.
    fn allows(&self, format: Format) -> bool {
        let are_positive = |count| {
            self.values.get(..count).is_some_and(|sizes| sizes.iter().all(|&size| size > 0))
        };
        match format {
            Judge => are_positive(3),
            _ => are_positive(2) && (self.first_line == 2 || self.second_line.is_none()),
        }
    }

    /// Whether it starts as that layout usually does.
    fn suggests(&self, format: Format) -> bool {
        match format {
            Judge => self.values[0] <= LIKELY_BOARDS && self.first_line != 2,
            _ => self.first_line == 2,
        }
    }

    /// Whether the lines form a rectangle that the layout does not explain. That says more than a
    /// count of values that happens to fit.
    fn is_rectangle_against(&self, format: Format) -> bool {
        let is_two_columns_under_sizes =
            format == Sized && self.first_line == 2 && self.values[1] == 2;
        self.first_line > 1
            && self.second_line == Some(self.first_line)
            && !is_two_columns_under_sizes
    }

    /// Only a doubtful opening leads to trials. A text that `is_long` gets none just for a note.
    pub fn choose(
        &self,
        is_long: impl Fn() -> Result<bool>,
        mut trial: impl FnMut(Format) -> Result<Option<Misfit>>,
    ) -> Result<Choice> {
        let is_ragged = self.is_ragged();
        let cut_judge_file = |cells| {
            Ok(Choice { doubt: Some(doubt::CUT_JUDGE_FILE.with(cells)), ..Choice::plain(Grid) })
        };
        match (self.first_line, &self.values[..]) {
            (1, [_, ..]) if is_ragged => return Ok(Choice::plain(Judge)),
            (2, &[_, cols, ..]) if is_ragged && self.second_line == usize::try_from(cols).ok() => {
                return Ok(Choice::plain(Sized));
            }
            // One number alone may be all that is left of a judge file.
            (1, [1..=JUDGES_BOARDS]) => {
                return Ok(Choice { other: Some(Grid), ..Choice::plain(Judge) });
            }
            (1, [1..=JUDGES_BOARDS, 1..=i32::MAX]) => return cut_judge_file("a column of 2 cells"),
            (1, [1..=i32::MAX]) => return cut_judge_file("one cell"),
            _ => {}
        }

        let mut grid = Choice::plain(Grid);
        for format in [Judge, Sized].into_iter().filter(|&format| self.allows(format)) {
            let is_rectangle = self.is_rectangle_against(format);
            if is_rectangle && !self.suggests(format) && is_long()? {
                continue;
            }
            // `1 3 3` above rows of three is a judge's header on one line.
            let is_header = !is_rectangle || self.first_line == 3 && self.values[2] == 3;
            match trial(format)? {
                None if is_ragged || trial(Grid)?.is_some() => return Ok(Choice::plain(format)),
                None if is_rectangle => return Ok(Choice::between(Grid, format)),
                None => return Ok(Choice::between(format, Grid)),
                Some(misfit)
                    if self.nearly_fits(format, &misfit)
                        && is_header
                        && !is_ragged
                        && self.suggests(format) =>
                {
                    grid.doubt.get_or_insert(doubt::NEARLY_FITS.with(format.described()));
                }
                Some(_) => {}
            }
        }
        let may_be_sizes =
            matches!(self.values[..], [0..=i32::MAX, 0..=i32::MAX, ..]) && self.first_line == 2;
        Ok(if may_be_sizes && is_ragged { Choice::plain(Sized) } else { grid })
    }
}
