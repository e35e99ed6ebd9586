//! Which tiles of a map a route can reach, and where every route dies.

use super::heat::{Heat, Tile};
use super::lattice::Lattice;
use super::palette::{ALARM, Colour, PAPER};
use super::scene::{Brush, Element, Path};
use super::shapes::{Part, cross, rectangle};
use crate::Error;
use crate::story::{Cell, Finding, Story};

/// How much of the paper shows on a tile that no route gets to.
pub const FADE: f64 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// A route survives some cell of it.
    Reached,
    /// Routes enter it, and none survives.
    Fatal,
    /// No route gets as far.
    Beyond,
    Wall,
}

pub struct Fates {
    cols: usize,
    /// For each tile, row after row.
    fates: Vec<Fate>,
}

impl Fates {
    /// There are none for a story that follows one route.
    pub fn of(story: &Story<'_>, heat: &Heat) -> Result<Option<Self>, Error> {
        let Some(reach) = story.reach() else { return Ok(None) };
        let cols = heat.across.count;
        let mut reached = vec![false; heat.tiles.len()];
        reach.for_each_survived(|(row, col)| {
            reached[heat.down.run_of(row) * cols + heat.across.run_of(col)] = true;
        })?;

        let can_die = !matches!(story.finding, Finding::WalledOff(_));
        let is_reached = |(row, col): Cell| reached[row * cols + col];
        let is_entered = |(row, col): Cell| {
            (row, col) == (0, 0)
                || (row > 0 && is_reached((row - 1, col)))
                || (col > 0 && is_reached((row, col - 1)))
        };
        let fate = |(at, tile)| match tile {
            Tile::Wall => Fate::Wall,
            _ if is_reached(at) => Fate::Reached,
            _ if can_die && is_entered(at) => Fate::Fatal,
            _ => Fate::Beyond,
        };
        Ok(Some(Self { cols, fates: heat.placed().map(fate).collect() }))
    }

    pub fn is_fatal(&self, (row, col): Cell) -> bool {
        self.fates[row * self.cols + col] == Fate::Fatal
    }

    pub fn is_beyond_reach(&self, (row, col): Cell) -> bool {
        self.fates[row * self.cols + col] == Fate::Beyond
    }

    pub fn any_fatal(&self) -> bool {
        self.fates.contains(&Fate::Fatal)
    }

    /// Fades what is out of reach. A fatal tile gets a cross beside its value, or else is filled.
    pub fn draw(&self, map: &mut Part, tiling: Lattice) {
        let path = |colour: Colour, brush, fate| Path {
            colour: colour.rgb(),
            brush,
            data: self.outlines(fate, tiling),
        };
        let mut paths = vec![path(PAPER, Brush::Translucent { opacity: FADE }, Fate::Beyond)];
        if tiling.text_style.is_none() {
            paths.push(path(ALARM, Brush::Fill, Fate::Fatal));
        }
        map.elements.push(Element::Tiles { is_heat: false, paths });
        if tiling.text_style.is_some() {
            let arm = tiling.pitch().1 / 14.0;
            let cells = (0..self.fates.len()).map(|index| (index / self.cols, index % self.cols));
            let corners = cells.filter(|&cell| self.is_fatal(cell)).map(|cell| tiling.corner(cell));
            let crosses = corners.map(|(x, y)| cross((x + 2.6 * arm, y + 2.6 * arm), arm));
            map.stroke(ALARM, 0.65 * arm, &crosses.collect::<String>());
        }
    }

    /// The tiles with this fate, with one rectangle for each run of them in a row.
    fn outlines(&self, fate: Fate, tiling: Lattice) -> String {
        let mut path = String::new();
        for (row, fates) in self.fates.chunks(self.cols).enumerate() {
            let mut col = 0;
            for run in fates.chunk_by(Fate::eq) {
                let end = col + run.len();
                if run[0] == fate {
                    path += &rectangle(tiling.corner((row, col)), tiling.corner((row + 1, end)));
                }
                col = end;
            }
        }
        path
    }
}
