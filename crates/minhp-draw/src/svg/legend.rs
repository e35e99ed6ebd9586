//! What the map's colours and marks mean.

use super::map::RouteStyle;
use super::shapes::{Anchor, Part, rectangle};
use crate::heat::{Heat, Shade};

pub const WIDTH: f64 = 340.0;
const BAR_HEIGHT: f64 = 12.0;
/// Odd, so that the middle one is zero.
const SWATCHES: i32 = 17;

pub fn draw(heat: &Heat, style: RouteStyle) -> Part {
    let mut legend = Part::new(WIDTH, 80.0);
    match style {
        RouteStyle::Corridor => legend.stroke("route", 2.0, &rectangle((1.0, 2.0), (23.0, 14.0))),
        RouteStyle::Line => legend.stroke("route", 2.8, "M2 3H12V13H22"),
    }
    legend.text("", (31.0, 12.5), Anchor::Start, "route");
    legend.diamond((99.0, 8.0), 7.0);
    legend.text("", (113.0, 12.5), Anchor::Start, "bottleneck");

    legend.text("quiet", (0.0, 39.0), Anchor::Start, "costs health");
    legend.text("quiet", (WIDTH, 39.0), Anchor::End, "gives health");
    legend.place((0.0, 46.0), &bar());
    // A cell is a whole number, but a mean need not be.
    let scale = match heat.scale {
        scale if scale.fract() == 0.0 || scale >= 100.0 => format!("{scale:.0}"),
        scale => format!("{scale:.*}", (2.0 - scale.log10().floor()) as usize),
    };
    legend.text("tick", (0.0, 73.0), Anchor::Start, &format!("-{scale}"));
    legend.text("tick", (WIDTH / 2.0, 73.0), Anchor::Middle, "0");
    legend.text("tick", (WIDTH, 73.0), Anchor::End, &format!("+{scale}"));

    let (rows, cols) = heat.block;
    if rows * cols > 1 {
        let note = format!("Scaled down: a tile is the mean of up to {rows}×{cols} cells.");
        legend.text("tick", (0.0, 92.0), Anchor::Start, &note);
        legend.height += 18.0;
    }
    legend
}

fn bar() -> Part {
    let mut bar = Part::new(WIDTH, BAR_HEIGHT);
    let edge = |swatch: i32| WIDTH * f64::from(swatch) / f64::from(SWATCHES);
    let swatches = (0..SWATCHES).map(|swatch| {
        let shade = Shade::of(f64::from(2 * swatch) / f64::from(SWATCHES - 1) - 1.0);
        (shade, rectangle((edge(swatch), 0.0), (edge(swatch + 1), BAR_HEIGHT)))
    });
    bar.tiles((WIDTH, BAR_HEIGHT), swatches);
    bar
}
