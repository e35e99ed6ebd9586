//! Health along the route.

use super::shapes::{Anchor, Part, Px, TICK_SIZE, polyline, round_step, tick_width};
use crate::picture::{Picture, Point};
use crate::words;

const HEIGHT: f64 = 224.0;
/// The top and the bottom of the plot.
const TOP: f64 = 56.0;
const BOTTOM: f64 = HEIGHT - 22.0;
/// Steps that are this far apart each get a dot.
const DOT_SPACING: f64 = 10.0;

/// Where steps and healths fall on the chart.
struct Axes {
    left: f64,
    right: f64,
    steps: usize,
    /// The health between one level line and the next, and the lines above that of zero.
    level: u64,
    levels: u64,
}

impl Axes {
    fn at(&self, (step, health): (usize, u64)) -> Point {
        (self.left + step as f64 * self.spacing(), self.y(health as f64 / self.level as f64))
    }

    fn y(&self, levels: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * levels / self.levels as f64
    }

    fn spacing(&self) -> f64 {
        (self.right - self.left) / self.steps as f64
    }
}

pub fn draw(picture: &Picture<'_>, width: f64) -> Part {
    let points = picture.health(width as usize / 2);
    let highest = points.iter().map(|&(_, health)| health).max().unwrap_or(1);
    let level = round_step(highest as f64 / 5.0);
    let levels = highest.div_ceil(level);
    let labels: Vec<_> = (0..=levels).map(|line| brief(line as f64 * level as f64)).collect();
    let gutter = labels.iter().map(|label| tick_width(label)).fold(0.0, f64::max);
    let steps = picture.route.health().len();
    let axes = Axes { left: gutter + 16.0, right: width - 12.0, steps, level, levels };

    let mut chart = Part::new(width, HEIGHT);
    chart.text("strong", (0.0, 13.0), Anchor::Start, "Health after each step");
    for (line, label) in labels.iter().enumerate() {
        let y = axes.y(line as f64);
        chart.stroke("rule", 1.0, &polyline([(gutter + 6.0, y), (width, y)]));
        chart.text("tick", (gutter, y + 0.35 * TICK_SIZE), Anchor::End, label);
    }
    step_numbers(&mut chart, &axes);

    let step = picture.route.bottleneck_step() + 1;
    let lowest = axes.at((step, picture.route.health()[step - 1]));
    bottleneck_label(&mut chart, picture, lowest);
    curve(&mut chart, &axes, &points);
    chart.diamond(lowest, 7.0);
    chart
}

fn step_numbers(chart: &mut Part, axes: &Axes) {
    let label = tick_width(&axes.steps.to_string());
    let least = (label * 1.5 + 8.0).max((tick_width("start") + label) / 2.0 + 4.0);
    for step in (0..=axes.steps).step_by(round_step(least / axes.spacing()) as usize) {
        let (x, _) = axes.at((step, 0));
        let text = if step == 0 { "start".into() } else { step.to_string() };
        if x + tick_width(&text) / 2.0 <= chart.width {
            chart.text("tick", (x, BOTTOM + 19.0), Anchor::Middle, &text);
        }
    }
}

fn bottleneck_label(chart: &mut Part, picture: &Picture<'_>, (x, y): Point) {
    let label = format!("bottleneck {}", words::place(picture.route.bottleneck()));
    let half = tick_width(&label) / 2.0;
    let middle = x.min(chart.width - half).max(half);
    chart.text("tick alarm strong", (middle, 34.0), Anchor::Middle, &label);
    chart.add(format_args!(
        r#"<path class="alarm-line" stroke-dasharray="2 4" d="M{} 40V{}"/>"#,
        Px(x),
        Px(y)
    ));
}

fn curve(chart: &mut Part, axes: &Axes, points: &[(usize, u64)]) {
    let line = polyline(points.iter().map(|&point| axes.at(point)));
    chart.fill("area", &format!("{line}V{}H{}z", Px(BOTTOM), Px(axes.left)));
    if axes.spacing() < DOT_SPACING {
        return chart.stroke("route", 1.5, &line);
    }
    chart.stroke("route", 2.0, &line);
    let dots = points.iter().map(|&point| polyline([axes.at(point)]) + "h0");
    chart.stroke("route", 6.5, &dots.collect::<String>());

    let widest = points.iter().map(|point| tick_width(&point.1.to_string())).fold(0.0, f64::max);
    // The first and the last label have only the chart's margins to spread into.
    if widest + 8.0 > axes.spacing().min(36.0) {
        return;
    }
    for &(step, health) in points {
        let ((x, y), label) = (axes.at((step, health)), health.to_string());
        // A copy underneath clears the lines away from around the digits.
        chart.text("tick strong halo wide", (x, y - 11.0), Anchor::Middle, &label);
        chart.text("tick strong ink", (x, y - 11.0), Anchor::Middle, &label);
    }
}

/// A round number in few characters: `40000`, `1.5e9`.
fn brief(number: f64) -> String {
    if number < 1e6 { number.to_string() } else { format!("{number:.1e}").replace(".0e", "e") }
}
