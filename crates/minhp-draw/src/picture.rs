//! What every kind of picture shows, whatever its size in pixels.

use minhp::{Board, Route};

use super::words;

/// Across and down.
pub type Point = (f64, f64);

/// More points than this add nothing to a line that can be seen.
const MOST_POINTS: usize = 2000;

pub struct Picture<'a> {
    pub board: &'a Board<'a>,
    pub route: &'a Route,
    pub title: String,
    /// The file, the board and its size.
    pub source: String,
    /// The bottleneck, and why no less will do.
    pub caption: String,
}

impl<'a> Picture<'a> {
    pub fn new(board: &'a Board<'a>, title: &str, route: &'a Route) -> Self {
        Self {
            board,
            route,
            title: words::answer(route),
            source: words::source(board, title),
            caption: words::reason(board, route),
        }
    }

    /// The middle of a cell, on a map of this size.
    pub fn centre(&self, (row, col): (usize, usize), (width, height): Point) -> Point {
        let share = |index: usize, count: usize| (index as f64 + 0.5) / count as f64;
        (share(col, self.board.cols()) * width, share(row, self.board.rows()) * height)
    }

    /// The route's ends and corners on a map of this size. A long route is sampled.
    pub fn trail(&self, size: Point) -> Vec<Point> {
        let count = self.route.health().len();
        let (stride, bottleneck) = (count.div_ceil(MOST_POINTS), self.route.bottleneck_step());
        let mut corners: Vec<(usize, usize)> = Vec::new();
        for (step, cell) in self.route.cells().enumerate() {
            if step % stride == 0 || step == bottleneck || step + 1 == count {
                if matches!(corners[..], [.., from, _] if from.0 == cell.0 || from.1 == cell.1) {
                    corners.pop();
                }
                corners.push(cell);
            }
        }
        corners.into_iter().map(|cell| self.centre(cell, size)).collect()
    }

    /// `(step, health)`, from the start as step 0. A long route is cut into at most `runs` runs,
    /// of which the lowest and highest points are kept, so that no dip goes missing.
    pub fn health(&self, runs: usize) -> Vec<(usize, u64)> {
        let health = self.route.health();
        let mut points = vec![(0, self.route.min_health())];
        let length = health.len().div_ceil(runs);
        for first in (0..health.len()).step_by(length) {
            let run = (first..health.len()).take(length).map(|index| (index + 1, health[index]));
            points.extend(run.clone().min_by_key(|point| point.1));
            points.extend(run.max_by_key(|point| point.1));
        }
        points.push((health.len(), health[health.len() - 1]));
        points.sort_unstable();
        points.dedup();
        points
    }

    /// The size of a map whose longer side is `long`. The other is stretched to `least` if need be.
    pub fn map_size(&self, long: f64, least: f64) -> Point {
        let (rows, cols) = (self.board.rows() as f64, self.board.cols() as f64);
        let side = |cells: f64| (cells * long / rows.max(cols)).max(least).round();
        (side(cols), side(rows))
    }
}
