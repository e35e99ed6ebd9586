//! A part of a picture, and the shapes that can be added to it.

use super::palette::{ALARM, Colour, INK, PAPER, QUIET};
pub use super::scene::{Anchor, Point, Px};
use super::scene::{Brush, Element, Path, Text};

/// The width of a digit over the font's size, in the widest of the usual fonts.
pub const DIGIT_WIDTH: f64 = 0.64;
/// The same for the mean character of prose.
const LETTER_WIDTH: f64 = 0.53;
/// From the middle of a digit down to its baseline, over the font's size.
const HALF_DIGIT_HEIGHT: f64 = 0.35;

/// A font's size, colour and weight.
#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f64,
    colour: Colour,
    is_bold: bool,
}

pub const TITLE: TextStyle = TextStyle { size: 24.0, colour: INK, is_bold: true };
pub const PROSE: TextStyle = TextStyle { size: 14.0, colour: INK, is_bold: false };
/// For the numbers along an axis.
pub const TICK: TextStyle = TextStyle { size: 12.0, colour: QUIET, is_bold: false };

impl TextStyle {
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

/// Some elements, and the room that they take.
pub struct Part {
    pub width: f64,
    pub height: f64,
    pub elements: Vec<Element>,
}

impl Part {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, elements: Vec::new() }
    }

    /// Puts another part here, with its top-left corner at this point.
    pub fn place(&mut self, at: Point, part: &Self) {
        self.elements.push(Element::Group(at, part.elements.clone()));
    }

    /// Grows to take another part, `gap` below what is here.
    pub fn append(&mut self, gap: f64, part: &Self) {
        self.place((0.0, self.height + gap), part);
        self.width = self.width.max(part.width);
        self.height += gap + part.height;
    }

    /// Text whose baseline passes through this point.
    pub fn text(&mut self, style: TextStyle, at: Point, anchor: Anchor, text: &str) {
        let TextStyle { size, colour, is_bold } = style;
        let (colour, content) = (colour.rgb(), text.to_owned());
        self.elements.push(Element::Text(Text { at, anchor, size, colour, is_bold, content }));
    }

    /// Text whose middle is at this point.
    pub fn label(&mut self, style: TextStyle, centre: Point, text: &str) {
        self.text(style, style.level_with(centre), Anchor::Middle, text);
    }

    pub fn stroke(&mut self, colour: Colour, thickness: f64, path: &str) {
        self.path(colour, Brush::Stroke { thickness }, path);
    }

    pub fn dashes(&mut self, colour: Colour, thickness: f64, path: &str) {
        self.path(colour, Brush::Dashes { thickness, length: 2.5 * thickness }, path);
    }

    pub fn fill(&mut self, colour: Colour, path: &str) {
        self.path(colour, Brush::Fill, path);
    }

    /// A translucent fill.
    pub fn tint(&mut self, colour: Colour, opacity: f64, path: &str) {
        self.path(colour, Brush::Translucent { opacity }, path);
    }

    fn path(&mut self, colour: Colour, brush: Brush, data: &str) {
        let path = Path { colour: colour.rgb(), brush, data: data.to_owned() };
        self.elements.push(Element::Path(path));
    }

    /// The marker of the cell that a story is about, which is the same everywhere.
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

/// How many ticks apart labels go, if each needs `room` and ticks are `pitch` apart.
pub fn label_stride(room: f64, pitch: f64) -> usize {
    usize::try_from(round_step(room / pitch)).unwrap_or(usize::MAX)
}
