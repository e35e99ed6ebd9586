//! A board and its rules: all that a link holds, and all that an edit changes.

use std::fmt::Display;
use std::str::FromStr;

use minhp::{Board, Reader, Rules};
use minhp_draw::{Explanation, Lesson, Options, Show};

use crate::problem::{Problem, Result};

/// How a wall is written.
pub const WALL_WORD: &str = "#";
pub const WALL: i32 = minhp::internal::WALL_STAND_IN;
/// The most cells on a board. Each request reads its text afresh, and should take under a second.
pub const MOST_CELLS: u64 = 2_000_000;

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

    /// Under the floor and the cap that these texts give. An empty one leaves the plain rule.
    pub fn with_limits(self, floor: &str, cap: &str) -> Result<Self> {
        let is_given = |text: &&str| !text.trim().is_empty();
        let floor = Some(floor).filter(is_given).map(|text| number(text, "the floor", u32::MAX));
        let cap = Some(cap).filter(is_given).map(|text| number(text, "the cap", u64::MAX));
        match (floor.transpose()?.unwrap_or(1), cap.transpose()?) {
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

/// The reader of links, cells and pastes alike.
pub fn reader() -> Reader<'static> {
    Reader::new().max_cells(MOST_CELLS).wall_word(WALL_WORD, WALL)
}

/// A cell as it is typed, and as a link holds it.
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
