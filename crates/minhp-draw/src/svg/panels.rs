//! Which drawings a story gets.

use super::fate::Fates;
use super::heat::Heat;
use super::lattice::{Lattice, Room, digits, value_digits};
use super::shapes::{Anchor, PROSE, Part};
use super::{chart, legend, map, table};
use crate::story::{Finding, Story};
use crate::{Error, Show};

/// The longer side of a small table.
const TABLE_SIDE: f64 = 380.0;
/// A map that is wider has its notes below it, and not beside it.
const WIDE: f64 = 440.0;

/// Two drawings, for a file or a page to arrange.
pub struct Panels {
    pub board: Panel,
    /// A table, or else the legend and the chart.
    pub companion: Panel,
    /// Whether the companion goes below the board.
    pub is_stacked: bool,
    /// The share of their size down to which the values in the cells can be read, if any show.
    pub least_scale: Option<f64>,
}

pub struct Panel {
    pub part: Part,
    /// Its alternative text.
    pub description: &'static str,
    /// Whether it is a map or a table, and not notes on one.
    pub has_cells: bool,
}

impl Panel {
    pub fn of_cells(part: Part, description: &'static str) -> Self {
        Self { part, description, has_cells: true }
    }

    pub fn of_notes(part: Part, description: &'static str) -> Self {
        Self { part, description, has_cells: false }
    }
}

impl Panels {
    pub fn new(story: &Story<'_>, room: Room) -> Result<Self, Error> {
        let heat = Heat::of(story.puzzle, room.tiles);
        let fates = Fates::of(story, &heat)?;
        let drawing = Drawing { story, heat: &heat, fates: fates.as_ref() };
        match story.options.show {
            Show::Needs | Show::Blank => drawing.with_needs(room),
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
        Self {
            board,
            companion,
            is_stacked: width > WIDE && width > 1.6 * height,
            least_scale: lattice.least_scale(),
        }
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
        let board = Panel::of_cells(map, "The board as a heat map");
        Panels {
            board,
            companion: Panel::of_notes(notes, description),
            is_stacked,
            least_scale: lattice.least_scale(),
        }
    }

    /// For a start that is too little, if there is room for the numbers.
    fn with_healths(self, room: Room) -> Result<Option<Panels>, Error> {
        let puzzle = self.story.puzzle;
        let fitting =
            |digits| Some(Lattice::within(room, puzzle, digits)).filter(|l| l.text_style.is_some());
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
            let companion = Panel::of_cells(part, "The most health on leaving each cell");
            Panels::pair(self.headed_board(lattice), companion, lattice)
        }))
    }

    fn with_needs(self, room: Room) -> Result<Panels, Error> {
        let (story, puzzle) = (self.story, self.story.puzzle);
        let lattice = match room.paper {
            Some(paper) => Lattice::for_paper(puzzle, paper)?,
            None => Lattice::for_table(puzzle, TABLE_SIDE)?,
        };
        let companion = if story.options.show == Show::Blank {
            let part = headed("Needs", &table::blank(puzzle, lattice), &[]);
            Panel::of_cells(part, "An empty table")
        } else {
            let part = headed("Needs", &table::needs(puzzle, lattice)?, &legend::of_needs(story));
            Panel::of_cells(part, table::DESCRIPTION)
        };
        Ok(Panels::pair(self.headed_board(lattice), companion, lattice))
    }

    fn headed_board(self, lattice: Lattice) -> Panel {
        let Self { story, heat, fates } = self;
        let map = map::draw(story, lattice, heat, fates);
        let part = headed("Board", &map, &legend::of_map(story, lattice, fates));
        Panel::of_cells(part, map::DESCRIPTION)
    }
}

/// A table with a heading over it, and the key to its marks under it.
fn headed(heading: &str, table: &Part, items: &[legend::Item]) -> Part {
    let style = PROSE.sized(16.0).bold();
    let mut part = Part::new(style.prose_width(heading), 16.0);
    part.text(style, (0.0, 15.0), Anchor::Start, heading);
    part.append(8.0, table);
    if !items.is_empty() {
        part.append(8.0, &legend::key(items, part.width));
    }
    part
}
