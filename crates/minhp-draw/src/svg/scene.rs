//! The elements of a picture. They display as SVG, and `png` paints them.

use std::fmt::{self, Display};

use base64::prelude::{BASE64_STANDARD, Engine};
use png::ColorType;

use crate::markup::escape;
use crate::pixels;

/// Across and down.
pub type Point = (f64, f64);
pub type Rgb = [u8; 3];

/// A length, written to a tenth of a pixel.
pub struct Px(pub f64);

impl Px {
    pub fn rounded(&self) -> f64 {
        (self.0 * 10.0).round() / 10.0
    }
}

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded().fmt(f)
    }
}

/// A colour as CSS writes it.
pub struct Hex(pub Rgb);

impl Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[derive(Clone)]
pub enum Element {
    /// Elements whose origin is at this point.
    Group(Point, Vec<Element>),
    Path(Path),
    /// Filled paths of upright rectangles alone. Their edges go to whole pixels, so that no seam
    /// shows where two meet. Those of a heat map are dimmed on a dark screen.
    Tiles {
        is_heat: bool,
        paths: Vec<Path>,
    },
    Mosaic(Mosaic),
    Text(Text),
}

#[derive(Clone)]
pub struct Path {
    pub colour: Rgb,
    pub brush: Brush,
    /// In SVG's notation.
    pub data: String,
}

/// Lines have round ends and corners.
#[derive(Clone, Copy)]
pub enum Brush {
    Fill,
    Translucent { opacity: f64 },
    Stroke { thickness: f64 },
    Dashes { thickness: f64, length: f64 },
}

/// A heat map of very many tiles, which an SVG holds as an image.
#[derive(Clone)]
pub struct Mosaic {
    pub size: Point,
    pub cols: usize,
    /// Each tile's place in the palette, row after row.
    pub tiles: Vec<u8>,
    /// Colours and their opacities.
    pub palette: Vec<(Rgb, f64)>,
}

#[derive(Clone)]
pub struct Text {
    /// A point on the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub colour: Rgb,
    pub is_bold: bool,
    pub content: String,
}

/// The part of a text that is at its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Group((x, y), elements) => {
                writeln!(f, r#"<g transform="translate({} {})">"#, Px(*x), Px(*y))?;
                elements.iter().try_for_each(|element| element.fmt(f))?;
                writeln!(f, "</g>")
            }
            Self::Tiles { is_heat, paths } => {
                let heat = if *is_heat { r#" data-heat="""# } else { "" };
                writeln!(f, r#"<g{heat} shape-rendering="crispEdges">"#)?;
                paths.iter().try_for_each(|path| path.fmt(f))?;
                writeln!(f, "</g>")
            }
            Self::Path(path) => path.fmt(f),
            Self::Mosaic(mosaic) => mosaic.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.data.is_empty() {
            return Ok(());
        }
        let colour = Hex(self.colour);
        let line = |width| format!(r#"fill="none" stroke="{colour}" stroke-width="{}""#, Px(width));
        let paint = match self.brush {
            Brush::Fill => format!(r#"fill="{colour}""#),
            Brush::Translucent { opacity } => {
                format!(r#"fill="{colour}" fill-opacity="{opacity:.2}""#)
            }
            Brush::Stroke { thickness } => line(thickness),
            Brush::Dashes { thickness, length } => {
                format!(r#"{} stroke-dasharray="{1} {1}""#, line(thickness), Px(length))
            }
        };
        writeln!(f, r#"<path {paint} d="{}"/>"#, self.data)
    }
}

impl Mosaic {
    /// A tile's side in the image. LibreOffice and librsvg blur an image as they stretch it, and
    /// would smear single pixels into each other.
    const PIXELS: usize = 3;

    pub fn rows(&self) -> usize {
        self.tiles.len() / self.cols
    }

    fn image(&self) -> Vec<u8> {
        let line = |tiles: &[u8]| tiles.iter().flat_map(|&tile| [tile; Self::PIXELS]).collect();
        let lines = self.tiles.chunks(self.cols).map(line);
        let indices: Vec<_> = lines.flat_map(|line: Vec<_>| line.repeat(Self::PIXELS)).collect();
        let [width, height] = [self.cols, self.rows()].map(|tiles| (tiles * Self::PIXELS) as u32);
        pixels::encode(width, height, &indices, |encoder| {
            let colours = self.palette.iter().flat_map(|&(colour, _)| colour);
            let opacities = self.palette.iter().map(|(_, opacity)| (opacity * 255.0) as u8);
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(colours.collect::<Vec<_>>());
            encoder.set_trns(opacities.collect::<Vec<_>>());
        })
    }
}

impl Display for Mosaic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Inkscape 1.2 knows only `xlink:href`, and Chromium keeps edges sharp only for `pixelated`.
        writeln!(
            f,
            "<image data-heat=\"\" width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" \
             image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\" \
             xlink:href=\"data:image/png;base64,{}\"/>",
            Px(self.size.0),
            Px(self.size.1),
            BASE64_STANDARD.encode(self.image()),
        )
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let anchor = match self.anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let weight = if self.is_bold { r#" font-weight="bold""# } else { "" };
        writeln!(
            f,
            r#"<text x="{}" y="{}" font-size="{}" fill="{}"{weight}{anchor}>{}</text>"#,
            Px(self.at.0),
            Px(self.at.1),
            Px(self.size),
            Hex(self.colour),
            escape(&self.content),
        )
    }
}
