//! The board as a heat map, with its route and its bottleneck.

use base64::prelude::{BASE64_STANDARD, Engine};
use minhp::Move;

use super::shapes::{
    Anchor, DIGIT_WIDTH, Part, Px, TICK_SIZE, polyline, rectangle, round_step, tick_width,
};
use crate::heat::Heat;
use crate::picture::{Picture, Point};
use crate::{png, words};

/// Font sizes for the values, each with the longest side that it may give the map.
const FONTS: [(f64, f64); 4] = [(17.0, 340.0), (14.0, 480.0), (12.0, 780.0), (10.0, 1280.0)];
/// A small board's cells grow until they, or the map's longer side, reach these sizes.
const ROOMY_CELL: f64 = 104.0;
const ROOMY_MAP: f64 = 310.0;
/// The shorter side of a map without values is stretched to this.
const THINNEST: f64 = 48.0;
/// More tiles than this are one embedded image, which is far smaller than their outlines.
const MOST_OUTLINES: usize = 4096;
/// Seams between smaller tiles would hide their colour.
const SMALLEST_SEAMED: f64 = 10.0;

/// How much room a map may take.
#[derive(Clone, Copy)]
pub struct Room {
    /// The greatest width of a map with values.
    widest: f64,
    /// The longer side of a map without them, and the most tiles along it.
    long_side: f64,
    pub tiles: usize,
}

impl Room {
    pub const DESK: Self = Self { widest: 1280.0, long_side: 750.0, tiles: 250 };
    /// A browser shrinks the map to fit, and values stay readable down to about two thirds.
    pub const PHONE: Self = Self { widest: 500.0, long_side: 300.0, tiles: 100 };
}

/// The map's size, and the font size of its values if they fit.
struct Layout {
    size: Point,
    cell: Point,
    font: Option<f64>,
}

impl Layout {
    fn of(picture: &Picture<'_>, room: Room) -> Self {
        let (rows, cols) = (picture.board.rows() as f64, picture.board.cols() as f64);
        let (low, high) = words::value_range(picture.board);
        let digits = low.to_string().len().max(high.to_string().len()) as f64;
        // A flat board has the chart below it, and so can take the chart's place too.
        let long = if cols >= 3.0 * rows { cols / 2.0 } else { rows.max(cols) };
        let roomy = (ROOMY_MAP / long).min(ROOMY_CELL);
        let with_values = FONTS.into_iter().find_map(|(font, longest)| {
            let width = ((digits * DIGIT_WIDTH + 1.0) * font).max(2.3 * font).max(roomy).floor();
            let height = width.min(roomy.max(2.8 * font)).floor();
            let size = (width * cols, height * rows);
            ((width * long).max(size.1) <= longest && size.0 <= room.widest)
                .then_some((size, Some(font)))
        });
        let (size, font) =
            with_values.unwrap_or((picture.map_size(room.long_side, THINNEST), None));
        Self { size, cell: (size.0 / cols, size.1 / rows), font }
    }

    fn corner(&self, row: usize, col: usize) -> Point {
        (col as f64 * self.cell.0, row as f64 * self.cell.1)
    }
}

/// How the route is drawn, for the legend to match.
#[derive(Clone, Copy)]
pub enum RouteStyle {
    /// Walls on both sides, which leave the values clear.
    Corridor,
    Line,
}

pub fn draw(picture: &Picture<'_>, heat: &Heat, room: Room) -> (Part, RouteStyle) {
    let layout = Layout::of(picture, room);
    let mut map = Part::new(layout.size.0, layout.size.1);
    tiles(&mut map, heat);
    let (style, margin) = if let Some(font) = layout.font {
        corridor(&mut map, picture, &layout, font);
        values(&mut map, picture, &layout, font);
        (RouteStyle::Corridor, 9.0)
    } else {
        line(&mut map, picture, &layout);
        (RouteStyle::Line, 19.0)
    };
    (with_axes(&map, picture, &layout, margin), style)
}

fn tiles(map: &mut Part, heat: &Heat) {
    let (width, height) = (map.width, map.height);
    let (across, down) = (width / heat.cols as f64, height / heat.rows as f64);
    let corner = |row: usize, col: usize| (col as f64 * across, row as f64 * down);
    if heat.shades.len() > MOST_OUTLINES {
        map.fill("tile", &rectangle((0.0, 0.0), (width, height)));
        map.add(format_args!(
            r#"<image class="heat" width="{}" height="{}" preserveAspectRatio="none" href="data:image/png;base64,{}"/>"#,
            Px(width),
            Px(height),
            BASE64_STANDARD.encode(png::tiles(heat)),
        ));
        return;
    }
    let outlines = heat.shades.iter().enumerate().map(|(index, &shade)| {
        let (row, col) = (index / heat.cols, index % heat.cols);
        (shade, rectangle(corner(row, col), corner(row + 1, col + 1)))
    });
    map.tiles((width, height), outlines);
    if across.min(down) >= SMALLEST_SEAMED {
        let level = (1..heat.rows).map(|row| polyline([corner(row, 0), corner(row, heat.cols)]));
        let upright = (1..heat.cols).map(|col| polyline([corner(0, col), corner(heat.rows, col)]));
        let thickness = if across.min(down) < 36.0 { 1.0 } else { 2.0 };
        map.stroke("seam", thickness, &level.chain(upright).collect::<String>());
    }
}

