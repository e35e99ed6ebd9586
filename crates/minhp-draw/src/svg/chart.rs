//! Health along the route.

use super::palette::{ALARM, BETTER, INK, PAPER, QUIET, RULE};
use super::shapes::{
    Anchor, PROSE, Part, Point, Px, TICK, capsule, circle, label_stride, polyline, rectangle,
    round_step,
};
use crate::story::{Story, Walk};
use crate::words;

const HEIGHT: f64 = 234.0;
/// The top and the bottom of the plot.
const TOP: f64 = 60.0;
const BOTTOM: f64 = HEIGHT - 24.0;
/// Steps that are this far apart each get a dot.
const DOT_SPACING: f64 = 10.0;

/// The health after a step. The start is step 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sample {
    step: usize,
    health: i128,
}

/// Where steps and healths fall on the chart.
struct Axes {
    left: f64,
    right: f64,
    steps: usize,
    /// The healths of the level lines, from the lowest up. Zero is among them.
    levels: Vec<i128>,
}

impl Axes {
    fn new(healths: impl Iterator<Item = i128>, steps: usize, width: f64) -> Self {
        let (low, high) = healths.fold((0, 1), |(low, high), h| (h.min(low), h.max(high)));
        let apart = i128::from(round_step((high - low) as f64 / 5.0));
        let lines = low.div_euclid(apart)..=(high + apart - 1) / apart;
        let levels: Vec<_> = lines.map(|line| line * apart).collect();
        let gutter =
            levels.iter().map(|&level| TICK.number_width(&brief(level))).fold(0.0, f64::max);
        Self { left: gutter + 16.0, right: width - 12.0, steps, levels }
    }

    fn at(&self, Sample { step, health }: Sample) -> Point {
        (self.x(step), self.y(health))
    }

    fn x(&self, step: usize) -> f64 {
        self.left + step as f64 * self.spacing()
    }

    fn y(&self, health: i128) -> f64 {
        let (low, high) = (self.levels[0], self.levels[self.levels.len() - 1]);
        BOTTOM - (BOTTOM - TOP) * (health - low) as f64 / (high - low) as f64
    }

    fn spacing(&self) -> f64 {
        (self.right - self.left) / self.steps as f64
    }

    fn level_line(&self, health: i128) -> String {
        polyline([(self.left - 10.0, self.y(health)), (self.right + 12.0, self.y(health))])
    }
}

pub fn draw(story: &Story<'_>, walk: &Walk<'_>, width: f64) -> Part {
    let (puzzle, runs) = (story.puzzle, width as usize / 2);
    let samples = sampled(walk, runs);
    let better = story.better().map(|(walk, _)| sampled(walk, runs)).unwrap_or_default();
    let healths = samples.iter().chain(&better).map(|sample| sample.health);
    // A cap far above the route would flatten it.
    let highest = healths.clone().max().unwrap_or(0);
    let cap = puzzle.cap().map(i128::from).filter(|&cap| cap <= 2 * highest + 2);
    let floor = Some(puzzle.floor().into()).filter(|&floor| floor > 1);
    let axes = Axes::new(healths.chain(cap), puzzle.steps(), width);

    let mut chart = Part::new(width, HEIGHT);
    chart.text(PROSE.bold(), (0.0, 14.0), Anchor::Start, "Health after each step");
    if let Some(steps) = story.blamed_steps().filter(|steps| steps.start() < steps.end()) {
        let band = rectangle((axes.x(steps.start() - 1), TOP), (axes.x(*steps.end()), BOTTOM));
        chart.tint(ALARM, 0.1, &band);
    }
    for &level in &axes.levels {
        chart.stroke(RULE, 1.0, &axes.level_line(level));
        let at = TICK.level_with((axes.left - 16.0, axes.y(level)));
        chart.text(TICK, at, Anchor::End, &brief(level));
    }
    step_numbers(&mut chart, &axes);
    limits(&mut chart, &axes, [("cap", cap), ("floor", floor)]);

    let lowest = axes.at(Sample { step: walk.lowest.number, health: walk.lowest.health });
    if let Some(focus) = story.focus() {
        callout(&mut chart, &format!("{} {}", focus.name, words::place(focus.cell)), lowest);
    }
    if !better.is_empty() {
        chart.dashes(BETTER, 2.0, &polyline(better.iter().map(|&sample| axes.at(sample))));
    }
    curve(&mut chart, &axes, &samples);
    if story.focus().is_some() {
        chart.diamond(lowest, 7.0);
    }
    chart
}

