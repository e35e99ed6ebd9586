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

use crate::read::error::{Hint, Locate, Place, Result, count};
use crate::read::format::Format;

/// More notes than this would hide the first.
const MAX_NOTES: usize = 8;
/// Finding a place takes time, so no more are found than this.
const MAX_PLACES: usize = 256;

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

/// Each `u64` that is named `at`, or not named, is an offset.
pub(in crate::read) enum Doubt {
    // Rule 1: every number is accounted for.
    /// A line with numbers, or one that could be a row, and perhaps the wall that it speaks of.
    SkippedLine {
        at: u64,
        role: Skipped,
        has_numbers: bool,
        wall: Option<String>,
    },
    SkippedAboveInput,
    SkippedOutput,
    SkippedEmptyColumn,
    SkippedCountingRow(u64),
    SkippedIndex {
        counts: bool,
    },
    SkippedAroundBoard(u64),
    SkippedFlatList,
    SkippedRecords,
    SkippedKey(String),
    CountingRow(u64),
    CountingColumn,
    NamedAsIndex(String),
    TwoLevels,
    /// There are more columns than names, and whether the first is skipped already.
    UnnamedColumn {
        has_index: bool,
    },
    SizesAsCells,
    /// A header or an index was asked for, where there can be none.
    NoTable,
    #[cfg(feature = "workbooks")]
    SkippedSheet,
    #[cfg(feature = "workbooks")]
    HiddenSheet,
    #[cfg(feature = "workbooks")]
    HiddenCells(String),

    // Rule 2: lines are evidence.
    /// What a line holds, as against the sizes.
    OddLine {
        at: u64,
        disagreement: String,
    },
    AlsoFits {
        chosen: Format,
        other: Format,
    },
    NearlyFits(Format),
    CutJudgeFile {
        cells: u64,
    },
    RowsApart(u64),
    RowOfWalls(u64),
    JoinedPanel(u64),
    /// A list that is read as one row, though it has this many lines.
    ListOnLines {
        lines: u64,
    },
    FlatListCut {
        rows: u64,
        cols: u64,
    },
    FlatListAsBoard,
    SeveralBoardsInObject,
    KeysAsColumns(bool),

    // Rule 3: a number has one meaning.
    PointMayGroup(u64),
    CommaInNumber(u64),
    /// Cells that could be the parts of one number, with `mark` between them.
    CellsMayBeOne {
        at: u64,
        mark: &'static str,
    },

    // Rule 4: code is allowed by a list.
    CodeNotRun(u64),
    #[cfg(feature = "workbooks")]
    UnworkedFormula(String),
}

/// What a skipped line was taken for.
#[derive(Clone, Copy)]
pub(in crate::read) enum Skipped {
    Heading,
    Comment,
    Prose,
}

impl Doubt {
    fn offset(&self) -> Option<u64> {
        match *self {
            Self::SkippedLine { at, .. }
            | Self::SkippedCountingRow(at)
            | Self::SkippedAroundBoard(at)
            | Self::CountingRow(at)
            | Self::OddLine { at, .. }
            | Self::RowsApart(at)
            | Self::RowOfWalls(at)
            | Self::JoinedPanel(at)
            | Self::PointMayGroup(at)
            | Self::CommaInNumber(at)
            | Self::CellsMayBeOne { at, .. }
            | Self::CodeNotRun(at) => Some(at),
            _ => None,
        }
    }

