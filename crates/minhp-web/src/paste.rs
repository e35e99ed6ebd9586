//! Reading what was pasted or dropped, and offering the reader's other readings as buttons.

use minhp::internal::StandIn;
use minhp::{Format, Hint, Input, Note, ReadError, ReadErrorKind, Reader};
use minhp_draw::link::MOST_CELLS;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::problem::{Problem, Remedy, Result};
use crate::setup::{self, Rows, Setup, WALL_WORD};

/// How a `.npy` file starts. It holds numbers alone, so no word can mark its walls.
const NPY_START: &[u8] = b"\x93NUMPY";

/// How to read a paste. The default leaves everything to the reader, and takes the first board.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Reading {
    /// The board to take, counted from 0.
    pick: usize,
    format: Option<String>,
    header: Option<bool>,
    index: Option<bool>,
    /// The word or the number that marks a wall, if not `#`.
    wall: Option<String>,
    /// Whether `#` starts a comment, and so is no wall.
    has_comments: bool,
}

#[derive(Serialize)]
pub struct Pasted {
    setup: Setup,
    /// The boards in the paste.
    count: usize,
    notes: Vec<Problem>,
}

/// The board that is picked takes the place of `before`'s, under the same rules.
pub fn read(bytes: &[u8], reading: &Reading, before: &Setup) -> Result<Pasted> {
    let (board, count, notes) = match reading.boards(bytes) {
        Ok(boards) => boards,
        Err(error) => {
            let with_comments = Reading { has_comments: true, ..reading.clone() };
            let other = with_comments.boards(bytes).is_ok().then_some(with_comments);
            return match other {
                // Words after a `#` are a comment's. A row of another length may be a slip.
                Some(other) if error.kind() == ReadErrorKind::NotANumber => {
                    read(bytes, &other, before)
                }
                _ => Err(reading.refusal(error, other)),
            };
        }
    };
    let board = board.ok_or_else(|| Problem::new(format!("there are only {count} boards")))?;
    let note = |Note { message, other_format, hint, .. }| {
        let remedies = reading.remedies(other_format, hint.as_ref());
        Problem { remedies, ..Problem::new(message) }
    };
    let mut notes: Vec<_> = notes.into_iter().map(note).collect();
    if reading.has_comments {
        notes.push(Problem::new(format!("{WALL_WORD} was read as a comment, and not as a wall")));
    }
    let floor = (before.floor != 1).then(|| format!("your floor of {} still holds", before.floor));
    let cap = before.cap.map(|cap| format!("your cap of {cap} still holds"));
    notes.extend(floor.into_iter().chain(cap).map(Problem::new));
    Ok(Pasted { setup: before.with_rows(&board)?, count, notes })
}

type Boards = (Option<Rows>, usize, Vec<Note>);

impl Reading {
    /// The board that is picked, the number of boards, and the notes.
    fn boards(&self, bytes: &[u8]) -> std::result::Result<Boards, ReadError> {
        let number = self.wall.as_deref().and_then(|wall| wall.parse::<i32>().ok());
        let is_plain_text = !self.has_comments && !bytes.starts_with(NPY_START);
        let word = self.wall.as_deref().filter(|_| number.is_none());
        let word = word.or(is_plain_text.then_some(WALL_WORD));
        let (reader, stand_in) = (Reader::new().max_cells(MOST_CELLS), StandIn::default());
        let reader = word.map_or(reader, |word| stand_in.teach(reader, word));
        let format =
            Format::ALL.iter().find(|format| self.format.as_deref() == Some(format.name()));
        let reader = reader.format(format.copied()).header(self.header).index(self.index);

        let (mut picked, mut count) = (None, 0);
        let notes = reader.for_each(Input::bytes(bytes), |board| {
            if count == self.pick {
                let walls = [number, word.map(|_| stand_in.cell())];
                picked = Some(setup::rows_of(&board, &walls));
            }
            count += 1;
        })?;
        Ok((picked, count, notes))
    }

    fn refusal(&self, error: ReadError, with_comments: Option<Self>) -> Problem {
        if error.kind() == ReadErrorKind::TooManyCells {
            return setup::too_many_cells();
        }
        let mut remedies = self.remedies(error.other_format(), error.hint());
        let label = format!("Read {WALL_WORD} as a comment");
        remedies.extend(with_comments.map(|reading| reading.offered(label)));
        Problem { remedies, ..error.into() }
    }

    fn remedies(&self, format: Option<Format>, hint: Option<&Hint>) -> Vec<Remedy> {
        let this = || Self { pick: 0, ..self.clone() };
        let taken_as = |is_names, names| if is_names { names } else { "cells" };
        let by_hint = hint.and_then(|hint| match *hint {
            Hint::Header(is_names) => Some((
                Self { header: Some(is_names), ..this() },
                format!("Read the first row as {}", taken_as(is_names, "a header")),
            )),
            Hint::Index(is_names) => Some((
                Self { index: Some(is_names), ..this() },
                format!("Read the first column as {}", taken_as(is_names, "row names")),
            )),
            Hint::Wall(ref word) => Some((
                Self { wall: Some(word.clone()), ..this() },
                format!("Read {} as a wall", if word.is_empty() { "an empty cell" } else { word }),
            )),
            _ => None,
        });
        let by_format = format.map(|format| {
            let reading = Self { format: Some(format.name().into()), ..this() };
            (reading, format!("Read it as {}", layout(format)))
        });
        // A hint says more than a layout.
        let others = by_hint.or(by_format).filter(|(reading, _)| *reading != this());
        others.map(|(reading, label)| reading.offered(label)).into_iter().collect()
    }

    fn offered(self, label: String) -> Remedy {
        Remedy { label, reading: json!(self) }
    }
}

fn layout(format: Format) -> &'static str {
    match format {
        Format::Judge => "a judge's file",
        Format::Sized => "sizes, then cells",
        Format::Grid => "cells alone",
        other => other.name(),
    }
}
