//! The board as a heat map, with the story's marks on it.

use base64::prelude::{BASE64_STANDARD, Engine};
use png::ColorType;

use super::fate::Fates;
use super::heat::{self, Heat, Shade, Tile};
use super::lattice::Lattice;
use super::palette::{PAPER, QUIET, TILE, WALL};
use super::routes;
use super::shapes::{Part, Px, rectangle};
use crate::pixels;
use crate::story::Story;

pub const DESCRIPTION: &str = "The board: orange cells cost health, and blue ones give it";
/// More tiles than this are one embedded image, which is far smaller than their outlines.
const MOST_OUTLINES: usize = 4096;
/// A tile's side in that image. LibreOffice and librsvg blur an image as they stretch it, and would
/// smear single pixels into each other.
const PIXELS: usize = 3;
/// Seams between smaller tiles would hide their colour.
const SMALLEST_SEAMED: f64 = 10.0;

pub fn draw(story: &Story<'_>, lattice: Lattice, heat: &Heat, fates: Option<&Fates>) -> Part {
    let tiling = Lattice { rows: heat.down.count, cols: heat.across.count, ..lattice };
    let mut map = Part::new(lattice.size.0, lattice.size.1);
    map.fill(TILE, &rectangle((0.0, 0.0), lattice.size));
    if heat.tiles.len() > MOST_OUTLINES {
        image(&mut map, heat);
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

    if let Some(lettering) = lattice.lettering {
        for cell in story.puzzle.cells() {
            let is_faded = fates.is_some_and(|fates| fates.is_beyond_reach(cell));
            let lettering = if is_faded { lettering.coloured(QUIET) } else { lettering };
            if let Some(value) = story.puzzle.value(cell) {
                map.label(lettering, lattice.centre(cell), &value.to_string());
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

/// A few see-through pixels for each tile, stretched over the map.
fn image(map: &mut Part, heat: &Heat) {
    // A wall's colour follows the shades in the palette.
    let wall = Shade::all().count() as u8;
    let index = |tile: &Tile| if let Tile::Open(shade) = tile { shade.index() } else { wall };
    let line = |tiles: &[Tile]| tiles.iter().flat_map(|tile| [index(tile); PIXELS]).collect();
    let lines = heat.tiles.chunks(heat.across.count).map(line);
    let indices: Vec<_> = lines.flat_map(|line: Vec<_>| line.repeat(PIXELS)).collect();
    let [width, height] = [heat.across, heat.down].map(|cuts| (cuts.count * PIXELS) as u32);
    let file = pixels::encode(width, height, &indices, |encoder| {
        let opacities = Shade::all().map(|shade| (shade.opacity() * 255.0) as u8);
        encoder.set_color(ColorType::Indexed);
        encoder
            .set_palette(Shade::all().flat_map(Shade::tint).chain(WALL.rgb()).collect::<Vec<_>>());
        encoder.set_trns(opacities.chain([u8::MAX]).collect::<Vec<_>>());
    });
    // Inkscape 1.2 knows only `xlink:href`, and Chromium keeps edges sharp only for `pixelated`.
    map.add(format_args!(
        "<image data-heat=\"\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" \
         image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" \
         xlink:href=\"data:image/png;base64,{}\"/>",
        Px(map.width),
        Px(map.height),
        BASE64_STANDARD.encode(file),
    ));
}
