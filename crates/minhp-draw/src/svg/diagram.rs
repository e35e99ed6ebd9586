//! Diagrams of a small board, for a page on which their cells can be clicked.

use minhp::Move;

use super::fate::Fates;
use super::heat::Heat;
use super::lattice::{Lattice, Room};
use super::panels::{Panel, Panels};
use super::shapes::Part;
use super::{chart, inline, legend, map, table};
use crate::Error;
use crate::story::{Cell, Finding, Puzzle, Story, Walk};

/// Two diagrams with this longer side fit on a laptop's screen beside the chart.
const SIDE: f64 = 304.0;
/// A board with a longer side than this has to scroll.
const LONGEST_UNSCROLLED: usize = 12;

/// A drawing with a box for each cell, and where those boxes are in it.
pub struct Diagram {
    /// The drawing.
    pub svg: String,
    /// What its marks mean, if it has any.
    pub key: Option<String>,
    /// The board's rows and columns.
    pub shape: Cell,
    /// The drawing's width and height.
    pub size: (f64, f64),
    /// The top-left corner of the first box.
    pub origin: (f64, f64),
    /// A box's width and height.
    pub pitch: (f64, f64),
    /// The height of the numbers' font.
    pub font_size: Option<f64>,
}

/// Draws the diagrams of one board, all of one size.
#[derive(Clone, Copy)]
pub struct Diagrams<'a> {
    puzzle: Puzzle<'a>,
    lattice: Lattice,
}

impl<'a> Diagrams<'a> {
    pub fn new(puzzle: Puzzle<'a>) -> Result<Self, Error> {
        Ok(Self { puzzle, lattice: Lattice::for_table(puzzle, SIDE)? })
    }

    pub fn board(self, story: &Story<'_>) -> Result<Diagram, Error> {
        let heat = Heat::of(self.puzzle, Room::DESK.tiles);
        let fates = Fates::of(story, &heat)?;
        let map = map::draw(story, self.lattice, &heat, fates.as_ref());
        let items = legend::of_map(story, self.lattice, fates.as_ref());
        Ok(self.diagram(Panel::of_cells(map, map::DESCRIPTION), &items))
    }

    pub fn route(self, moves: &[Move], start: u64) -> Result<Diagram, Error> {
        let walk = Walk::new(self.puzzle, moves.to_vec(), start);
        self.board(&Story::of(self.puzzle, Finding::Played(walk)))
    }

    pub fn needs(self, story: &Story<'_>) -> Result<Diagram, Error> {
        let table = table::needs(self.puzzle, self.lattice)?;
        Ok(self.diagram(Panel::of_cells(table, table::DESCRIPTION), &legend::of_needs(story)))
    }

    pub fn some_needs(self, is_known: impl Fn(Cell) -> bool) -> Result<Diagram, Error> {
        let table = table::some_needs(self.puzzle, self.lattice, is_known)?;
        Ok(self.diagram(Panel::of_cells(table, "The needs found so far"), &[]))
    }

    /// The health along the story's route, if it has one.
    pub fn chart(story: &Story<'_>) -> Option<String> {
        let chart = chart::draw(story, story.walk()?, legend::WIDTH);
        Some(inline(&Panel::of_notes(chart, "A chart of health along the route")))
    }

    /// A small map of the whole, for a board whose diagrams have to scroll.
    pub fn overview(self, story: &Story<'_>) -> Result<Option<String>, Error> {
        if self.lattice.rows.max(self.lattice.cols) <= LONGEST_UNSCROLLED {
            return Ok(None);
        }
        Ok(Some(inline(&Panels::new(story, Room::THUMBNAIL)?.board)))
    }

    fn diagram(self, panel: Panel, items: &[legend::Item]) -> Diagram {
        let Part { width, height, .. } = panel.part;
        let key = || Panel::of_notes(legend::key(items, legend::WIDTH), "The legend");
        Diagram {
            svg: inline(&panel),
            key: (!items.is_empty()).then(|| inline(&key())),
            shape: (self.lattice.rows, self.lattice.cols),
            size: (width.ceil(), height.ceil()),
            origin: self.lattice.origin(),
            pitch: self.lattice.pitch(),
            font_size: self.lattice.text_style.map(|style| style.size),
        }
    }
}
