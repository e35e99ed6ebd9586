//! A picture's elements, painted as pixels.

mod canvas;
mod font;

use png::ColorType;
use zeno::{Cap, Fill, Join, PathData, Stroke, Transform};

use crate::svg::Part;
use crate::svg::scene::{Brush, Element, Mosaic, Path, Px};
use crate::{Error, memory, pixels};
use canvas::{Canvas, Paint};
use font::Fonts;

/// Pixels for each of the SVG's, so that a slide is sharp...
const SCALE: f32 = 2.0;
/// ...unless that would make more than this.
const MOST_PIXELS: f32 = 8e6;
/// Three for the pixel, and the rest for the shape being painted, or for the file.
const BYTES_PER_PIXEL: usize = 8;

pub fn render(page: &Part) -> Result<Vec<u8>, Error> {
    let (width, height) = (page.width as f32, page.height as f32);
    let scale = SCALE.min((MOST_PIXELS / (width * height)).sqrt());
    // Rounded down, so that the paper covers every pixel.
    let (width, height) = ((width * scale) as usize, (height * scale) as usize);
    memory::check_room(width * height * BYTES_PER_PIXEL, "the PNG")?;

    let mut canvas = Canvas::new(width, height);
    paint(&mut canvas, &Fonts::new(), &page.elements, Transform::scale(scale, scale));
    Ok(pixels::encode(width as u32, height as u32, canvas.bytes(), |encoder| {
        encoder.set_color(ColorType::Rgb);
    }))
}

fn paint(canvas: &mut Canvas, fonts: &Fonts, elements: &[Element], to_pixels: Transform) {
    for element in elements {
        match element {
            Element::Group((x, y), elements) => {
                paint(canvas, fonts, elements, to_pixels.pre_translate(length(*x), length(*y)));
            }
            Element::Path(path) => smooth(canvas, path, to_pixels),
            Element::Tiles { paths, .. } => {
                paths.iter().for_each(|path| tiles(canvas, path, to_pixels));
            }
            Element::Mosaic(map) => mosaic(canvas, map, to_pixels),
            Element::Text(text) => {
                let to_pixels = to_pixels.pre_translate(length(text.at.0), length(text.at.1));
                let paint = Paint::new(text.colour, 1.0);
                canvas.shape(&fonts.outline(text), Fill::NonZero.into(), to_pixels, paint);
            }
        }
    }
}

/// As the SVG has it.
fn length(exact: f64) -> f32 {
    Px(exact).rounded() as f32
}

fn paint_of(path: &Path) -> Paint {
    Paint::new(
        path.colour,
        if let Brush::Translucent { opacity } = path.brush { opacity } else { 1.0 },
    )
}

fn smooth(canvas: &mut Canvas, path: &Path, to_pixels: Transform) {
    let line = |thickness| *Stroke::new(length(thickness)).cap(Cap::Round).join(Join::Round);
    let pattern;
    let style = match path.brush {
        Brush::Fill | Brush::Translucent { .. } => Fill::NonZero.into(),
        Brush::Stroke { thickness } => line(thickness).into(),
        Brush::Dashes { thickness, length: dash } => {
            pattern = [length(dash); 2];
            (*line(thickness).dash(&pattern, 0.0)).into()
        }
    };
    let outline: Vec<_> = path.data.as_str().commands().collect();
    canvas.shape(&outline, style, to_pixels, paint_of(path));
}

fn tiles(canvas: &mut Canvas, path: &Path, to_pixels: Transform) {
    for rectangle in path.data.split_inclusive('z') {
        let outline: Vec<_> = rectangle.commands().collect();
        let bounds = zeno::bounds(&outline[..], Fill::NonZero, Some(to_pixels));
        canvas.rectangle(bounds.min, bounds.max, paint_of(path));
    }
}

fn mosaic(canvas: &mut Canvas, mosaic: &Mosaic, to_pixels: Transform) {
    let width = length(mosaic.size.0) / mosaic.cols as f32;
    let height = length(mosaic.size.1) / mosaic.rows() as f32;
    let corner = |row: usize, col: usize| {
        to_pixels.transform_point((col as f32 * width, row as f32 * height).into())
    };
    for (index, &tile) in mosaic.tiles.iter().enumerate() {
        let (row, col) = (index / mosaic.cols, index % mosaic.cols);
        let (colour, opacity) = mosaic.palette[usize::from(tile)];
        canvas.rectangle(corner(row, col), corner(row + 1, col + 1), Paint::new(colour, opacity));
    }
}
