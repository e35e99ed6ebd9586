//! The board as a heat map, with the story's marks on it.

use super::fate::Fates;
use super::heat::{self, Heat, Shade, Tile};
use super::lattice::Lattice;
use super::palette::{PAPER, QUIET, TILE, WALL};
use super::routes;
use super::scene::{Element, Mosaic};
use super::shapes::{Part, rectangle};
use crate::story::Story;

pub const DESCRIPTION: &str = "The board: orange cells cost health, and blue ones give it";
/// More tiles than this are a mosaic, whose SVG is far smaller than their outlines.
const MOST_OUTLINES: usize = 4096;
/// Seams between smaller tiles would hide their colour.
const SMALLEST_SEAMED: f64 = 10.0;

pub fn draw(story: &Story<'_>, lattice: Lattice, heat: &Heat, fates: Option<&Fates>) -> Part {
    let tiling = Lattice { rows: heat.down.count, cols: heat.across.count, ..lattice };
    let mut map = Part::new(lattice.size.0, lattice.size.1);
    map.fill(TILE, &rectangle((0.0, 0.0), lattice.size));
    if heat.tiles.len() > MOST_OUTLINES {
        map.elements.push(Element::Mosaic(mosaic(lattice, heat)));
    } else {
        outlines(&mut map, tiling, heat);
    }
    if let Some(fates) = fates {
        fates.draw(&mut map, tiling);
    }
    let narrowest = tiling.pitch().0.min(tiling.pitch().1);
    if narrowest >= SMALLEST_SEAMED {
        map.stroke(PAPER, if narrowest < 36.0 { 1.0 } else { 2.0 }, &tiling.seams());
    }
    routes::draw(&mut map, story, lattice);

    if let Some(style) = lattice.text_style {
        for cell in story.puzzle.cells() {
            let is_faded = fates.is_some_and(|fates| fates.is_beyond_reach(cell));
            let style = if is_faded { style.coloured(QUIET) } else { style };
            if let Some(value) = story.puzzle.value(cell) {
                map.label(style, lattice.centre(cell), &value.to_string());
            }
        }
    }
    lattice.numbered(&map)
}

fn outlines(map: &mut Part, tiling: Lattice, heat: &Heat) {
    let open = heat.placed().filter_map(|(at, tile)| match tile {
        Tile::Open(shade) => Some((shade, tiling.outline(at))),
        Tile::Wall => None,
    });
    heat::paint(map, open);
    tiling.draw_walls(map, heat.placed().filter(|(_, tile)| *tile == Tile::Wall).map(|(at, _)| at));
}

fn mosaic(lattice: Lattice, heat: &Heat) -> Mosaic {
    let mut palette: Vec<_> = Shade::all().map(|shade| (shade.tint(), shade.opacity())).collect();
    let wall = palette.len() as u8;
    palette.push((WALL.rgb(), 1.0));
    let index = |tile: &Tile| if let Tile::Open(shade) = tile { shade.index() } else { wall };
    let tiles = heat.tiles.iter().map(index).collect();
    Mosaic { size: lattice.size, cols: heat.across.count, tiles, palette }
}
