//! Why an input gave no boards: the cause, the place, and what might mend it.

use std::ops::Range;
use std::{fmt, io};

use super::{Format, Kind};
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

/// Gives the place of an offset that an extractor has given.
pub type Locate<'a> = &'a dyn Fn(u64) -> Result<Place>;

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
    /// No longer given, since a stream of any length is read as its file is.
    Ambiguous,
}

/// A setting of the [`Reader`](crate::Reader) under which an input would be read another way.
///
/// ```
/// let error = minhp::read("1,-2\n#,4").unwrap_err();
/// assert_eq!(error.hint(), Some(&minhp::Hint::Wall("#".to_owned())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// This value for [`Reader::header`](crate::Reader::header).
    Header(bool),
    /// This value for [`Reader::index`](crate::Reader::index).
    Index(bool),
    /// Cells that hold this may be walls: a word for [`Reader::wall_word`](crate::Reader::wall_word),
    /// or a number for [`Rules::wall`](crate::Rules::wall).
    Wall(String),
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
    other_format: Option<Format>,
    hint: Option<Hint>,
    source: Option<io::Error>,
    /// Whether a cell holds the number that the wall's word is read as.
    is_reserved: bool,
}

impl ReadErrorKind {
    pub(super) fn error(self, cause: impl Into<String>) -> ReadError {
        ReadError(Box::new(Details {
            kind: self,
            cause: cause.into(),
            remedy: None,
            offset: None,
            place: None,
            other_format: None,
            hint: None,
            source: None,
            is_reserved: false,
        }))
    }
}

impl ReadError {
    pub(super) fn at(mut self, offset: u64) -> Self {
        self.0.offset = Some(offset);
        self
    }

    pub(super) fn located(mut self, locate: Locate<'_>) -> Self {
        match self.0.offset.take().map(locate).transpose() {
            Ok(place) => self.0.place = place,
            Err(error) => return error,
        }
        self
    }

    pub(super) fn is_reserved(&self) -> bool {
        self.0.is_reserved
    }

    /// Whether it says nothing about the text, so that no other way of reading could do better.
    pub(super) fn is_about_the_machine(&self) -> bool {
        self.is_reserved()
            || [Kind::Io, Kind::OutOfMemory, Kind::TooManyCells].contains(&self.kind())
    }

    pub(super) fn with_remedy(mut self, remedy: &'static str) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(super) fn with_other_format(mut self, format: Option<Format>) -> Self {
        self.0.other_format = self.0.other_format.or(format);
        self
    }

    /// Keeps the hint that it has, unless the new one is about an index, which explains more.
    pub(super) fn with_hint(mut self, hint: Option<Hint>) -> Self {
        if self.0.hint.is_none() || matches!(hint, Some(Hint::Index(_))) {
            self.0.hint = hint;
        }
        self
    }

    /// The same fault, within something larger that `cause` names and that has no lines.
    #[cfg(feature = "workbooks")]
    pub(super) fn within(mut self, cause: impl FnOnce(&Self) -> String) -> Self {
        (self.0.cause, self.0.place) = (cause(&self), None);
        self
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

    /// Another layout that may have been meant.
    pub fn other_format(&self) -> Option<Format> {
        self.0.other_format
    }

    /// A setting that may have been meant.
    pub fn hint(&self) -> Option<&Hint> {
        self.0.hint.as_ref()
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
        // A window's own error comes back through `Read` wrapped.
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
    "solving a judge, sized, grid or .npy file takes only a few rows of memory";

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

/// For a cell that holds the number which the caller has chosen to read the wall's word as.
pub(super) fn reserved(cell: i32) -> ReadError {
    let cause = format!("`{cell}` is the number that stands for the walls");
    let mut error = Kind::OutOfRange.error(cause);
    error.0.is_reserved = true;
    error.with_remedy("read the wall's word as a number that no cell holds")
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
        .with_hint(Some(Hint::Wall(String::new())))
}

pub(super) fn ragged(found: u64, cols: u64) -> ReadError {
    let cause = format!("this row has {}, but the first row has {cols}", count(found, "cell"));
    Kind::Ragged.error(cause)
}
