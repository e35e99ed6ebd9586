//! A setup as the part of a link after its `#`.
//!
//! Links are stored data: whatever opens today must open the same board for good. The format is in
//! docs/playground.md, and the tests hold literal links.

use minhp::{Format, Input};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::problem::{Problem, Result};
use crate::setup::{self, Setup, WALL_WORD};

const KEYS: [&str; 4] = ["board", "floor", "cap", "view"];

/// What a link holds.
#[derive(Serialize)]
pub struct Opened {
    pub setup: Setup,
    /// The page knows its views, and checks this.
    pub view: Option<String>,
    pub notes: Vec<Problem>,
}

pub fn open(link: &str) -> Result<Opened> {
    let (mut values, mut notes) = (KEYS.map(|_| None), Vec::new());
    for (key, value) in form_urlencoded::parse(link.as_bytes()) {
        let Some(place) = KEYS.iter().position(|known| *known == key) else {
            let key: String = key.chars().take(40).collect();
            notes.push(Problem::new(format!("the link's `{key}` means nothing, and was skipped")));
            continue;
        };
        if values[place].replace(value).is_some() {
            return Err(Problem::new(format!("it gives `{key}` twice")));
        }
    }
    let [board, floor, cap, view] = values;
    let board = board.ok_or_else(|| Problem::new("it has no `board=`"))?;
    let reader = setup::reader().format(Format::Brackets);
    let (boards, doubts) = reader.read(Input::bytes(board.as_bytes()))?;
    let [board] = boards.try_into().map_err(|_| Problem::new("it has more than one board"))?;
    notes.extend(doubts.iter().map(|note| Problem::new(&note.message)));
    let setup =
        Setup::new(board).with_limits(&floor.unwrap_or_default(), &cap.unwrap_or_default())?;
    Ok(Opened { setup, view: view.map(String::from), notes })
}

/// Brackets are escaped, since chat programs would end a link at one. Commas need not be.
pub fn write(Setup { board, floor, cap }: &Setup) -> String {
    let mut link = String::from("board=%5B");
    for (row, cells) in board.iter_rows().enumerate() {
        link += if row == 0 { "%5B" } else { ",%5B" };
        for (col, &cell) in cells.iter().enumerate() {
            link += if col == 0 { "" } else { "," };
            let text = setup::cell_text(cell);
            link += if text == WALL_WORD { "%23" } else { &text };
        }
        link += "%5D";
    }
    link += "%5D";
    link.extend((*floor != 1).then(|| format!("&floor={floor}")));
    link.extend(cap.map(|cap| format!("&cap={cap}")));
    link
}

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&write(self))
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let opened = open(&String::deserialize(deserializer)?);
        opened.map(|opened| opened.setup).map_err(|problem| de::Error::custom(problem.message))
    }
}
