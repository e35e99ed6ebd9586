//! A board and its rules: all that a link holds, and all that an edit changes.

use std::fmt::Display;
use std::str::FromStr;

use minhp::{Board, Rules};
use minhp_draw::link::MOST_CELLS;
use minhp_draw::{Explanation, Lesson, Options, Show};

use crate::problem::{Problem, Result};

/// How a wall is written.
pub const WALL_WORD: &str = "#";
pub const WALL: i32 = minhp::internal::WALL_STAND_IN;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub board: Board<'static>,
    pub floor: u32,
    pub cap: Option<u64>,
}

impl Setup {
    /// Under the plain rules.
    pub fn new(board: Board<'static>) -> Self {
        Self { board, floor: 1, cap: None }
    }

    /// Under the floor and the cap that these texts give. An empty one brings the plain rule back,
    /// and a missing one changes nothing.
    pub fn with_limits(self, floor: Option<&str>, cap: Option<&str>) -> Result<Self> {
        let floor = match floor.map(str::trim) {
            None => self.floor,
            Some("") => 1,
            Some(text) => number(text, "the floor", u32::MAX)?,
        };
        let cap = match cap.map(str::trim) {
            None => self.cap,
            Some("") => None,
            Some(text) => Some(number(text, "the cap", u64::MAX)?),
        };
        match (floor, cap) {
            (floor, Some(cap)) if cap < floor.into() => Err(Problem::new(format!(
                "a cap of {cap} is below the floor of {floor}, so no health would be allowed"
            ))),
            (floor, cap) => Ok(Self { floor, cap, ..self }),
        }
    }

    pub fn rules(&self) -> Rules {
        let rules = Rules::new().wall(WALL).floor(self.floor);
        self.cap.map_or(rules, |cap| rules.cap(cap))
    }

    pub fn explanation(&self, show: Show) -> Result<Explanation<'_>> {
        let options = Options { rules: self.rules(), show, ..Options::default() };
        Ok(Explanation::new(&self.board, options)?)
    }

    /// Fails on a board that is too large for anything but its answer and its picture.
    pub fn lesson(&self) -> Result<Lesson<'_>> {
        Ok(Lesson::new(&self.board, self.rules())?)
    }
}

pub fn too_many_cells() -> Problem {
    Problem::new(format!(
        "the playground takes boards of up to {MOST_CELLS} cells, and the minhp command takes \
         larger ones"
    ))
}

/// A cell from its text. A phone's keyboard, or a copy from a page, may give a true minus sign or
/// a dash.
pub fn cell(text: &str) -> Result<i32> {
    match text.trim().replace(['−', '–'], "-").parse() {
        _ if text.trim() == WALL_WORD => Ok(WALL),
        Ok(value) => not_a_wall(value),
        Err(_) => Err(Problem::new(format!(
            "a cell is a whole number from {} to {}, or {WALL_WORD} for a wall",
            i32::MIN,
            i32::MAX
        ))),
    }
}

/// Refuses the one number that would be taken for a wall.
pub fn not_a_wall(value: i32) -> Result<i32> {
    let clash = || Problem::new(format!("{WALL} is the number that stands for the walls"));
    (value != WALL).then_some(value).ok_or_else(clash)
}

/// A cell as it is typed.
pub fn cell_text(cell: i32) -> String {
    if cell == WALL { WALL_WORD.into() } else { cell.to_string() }
}

/// A whole number that someone typed, from 0 to the type's `most`.
pub fn number<T: FromStr + Display>(text: &str, name: &str, most: T) -> Result<T> {
    text.trim().parse().map_err(|_| {
        let is_huge = text.trim().parse::<u128>().is_ok();
        let range = if is_huge { format!("of at most {most}") } else { "of 0 or more".into() };
        Problem::new(format!("{name} must be a whole number {range}"))
    })
}