    /// `place` is that of its offset.
    fn message(&self, place: Option<&Place>) -> String {
        let (line, excerpt) = place.map_or((0, ""), |place| (place.line, place.excerpt.trim()));
        match self {
            Self::SkippedLine { role, has_numbers, .. } => {
                let why = if *has_numbers { "holds numbers" } else { "could be a row" };
                let role = match role {
                    Skipped::Heading => "a heading",
                    Skipped::Comment => "a comment",
                    Skipped::Prose => "text beside the board",
                };
                format!("line {line} {why}, but was skipped as {role}: `{excerpt}`")
            }
            Self::SkippedAboveInput => {
                "the text above the first input label holds numbers, but was skipped".into()
            }
            Self::SkippedOutput => {
                "the text under an output label or another holds more than answers, but was skipped"
                    .into()
            }
            Self::SkippedEmptyColumn => {
                "an empty column at the edge of the grid was skipped".into()
            }
            Self::SkippedCountingRow(_) => format!(
                "line {line} counts 0, 1, 2 and so on, and was skipped as the header that pandas writes"
            ),
            Self::SkippedIndex { counts: true } => {
                "the first column counts the rows, and was skipped as an index".into()
            }
            Self::SkippedIndex { counts: false } => {
                "the first column holds numbers, but has no name and was skipped as an index".into()
            }
            Self::SkippedAroundBoard(_) => format!(
                "numbers outside the brackets were skipped, from line {line} on: `{excerpt}`"
            ),
            Self::SkippedFlatList => "a flat list of numbers beside the board was skipped".into(),
            Self::SkippedRecords => "objects of numbers beside the board were skipped".into(),
            Self::SkippedKey(key) => format!("the numbers under `{key}` were skipped"),
            #[cfg(feature = "workbooks")]
            Self::SkippedSheet => "it holds no board, and was skipped".into(),
            Self::CountingRow(_) => {
                format!("line {line} counts as a header would, but is read as cells")
            }
            Self::CountingColumn => {
                "the first column counts as an index would, but is read as cells".into()
            }
            Self::NamedAsIndex(name) => {
                format!(
                    "the first column is headed `{name}` as an index would be, but is read as cells"
                )
            }
            Self::TwoLevels => {
 "the first two columns could be an index of two levels, but the second is read as cells".into()
}
            Self::UnnamedColumn { .. } => {
                "the rows have more numbers than the header has names, and all are read as cells"
                    .into()
            }
            Self::SizesAsCells => {
                "the first row gives the size of the rest, but is read as cells".into()
            }
            Self::NoTable => "only a grid has a header or an index, so none was skipped".into(),

            Self::OddLine { disagreement, .. } => {
                format!("line {line} {disagreement}; the sizes were followed, and not the lines")
            }
            Self::AlsoFits { chosen, other } => {
                format!("read as {}, but it also fits {}", chosen.described(), other.described())
            }
            Self::NearlyFits(other) => format!(
                "read as a grid; it starts like {}, but the count of values is off",
                other.described()
            ),
            Self::CutJudgeFile { cells: 1 } => {
                "read as one cell; a judge file would be cut short".into()
            }
            Self::CutJudgeFile { cells } => {
                format!("read as a column of {cells} cells; a judge file would be cut short")
            }
            Self::RowsApart(_) => format!(
                "line {line} stands apart from the row before it, but they are read as one board"
            ),
            Self::JoinedPanel(_) => {
                format!(
                    "line {line} is read as the heading of more columns, and not of another board"
                )
            }
            Self::RowOfWalls(_) => {
                format!("line {line} is empty, and is read as a row of walls")
            }
            Self::ListOnLines { lines } => format!(
                "a list on {} is read as one row; for several, give each row its own brackets",
                count(*lines, "line")
            ),
            Self::FlatListCut { rows, cols } => {
                format!("a flat list is read as {rows}×{cols}, by the sizes beside it")
            }
            Self::FlatListAsBoard => {
                "a flat list in the code beside another is read as a board of its own".into()
            }
            Self::SeveralBoardsInObject => {
                "each list of rows in an object is read as a board".into()
            }
            Self::KeysAsColumns(as_columns) => format!(
                "each object of numbers is read as a {}, in the order in which its keys stand",
                if *as_columns { "column" } else { "row" }
            ),
            #[cfg(feature = "workbooks")]
            Self::HiddenSheet => "it is hidden, but is read as a board".into(),
            #[cfg(feature = "workbooks")]
            Self::HiddenCells(part) => format!("{part} is hidden, but is read with the others"),

            Self::PointMayGroup(_) => format!(
                "line {line}: the point in `{}` is read as a decimal point; if it groups thousands, leave it out",
                place.map_or("", |place| &place.excerpt[place.mark.clone()])
            ),
            Self::CommaInNumber(_) => format!(
                "line {line}: a comma in `{excerpt}` is read as grouping thousands, and not as decimal"
            ),
            Self::CellsMayBeOne { mark, .. } => format!(
                "line {line}: a {mark} in `{excerpt}` is read as the end of a cell; if it stands \
                 inside a number, write the number without it"
            ),

            Self::CodeNotRun(_) => format!(
                "line {line} has code that could change the board, and code is not run: `{excerpt}`"
            ),
            #[cfg(feature = "workbooks")]
            Self::UnworkedFormula(cell) => format!(
                "the formula in {cell} may never have been worked out, and is read as its saved 0; \
                 have a spreadsheet program calculate the workbook, and save it"
            ),
        }
    }

