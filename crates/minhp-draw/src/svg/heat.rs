//! A board as colours: orange costs health and blue gives it.
//!
//! These two stay apart under all three common kinds of colour blindness. A value's magnitude is
//! the tint's opacity, so the same map works on light and dark paper.

use std::ops::Range;

use super::scene::{Brush, Element, Path, Rgb};
use super::shapes::Part;
use crate::story::{Cell, Puzzle};

const COSTS: Rgb = [0xf0, 0x7c, 0x12];
const GIVES: Rgb = [0x35, 0x94, 0xe6];

/// One of the tints: below zero for a cost, above it for a gain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade(i8);

impl Shade {
    const STEPS: i8 = 32;

    /// The shade of a value that is `share` of the scale, from -1 to 1.
    pub fn of(share: f64) -> Self {
        // The curve, and rounding away from zero, keep small values visible beside a huge one.
        let steps = (share.abs().powf(0.75) * f64::from(Self::STEPS)).ceil();
        Self(steps.copysign(share) as i8)
    }

    /// Every shade, in the order of [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (-Self::STEPS..=Self::STEPS).map(Self)
    }

    pub fn index(self) -> u8 {
        (self.0 + Self::STEPS) as u8
    }

    pub fn tint(self) -> Rgb {
        if self.0 < 0 { COSTS } else { GIVES }
    }

    pub fn opacity(self) -> f64 {
        f64::from(self.0.abs()) / f64::from(Self::STEPS)
    }
}

/// Paints rectangles in their shades, with one path for all those of a shade.
pub fn paint(part: &mut Part, outlines: impl Iterator<Item = (Shade, String)>) {
    let empty = |shade: Shade| {
        let brush = Brush::Translucent { opacity: shade.opacity() };
        Path { colour: shade.tint(), brush, data: String::new() }
    };
    let mut paths: Vec<_> = Shade::all().map(empty).collect();
    outlines.for_each(|(shade, outline)| paths[usize::from(shade.index())].data += &outline);
    part.elements.push(Element::Tiles { is_heat: true, paths });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// The mean of its cells, leaving out walls.
    Open(Shade),
    /// More than half of its cells are walls.
    Wall,
}

/// A board cut into tiles, each of which stands for one cell or for a block of cells.
pub struct Heat {
    pub down: Cuts,
    pub across: Cuts,
    /// The magnitude that has the strongest shade.
    pub scale: f64,
    /// Row after row.
    pub tiles: Vec<Tile>,
}

impl Heat {
    /// With at most `most` tiles a side. Each side shrinks on its own, so a thin board stays visible.
    pub fn of(puzzle: Puzzle<'_>, most: usize) -> Self {
        let (cells, cols) = (puzzle.board.cells(), puzzle.board.cols());
        let (down, across) = (Cuts::new(puzzle.board.rows(), most), Cuts::new(cols, most));
        let mean = |rows: Range<usize>, part: Range<usize>| {
            let block =
                rows.clone().flat_map(|row| puzzle.values(&cells[row * cols..][part.clone()]));
            let (sum, count) =
                block.fold((0, 0), |(sum, count), value| (sum + i128::from(value), count + 1));
            (2 * count >= rows.len() * part.len()).then(|| sum as f64 / count as f64)
        };
        let means: Vec<_> = down
            .runs()
            .flat_map(|rows| across.runs().map(move |part| mean(rows.clone(), part)))
            .collect();
        let largest = means.iter().flatten().fold(0.0, |largest, mean| mean.abs().max(largest));
        let scale = if largest > 0.0 { largest } else { 1.0 };
        let tile =
            |mean: Option<f64>| mean.map_or(Tile::Wall, |m| Tile::Open(Shade::of(m / scale)));
        Self { down, across, scale, tiles: means.into_iter().map(tile).collect() }
    }

    /// Each tile, with its row and column among the tiles.
    pub fn placed(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let cols = self.across.count;
        self.tiles
            .iter()
            .enumerate()
            .map(move |(index, &tile)| ((index / cols, index % cols), tile))
    }

    pub fn is_scaled_down(&self) -> bool {
        self.down.longest() * self.across.longest() > 1
    }
}

/// One side of a board, cut into runs whose lengths differ by at most one.
#[derive(Clone, Copy)]
pub struct Cuts {
    cells: usize,
    pub count: usize,
}

impl Cuts {
    fn new(cells: usize, most: usize) -> Self {
        Self { cells, count: cells.div_ceil(cells.div_ceil(most)) }
    }

    pub fn longest(self) -> usize {
        self.cells.div_ceil(self.count)
    }

    fn runs(self) -> impl Iterator<Item = Range<usize>> {
        let edge = move |run: usize| (run as u64 * self.cells as u64 / self.count as u64) as usize;
        (0..self.count).map(move |run| edge(run)..edge(run + 1))
    }

    /// The run that holds a cell.
    pub fn run_of(self, cell: usize) -> usize {
        (((cell as u64 + 1) * self.count as u64 - 1) / self.cells as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use minhp::{Board, Rules};

    use super::*;

    fn heat(board: &Board<'_>, most: usize) -> Heat {
        Heat::of(Puzzle { board, rules: Rules::new().wall(999) }, most)
    }

    fn open(shade: i8) -> Tile {
        Tile::Open(Shade(shade))
    }

    #[test]
    fn a_tile_is_the_mean_of_its_block() {
        let heat = heat(&Board::from_rows([[-8, -8, 9, -9, 0], [-8, -8, 2, 6, 16]]).unwrap(), 2);
        assert_eq!((heat.down.longest(), heat.across.longest(), heat.scale), (1, 3, 8.0));
        assert_eq!(heat.tiles, [-32, 0, -32, 32].map(open));
    }

    #[test]
    fn the_least_cost_shows_beside_the_greatest() {
        let heat = heat(&Board::from_rows([[i32::MIN, -1, 0, 1]]).unwrap(), 9);
        assert_eq!(heat.tiles, [-32, -1, 0, 1].map(open));
    }

    #[test]
    fn walls_are_in_no_mean_and_no_scale() {
        let heat = heat(&Board::from_rows([[999, -4, -8, 999, 999, 50]]).unwrap(), 2);
        assert_eq!((heat.scale, heat.tiles), (6.0, vec![open(-32), Tile::Wall]));
    }

    #[test]
    fn each_cell_is_in_the_run_that_holds_it() {
        for cuts in (1..60).map(|cells| Cuts::new(cells, 7)) {
            for (index, run) in cuts.runs().enumerate() {
                assert!(!run.is_empty() && run.into_iter().all(|cell| cuts.run_of(cell) == index));
            }
        }
    }
}
