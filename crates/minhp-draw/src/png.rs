//! The SVG, rendered as pixels.

use png::ColorType;
use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, Resolvers, Tree};

use crate::{Error, memory, pixels};

/// Pixels for each of the SVG's, so that a slide is sharp...
const SCALE: f32 = 2.0;
/// ...unless that would make more than this.
const MOST_PIXELS: f32 = 8e6;
/// The renderer's memory for each byte of SVG, mostly in outlines of digits: a table full of long
/// numbers was measured to take about 70.
const BYTES_PER_SVG_BYTE: usize = 128;
const PURPOSE: &str = "the PNG";

pub fn render(svg: &str) -> Result<Vec<u8>, Error> {
    memory::check_room(svg.len() * BYTES_PER_SVG_BYTE, PURPOSE)?;
    let resolvers = Resolvers { font: &PackedFont, ..Resolvers::default() };
    let tree =
        Tree::from_str(svg, &usvg::Options::default(), &resolvers).expect("our SVG is sound");
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min((MOST_PIXELS / (width * height)).sqrt());
    // Rounded down, so that the paper covers every pixel.
    let size = IntSize::from_wh((width * scale) as u32, (height * scale) as u32);
    let size = size.expect("a picture has margins");

    // The pixels, and as much again for a layer or the file.
    memory::check_room(size.width() as usize * size.height() as usize * 4 * 2, PURPOSE)?;
    let mut pixmap = Pixmap::new(size.width(), size.height()).expect("the size is bounded");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixels::encode(size.width(), size.height(), pixmap.data(), |encoder| {
        encoder.set_color(ColorType::Rgba);
    }))
}

/// Answers every call for a font with our own, so that all machines make the same picture.
struct PackedFont;

const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);

impl FontResolver for PackedFont {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(if font.weight() > 500 { BOLD } else { REGULAR })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let bytes: &[u8] = match key {
            BOLD => include_bytes!("../font/OpenSans-Bold.ttf"),
            _ => include_bytes!("../font/OpenSans-Regular.ttf"),
        };
        Some(FontData::new(bytes, 0))
    }
}
