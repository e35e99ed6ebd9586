//! The five rules by which a reading is quiet only when nothing speaks against it.
//!
//! 1. Every number is accounted for: it is a cell or a size, or a note says that it was skipped.
//! 2. Lines are evidence: where they show another shape than the one read, a note says so.
//! 3. A number has one meaning, or is questioned.
//! 4. Code around brackets is allowed by a list, and any other draws a note.
//! 5. The same bytes give the same result from a file or a pipe, or else the pipe is refused.
//!
//! A [`Doubt`] is one way of falling foul of them. Detection and the layouts only raise doubts;
//! here each becomes a [`Note`], with the setting that would settle it.

use super::error::{Hint, Place, count};
use super::format::Format;

/// More notes than this would hide the first.
const MAX_NOTES: usize = 8;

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

pub(super) enum Doubt {
    // Rule 1: every number is accounted for.
    /// A line with numbers, or one that could be a row, and perhaps the wall that it speaks of.
    SkippedLine {
        place: Place,
        role: Skipped,
        has_numbers: bool,
        wall: Option<String>,
    },
    SkippedAboveInput,
    SkippedOutput,
    SkippedEmptyColumn,
    SkippedCountingRow {
        line: u64,
    },
    SkippedIndex {
        counts: bool,
    },
    SkippedAroundBoard(Place),
    SkippedFlatList,
    SkippedKey(String),
    #[cfg(feature = "workbooks")]
    SkippedSheet,
    CountingRow {
        line: u64,
    },
    CountingColumn,
    CountingKey(String),
    /// There are more columns than names, and whether the first is skipped already.
    UnnamedColumn {
        has_index: bool,
    },
    SizesAsCells,
    /// A header or an index was asked for, where there can be none.
    NoTable,

