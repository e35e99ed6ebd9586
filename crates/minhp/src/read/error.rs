//! Why an input gave no boards: the cause, the place, and what might mend it.

use std::ops::Range;
use std::{fmt, io};

use super::text::quoted;
use super::{Choice, Format, Hint, Kind};
use crate::memory::OutOfMemory;

pub(crate) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// A place in a text, with a little of its line.
///
/// ```
/// let error = minhp::read("1 -2 3\n-4 five -6").unwrap_err();
/// let place = error.place().unwrap();
/// assert_eq!((place.line, place.column), (2, 4));
/// assert_eq!(&place.excerpt[place.mark.clone()], "five");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, counted from 1.
    pub line: u64,
    /// The character in that line, counted from 1.
    pub column: u64,
    /// The text around the place: short, and free of control characters.
    pub excerpt: String,
    /// The bytes of `excerpt` that are meant. The range is empty at the end of a line.
    pub mark: Range<usize>,
}

/// A remark on a text that was read as sizes and cells, and is a grid of cells too.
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
    /// The layout that gives the other reading.
    pub other_format: Option<Format>,
    /// The same as a setting.
    pub hint: Option<Hint>,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The cause of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be read, or changed length meanwhile.
    Io,
    /// The input is neither text, a `.npy` file nor a workbook that can be read.
    Binary,
    /// The input holds no board.
    NoBoard,
    /// A word stands where a cell should.
    NotANumber,
    /// A cell is not a whole number.
    Fraction,
    /// A cell is outside `i32`.
    OutOfRange,
    /// A cell is blank.
    EmptyCell,
    /// Rows differ in length.
    Ragged,
    /// There are fewer values than the sizes call for.
    TooFewValues,
    /// There are more values than the sizes call for.
    TooManyValues,
    /// A size is zero or negative.
    BadSize,
    /// A bracket is never closed.
    Unclosed,
    /// Cells were left out, as with NumPy's `...`.
    Elided,
    /// A bracket, separator or header is not as its layout requires.
    Malformed,
    /// More than three levels of brackets stand around cells.
    TooDeep,
    /// More cells would be held than [`Reader::max_cells`](crate::Reader::max_cells) allows.
    TooManyCells,
    /// Memory ran out.
    OutOfMemory,
    /// The input could be more than one board. [`ReadError::choices`] has the settings that say which.
    Ambiguous,
    /// A stream is longer than [`Reader::max_stream_bytes`](crate::Reader::max_stream_bytes) allows.
    TooLong,
}

/// Why an input gave no boards. It displays as its place, cause and remedy on one line.
///
/// ```
/// use minhp::{Format, ReadErrorKind, read};
///
/// assert_eq!(read("1 2x").unwrap_err().to_string(), "line 1, column 3: `2x` is not a number");
/// let error = read("1,,3").unwrap_err();
/// assert_eq!((error.kind(), error.cause()), (ReadErrorKind::EmptyCell, "this cell is empty"));
/// assert_eq!(error.remedy(), Some("write 0 for a cell that changes nothing"));
/// assert_eq!(read("5").unwrap_err().other_format(), Some(Format::Grid));
/// ```
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ReadErrorKind,
    cause: String,
    remedy: Option<&'static str>,
    /// Where the fault is, until `located` has made a place of it.
    offset: Option<u64>,
    place: Option<Place>,
    choices: Vec<Choice>,
    source: Option<io::Error>,
}

impl ReadErrorKind {
    pub(super) fn error(self, cause: impl Into<String>) -> ReadError {
        ReadError(Box::new(Details {
            kind: self,
            cause: cause.into(),
            remedy: None,
            offset: None,
            place: None,
            choices: Vec::new(),
            source: None,
        }))
    }
}

impl ReadError {
    pub(super) fn at(mut self, offset: u64) -> Self {
        self.0.offset = Some(offset);
        self
    }

    /// For a fault in a text that was made from the input.
    pub(super) fn moved(mut self, offset: impl FnOnce(u64) -> u64) -> Self {
        self.0.offset = self.0.offset.map(offset);
        self
    }

    pub(super) fn located(mut self, place: impl FnOnce(u64) -> Result<Place>) -> Self {
        match self.take_offset().map(place).transpose() {
            Ok(place) => self.0.place = place,
            Err(error) => return error,
        }
        self
    }

    pub(super) fn take_offset(&mut self) -> Option<u64> {
        self.0.offset.take()
    }

    /// The same fault, at a place in something that has no lines.
    #[cfg(feature = "workbooks")]
    pub(super) fn within(mut self, place: String) -> Self {
        self.0.cause = format!("{place}: {}", self.0.cause);
        self
    }

    pub(super) fn with_remedy(mut self, remedy: &'static str) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    /// With more settings that may settle it.
    pub(super) fn offering(mut self, choices: impl IntoIterator<Item: Into<Choice>>) -> Self {
        for choice in choices.into_iter().map(Into::into) {
            if !self.0.choices.contains(&choice) {
                self.0.choices.push(choice);
            }
        }
        self
    }

    pub(super) fn take_choices(&mut self) -> Vec<Choice> {
        std::mem::take(&mut self.0.choices)
    }

    /// The cause, for programs.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The cause, for people. Its wording may change.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it, where that is known.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy
    }

