//! A setup as the part of a link after its `#`.
//!
//! Links are stored data: whatever opens today must open the same board for good. The format is in
//! docs/playground.md, and the tests hold literal links.

use minhp_draw::link::MOST_CELLS;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::problem::{Problem, Result};
use crate::setup::{self, Rows, Setup};

const KEYS: [&str; 4] = ["board", "floor", "cap", "view"];
const VIEWS: [&str; 5] = ["edit", "play", "fill", "steps", "code"];
/// What a sentence or a chat program leaves at the end of a link. No value ends in one of these.
const PUNCTUATION: &[char] = &['.', ',', ';', ':', '!', '?', ')', '>', '"', '\'', '*', '_', '`'];
/// The most characters of a link that a message quotes.
const LONGEST_QUOTE: usize = 40;

/// What a link holds.
#[derive(Serialize)]
pub struct Opened {
    /// Only a link to the Code view may have none.
    pub setup: Option<Setup>,
    pub view: Option<&'static str>,
    pub notes: Vec<Problem>,
}

pub fn open(link: &str) -> Result<Opened> {
    let (mut values, mut notes) = (KEYS.map(|_| None), Vec::new());
    let mut skip = |part: &str| {
        let part = quoted(part);
        notes.push(Problem::new(format!("the link's {part} means nothing, and was skipped")));
    };
    for (key, value) in form_urlencoded::parse(link.as_bytes()) {
        let Some(index) = KEYS.iter().position(|known| *known == key) else {
            skip(&key);
            continue;
        };
        if values[index].replace(value.trim_end_matches(PUNCTUATION).to_owned()).is_some() {
            return Err(Problem::new(format!("it gives `{key}` twice")));
        }
    }
    let [board, floor, cap, view_text] = values;
    let view = view_text.as_deref().and_then(view_named);
    if let (Some(text), None) = (view_text, view) {
        skip(&format!("view={text}"));
    }
    let setup = match board {
        Some(board) => Setup::of_rows(&read_board(&board)?)?,
        None if view == Some("code") && floor.is_none() && cap.is_none() => {
            return Ok(Opened { setup: None, view, notes });
        }
        None => return Err(Problem::new("it has no `board=`")),
    };
    let setup = setup.with_limits(floor.as_deref(), cap.as_deref())?;
    Ok(Opened { setup: Some(setup), view, notes })
}

/// A name that was cut short or run into the next word still counts. Otherwise a link that was to
/// hide the answer would open on it.
fn view_named(text: &str) -> Option<&'static str> {
    let text = Some(text.trim().to_lowercase()).filter(|text| !text.is_empty())?;
    VIEWS.into_iter().find(|view| text.starts_with(view) || view.starts_with(&text))
}

/// A list of rows, or one row. Nothing is guessed, so that no change to the reader of pastes can
/// change what a link means.
fn read_board(text: &str) -> Result<Rows> {
    let list = inside_brackets(text)?;
    let rows: Vec<_> = match list.starts_with('[') {
        true => {
            list.split_inclusive(']').enumerate().map(read_listed_row).collect::<Result<_>>()?
        }
        false => vec![read_row(list)?],
    };
    if rows.iter().map(Vec::len).sum::<usize>() as u64 > MOST_CELLS {
        return Err(setup::too_many_cells());
    }
    Ok(rows)
}

/// A row in its brackets. All but the first come with the comma before them.
fn read_listed_row((index, text): (usize, &str)) -> Result<Vec<Option<i32>>> {
    let row = if index == 0 { Some(text) } else { text.trim_start().strip_prefix(',') };
    let row = row.ok_or_else(|| Problem::new(format!("no comma comes before {}", quoted(text))))?;
    read_row(inside_brackets(row)?)
}

fn read_row(list: &str) -> Result<Vec<Option<i32>>> {
    let cell = |text| {
        setup::cell(text)
            .map_err(|why| Problem::new(format!("{} is no cell. {}", quoted(text), why.message)))
    };
    list.split(',').map(cell).collect()
}

fn inside_brackets(text: &str) -> Result<&str> {
    let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let unclosed = || Problem::new(format!("{} is not a whole list in brackets", quoted(text)));
    inside.map(str::trim).ok_or_else(unclosed)
}

fn quoted(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("`{start}{}`", if start.len() < text.len() { "…" } else { "" })
}

pub fn write(setup: &Setup) -> String {
    minhp_draw::link::write(&setup.board, setup.rules())
}

impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&write(self))
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let opened = open(&String::deserialize(deserializer)?);
        let opened = opened.map_err(|problem| de::Error::custom(problem.message))?;
        opened.setup.ok_or_else(|| de::Error::missing_field("board"))
    }
}
