//! Opaque pixels, and painting on them.

use zeno::{Command, Mask, Style, Transform, Vector};

use crate::svg::scene::Rgb;

/// An opacity or a coverage of 1.
const FULL: u32 = u8::MAX as u32;
/// Coverage is rounded to a multiple of this. Finer edges look the same, and make a larger file.
const COVERAGE_STEP: u32 = FULL / 15;

#[derive(Clone, Copy)]
pub struct Paint {
    colour: Rgb,
    opacity: u32,
}

impl Paint {
    pub fn new(colour: Rgb, opacity: f64) -> Self {
        Self { colour, opacity: (opacity * f64::from(FULL)).round() as u32 }
    }

    /// Blends this into pixels, of which it covers `coverage`.
    fn blend(self, pixels: &mut [Rgb], coverage: u32) {
        let share = (self.opacity * coverage + FULL / 2) / FULL;
        if share == FULL {
            return pixels.fill(self.colour);
        }
        let [red, green, blue] = self.colour.map(|channel| u32::from(channel) * share + FULL / 2);
        let mix = |old: u8, new: u32| ((u32::from(old) * (FULL - share) + new) / FULL) as u8;
        for pixel in pixels {
            *pixel = [mix(pixel[0], red), mix(pixel[1], green), mix(pixel[2], blue)];
        }
    }
}

pub struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![Rgb::default(); width * height] }
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Paints a shape with smooth edges.
    pub fn shape(&mut self, outline: &[Command], style: Style, to_pixels: Transform, paint: Paint) {
        let (mask, place) = Mask::new(outline).style(style).transform(Some(to_pixels)).render();
        for (y, coverages) in (place.top..).zip(mask.chunks(place.width.max(1) as usize)) {
            let mut x = place.left;
            for run in coverages.chunk_by(u8::eq) {
                let end = x + run.len() as i32;
                if run[0] > 0 {
                    let steps = (u32::from(run[0]) + COVERAGE_STEP / 2) / COVERAGE_STEP;
                    paint.blend(self.span(y, x, end), steps * COVERAGE_STEP);
                }
                x = end;
            }
        }
    }

    /// Paints the pixels whose centres lie between these corners.
    pub fn rectangle(&mut self, top_left: Vector, bottom_right: Vector, paint: Paint) {
        let [left, top, right, bottom] =
            [top_left.x, top_left.y, bottom_right.x, bottom_right.y].map(|at| at.round() as i32);
        (top..bottom).for_each(|y| paint.blend(self.span(y, left, right), FULL));
    }

    /// What lies on the canvas of this part of a row.
    fn span(&mut self, y: i32, left: i32, right: i32) -> &mut [Rgb] {
        let [left, right] = [left, right].map(|x| (x.max(0) as usize).min(self.width));
        match usize::try_from(y) {
            Ok(y) if y < self.height => &mut self.pixels[y * self.width..][left..right],
            _ => &mut [],
        }
    }
}

#[test]
fn paint_mixes_by_coverage_and_stays_on_the_canvas() {
    use zeno::{Fill, PathData};

    let (mut canvas, white) = (Canvas::new(3, 2), [255; 3]);
    let outline: Vec<_> = "M-5 -5H1.4V1H-5z".commands().collect();
    canvas.shape(&outline, Fill::NonZero.into(), Transform::IDENTITY, Paint::new(white, 1.0));
    canvas.rectangle((0.6, 0.6).into(), (9.0, 9.0).into(), Paint::new(white, 0.2));
    assert_eq!(canvas.pixels, [255, 102, 0, 0, 51, 51].map(|grey| [grey; 3]));
}
