//! A board as colours: orange costs health and blue gives it.
//!
//! These two stay apart under all three common kinds of colour blindness. A cell's size is the
//! tint's opacity, so the same map works on light and dark paper.

use minhp::Board;

pub type Rgb = [u8; 3];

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

/// A grid of tiles, each of which stands for one cell, or for the mean of a block of cells.
pub struct Heat {
    pub rows: usize,
    pub cols: usize,
    /// The most rows and columns of cells in a tile.
    pub block: (usize, usize),
    /// The size of value that has the strongest shade.
    pub scale: f64,
    /// Row after row.
    pub shades: Vec<Shade>,
}

impl Heat {
    /// With at most `most` tiles a side. Each side shrinks on its own, so a thin board stays visible.
    pub fn of(board: &Board<'_>, most: usize) -> Self {
        let block = (board.rows().div_ceil(most), board.cols().div_ceil(most));
        let (rows, cols) = (board.rows().div_ceil(block.0), board.cols().div_ceil(block.1));
        let (row_edges, col_edges) = (edges(board.rows(), rows), edges(board.cols(), cols));

        let mut means = Vec::with_capacity(rows * cols);
        for down in row_edges.windows(2) {
            for across in col_edges.windows(2) {
                let run = |row| &board.cells()[row * board.cols()..][across[0]..across[1]];
                let sum: i128 = (down[0]..down[1]).flat_map(run).map(|&c| i128::from(c)).sum();
                means.push(sum as f64 / ((down[1] - down[0]) * (across[1] - across[0])) as f64);
            }
        }
        let largest = means.iter().fold(0.0, |largest, mean| mean.abs().max(largest));
        let scale = if largest > 0.0 { largest } else { 1.0 };
        let shades = means.iter().map(|mean| Shade::of(mean / scale)).collect();
        Self { rows, cols, block, scale, shades }
    }
}

/// Where `cells` divide into `tiles` runs whose lengths differ by at most one.
fn edges(cells: usize, tiles: usize) -> Vec<usize> {
    (0..=tiles as u64).map(|tile| (tile * cells as u64 / tiles as u64) as usize).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_is_the_mean_of_its_block() {
        let board = Board::from_rows([[-8, -8, 9, -9, 0], [-8, -8, 2, 6, 16]]).unwrap();
        let heat = Heat::of(&board, 2);
        assert_eq!((heat.rows, heat.cols, heat.block, heat.scale), (2, 2, (1, 3), 8.0));
        assert_eq!(heat.shades, [Shade(-32), Shade(0), Shade(-32), Shade(32)]);
    }

    #[test]
    fn the_least_cost_shows_beside_the_greatest() {
        let heat = Heat::of(&Board::from_rows([[i32::MIN, -1, 0, 1]]).unwrap(), 9);
        assert_eq!(heat.shades, [Shade(-32), Shade(-1), Shade(0), Shade(1)]);
    }
}