fn values(map: &mut Part, picture: &Picture<'_>, layout: &Layout, font: f64) {
    map.add(format_args!(r#"<g font-size="{font}" text-anchor="middle">"#));
    for (row, cells) in picture.board.iter_rows().enumerate() {
        for (col, value) in cells.iter().enumerate() {
            let (x, y) = picture.centre((row, col), layout.size);
            // The group has the anchor.
            map.text("", (x, y + 0.35 * font), Anchor::Start, &value.to_string());
        }
    }
    map.add("</g>");
}

fn corridor(map: &mut Part, picture: &Picture<'_>, layout: &Layout, font: f64) {
    let (route, board) = (picture.route, picture.board);
    let thickness = (layout.cell.1 / 16.0).clamp(2.5, 3.5);
    let arrow = 0.34 * font;

    // Each move passes through a door, whose two posts carry on the two walls.
    let (mut upper, mut lower, mut arrows) = (vec![(0, 0)], vec![(0, 0)], String::new());
    let post = |&(row, col): &(usize, usize)| layout.corner(row, col);
    for ((row, col), &step) in route.cells().zip(route.moves()) {
        let (x, y) = picture.centre((row, col), layout.size);
        let (right, bottom) = layout.corner(row + 1, col + 1);
        let (back, tip) = (0.6 * arrow, 0.9 * arrow);
        if step == Move::Right {
            upper.push((row, col + 1));
            lower.extend([(row + 1, col), (row + 1, col + 1)]);
            let x = right;
            arrows += &polyline([(x - back, y - arrow), (x + tip, y), (x - back, y + arrow)]);
        } else {
            upper.extend([(row, col + 1), (row + 1, col + 1)]);
            lower.push((row + 1, col));
            let y = bottom;
            arrows += &polyline([(x - arrow, y - back), (x, y + tip), (x + arrow, y - back)]);
        }
    }
    let (rows, cols) = (board.rows(), board.cols());
    upper.extend([(rows - 1, cols), (rows, cols), (rows, cols - 1)]);
    let walls = polyline(upper.iter().chain(lower.iter().rev()).map(post)) + "z";
    map.stroke("route", thickness, &walls);

    let (row, col) = route.bottleneck();
    let frame = rectangle(layout.corner(row, col), layout.corner(row + 1, col + 1));
    map.stroke("alarm-line", thickness + 1.5, &frame);
    map.stroke("halo", 2.5, &arrows);
    map.fill("", &arrows);
    map.diamond(layout.corner(row, col + 1), (layout.cell.1 / 5.0).clamp(6.0, 8.0));
}

fn line(map: &mut Part, picture: &Picture<'_>, layout: &Layout) {
    let trail = polyline(picture.trail(layout.size));
    map.stroke("halo", 6.0, &trail);
    map.stroke("route", 2.8, &trail);
    let (x, y) = picture.centre(picture.route.bottleneck(), layout.size);
    let ring = format!("M{} {}a14 14 0 0 0 28 0a14 14 0 0 0-28 0", Px(x - 14.0), Px(y));
    map.stroke("halo", 6.5, &ring);
    map.stroke("alarm-line", 3.0, &ring);
    map.diamond((x, y), 7.0);
}

/// The map with row and column numbers, `margin` away from it.
fn with_axes(map: &Part, picture: &Picture<'_>, layout: &Layout, margin: f64) -> Part {
    let (rows, cols) = (picture.board.rows(), picture.board.cols());
    let widest = |count: usize| tick_width(&(count - 1).to_string());
    let (left, top) = ((widest(rows) + margin).ceil(), TICK_SIZE + margin);
    let mut framed = Part::new(left + map.width + margin, top + map.height + margin);
    framed.place((left, top), map);

    // Beside values, a label for each is welcome. Without them, a few are enough.
    let space = if layout.font.is_some() { 6.0 } else { 30.0 };
    let stride = |label: f64, cell: f64| round_step((label + space) / cell) as usize;
    for col in (0..cols).step_by(stride(widest(cols), layout.cell.0)) {
        let x = left + picture.centre((0, col), layout.size).0;
        if x + widest(cols) / 2.0 <= framed.width {
            framed.text("tick", (x, TICK_SIZE), Anchor::Middle, &col.to_string());
        }
    }
    for row in (0..rows).step_by(stride(TICK_SIZE, layout.cell.1)) {
        let y = top + picture.centre((row, 0), layout.size).1 + 0.35 * TICK_SIZE;
        framed.text("tick", (left - margin, y), Anchor::End, &row.to_string());
    }
    framed
}
