//! A second number for each cell, to set beside the board: its need, its health, or a blank.

use std::collections::HashSet;

use minhp::Move;

use super::fate::Fates;
use super::lattice::Lattice;
use super::palette::{ALARM, Colour, HIGHLIGHT, INK, PAPER, QUIET, TILE};
use super::shapes::{PROSE, Part, Point, TextStyle, cross, polyline, rectangle};
use crate::story::{self, Cell, Puzzle};
use crate::{Error, words};

pub const DESCRIPTION: &str = "The table of needs, with an arrow to each chosen neighbour";

/// The needs, with an arrow from each to the neighbour that it chose. The route from the first
/// cell stands out.
pub fn needs(puzzle: Puzzle<'_>, lattice: Lattice) -> Result<Part, Error> {
    let (needs, style) = (puzzle.needs()?, text_style(lattice));
    let best = needs.choices_from((0, 0)).collect::<Vec<_>>();
    let route: HashSet<_> = story::cells(&best).filter(|&c| needs.at(c).is_some()).collect();
    let mut table = background(puzzle, lattice, |cell| route.contains(&cell));

    for (is_on_route, colour, size) in [(false, QUIET, 0.42), (true, INK, 0.56)] {
        let cells = puzzle.cells().filter(|cell| route.contains(cell) == is_on_route);
        let choices = cells.filter_map(|cell| Some((cell, needs.choice(cell)?)));
        let edges = choices.map(|(cell, way)| (lattice.edge_point(cell, way, 0.0, 0.0), way));
        arrows(&mut table, colour, size * style.size, edges);
    }
    for cell in puzzle.cells().filter(|&cell| !puzzle.is_wall(cell)) {
        let style = match needs.at(cell) {
            Some(_) if route.contains(&cell) => style.bold(),
            Some(_) => style,
            None => style.coloured(QUIET),
        };
        table.label(style, lattice.centre(cell), &words::need(needs.at(cell)));
    }
    Ok(lattice.numbered(&table))
}

/// The needs of the cells that are known, and nothing that would hint at the others.
pub fn some_needs(
    puzzle: Puzzle<'_>,
    lattice: Lattice,
    is_known: impl Fn(Cell) -> bool,
) -> Result<Part, Error> {
    let (needs, mut table) = (puzzle.needs()?, background(puzzle, lattice, |_| false));
    for cell in puzzle.cells().filter(|&cell| is_known(cell) && !puzzle.is_wall(cell)) {
        table.label(text_style(lattice), lattice.centre(cell), &words::need(needs.at(cell)));
    }
    Ok(lattice.numbered(&table))
}

/// The most health on leaving each cell, with a cross where routes die.
pub fn healths(
    puzzle: Puzzle<'_>,
    lattice: Lattice,
    health: impl Fn(Cell) -> Option<u64>,
    fates: &Fates,
) -> Part {
    let style = text_style(lattice);
    let mut table = background(puzzle, lattice, |cell| health(cell).is_some());
    let fatal = puzzle.cells().filter(|&cell| fates.is_fatal(cell));
    let crosses: String = fatal.map(|c| cross(lattice.centre(c), 0.3 * style.size)).collect();
    table.stroke(ALARM, style.size / 7.0, &crosses);
    for (cell, health) in puzzle.cells().filter_map(|cell| Some((cell, health(cell)?))) {
        table.label(style, lattice.centre(cell), &health.to_string());
    }
    lattice.numbered(&table)
}

/// Ruled boxes to write in.
pub fn blank(puzzle: Puzzle<'_>, lattice: Lattice) -> Part {
    let mut table = Part::new(lattice.size.0, lattice.size.1);
    lattice.draw_walls(&mut table, puzzle.walls());
    table.stroke(QUIET, 1.0, &(rectangle((0.0, 0.0), lattice.size) + &lattice.seams()));
    lattice.numbered(&table)
}

/// Arrows whose middles are at these points, and whose ends are `reach` from there.
pub fn arrows(
    part: &mut Part,
    colour: Colour,
    reach: f64,
    arrows: impl IntoIterator<Item = (Point, Move)>,
) {
    const OUTLINE: [Point; 7] = [
        (-1.0, -0.16),
        (0.0, -0.16),
        (0.0, -0.6),
        (1.0, 0.0),
        (0.0, 0.6),
        (0.0, 0.16),
        (-1.0, 0.16),
    ];
    let outline = |((x, y), way): (Point, Move)| {
        polyline(OUTLINE.map(|(along, aside)| match way {
            Move::Right => (x + along * reach, y + aside * reach),
            Move::Down => (x + aside * reach, y + along * reach),
        })) + "z"
    };
    part.fill(colour, &arrows.into_iter().map(outline).collect::<String>());
}

fn text_style(lattice: Lattice) -> TextStyle {
    lattice.text_style.unwrap_or(PROSE)
}

fn background(puzzle: Puzzle<'_>, lattice: Lattice, stands_out: impl Fn(Cell) -> bool) -> Part {
    let mut table = Part::new(lattice.size.0, lattice.size.1);
    table.fill(TILE, &rectangle((0.0, 0.0), lattice.size));
    let lit = puzzle.cells().filter(|&cell| stands_out(cell)).map(|cell| lattice.outline(cell));
    table.fill(HIGHLIGHT, &lit.collect::<String>());
    lattice.draw_walls(&mut table, puzzle.walls());
    table.stroke(PAPER, 2.0, &lattice.seams());
    table
}
