//! The heat map with its route, as pixels.

use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::heat::{Heat, Rgb, Shade};
use super::picture::{Picture, Point};

/// The most tiles a side, and the size in pixels that the longer side aims for.
const SIDE: usize = 1000;
const LARGEST_TILE: usize = 120;
const THINNEST_MAP: usize = 64;
/// Room for the bottleneck's ring at the board's edge.
const MARGIN: usize = 32;

// The light colours of svg/picture.css.
const PAPER: Rgb = [0xff, 0xff, 0xff];
const TILE: Rgb = [0xf3, 0xf2, 0xee];
const INK: Rgb = [0x1b, 0x20, 0x29];
const ALARM: Rgb = [0xa3, 0x10, 0x6f];

pub fn file(picture: &Picture<'_>) -> Vec<u8> {
    let heat = Heat::of(picture.board, SIDE);
    let (width, height) = map_pixels(picture, &heat);
    let mut canvas = Canvas::new(width, height);
    canvas.tiles(&heat);

    let size = (width as f64, height as f64);
    let trail = picture.trail(size);
    let thickness = (width as f64 / heat.cols as f64 / 5.0).clamp(4.5, 9.0);
    for (colour, radius) in [(PAPER, thickness / 2.0 + 2.0), (INK, thickness / 2.0)] {
        for ends in trail.windows(2) {
            canvas.line(ends[0], ends[1], radius, colour);
        }
    }
    let spot = picture.centre(picture.route.bottleneck(), size);
    for (colour, halo) in [(PAPER, 2.5), (ALARM, 0.0)] {
        canvas.shape(spot, spot, MARGIN as f64, colour, |(x, y)| {
            let ring = (x.hypot(y) - 24.0).abs() - 2.5;
            let diamond = (x.abs() + y.abs() - 12.0) / std::f64::consts::SQRT_2;
            ring.min(diamond) - halo
        });
    }
    encode(canvas.width, canvas.height, canvas.pixels.as_flattened(), |encoder| {
        encoder.set_color(ColorType::Rgb);
    })
}

/// One see-through pixel for each tile, for an SVG to stretch.
pub(super) fn tiles(heat: &Heat) -> Vec<u8> {
    let indices: Vec<_> = heat.shades.iter().map(|shade| shade.index()).collect();
    encode(heat.cols, heat.rows, &indices, |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(Shade::all().flat_map(Shade::tint).collect::<Vec<_>>());
        encoder.set_trns(Shade::all().map(|s| (s.opacity() * 255.0) as u8).collect::<Vec<_>>());
    })
}

fn encode(
    width: usize,
    height: usize,
    data: &[u8],
    describe: impl FnOnce(&mut Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_depth(BitDepth::Eight);
    // On a noisy board the default level takes several times as long, and saves little.
    encoder.set_deflate_compression(DeflateCompression::Level(2));
    // There are few colours, which repeat better than their differences do.
    encoder.set_filter(Filter::NoFilter);
    describe(&mut encoder);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(data)?;
        writer.finish()
    });
    written.expect("the sizes agree, and a Vec takes every write");
    bytes
}

/// A whole number of pixels for each tile, so that all tiles look alike.
fn map_pixels(picture: &Picture<'_>, heat: &Heat) -> (usize, usize) {
    let long = SIDE.min(picture.board.rows().max(picture.board.cols()) * LARGEST_TILE);
    let (width, height) = picture.map_size(long as f64, THINNEST_MAP as f64);
    let side =
        |pixels: f64, tiles: usize| (pixels / tiles as f64).round().max(1.0) as usize * tiles;
    (side(width, heat.cols), side(height, heat.rows))
}

/// A map and its margin. Points are measured from the map's top-left corner.
struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    fn new(map_width: usize, map_height: usize) -> Self {
        let (width, height) = (map_width + 2 * MARGIN, map_height + 2 * MARGIN);
        Self { width, height, pixels: vec![PAPER; width * height] }
    }

    fn tiles(&mut self, heat: &Heat) {
        let colours: Vec<_> = Shade::all().map(|s| blend(TILE, s.tint(), s.opacity())).collect();
        let across = (self.width - 2 * MARGIN) / heat.cols;
        let down = (self.height - 2 * MARGIN) / heat.rows;
        let gap = across.min(down).saturating_sub(1).min(32) / 16;
        for (index, shade) in heat.shades.iter().enumerate() {
            let (left, top) = (index % heat.cols * across, index / heat.cols * down);
            for y in top..top + down - gap {
                self.pixels[(MARGIN + y) * self.width + MARGIN + left..][..across - gap]
                    .fill(colours[usize::from(shade.index())]);
            }
        }
    }

    /// A line with round ends, which runs right and down as a route does.
    fn line(&mut self, from: Point, to: Point, radius: f64, colour: Rgb) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        self.shape(from, to, radius + 1.0, colour, |(x, y)| {
            let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
            (x - along * dx).hypot(y - along * dy) - radius
        });
    }

    /// Paints a shape that lies within `reach` of the box from `from` to `to`. `outside` gives the
    /// distance to its edge, negative within, from a point measured from `from`.
    fn shape(
        &mut self,
        from: Point,
        to: Point,
        reach: f64,
        colour: Rgb,
        outside: impl Fn(Point) -> f64,
    ) {
        let margin = MARGIN as f64;
        let span = |low: f64, high: f64, limit: usize| {
            (low + margin - reach) as usize..((high + margin + reach) as usize + 1).min(limit)
        };
        for y in span(from.1, to.1, self.height) {
            for x in span(from.0, to.0, self.width) {
                let point = (x as f64 + 0.5 - margin - from.0, y as f64 + 0.5 - margin - from.1);
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = blend(*pixel, colour, (0.5 - outside(point)).clamp(0.0, 1.0));
            }
        }
    }
}

fn blend(under: Rgb, over: Rgb, opacity: f64) -> Rgb {
    let mix = |under: u8, over: u8| f64::from(under) * (1.0 - opacity) + f64::from(over) * opacity;
    std::array::from_fn(|channel| mix(under[channel], over[channel]).round() as u8)
}
