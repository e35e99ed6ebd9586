//! What a reader has to say: errors, notes, and the places that they point at.

use std::ops::Range;
use std::{fmt, io};

use super::Format;
use crate::memory::OutOfMemory;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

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

/// The cause of a [`ReadError`].
///
/// ```
/// assert_eq!(minhp::read("1,,3").unwrap_err().kind(), minhp::ReadErrorKind::EmptyCell);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be read, or changed length meanwhile.
    Io,
    /// The input is neither text nor a `.npy` file.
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
}

/// Why an input gave no boards. It displays as its place, cause and remedy on one line.
///
/// ```
/// let error = minhp::read("1 2.5").unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 3: `2.5` is not a whole number");
/// ```
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ReadErrorKind,
    cause: String,
    remedy: Option<&'static str>,
    place: Option<Place>,
    other_format: Option<Format>,
    source: Option<io::Error>,
}

impl ReadError {
    pub(super) fn new(kind: ReadErrorKind, cause: impl Into<String>) -> Self {
        let (remedy, place, other_format, source) = Default::default();
        Self(Box::new(Details { kind, cause: cause.into(), remedy, place, other_format, source }))
    }

    /// For a file that no longer holds what an earlier look at it found.
    pub(super) fn changed() -> Self {
        changed().into()
    }

    pub(super) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(super) fn with_remedy(mut self, remedy: &'static str) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(super) fn with_other_format(mut self, format: Option<Format>) -> Self {
        self.0.other_format = self.0.other_format.or(format);
        self
    }

    /// The cause, for programs.
    ///
    /// ```
    /// assert_eq!(minhp::read("").unwrap_err().kind(), minhp::ReadErrorKind::NoBoard);
    /// ```
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The cause, for people. Its wording may change.
    ///
    /// ```
    /// assert_eq!(minhp::read("1,,3").unwrap_err().cause(), "this cell is empty");
    /// ```
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it, where that is known.
    ///
    /// ```
    /// assert!(minhp::read("1,,3").unwrap_err().remedy().unwrap().contains('0'));
    /// ```
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy
    }

    /// Where in a text the fault is. In a `.npy` file, the cause names the cell instead.
    ///
    /// ```
    /// assert_eq!(minhp::read("1,,3").unwrap_err().place().unwrap().column, 3);
    /// ```
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Another layout that may have been meant.
    ///
    /// ```
    /// assert_eq!(minhp::read("5").unwrap_err().other_format(), Some(minhp::Format::Grid));
    /// ```
    pub fn other_format(&self) -> Option<Format> {
        self.0.other_format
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
        let mut error = Self::new(ReadErrorKind::Io, format!("cannot be read: {source}"));
        error.0.source = Some(source);
        error
    }
}

impl From<OutOfMemory> for ReadError {
    fn from(_: OutOfMemory) -> Self {
        Self::new(ReadErrorKind::OutOfMemory, "out of memory").with_remedy(STREAMING_REMEDY)
    }
}

pub(super) const STREAMING_REMEDY: &str =
    "solving a judge, sized, grid or .npy file, not a pipe, takes only a few rows of memory";

pub(super) fn changed() -> io::Error {
    io::Error::other("the file changed while it was being read")
}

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
}

/// The notes on one input. Each is kept once, and a long run of them is cut short.
#[derive(Default)]
pub(super) struct Notes(pub(super) Vec<Note>);

impl Notes {
    pub(super) fn add(&mut self, message: impl Into<String>, other_format: Option<Format>) {
        let note = Note { message: message.into(), other_format };
        if self.0.len() < 8 && !self.0.contains(&note) {
            self.0.push(note);
        }
    }

    pub(super) fn skipped(&mut self, place: &Place, what: &str) {
        let Place { line, excerpt, .. } = place;
        self.add(
            format!("line {line} holds numbers, but was skipped as {what}: `{excerpt}`"),
            None,
        );
    }
}

/// `1 value`, `2 values`.
pub(super) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
