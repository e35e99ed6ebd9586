//! Reading what was pasted or dropped, and offering the reader's other readings as buttons.

use minhp::{Choice, Format, Hint, Input, Note, ReadError, ReadErrorKind, Reader};
use minhp_draw::link::MOST_CELLS;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::problem::{Problem, Remedy, Result};
use crate::setup::{self, Rows, Setup, WALL_WORD};

/// How to read a paste. The default leaves everything to the reader, and takes the first board.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Reading {
    /// The board to take, counted from 0.
    pick: usize,
    format: Option<String>,
    header: Option<bool>,
    index: Option<bool>,
    /// The word or the number that marks a wall.
    wall: Option<String>,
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
        // The page's own mark for a wall needs no question.
        Err(error) => match Hint::Wall(WALL_WORD.into()) {
            wall if error.choices().iter().any(|choice| choice.hints[0] == wall) => {
                return read(bytes, &reading.clone().with(&wall), before);
            }
            _ => return Err(reading.refusal(error)),
        },
    };
    let board = board.ok_or_else(|| Problem::new(format!("there are only {count} boards")))?;
    let note = |Note { message, other_format, .. }| {
        let other = other_format.map(|format| reading.remedy(&[Hint::Format(format)], None));
        Problem { remedies: other.into_iter().collect(), ..Problem::new(message) }
    };
    let mut notes: Vec<_> = notes.into_iter().map(note).collect();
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
        let reader = Reader::new().max_cells(MOST_CELLS);
        let reader = self.wall.as_deref().map_or(reader, |word| reader.walls(word));
        let format =
            Format::ALL.iter().find(|format| self.format.as_deref() == Some(format.name()));
        let reader = reader.format(format.copied()).header(self.header).index(self.index);

        let (mut picked, mut count) = (None, 0);
        let notes = reader.for_each_walled(Input::bytes(bytes), false, |board, stand_in| {
            if count == self.pick {
                picked = Some(setup::rows_of(&board, number.or(stand_in)));
            }
            count += 1;
        })?;
        Ok((picked, count, notes))
    }

    fn refusal(&self, error: ReadError) -> Problem {
        if error.kind() == ReadErrorKind::TooManyCells {
            return setup::too_many_cells();
        }
        let remedies =
            error.choices().iter().map(|choice| self.remedy(&choice.hints, Some(choice))).collect();
        Problem { remedies, ..error.into() }
    }

    fn with(self, hint: &Hint) -> Self {
        match hint {
            Hint::Header(header) => Self { header: Some(*header), ..self },
            Hint::Index(index) => Self { index: Some(*index), ..self },
            Hint::Wall(word) => Self { wall: Some(word.clone()), ..self },
            Hint::Format(format) => Self { format: Some(format.name().into()), ..self },
            _ => self,
        }
    }

    fn remedy(&self, hints: &[Hint], gives: Option<&Choice>) -> Remedy {
        let reading = hints.iter().fold(Self { pick: 0, ..self.clone() }, Self::with);
        let words: Vec<_> = hints.iter().map(in_words).collect();
        let gives = gives.map(|choice| format!(": {choice}")).unwrap_or_default();
        Remedy { label: format!("Read {}{gives}", words.join(", and ")), reading: json!(reading) }
    }
}

fn in_words(hint: &Hint) -> String {
    match hint {
        Hint::Header(true) => "the first row as a header",
        Hint::Header(false) => "the first row as cells",
        Hint::Index(true) => "the first column as row names",
        Hint::Index(false) => "the first column as cells",
        Hint::Wall(word) if word.is_empty() => "an empty cell as a wall",
        Hint::Wall(word) => return format!("{word} as a wall"),
        Hint::Format(Format::Judge) => "it as a judge's file",
        Hint::Format(Format::Sized) => "it as sizes, then cells",
        Hint::Format(Format::Grid) => "it as cells alone",
        _ => "it as it is bracketed",
    }
    .into()
}
