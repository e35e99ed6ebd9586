//! A part of a picture, and the shapes that can be added to it.

use std::fmt::{self, Display};

use super::palette::{ALARM, Colour, INK, PAPER, QUIET};
use crate::markup::escape;

/// Across and down.
pub type Point = (f64, f64);

/// The width of a digit over the font's size, in the widest of the usual fonts.
pub const DIGIT_WIDTH: f64 = 0.64;
/// The same for the mean character of prose.
const LETTER_WIDTH: f64 = 0.53;
/// From the middle of a digit down to its baseline, over the font's size.
const HALF_DIGIT_HEIGHT: f64 = 0.35;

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

/// A way of writing text.
#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: f64,
    colour: Colour,
    is_bold: bool,
}

pub const TITLE: Lettering = Lettering { size: 24.0, colour: INK, is_bold: true };
pub const PROSE: Lettering = Lettering { size: 14.0, colour: INK, is_bold: false };
/// For the numbers along an axis.
pub const TICK: Lettering = Lettering { size: 12.0, colour: QUIET, is_bold: false };

impl Lettering {
    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    /// The room to leave for a number.
    pub fn number_width(self, number: &str) -> f64 {
        number.chars().count() as f64 * DIGIT_WIDTH * self.size
    }

    /// The room to leave for each character of prose.
    pub fn letter_width(self) -> f64 {
        self.size * if self.is_bold { DIGIT_WIDTH } else { LETTER_WIDTH }
    }

    pub fn prose_width(self, text: &str) -> f64 {
        text.chars().count() as f64 * self.letter_width()
    }

    /// The point on the baseline of a text whose digits are level with `point`.
    pub fn level_with(self, (x, y): Point) -> Point {
        (x, y + HALF_DIGIT_HEIGHT * self.size)
    }
}

/// Some SVG elements, and the room that they take.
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

    /// Grows to take another part, `gap` below what is here.
    pub fn append(&mut self, gap: f64, part: &Self) {
        self.place((0.0, self.height + gap), part);
        self.width = self.width.max(part.width);
        self.height += gap + part.height;
    }

    /// Text whose baseline passes through this point.
    pub fn text(&mut self, lettering: Lettering, (x, y): Point, anchor: Anchor, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "",
            Anchor::Middle => r#" text-anchor="middle""#,
            Anchor::End => r#" text-anchor="end""#,
        };
        let weight = if lettering.is_bold { r#" font-weight="bold""# } else { "" };
        self.add(format_args!(
            r#"<text x="{}" y="{}" font-size="{}" fill="{}"{weight}{anchor}>{}</text>"#,
            Px(x),
            Px(y),
            Px(lettering.size),
            lettering.colour,
            escape(text),
        ));
    }

    /// Text whose middle is at this point.
    pub fn label(&mut self, lettering: Lettering, centre: Point, text: &str) {
        self.text(lettering, lettering.level_with(centre), Anchor::Middle, text);
    }

    pub fn stroke(&mut self, colour: Colour, thickness: f64, path: &str) {
        let thickness = Px(thickness);
        self.path(
            format_args!(r#"fill="none" stroke="{colour}" stroke-width="{thickness}""#),
            path,
        );
    }

    pub fn dashes(&mut self, colour: Colour, thickness: f64, path: &str) {
        let (dash, thickness) = (Px(2.5 * thickness), Px(thickness));
        let line = format!(r#"fill="none" stroke="{colour}" stroke-width="{thickness}""#);
        self.path(format_args!(r#"{line} stroke-dasharray="{dash} {dash}""#), path);
    }

    pub fn fill(&mut self, colour: Colour, path: &str) {
        self.path(format_args!(r#"fill="{colour}""#), path);
    }

    /// A fill that lets what is under it show.
    pub fn wash(&mut self, colour: impl Display, opacity: f64, path: &str) {
        self.path(format_args!(r#"fill="{colour}" fill-opacity="{opacity:.2}""#), path);
    }

    fn path(&mut self, attributes: fmt::Arguments<'_>, path: &str) {
        if !path.is_empty() {
            self.add(format_args!(r#"<path {attributes} d="{path}"/>"#));
        }
    }

    /// The sign of the cell that a story is about, which is the same everywhere.
    pub fn diamond(&mut self, (x, y): Point, radius: f64) {
        let corners = [(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)];
        let outline = polyline(corners) + "z";
        self.stroke(PAPER, 3.0, &outline);
        self.fill(ALARM, &outline);
    }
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

/// The path around a circle that has been pulled apart sideways by `stretch`.
pub fn capsule((x, y): Point, radius: f64, stretch: f64) -> String {
    let (left, right) = (Px(x - stretch / 2.0), Px(x + stretch / 2.0));
    let (top, bottom, arc) =
        (Px(y - radius), Px(y + radius), format!("A{0} {0} 0 0 1", Px(radius)));
    format!("M{left} {top}H{right}{arc} {right} {bottom}H{left}{arc} {left} {top}z")
}

pub fn circle(centre: Point, radius: f64) -> String {
    capsule(centre, radius, 0.0)
}

/// The two strokes of an ×.
pub fn cross((x, y): Point, arm: f64) -> String {
    polyline([(x - arm, y - arm), (x + arm, y + arm)])
        + &polyline([(x + arm, y - arm), (x - arm, y + arm)])
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub fn round_step(least: f64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|first| first * 10u64.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX)
}
