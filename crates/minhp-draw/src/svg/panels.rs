//! Which drawings a story gets.

use super::fate::Fates;
use super::heat::Heat;
use super::lattice::{Lattice, Room};
use super::shapes::{Anchor, PROSE, Part};
use super::{chart, legend, map, table};
use crate::story::{Finding, Puzzle, Story};
use crate::{Error, Show};

/// Beyond these, a table is of no use on a slide or on paper.
const MOST_TABLE_CELLS: usize = 2500;
const LONGEST_TABLE_SIDE: usize = 100;
/// A map that is wider has its notes below it, and not beside it.
const WIDE: f64 = 440.0;

/// Two drawings, for a file or a page to arrange.
pub struct Panels {
    pub board: Panel,
    /// A table, or else the legend and the chart.
    pub companion: Panel,
    /// Whether the companion goes below the board.
    pub is_stacked: bool,
}

pub struct Panel {
    pub part: Part,
    /// For those who cannot see it.
    pub description: &'static str,
}

impl Panels {
    pub fn new(story: &Story<'_>, room: Room) -> Result<Self, Error> {
        let heat = Heat::of(story.puzzle, room.tiles);
        let fates = Fates::of(story, &heat)?;
        let drawing = Drawing { story, heat: &heat, fates: fates.as_ref() };
        match story.options.show {
            Show::Needs | Show::Blank => drawing.with_needs(),
            Show::Route => match drawing.with_healths(room)? {
                Some(panels) => Ok(panels),
                None => Ok(drawing.with_notes(room)),
            },
        }
    }

    /// Whether a phone would shrink the board past reading.
    pub fn is_wide(&self) -> bool {
        self.board.part.width > WIDE
    }

    /// Two tables of one size, each under its heading and over its key.
    fn pair(board: Panel, companion: Panel, lattice: Lattice) -> Self {
        let (width, height) = lattice.size;
        Self { board, companion, is_stacked: width > WIDE && width > 1.6 * height }
    }
}

/// What all the panels of a story are made from.
#[derive(Clone, Copy)]
struct Drawing<'a> {
    story: &'a Story<'a>,
    heat: &'a Heat,
    fates: Option<&'a Fates>,
}

impl Drawing<'_> {
    fn with_notes(self, room: Room) -> Panels {
        let Self { story, heat, fates } = self;
        let lattice = Lattice::within(room, story.puzzle, value_digits(story.puzzle));
        let map = map::draw(story, lattice, heat, fates);
        let is_stacked = map.width > WIDE;
        let width = if is_stacked && room.spreads_notes { map.width } else { legend::WIDTH };

        let mut notes = legend::key(&legend::of_map(story, lattice, fates), width);
        notes.append(4.0, &legend::scale(heat, story.puzzle.has_walls()));
        let mut description = "The legend";
        if let Some(walk) = story.walk() {
            notes.append(18.0, &chart::draw(story, walk, width));
            description = "The legend, and a chart of health along the route";
        }
        let board = Panel { part: map, description: "The board as a heat map" };
        Panels { board, companion: Panel { part: notes, description }, is_stacked }
    }

    /// For a start that is too little, if there is room for the numbers.
    fn with_healths(self, room: Room) -> Result<Option<Panels>, Error> {
        let puzzle = self.story.puzzle;
        let fitting =
            |digits| Some(Lattice::within(room, puzzle, digits)).filter(|l| l.lettering.is_some());
        let (Finding::TooLittle { reach, .. }, Some(fates), Some(_)) =
            (&self.story.finding, self.fates, fitting(1))
        else {
            return Ok(None);
        };
        let health = reach.healths(0..puzzle.board.rows(), 0..puzzle.board.cols())?;
        let highest = puzzle.cells().filter_map(&health).max().unwrap_or(0);
        Ok(fitting(value_digits(puzzle).max(digits(highest))).map(|lattice| {
            let table = table::healths(puzzle, lattice, health, fates);
            let part = headed("Most health on leaving each cell", &table, &[]);
            let companion = Panel { part, description: "The most health on leaving each cell" };
            Panels::pair(self.headed_board(lattice), companion, lattice)
        }))
    }

    fn with_needs(self) -> Result<Panels, Error> {
        let (story, puzzle) = (self.story, self.story.puzzle);
        let (rows, cols) = (puzzle.board.rows(), puzzle.board.cols());
        let (most_cells, longest_side) = (MOST_TABLE_CELLS, LONGEST_TABLE_SIDE);
        if rows * cols > most_cells || rows.max(cols) > longest_side {
            return Err(Error::TooLargeForTable { rows, cols, most_cells, longest_side });
        }
        // No need passes this. A worksheet has boxes of the same size as its key, and they do not
        // hint at the answer.
        let worst = puzzle.value_range().map_or(0, |range| range.start().min(&0).unsigned_abs());
        let bound = puzzle.floor() + u64::from(worst) * puzzle.steps() as u64;
        let lattice = Lattice::for_table(puzzle, value_digits(puzzle).max(digits(bound)));

        let companion = if story.options.show == Show::Blank {
            let part = headed("Needs", &table::blank(puzzle, lattice), &[]);
            Panel { part, description: "An empty table" }
        } else {
            let part = headed("Needs", &table::needs(puzzle, lattice)?, &legend::of_needs(story));
            Panel {
                part,
                description: "The table of needs, with an arrow to each chosen neighbour",
            }
        };
        Ok(Panels::pair(self.headed_board(lattice), companion, lattice))
    }

    fn headed_board(self, lattice: Lattice) -> Panel {
        let Self { story, heat, fates } = self;
        let map = map::draw(story, lattice, heat, fates);
        let part = headed("Board", &map, &legend::of_map(story, lattice, fates));
        Panel { part, description: "The board: orange cells cost health, and blue ones give it" }
    }
}

/// A table with a heading over it, and the key to its marks under it.
fn headed(heading: &str, table: &Part, meanings: &[legend::Meaning]) -> Part {
    let lettering = PROSE.sized(16.0).bold();
    let mut part = Part::new(lettering.prose_width(heading), 16.0);
    part.text(lettering, (0.0, 15.0), Anchor::Start, heading);
    part.append(8.0, table);
    if !meanings.is_empty() {
        part.append(8.0, &legend::key(meanings, part.width));
    }
    part
}

fn digits(number: impl ToString) -> usize {
    number.to_string().len()
}

fn value_digits(puzzle: Puzzle<'_>) -> usize {
    puzzle.value_range().map_or(1, |range| digits(range.start()).max(digits(range.end())))
}
