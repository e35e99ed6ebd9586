//! The five rules by which a reading is quiet only when nothing speaks against it.
//!
//! 1. Every number is accounted for: it is a cell or a size, or a note says that it was skipped.
//! 2. Lines are evidence: where they show another shape than the one read, a note says so.
//! 3. A number has one meaning, or is questioned.
//! 4. Code around brackets is allowed by a list, and any other draws a note.
//! 5. The same bytes give the same result from a file or a pipe. A stream is kept, so this
//!    rule raises no doubt.
//!
//! A [`Doubt`] is one way of falling foul of them. The rest of this tier only raises doubts;
//! here each becomes a [`Note`], with the setting that would settle it.

use crate::read::{Format, Hint, Place};

/// Something that a reader decided, and that the user may want to know.
///
/// ```
/// use minhp::{Format, Input, Reader};
///
/// let (_, notes) = Reader::new().read(Input::bytes(b"2 2\n-1 -2\n-3 -4"))?;
/// assert_eq!(notes[0].other_format, Some(Format::Grid));
/// # Ok::<(), minhp::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What was decided. Its wording may change.
    pub message: String,
    /// The layout that gives the other reading, if there is one.
    pub other_format: Option<Format>,
    /// The setting that gives the other reading, if there is one. It says more than the layout.
    pub hint: Option<Hint>,
}

pub struct Doubt {
    /// `{line}`, `{text}` and `{word}` in it stand for its place, and each `{}` for one of `values`.
    wording: &'static str,
    values: Vec<String>,
    pub offset: Option<u64>,
    other_format: Option<Format>,
    hint: Option<Hint>,
}

const fn doubt(wording: &'static str) -> Doubt {
    Doubt { wording, values: Vec::new(), offset: None, other_format: None, hint: None }
}

const fn hinted(hint: Hint, wording: &'static str) -> Doubt {
    Doubt { wording, values: Vec::new(), offset: None, other_format: None, hint: Some(hint) }
}

impl Doubt {
    pub fn at(self, offset: u64) -> Self {
        Self { offset: Some(offset), ..self }
    }

    pub fn with(mut self, value: impl ToString) -> Self {
        self.values.push(value.to_string());
        self
    }

    pub fn hinting(self, hint: Option<Hint>) -> Self {
        Self { hint, ..self }
    }

    pub fn or_as(self, format: Format) -> Self {
        Self { other_format: Some(format), ..self }
    }

    /// `place` is that of its offset.
    pub fn into_note(self, place: Option<Place>) -> Note {
        let mut values = self.values.into_iter();
        let worded = |(nth, part): (usize, &str)| match (part, &place) {
            _ if nth % 2 == 0 => part.to_owned(),
            ("line", Some(place)) => format!("line {}", place.line),
            ("text", Some(place)) => format!("`{}`", place.excerpt.trim()),
            ("word", Some(place)) => format!("`{}`", &place.excerpt[place.mark.clone()]),
            _ => values.next().unwrap_or_default(),
        };
        let message = self.wording.split(['{', '}']).enumerate().map(worded).collect();
        Note { message, other_format: self.other_format, hint: self.hint }
    }
}

// Rule 1: every number is accounted for.

/// What a skipped line was taken for.
#[derive(Clone, Copy)]
pub enum Skipped {
    Heading,
    Comment,
    Prose,
}

impl Skipped {
    /// For a line with numbers, or one that could be a row, perhaps of walls.
    pub fn line(self, at: u64, has_numbers: bool, hint: Option<Hint>) -> Doubt {
        let role = ["a heading", "a comment", "text beside the board"][self as usize];
        let why = if has_numbers { "holds numbers" } else { "could be a row" };
        doubt("{line} {}, but was skipped as {}: {text}").at(at).with(why).with(role).hinting(hint)
    }
}

pub const SKIPPED_ABOVE_INPUT: Doubt =
    doubt("the text above the first input label holds numbers, but was skipped");
pub const SKIPPED_OUTPUT: Doubt =
    doubt("the text under an output label holds more than answers, but was skipped");
pub const SKIPPED_EMPTY_COLUMN: Doubt =
    doubt("an empty column at the edge of the grid was skipped");
pub const SKIPPED_COUNTING_ROW: Doubt = hinted(
    Hint::Header(false),
    "{line} counts 0, 1, 2 and so on, and was skipped as the header that pandas writes",
);
pub const SKIPPED_COUNTING_COLUMN: Doubt =
    hinted(Hint::Index(false), "the first column counts the rows, and was skipped as an index");
