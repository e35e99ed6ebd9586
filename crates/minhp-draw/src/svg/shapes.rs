//! A part of a picture, and the shapes that can be added to it.

use std::fmt::{self, Display};

use crate::heat::Shade;
use crate::markup::escape;
use crate::picture::Point;

/// The width of a digit over the font's size, in the widest of the usual fonts.
pub const DIGIT_WIDTH: f64 = 0.64;
/// The font size of the class `tick`.
pub const TICK_SIZE: f64 = 11.0;

/// A length, written to a tenth of a pixel.
pub struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 10.0).round() / 10.0).fmt(f)
    }
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Some SVG elements, and the room that they take. Classes are those of picture.css.
pub struct Part {
    pub width: f64,
    pub height: f64,
    pub elements: String,
}

impl Part {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, elements: String::new() }
    }

    pub fn add(&mut self, element: impl Display) {
        self.elements += &format!("{element}\n");
    }

    /// Puts another part here, with its top-left corner at this point.
    pub fn place(&mut self, (x, y): Point, part: &Self) {
        let (x, y) = (Px(x), Px(y));
        self.add(format_args!("<g transform=\"translate({x} {y})\">\n{}</g>", part.elements));
    }

    /// Text whose baseline passes through this point.
    pub fn text(&mut self, class: &str, (x, y): Point, anchor: Anchor, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let (class, x, y) = (class_attribute(class), Px(x), Px(y));
        self.add(format_args!(r#"<text{class} x="{x}" y="{y}"{anchor}>{}</text>"#, escape(text)));
    }

    pub fn stroke(&mut self, class: &str, thickness: f64, path: &str) {
        let thickness = Px(thickness);
        self.add(format_args!(r#"<path class="{class}" stroke-width="{thickness}" d="{path}"/>"#));
    }

    /// Without a class, the fill is ink.
    pub fn fill(&mut self, class: &str, path: &str) {
        self.add(format_args!(r#"<path{} d="{path}"/>"#, class_attribute(class)));
    }

    /// Tinted rectangles on a ground of this size, with one path for all those of a shade.
    pub fn tiles(&mut self, ground: Point, tiles: impl Iterator<Item = (Shade, String)>) {
        let mut paths: Vec<_> = Shade::all().map(|shade| (shade, String::new())).collect();
        tiles.for_each(|(shade, outline)| paths[usize::from(shade.index())].1 += &outline);
        self.fill("tile", &rectangle((0.0, 0.0), ground));
        self.add(r#"<g class="heat" shape-rendering="crispEdges">"#);
        for (shade, path) in paths.iter().filter(|(_, path)| !path.is_empty()) {
            let ([red, green, blue], opacity) = (shade.tint(), shade.opacity());
            self.add(format_args!(
                r##"<path fill="#{red:02x}{green:02x}{blue:02x}" fill-opacity="{opacity:.2}" d="{path}"/>"##
            ));
        }
        self.add("</g>");
    }

    /// The bottleneck's sign, which is the same everywhere.
    pub fn diamond(&mut self, (x, y): Point, radius: f64) {
        let corners = [(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)];
        let outline = polyline(corners) + "z";
        self.stroke("halo", 3.0, &outline);
        self.fill("alarm", &outline);
    }
}

fn class_attribute(class: &str) -> String {
    if class.is_empty() { String::new() } else { format!(r#" class="{class}""#) }
}

/// The path through these points.
pub fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let points: Vec<_> = points.into_iter().map(|(x, y)| format!("{} {}", Px(x), Px(y))).collect();
    format!("M{}", points.join(" "))
}

/// The path around the rectangle with these opposite corners.
pub fn rectangle((left, top): Point, (right, bottom): Point) -> String {
    format!("M{0} {1}H{2}V{3}H{0}z", Px(left), Px(top), Px(right), Px(bottom))
}

/// The width of a tick's label.
pub fn tick_width(label: &str) -> f64 {
    label.len() as f64 * DIGIT_WIDTH * TICK_SIZE
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub fn round_step(least: f64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|first| first * 10u64.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX)
}