    // Rule 2: lines are evidence.
    /// What a line holds, as against the sizes.
    OddLine {
        line: u64,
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
    RowsApart {
        line: u64,
    },
    RowOfWalls {
        line: u64,
    },
    /// A list that is read as one row, though it has this many lines.
    ListOnLines {
        lines: u64,
    },
    FlatListCut {
        rows: u64,
        cols: u64,
    },
    NamedFlatList,
    FlatListAfterBoard,
    SeveralBoardsInObject,
    KeysAsColumns(bool),
    #[cfg(feature = "workbooks")]
    HiddenSheet,

    // Rule 3: a number has one meaning.
    PointMayGroup(Place),
    /// A quoted `1,000` where semicolons suggest that the comma is decimal.
    CommaMayBeDecimal(Place),
    /// Cells that could be the parts of one number, with `mark` between them.
    CellsMayBeOne {
        place: Place,
        mark: &'static str,
    },

    // Rule 4: code is allowed by a list.
    CodeNotRun(Place),

    // Rule 5: the same from a file or a pipe.
    TooLongToTry(Format),
}

/// What a skipped line was taken for.
#[derive(Clone, Copy)]
pub(super) enum Skipped {
    Heading,
    Comment,
    Prose,
}

impl Doubt {
    fn message(&self) -> String {
        match self {
            Self::SkippedLine { place: Place { line, excerpt, .. }, role, has_numbers, .. } => {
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
            Self::SkippedCountingRow { line } => format!(
                "line {line} counts 0, 1, 2 and so on, and was skipped as the header that pandas writes"
            ),
            Self::SkippedIndex { counts: true } => {
                "the first column counts the rows, and was skipped as an index".into()
            }
            Self::SkippedIndex { counts: false } => {
                "the first column holds numbers, but has no name and was skipped as an index".into()
            }
            Self::SkippedAroundBoard(Place { line, excerpt, .. }) => format!(
                "numbers outside the brackets were skipped, from line {line} on: `{excerpt}`"
            ),
            Self::SkippedFlatList => "a flat list of numbers beside the board was skipped".into(),
            Self::SkippedKey(key) => format!("the numbers under `{key}` were skipped"),
            #[cfg(feature = "workbooks")]
            Self::SkippedSheet => "it holds no board, and was skipped".into(),
            Self::CountingRow { line } => {
                format!("line {line} counts as a header would, but is read as cells")
            }
            Self::CountingColumn => {
                "the first column counts as an index would, but is read as cells".into()
            }
            Self::CountingKey(key) => {
                format!("the cells under `{key}` count as an index would, but are read as cells")
            }
            Self::UnnamedColumn { .. } => {
                "the rows have more numbers than the header has names, and all are read as cells"
                    .into()
            }
            Self::SizesAsCells => {
                "the first row gives the size of the rest, but is read as cells".into()
            }
            Self::NoTable => "only a grid has a header or an index, so none was skipped".into(),

            Self::OddLine { line, disagreement } => {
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
            Self::RowsApart { line } => format!(
                "line {line} stands apart from the row before it, but they are read as one board"
            ),
            Self::RowOfWalls { line } => {
                format!("line {line} is empty, and is read as a row of walls")
            }
            Self::ListOnLines { lines } => format!(
                "a list on {} is read as one row; for several, give each row its own brackets",
                count(*lines, "line")
            ),
            Self::FlatListCut { rows, cols } => {
                format!("a flat list is read as {rows}×{cols}, by the sizes beside it")
            }
            Self::NamedFlatList => {
                "a flat list with a name of its own is read as a board of one row".into()
            }
            Self::FlatListAfterBoard => {
                "a flat list in the code after a board is read as a board of its own".into()
            }
            Self::SeveralBoardsInObject => {
                "each list of rows in an object is read as a board".into()
            }
            Self::KeysAsColumns(as_columns) => format!(
                "each inner object is read as a {}, in the order in which its keys stand",
                if *as_columns { "column" } else { "row" }
            ),
            #[cfg(feature = "workbooks")]
            Self::HiddenSheet => "it is hidden, but is read as a board".into(),

            Self::PointMayGroup(Place { line, excerpt, mark, .. }) => format!(
                "line {line}: the point in `{}` is read as a decimal point; if it groups thousands, leave it out",
                &excerpt[mark.clone()]
            ),
            Self::CommaMayBeDecimal(Place { line, excerpt, .. }) => format!(
                "line {line}: a comma in `{excerpt}` is read as grouping thousands, and not as decimal"
            ),
            Self::CellsMayBeOne { place: Place { line, excerpt, .. }, mark } => format!(
                "line {line}: a {mark} in `{excerpt}` is read as the end of a cell; if it stands \
                 inside a number, write the number without it"
            ),

            Self::CodeNotRun(Place { line, excerpt, .. }) => format!(
                "line {line} has code that could change the board, and code is not run: `{excerpt}`"
            ),

            Self::TooLongToTry(other) => format!(
                "read as a grid, but it starts like {} and is too long to try as one",
                other.described()
            ),
        }
    }

    fn other_format(&self) -> Option<Format> {
        match self {
            Self::AlsoFits { other, .. } | Self::TooLongToTry(other) => Some(*other),
            // Naming the layout turns these two guesses off as well.
            Self::SkippedCountingRow { .. } | Self::SkippedIndex { counts: true } => {
                Some(Format::Grid)
            }
            _ => None,
        }
    }

    fn hint(&self) -> Option<Hint> {
        match self {
            Self::SkippedLine { wall, .. } => wall.clone().map(Hint::Wall),
            Self::SkippedCountingRow { .. } => Some(Hint::Header(false)),
            Self::SkippedIndex { .. } => Some(Hint::Index(false)),
            Self::CountingRow { .. } | Self::SizesAsCells => Some(Hint::Header(true)),
            Self::CountingColumn | Self::UnnamedColumn { has_index: false } => {
                Some(Hint::Index(true))
            }
            _ => None,
        }
    }
}

/// The notes on one input. Each is kept once, and a long run of them is cut short.
#[derive(Default)]
pub(super) struct Notes(pub(super) Vec<Note>);

impl Notes {
    pub(super) fn raise(&mut self, doubt: Doubt) {
        self.add(Note {
            message: doubt.message(),
            other_format: doubt.other_format(),
            hint: doubt.hint(),
        });
    }

    pub(super) fn add(&mut self, note: Note) {
        // Skipped lines come in runs, and must not crowd out a note that names a remedy.
        let has_remedy = note.hint.is_some() || note.other_format.is_some();
        let room = if has_remedy { 2 * MAX_NOTES } else { MAX_NOTES };
        if self.0.len() < room && !self.0.contains(&note) {
            self.0.push(note);
        }
    }
}
