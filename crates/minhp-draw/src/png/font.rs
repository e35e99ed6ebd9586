//! Text as outlines, in a font that is embedded so that all machines make the same picture.

use ttf_parser::{Face, OutlineBuilder};
use zeno::{Command, Vector};

use crate::svg::scene::{Anchor, Text};

pub struct Fonts {
    regular: Face<'static>,
    bold: Face<'static>,
}

impl Fonts {
    pub fn new() -> Self {
        let face = |file| Face::parse(file, 0).expect("the embedded font is valid");
        Self {
            regular: face(include_bytes!("../../font/OpenSans-Regular.ttf")),
            bold: face(include_bytes!("../../font/OpenSans-Bold.ttf")),
        }
    }

    /// The text's outline, around its own point. The font has no kerning or ligatures, so each
    /// character is one glyph: a box, if the font lacks it.
    pub fn outline(&self, text: &Text) -> Vec<Command> {
        let face = if text.is_bold { &self.bold } else { &self.regular };
        let glyphs = text.content.chars().map(|c| face.glyph_index(c).unwrap_or_default());
        let advance = |glyph| f32::from(face.glyph_hor_advance(glyph).unwrap_or_default());
        let width: f32 = glyphs.clone().map(advance).sum();
        let left = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => -width / 2.0,
            Anchor::End => -width,
        };
        let scale = text.size as f32 / f32::from(face.units_per_em());
        let mut pen = Pen { left, scale, outline: Vec::new() };
        for glyph in glyphs {
            face.outline_glyph(glyph, &mut pen);
            pen.left += advance(glyph);
        }
        pen.outline
    }
}

struct Pen {
    /// Where the present glyph starts, in the font's units.
    left: f32,
    scale: f32,
    outline: Vec<Command>,
}

impl Pen {
    /// A font's `y` goes up, and a picture's down.
    fn point(&self, x: f32, y: f32) -> Vector {
        Vector::new((self.left + x) * self.scale, -y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.outline.push(Command::MoveTo(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.outline.push(Command::LineTo(self.point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.outline.push(Command::QuadTo(self.point(x1, y1), self.point(x, y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let controls = (self.point(x1, y1), self.point(x2, y2));
        self.outline.push(Command::CurveTo(controls.0, controls.1, self.point(x, y)));
    }

    fn close(&mut self) {
        self.outline.push(Command::Close);
    }
}
