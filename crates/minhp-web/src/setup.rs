//! A board and its rules: all that a link holds, and all that an edit changes.

use std::fmt::Display;
use std::str::FromStr;

use minhp::internal::stand_in;
use minhp::{Board, Rules};
use minhp_draw::link::MOST_CELLS;
use minhp_draw::{Cell, Explanation, Lesson, Options, Show};

use crate::problem::{Problem, Result};

/// How a wall is written.
pub const WALL_WORD: &str = "#";

/// A board as it is written, with `None` for a wall.
pub type Rows = Vec<Vec<Option<i32>>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub board: Board<'static>,
    /// What the walls hold on `board`, if it has any: a number that no other cell does.
    wall: Option<i32>,
    pub floor: u32,
    pub cap: Option<u64>,
}

impl Setup {
    /// Under the plain rules.
    pub fn new(board: Board<'static>) -> Self {
        Self { board, wall: None, floor: 1, cap: None }
    }

    /// The same for a board that may have walls.
    pub fn of_rows(rows: &Rows) -> Result<Self> {
        let cells = || rows.iter().flatten();
        let wall =
            cells().any(Option::is_none).then(|| stand_in(cells().flatten().copied())).flatten();
        let numbers =
            |row: &Vec<Option<i32>>| row.iter().filter_map(|cell| cell.or(wall)).collect();
        let board = Board::from_rows(rows.iter().map::<Vec<i32>, _>(numbers));
        Ok(Self { wall, ..Self::new(board.map_err(Problem::new)?) })
    }

    /// Another board under the same floor and cap.
    pub fn with_rows(&self, rows: &Rows) -> Result<Self> {
        Ok(Self { floor: self.floor, cap: self.cap, ..Self::of_rows(rows)? })
    }

    pub fn rows(&self) -> Rows {
        rows_of(&self.board, self.wall)
    }

    pub fn on_board(&self, (row, col): Cell) -> Result<Cell> {
        match row < self.board.rows() && col < self.board.cols() {
            true => Ok((row, col)),
            false => Err(Problem::new(format!("there is no cell ({row}, {col})"))),
        }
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
        let rules = Rules::new().floor(self.floor);
        let rules = self.wall.map_or(rules, |wall| rules.wall(wall));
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

/// The rows of a board on which this number marks the walls.
pub fn rows_of(board: &Board<'_>, wall: Option<i32>) -> Rows {
    let cell = |&cell: &i32| Some(cell).filter(|_| wall != Some(cell));
    board.iter_rows().map(|row| row.iter().map(cell).collect()).collect()
}

pub fn too_many_cells() -> Problem {
    Problem::new(format!(
        "the playground takes boards of up to {MOST_CELLS} cells, and the minhp command takes \
         larger ones"
    ))
}

/// A cell from its text. A phone's keyboard, or a copy from a page, may give a true minus sign or
/// a dash.
pub fn cell(text: &str) -> Result<Option<i32>> {
    match text.trim().replace(['−', '–'], "-").parse() {
        _ if text.trim() == WALL_WORD => Ok(None),
        Ok(value) => Ok(Some(value)),
        Err(_) => Err(Problem::new(format!(
            "a cell is a whole number from {} to {}, or {WALL_WORD} for a wall",
            i32::MIN,
            i32::MAX
        ))),
    }
}

/// A cell as it is typed.
pub fn cell_text(cell: Option<i32>) -> String {
    cell.map_or(WALL_WORD.into(), |value| value.to_string())
}

/// A whole number that someone typed, from 0 to the type's `most`.
pub fn number<T: FromStr + Display>(text: &str, name: &str, most: T) -> Result<T> {
    text.trim().parse().map_err(|_| {
        let is_huge = text.trim().parse::<u128>().is_ok();
        let range = if is_huge { format!("of at most {most}") } else { "of 0 or more".into() };
        Problem::new(format!("{name} must be a whole number {range}"))
    })
}
