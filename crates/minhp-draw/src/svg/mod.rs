//! The picture as SVG: a heat map, its legend, and a chart of health.

mod chart;
mod legend;
mod map;
mod shapes;

use map::Room;
use shapes::{Anchor, Part, Px, rectangle};

use super::heat::Heat;
use super::markup::escape;
use crate::picture::Picture;
use crate::words;

pub(super) const STYLE: &str = include_str!("picture.css");

const MARGIN: f64 = 24.0;
const GAP: f64 = 28.0;
const LINE_HEIGHT: f64 = 19.0;
/// The mean width of a character of prose, in the widest of the usual fonts.
const LETTER_WIDTH: f64 = 6.9;
const TITLE_LETTER_WIDTH: f64 = 13.6;

/// The parts of the picture, for a file or a page to arrange.
pub(super) struct Parts {
    pub map: Part,
    /// The legend above the chart.
    pub panel: Part,
}

impl Parts {
    pub fn for_desk(picture: &Picture<'_>) -> Self {
        Self::new(picture, Room::DESK, |map| if is_wide(map) { map.width } else { legend::WIDTH })
    }

    pub fn for_phone(picture: &Picture<'_>) -> Self {
        Self::new(picture, Room::PHONE, |_| legend::WIDTH)
    }

    fn new(picture: &Picture<'_>, room: Room, panel_width: fn(&Part) -> f64) -> Self {
        let heat = Heat::of(picture.board, room.tiles);
        let (map, style) = map::draw(picture, &heat, room);
        let legend = legend::draw(&heat, style);
        let chart = chart::draw(picture, panel_width(&map));
        let chart_top = legend.height + 16.0;
        let mut panel = Part::new(chart.width, chart_top + chart.height);
        panel.place((0.0, 0.0), &legend);
        panel.place((0.0, chart_top), &chart);
        Self { map, panel }
    }
}

/// Whether the panel goes below this map, and not beside it.
pub(super) fn is_wide(map: &Part) -> bool {
    map.width > 440.0
}

/// A part as an `svg` element, which `label` describes to those who cannot see it.
pub(super) fn element(part: &Part, class: &str, label: &str) -> String {
    let (width, height) = (Px(part.width.ceil()), Px(part.height.ceil()));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"{class}\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{}\">\n\
         {}</svg>\n",
        escape(label),
        part.elements,
    )
}

pub fn file(picture: &Picture<'_>) -> Vec<u8> {
    let Parts { map, panel } = Parts::for_desk(picture);
    let panel_at = if is_wide(&map) { (0.0, map.height + 12.0) } else { (map.width + GAP, 0.0) };
    let title_width = picture.title.len() as f64 * TITLE_LETTER_WIDTH;
    let mut sheet = Part::new(title_width.max(panel_at.0 + panel.width), 20.0);
    sheet.text("title", (0.0, sheet.height), Anchor::Start, &picture.title);
    sheet.height += 4.0;
    prose(&mut sheet, "quiet", &format!("{}. {}", picture.source, words::glued(words::COUNTING)));

    let top = sheet.height + 22.0;
    sheet.place((0.0, top), &map);
    sheet.place((panel_at.0, top + panel_at.1), &panel);
    sheet.height = top + map.height.max(panel_at.1 + panel.height) + 10.0;
    prose(&mut sheet, "", &picture.caption);

    let mut page = Part::new((sheet.width + 2.0 * MARGIN).ceil(), sheet.height + 2.0 * MARGIN);
    page.add(format_args!("<title>{}</title>\n<style>\n{STYLE}</style>", escape(&picture.title)));
    page.fill("paper", &rectangle((0.0, 0.0), (page.width, page.height.ceil())));
    page.place((MARGIN, MARGIN), &sheet);
    element(&page, "picture", &format!("{}. {}", picture.title, picture.caption)).into_bytes()
}

/// Adds wrapped text at the foot of the sheet.
fn prose(sheet: &mut Part, class: &str, text: &str) {
    for line in words::wrap(text, (sheet.width / LETTER_WIDTH) as usize) {
        sheet.height += LINE_HEIGHT;
        sheet.text(class, (0.0, sheet.height), Anchor::Start, &line);
    }
}