    /// Where in a text the fault is. In a `.npy` file or a workbook, the cause names the cell instead.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The settings under which the input is read, each with what it gives.
    pub fn choices(&self) -> &[Choice] {
        &self.0.choices
    }

    fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.choices().iter().flat_map(|choice| &choice.hints)
    }

    /// The first layout among the choices.
    pub fn other_format(&self) -> Option<Format> {
        self.hints()
            .find_map(|hint| if let Hint::Format(format) = hint { Some(*format) } else { None })
    }

    /// The first other setting among them.
    pub fn hint(&self) -> Option<&Hint> {
        self.hints().find(|hint| !matches!(hint, Hint::Format(_)))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.cause())?;
        self.remedy().map_or(Ok(()), |remedy| write!(f, "; {remedy}"))
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_ref().map(|source| source as _)
    }
}

impl From<io::Error> for ReadError {
    fn from(source: io::Error) -> Self {
        // A source's own error comes back through `Read` wrapped.
        let source = match source.downcast::<Self>() {
            Ok(error) => return error,
            Err(source) => source,
        };
        let mut error = Kind::Io.error(format!("cannot be read: {source}"));
        error.0.source = Some(source);
        error
    }
}

impl From<OutOfMemory> for ReadError {
    fn from(_: OutOfMemory) -> Self {
        Kind::OutOfMemory.error("out of memory").with_remedy(STREAMING_REMEDY)
    }
}

const STREAMING_REMEDY: &str =
    "solving a judge, sized, grid, plain JSON or .npy file takes only a few rows of memory";

pub(super) fn too_many_cells(max_cells: u64) -> ReadError {
    let cause = format!("more than {max_cells} cells would be held in memory");
    Kind::TooManyCells.error(cause).with_remedy(STREAMING_REMEDY)
}

pub(super) fn malformed(cause: impl Into<String>) -> ReadError {
    Kind::Malformed.error(cause)
}

/// What to do about cells that are fractions.
pub const ROUNDING_REMEDY: &str = "round the cells, as `np.rint(board)` does; to keep two \
    decimals, scale them first with `np.rint(board * 100)`, and the answer is in hundredths";

pub(super) fn fraction(cause: String) -> ReadError {
    Kind::Fraction.error(cause).with_remedy(ROUNDING_REMEDY)
}

pub(super) fn out_of_range(what: &str) -> ReadError {
    let cause = format!("{what} is outside the range -2147483648 to 2147483647");
    Kind::OutOfRange.error(cause)
}

pub(super) fn no_stand_in(stand_in: Option<i32>) -> ReadError {
    let cause = match stand_in {
        Some(cell) => format!("a cell holds {cell}, the number that stands for the walls"),
        None => "the board holds every number that could stand for its walls".into(),
    };
    Kind::OutOfRange.error(cause).with_remedy("mark the walls with a number that no cell holds")
}

/// For a file that no longer holds what an earlier look at it found.
pub(super) fn changed() -> io::Error {
    io::Error::other("the file changed while it was being read")
}

/// `1 value`, `2 values`.
pub(super) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn empty_cell() -> ReadError {
    Kind::EmptyCell
        .error("this cell is empty")
        .with_remedy("write 0 for a cell that changes nothing")
        .offering([Hint::Wall(String::new())])
}

pub(super) fn elided(mark: &str) -> ReadError {
    Kind::Elided
        .error(format!("{} stands for cells left out", quoted(mark)))
        .with_remedy("write the whole board out, as with `np.save`, `tolist` or `to_csv`")
}

pub(super) fn ragged(found: usize, cols: usize) -> ReadError {
    let cause =
        format!("this row has {}, but the first row has {cols}", count(found as u64, "cell"));
    Kind::Ragged.error(cause)
}

pub(super) fn no_board() -> ReadError {
    Kind::NoBoard
        .error("there is no board here")
        .with_remedy("write a row of numbers on each line, or a list such as [[-2,-3],[4,-9]]")
}

pub(super) fn gap_between_rows() -> ReadError {
    Kind::Ambiguous
        .error("this row stands apart from those above, so there may be several boards")
        .with_remedy("delete what is between the rows, or give each board a file of its own")
}

pub(super) fn leading_zero() -> ReadError {
    Kind::Ambiguous
        .error("a number that starts with 0 may be octal, or the end of a larger one")
        .with_remedy("write the numbers with no leading zeros and no marks for thousands")
}

pub(super) fn ambiguous_mark(cause: String) -> ReadError {
    let remedy = "write the numbers with no decimals and no marks for thousands";
    Kind::Ambiguous.error(cause).with_remedy(remedy)
}

pub(super) fn grouping(what: &str, format: Format) -> ReadError {
    ambiguous_mark(format!("{what} here may end a cell, or may stand within a number"))
        .offering([Hint::Format(format)])
}