/// The walk cut into at most `runs` runs, of which the lowest and highest samples are kept, so
/// that no dip goes missing.
fn sampled(walk: &Walk<'_>, runs: usize) -> Vec<Sample> {
    let mut kept = vec![Sample { step: 0, health: walk.start.into() }];
    let mut rest = walk.steps().map(|step| Sample { step: step.number, health: step.health });
    while let Some(first) = rest.next() {
        let (mut low, mut high, mut last) = (first, first, first);
        for sample in rest.by_ref().take(walk.length().div_ceil(runs) - 1) {
            low = if sample.health < low.health { sample } else { low };
            high = if sample.health >= high.health { sample } else { high };
            last = sample;
        }
        kept.extend([low, high]);
        kept.extend(Some(last).filter(|last| last.step == walk.length()));
    }
    kept.sort_unstable();
    kept.dedup();
    kept
}

fn step_numbers(chart: &mut Part, axes: &Axes) {
    let label = TICK.number_width(&axes.steps.to_string());
    let least = (label * 1.5 + 8.0).max((TICK.prose_width("start") + label) / 2.0 + 4.0);
    for step in (0..=axes.steps).step_by(label_stride(least, axes.spacing())) {
        let text = if step == 0 { "start".into() } else { step.to_string() };
        if axes.x(step) + TICK.number_width(&text) / 2.0 <= chart.width {
            chart.text(TICK, (axes.x(step), BOTTOM + 21.0), Anchor::Middle, &text);
        }
    }
}

/// A dashed line at each limit that there is. Their names go beside the heading, clear of the curve.
fn limits(chart: &mut Part, axes: &Axes, limits: [(&str, Option<i128>); 2]) {
    let mut names = Vec::new();
    for (name, health) in limits.into_iter().filter_map(|(name, health)| Some((name, health?))) {
        chart.dashes(QUIET, 1.4, &axes.level_line(health));
        names.push(if health < 100_000 { format!("{name} {health}") } else { name.into() });
    }
    if !names.is_empty() {
        let names = names.join(", ");
        let left = chart.width - TICK.prose_width(&names);
        chart.dashes(QUIET, 1.4, &polyline([(left - 24.0, 10.0), (left - 6.0, 10.0)]));
        chart.text(TICK, (left, 14.0), Anchor::Start, &names);
    }
}

fn callout(chart: &mut Part, label: &str, (x, y): Point) {
    let style = TICK.bold().coloured(ALARM);
    let half = style.prose_width(label) / 2.0;
    chart.text(style, (x.min(chart.width - half).max(half), 35.0), Anchor::Middle, label);
    chart.dashes(ALARM, 1.0, &polyline([(x, 41.0), (x, y)]));
}

fn curve(chart: &mut Part, axes: &Axes, samples: &[Sample]) {
    let points: Vec<_> = samples.iter().map(|&sample| axes.at(sample)).collect();
    let line = polyline(points.iter().copied());
    let area = format!("{line}V{}H{}z", Px(axes.y(0)), Px(axes.left));
    if axes.spacing() < DOT_SPACING {
        chart.tint(INK, 0.07, &area);
        return chart.stroke(INK, 1.5, &line);
    }
    health_labels(chart, axes, samples);
    chart.tint(INK, 0.07, &area);
    chart.stroke(INK, 2.0, &line);
    chart.fill(INK, &points.into_iter().map(|point| circle(point, 3.2)).collect::<String>());
}

/// Each health over its dot, if they all fit.
fn health_labels(chart: &mut Part, axes: &Axes, samples: &[Sample]) {
    let width = |sample: &Sample| TICK.number_width(&sample.health.to_string());
    // The first and the last label have only the chart's margins to spread into.
    if samples.iter().map(width).fold(0.0, f64::max) + 6.0 > axes.spacing().min(36.0) {
        return;
    }
    for (index, sample) in samples.iter().enumerate() {
        let (x, y) = axes.at(*sample);
        // A label leans away from a line that climbs into it, as far as its neighbours allow.
        let climbs = |other: Option<&Sample>| {
            f64::from(other.is_some_and(|other| y - axes.y(other.health) > 0.6 * axes.spacing()))
        };
        let side = climbs(samples[..index].last()) - climbs(samples.get(index + 1));
        let lean = (width(sample) / 2.0).min((axes.spacing() - width(sample)) / 2.0 - 1.0);
        let centre = (x + side * if index == 0 { 0.0 } else { lean }, y - 15.0);
        // A patch of paper clears the level lines away from behind the digits.
        chart.fill(PAPER, &capsule(centre, 7.0, (width(sample) - 9.0).max(0.0)));
        chart.label(TICK.bold().coloured(INK), centre, &sample.health.to_string());
    }
}

/// A round number in few characters: `40000`, `1.5e9`.
fn brief(number: i128) -> String {
    if number.abs() < 1_000_000 { number.to_string() } else { format!("{number:e}") }
}
