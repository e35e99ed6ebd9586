//! Routes on a map, and the cell that the story is about.
//!
//! Among values a route is a corridor, whose two sides leave the numbers clear. Without values it
//! is a line.

use std::ops::RangeInclusive;

use minhp::Move;

use super::lattice::Lattice;
use super::palette::{ALARM, BETTER, INK, PAPER};
use super::shapes::{Part, capsule, circle, polyline};
use crate::story::{Cell, Story, Walk};

/// More points than this add nothing to a line that can be seen.
const MOST_POINTS: usize = 2000;

pub fn draw(map: &mut Part, story: &Story<'_>, lattice: Lattice) {
    match lattice.text_style {
        Some(style) => among_values(map, story, lattice, style.size),
        None => as_lines(map, story, lattice),
    }
}

fn among_values(map: &mut Part, story: &Story<'_>, lattice: Lattice, font: f64) {
    let thickness = (lattice.pitch().1 / 16.0).clamp(2.5, 3.5);
    if let Some(walk) = story.walk() {
        map.stroke(INK, thickness, &corridor(lattice, &walk.cells().collect::<Vec<_>>()));
    }
    let focus = story.focus().map(|focus| focus.cell);
    if let Some(focus) = focus {
        let blamed: Vec<_> = match story.walk().zip(story.blamed_steps()) {
            Some((walk, steps)) => cells_of(walk, steps).collect(),
            None => vec![focus],
        };
        map.stroke(ALARM, thickness + 1.5, &corridor(lattice, &blamed));
    }

    if let Some((walk, steps)) = story.better() {
        ringed_route(map, lattice, walk, steps);
    }
    if let Some(walk) = story.walk() {
        let size = 0.34 * font;
        let arrowhead =
            |(cell, &way)| {
                let corners = [(-0.6, -1.0), (0.9, 0.0), (-0.6, 1.0)];
                polyline(corners.map(|(along, aside)| {
                    lattice.edge_point(cell, way, along * size, aside * size)
                }))
            };
        let arrowheads: String = walk.cells().zip(&walk.moves).map(arrowhead).collect();
        map.stroke(PAPER, 2.5, &arrowheads);
        map.fill(INK, &arrowheads);
    }
    if let Some((row, col)) = focus {
        map.diamond(lattice.corner((row, col + 1)), (lattice.pitch().1 / 5.0).clamp(6.0, 8.0));
    }
}

/// The path around some cells, each of which is right of the one before or below it.
fn corridor(lattice: Lattice, cells: &[Cell]) -> String {
    // Each move crosses an edge, whose two ends extend the upper and the lower side.
    let (mut upper, mut lower) = (vec![cells[0]], Vec::new());
    for (&(row, col), next) in cells.iter().zip(&cells[1..]) {
        if next.0 == row {
            upper.push((row, col + 1));
            lower.extend([(row + 1, col), (row + 1, col + 1)]);
        } else {
            upper.extend([(row, col + 1), (row + 1, col + 1)]);
            lower.push((row + 1, col));
        }
    }
    let (row, col) = cells[cells.len() - 1];
    upper.extend([(row, col + 1), (row + 1, col + 1), (row + 1, col)]);
    polyline(upper.iter().chain(lower.iter().rev()).map(|&corner| lattice.corner(corner))) + "z"
}

/// A second route, as joined rings around its values.
fn ringed_route(map: &mut Part, lattice: Lattice, walk: &Walk<'_>, steps: RangeInclusive<usize>) {
    let (width, height) = lattice.pitch();
    let (radius, inset) = (0.39 * height, 0.11 * height);
    let moves = &walk.moves[steps.start() - 1..];
    let ring = |cell| capsule(lattice.centre(cell), radius, width - height);
    let link = |(cell, &way): (Cell, &Move)| {
        polyline([-inset, inset].map(|along| lattice.edge_point(cell, way, along, 0.0)))
    };
    let rings: String = cells_of(walk, steps.clone()).map(ring).collect();
    let links: String = cells_of(walk, steps).zip(moves).map(link).collect();
    map.stroke(BETTER, (height / 20.0).clamp(1.6, 3.0), &(rings + &links));
}

fn as_lines(map: &mut Part, story: &Story<'_>, lattice: Lattice) {
    let focus = story.focus().map(|focus| focus.cell);
    if let Some((walk, steps)) = story.better() {
        let line = trail(lattice, walk, steps, None);
        map.stroke(PAPER, 6.0, &line);
        map.dashes(BETTER, 2.8, &line);
    }
    if let Some((walk, blamed)) = story.walk().zip(story.blamed_steps()) {
        let line = trail(lattice, walk, 1..=story.puzzle.steps(), focus);
        map.stroke(PAPER, 6.0, &line);
        map.stroke(INK, 2.8, &line);
        if blamed.start() < blamed.end() {
            map.stroke(ALARM, 4.5, &trail(lattice, walk, blamed, None));
        }
    }
    if let Some(spot) = focus.map(|cell| lattice.centre(cell)) {
        map.stroke(PAPER, 6.5, &circle(spot, 14.0));
        map.stroke(ALARM, 3.0, &circle(spot, 14.0));
        map.diamond(spot, 7.0);
    }
}

/// The line through the ends and corners of these steps. Many steps are sampled, but never so as
/// to miss the cell `through`.
fn trail(
    lattice: Lattice,
    walk: &Walk<'_>,
    steps: RangeInclusive<usize>,
    through: Option<Cell>,
) -> String {
    let last = steps.end() - steps.start();
    let stride = (last + 1).div_ceil(MOST_POINTS);
    let mut corners: Vec<Cell> = Vec::new();
    for (index, cell) in cells_of(walk, steps).enumerate() {
        if index % stride == 0 || index == last || Some(cell) == through {
            if matches!(corners[..], [.., from, _] if from.0 == cell.0 || from.1 == cell.1) {
                corners.pop();
            }
            corners.push(cell);
        }
    }
    polyline(corners.into_iter().map(|cell| lattice.centre(cell)))
}

fn cells_of(walk: &Walk<'_>, steps: RangeInclusive<usize>) -> impl Iterator<Item = Cell> {
    walk.cells().take(*steps.end()).skip(steps.start() - 1)
}