pub const SKIPPED_UNNAMED_COLUMN: Doubt = hinted(
    Hint::Index(false),
    "the first column holds numbers, but has no name and was skipped as an index",
);
pub const SKIPPED_AROUND_BOARD: Doubt =
    doubt("numbers outside the brackets were skipped, from {line} on: {text}");
pub const SKIPPED_FLAT_LIST: Doubt = doubt("a flat list of numbers beside the board was skipped");
pub const SKIPPED_RECORDS: Doubt = doubt("objects of numbers beside the board were skipped");
pub const SKIPPED_KEY: Doubt = doubt("the numbers under `{}` were skipped");
pub const COUNTING_ROW: Doubt =
    hinted(Hint::Header(true), "{line} counts as a header would, but is read as cells");
pub const COUNTING_COLUMN: Doubt =
    hinted(Hint::Index(true), "the first column counts as an index would, but is read as cells");
pub const NAMED_AS_INDEX: Doubt = hinted(
    Hint::Index(true),
    "the first column is headed `{}` as an index would be, but is read as cells",
);
pub const TWO_LEVELS: Doubt =
    doubt("the first two columns could be an index of two levels, but the second is read as cells");
pub const TOO_FEW_NAMES: Doubt =
    doubt("the rows have more numbers than the header has names, and all are read as cells");
pub const SIZES_AS_CELLS: Doubt =
    hinted(Hint::Header(true), "the first row gives the size of the rest, but is read as cells");
pub const NO_TABLE: Doubt = doubt("only a grid has a header or an index, so none was skipped");

// Rule 2: lines are evidence.

pub const ODD_LINE: Doubt = doubt("{line} {}; the sizes were followed, and not the lines");
pub const ALSO_FITS: Doubt = doubt("read as {}, but it also fits {}");
pub const NEARLY_FITS: Doubt =
    doubt("read as a grid; it starts like {}, but the count of values is off");
pub const CUT_JUDGE_FILE: Doubt = doubt("read as {}; a judge file would be cut short");
pub const ROWS_APART: Doubt =
    doubt("{line} stands apart from the row before it, but they are read as one board");
pub const JOINED_PANEL: Doubt =
    doubt("{line} is read as the heading of more columns, and not of another board");
pub const ROW_OF_WALLS: Doubt = doubt("{line} is empty, and is read as a row of walls");
pub const LIST_ON_LINES: Doubt =
    doubt("a list on {} lines is read as one row; for several, give each row its own brackets");
pub const FLAT_LIST_CUT: Doubt = doubt("a flat list is read as {}×{}, by the sizes beside it");
pub const FLAT_LIST_AS_BOARD: Doubt =
    doubt("a flat list in the code beside another is read as a board of its own");
pub const SEVERAL_BOARDS: Doubt = doubt("each list of rows in an object is read as a board");
pub const KEYS_IN_ORDER: Doubt =
    doubt("each object of numbers is read as a {}, in the order in which its keys stand");

// Rule 3: a number has one meaning.

pub const POINT_MAY_GROUP: Doubt = doubt(
    "{line}: the point in {word} is read as a decimal point; if it groups thousands, leave it out",
);
pub const COMMA_IN_NUMBER: Doubt =
    doubt("{line}: a comma in {text} is read as grouping thousands, and not as decimal");
pub const SPLIT_NUMBER: Doubt = doubt(
    "{line}: a {} in {text} is read as the end of a cell; if it stands inside a number, write the \
     number without it",
);

// Rule 4: code is allowed by a list.

pub const CODE_NOT_RUN: Doubt =
    doubt("{line} has code that could change the board, and code is not run: {text}");

#[cfg(feature = "workbooks")]
pub mod sheet {
    use super::{Doubt, doubt};

    pub const SKIPPED: Doubt = doubt("it holds no board, and was skipped");
    pub const HIDDEN: Doubt = doubt("it is hidden, but is read as a board");
    pub const HIDDEN_CELLS: Doubt = doubt("{} is hidden, but is read with the others");
    pub const UNWORKED_FORMULA: Doubt = doubt(
        "the formula in {} may never have been worked out, and is read as its saved 0; have a \
         spreadsheet program calculate the workbook, and save it",
    );
}
