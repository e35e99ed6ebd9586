//! What the colours and the marks mean.

use minhp::Move;

use super::fate::{FADE, Fates};
use super::heat::{self, Heat, Shade};
use super::lattice::Lattice;
use super::palette::{ALARM, BETTER, HIGHLIGHT, INK, PAPER, QUIET, RULE, TILE};
use super::shapes::{Anchor, PROSE, Part, TICK, circle, cross, rectangle};
use super::table;
use crate::story::{Finding, Story};

pub const WIDTH: f64 = 340.0;
const SYMBOL: (f64, f64) = (24.0, 16.0);
const MIDDLE: (f64, f64) = (SYMBOL.0 / 2.0, SYMBOL.1 / 2.0);
const LINE_HEIGHT: f64 = 24.0;
const BAR_HEIGHT: f64 = 12.0;
/// Odd, so that the middle one is zero.
const SWATCHES: i32 = 17;

/// A small drawing, and what it stands for.
pub struct Item {
    symbol: Part,
    name: &'static str,
}

fn item(name: &'static str, draw: impl FnOnce(&mut Part)) -> Item {
    let mut symbol = Part::new(SYMBOL.0, SYMBOL.1);
    draw(&mut symbol);
    Item { symbol, name }
}

fn swatch() -> String {
    rectangle((0.0, 0.0), SYMBOL)
}

/// The marks that this story puts on its map.
pub fn of_map(story: &Story<'_>, lattice: Lattice, fates: Option<&Fates>) -> Vec<Item> {
    const BEND: &str = "M2 3H12V13H22";
    let has_values = lattice.text_style.is_some();
    let route = |name, colour| {
        item(name, |symbol| match has_values {
            true => {
                symbol.stroke(colour, 2.0, &rectangle((1.0, 1.0), (SYMBOL.0 - 1.0, SYMBOL.1 - 1.0)))
            }
            false => symbol.stroke(colour, 2.8, BEND),
        })
    };
    let route_name =
        if matches!(story.finding, Finding::Tried(_)) { "this route" } else { "route" };
    let better = |symbol: &mut Part| match has_values {
        true => symbol.stroke(BETTER, 2.0, &circle(MIDDLE, 7.5)),
        false => symbol.dashes(BETTER, 2.8, "M2 8H23"),
    };
    let fatal = |symbol: &mut Part| match has_values {
        true => symbol.stroke(ALARM, 2.2, &cross(MIDDLE, 4.5)),
        false => symbol.fill(ALARM, &swatch()),
    };
    let faded = |symbol: &mut Part| {
        heat::paint(symbol, [(Shade::of(-0.6), swatch())].into_iter());
        symbol.tint(PAPER, FADE, &swatch());
        symbol.stroke(RULE, 1.0, &swatch());
    };
    let wall = |symbol: &mut Part| {
        Lattice { rows: 1, cols: 1, size: SYMBOL, ..lattice }
            .draw_walls(symbol, [(0, 0)].into_iter());
    };
    let items = [
        story.walk().map(|_| route(route_name, INK)),
        story.focus().map(|focus| item(focus.name, |symbol| symbol.diamond(MIDDLE, 7.0))),
        story.better().map(|_| item("a best route", better)),
        matches!(story.finding, Finding::OverCap(_)).then(|| route("costs too much", ALARM)),
        fates.filter(|fates| fates.any_fatal()).map(|_| item("routes die here", fatal)),
        fates.map(|_| item("out of reach", faded)),
        story.puzzle.has_walls().then(|| item("wall", wall)),
    ];
    items.into_iter().flatten().collect()
}

/// The marks in a table of needs.
pub fn of_needs(story: &Story<'_>) -> Vec<Item> {
    let arrow = |symbol: &mut Part| table::arrows(symbol, QUIET, 9.0, [(MIDDLE, Move::Right)]);
    let infinity = |symbol: &mut Part| symbol.label(PROSE.sized(18.0).coloured(QUIET), MIDDLE, "∞");
    let items = [
        Some(item("neighbour chosen", arrow)),
        story.is_possible().then(|| item("best route", |symbol| symbol.fill(HIGHLIGHT, &swatch()))),
        story.puzzle.has_dead_ends().then(|| item("impossible", infinity)),
    ];
    items.into_iter().flatten().collect()
}

/// The items in lines of at most `width`.
pub fn key(items: &[Item], width: f64) -> Part {
    let mut key = Part::new(0.0, 0.0);
    let mut left = f64::INFINITY;
    for Item { symbol, name } in items {
        let length = SYMBOL.0 + 7.0 + PROSE.prose_width(name);
        if left + length > width {
            (left, key.height) = (0.0, key.height + LINE_HEIGHT);
        }
        let top = key.height - LINE_HEIGHT;
        key.place((left, top), symbol);
        let at = PROSE.level_with((left + SYMBOL.0 + 7.0, top + SYMBOL.1 / 2.0));
        key.text(PROSE, at, Anchor::Start, name);
        key.width = key.width.max(left + length);
        left += length + 16.0;
    }
    key
}

/// The values that the colours stand for.
pub fn scale(heat: &Heat, has_walls: bool) -> Part {
    let mut scale = Part::new(WIDTH, 52.0);
    let quiet = PROSE.coloured(QUIET);
    scale.text(quiet, (0.0, 13.0), Anchor::Start, "costs health");
    scale.text(quiet, (WIDTH, 13.0), Anchor::End, "gives health");
    scale.place((0.0, 20.0), &bar());
    // A cell is a whole number, but a mean need not be.
    let most = match heat.scale {
        most if most.fract() == 0.0 || most >= 100.0 => format!("{most:.0}"),
        most => format!("{most:.*}", (2.0 - most.log10().floor()) as usize),
    };
    scale.text(TICK, (0.0, 48.0), Anchor::Start, &format!("-{most}"));
    scale.text(TICK, (WIDTH / 2.0, 48.0), Anchor::Middle, "0");
    scale.text(TICK, (WIDTH, 48.0), Anchor::End, &format!("+{most}"));

    if heat.is_scaled_down() {
        let (rows, cols) = (heat.down.longest(), heat.across.longest());
        let mean = format!("Scaled down: a tile is the mean of up to {rows}×{cols} cells.");
        let walls = has_walls.then_some("It is drawn as a wall if most of them are walls.");
        for note in [&*mean].into_iter().chain(walls) {
            scale.height += 18.0;
            scale.text(TICK, (0.0, scale.height - 4.0), Anchor::Start, note);
        }
    }
    scale
}

fn bar() -> Part {
    let mut bar = Part::new(WIDTH, BAR_HEIGHT);
    let edge = |swatch: i32| WIDTH * f64::from(swatch) / f64::from(SWATCHES);
    let swatches = (0..SWATCHES).map(|swatch| {
        let shade = Shade::of(f64::from(2 * swatch) / f64::from(SWATCHES - 1) - 1.0);
        (shade, rectangle((edge(swatch), 0.0), (edge(swatch + 1), BAR_HEIGHT)))
    });
    bar.fill(TILE, &rectangle((0.0, 0.0), (WIDTH, BAR_HEIGHT)));
    heat::paint(&mut bar, swatches);
    bar
}