    fn other_format(&self) -> Option<Format> {
        match self {
            Self::AlsoFits { other, .. } => Some(*other),
            // Naming the layout turns these two guesses off as well.
            Self::SkippedCountingRow(_) | Self::SkippedIndex { counts: true } => Some(Format::Grid),
            _ => None,
        }
    }

    fn hint(&self) -> Option<Hint> {
        match self {
            Self::SkippedLine { wall, .. } => wall.clone().map(Hint::Wall),
            Self::SkippedCountingRow(_) => Some(Hint::Header(false)),
            Self::SkippedIndex { .. } => Some(Hint::Index(false)),
            Self::CountingRow(_) | Self::SizesAsCells => Some(Hint::Header(true)),
            Self::CountingColumn
            | Self::NamedAsIndex(_)
            | Self::UnnamedColumn { has_index: false } => Some(Hint::Index(true)),
            _ => None,
        }
    }
}

/// The notes on one input. Each is kept once, and a long run of them is cut short.
pub(in crate::read) struct Notes<'n> {
    /// The notes, and the text that offsets are in. A trial has neither.
    kept: Option<(&'n mut Vec<Note>, &'n dyn Locate)>,
    places: usize,
}

impl<'n> Notes<'n> {
    pub fn new(notes: &'n mut Vec<Note>, text: &'n dyn Locate) -> Self {
        Self { kept: Some((notes, text)), places: 0 }
    }

    pub fn ignored() -> Self {
        Self { kept: None, places: 0 }
    }

    pub fn raise(&mut self, doubt: Doubt) -> Result<()> {
        let (other_format, hint, offset) = (doubt.other_format(), doubt.hint(), doubt.offset());
        let has_room = self.has_room(hint.is_some() || other_format.is_some())
            && (offset.is_none() || self.places < MAX_PLACES);
        if let Some((_, text)) = self.kept.as_ref().filter(|_| has_room) {
            let place = offset.map(|offset| text.place(offset)).transpose()?;
            self.places += usize::from(place.is_some());
            self.add(Note { message: doubt.message(place.as_ref()), other_format, hint });
        }
        Ok(())
    }

    pub fn raise_any(&mut self, doubt: Option<Doubt>) -> Result<()> {
        doubt.map_or(Ok(()), |doubt| self.raise(doubt))
    }

    pub fn add(&mut self, note: Note) {
        let has_room = self.has_room(note.hint.is_some() || note.other_format.is_some());
        if let Some((notes, _)) =
            self.kept.as_mut().filter(|(notes, _)| has_room && !notes.contains(&note))
        {
            notes.push(note);
        }
    }

    /// Skipped lines come in runs, and must not crowd out a note that names a remedy.
    fn has_room(&self, has_remedy: bool) -> bool {
        let room = if has_remedy { 2 * MAX_NOTES } else { MAX_NOTES };
        self.kept.as_ref().is_some_and(|(notes, _)| notes.len() < room)
    }
}
