//! A story as a picture.
//!
//! Every drawing is a [`Part`]: some elements of the [`scene`], and their size. A `Lattice` says
//! where the cells go, and a `Heat` what colour they are. `map` draws the board from those, with
//! `routes` and `fate` on top; `table`, `chart` and `legend` draw what goes with it. [`Panels`] picks
//! among them for the story, and [`page`] sets the panels between a title and a caption. For a page
//! on which cells can be clicked, [`Diagrams`] gives the same drawings one by one.

mod chart;
mod diagram;
mod fate;
mod heat;
mod lattice;
mod legend;
mod map;
mod palette;
mod panels;
mod routes;
pub mod scene;
mod shapes;
mod table;

pub use diagram::{Diagram, Diagrams};
pub use lattice::Room;
pub use palette::dark_style;
use palette::{CLASS, PAPER, QUIET};
pub use panels::{Panel, Panels};
pub use shapes::Part;
use shapes::{Anchor, PROSE, Px, TITLE, TextStyle, polyline, rectangle};

use crate::markup::escape;
use crate::story::{Story, wording};
use crate::{Error, Show, words};

const MARGIN: f64 = 24.0;
const GAP: f64 = 28.0;
const LINE_HEIGHT: f64 = 20.0;
/// Prose has at least this width, so that a small board's is not a tall column.
const NARROWEST_PAPER: f64 = 500.0;
/// Longer lines of prose are hard to read.
const WIDEST_PROSE: f64 = 900.0;

/// The [`page`] as an SVG file.
pub fn file(story: &Story<'_>) -> Result<String, Error> {
    let (title, caption) = (wording::headline(story), wording::caption(story));
    let head = format!("<title>{}</title>\n<style>\n{}</style>\n", escape(&title), dark_style());
    Ok(element(&page(story)?, &format!("{title}. {caption}"), &head))
}

/// A whole picture.
pub fn page(story: &Story<'_>) -> Result<Part, Error> {
    let Panels { board, companion, is_stacked, .. } = Panels::new(story, Room::DESK)?;
    let (mut body, companion) = (board.part, companion.part);
    if is_stacked {
        body.append(12.0, &companion);
    } else {
        body.place((body.width + GAP, 0.0), &companion);
        body.width += GAP + companion.width;
        body.height = body.height.max(companion.height);
    }

    let (title, caption) = (wording::headline(story), wording::caption(story));
    let mut paper = Part::new(body.width.max(TITLE.prose_width(&title)).max(NARROWEST_PAPER), 0.0);
    if let Some(heading) = story.options.heading {
        prose(&mut paper, PROSE.sized(17.0).bold(), heading);
        paper.height += LINE_HEIGHT;
    }
    paper.text(TITLE, (0.0, paper.height + 21.0), Anchor::Start, &title);
    paper.height += 26.0;
    prose(&mut paper, PROSE.coloured(QUIET), &wording::subtitle(story));
    paper.append(20.0, &body);
    if let Some(formula) = wording::formula(story) {
        paper.height += 6.0;
        prose(&mut paper, PROSE, &formula);
    }
    paper.height += 8.0;
    prose(&mut paper, PROSE, &caption);
    if story.options.show == Show::Blank {
        paper.append(
            22.0,
            &lines_to_fill_in(&[("Starting health", 0.0, 210.0), ("Moves", 234.0, paper.width)]),
        );
        if story.options.heading.is_some() {
            paper.append(22.0, &lines_to_fill_in(&[("Your name", 0.0, paper.width)]));
        }
    }

    let mut page =
        Part::new((paper.width + 2.0 * MARGIN).ceil(), (paper.height + 2.0 * MARGIN).ceil());
    page.fill(PAPER, &rectangle((0.0, 0.0), (page.width, page.height)));
    page.place((MARGIN, MARGIN), &paper);
    Ok(page)
}

/// A panel as an `svg` element, for a page that has the [`dark_style`].
pub fn inline(panel: &Panel) -> String {
    element(&panel.part, panel.description, "")
}

fn element(part: &Part, description: &str, head: &str) -> String {
    let (width, height) = (Px(part.width.ceil()), Px(part.height.ceil()));
    // The font is set on a group, where a host page's rules for `svg` cannot outweigh it.
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         class=\"{CLASS}\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" aria-label=\"{}\">\n{head}\
         <g font-family=\"Arial, Helvetica, sans-serif\" font-weight=\"normal\" \
         font-style=\"normal\" stroke=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         {}</g>\n</svg>\n",
        escape(&words::plain_spaces(description)),
        part.elements.iter().map(ToString::to_string).collect::<String>(),
    )
}

/// A row at the foot of a worksheet, from each line's name and its two ends.
fn lines_to_fill_in(row: &[(&str, f64, f64)]) -> Part {
    let mut lines = Part::new(0.0, 20.0);
    for &(name, left, right) in row {
        lines.text(PROSE.bold(), (left, 14.0), Anchor::Start, name);
        let after = left + PROSE.prose_width(name) + 14.0;
        lines.stroke(QUIET, 1.0, &polyline([(after, 17.0), (right, 17.0)]));
    }
    lines
}

/// Adds wrapped text at the foot of the paper.
fn prose(paper: &mut Part, style: TextStyle, text: &str) {
    let columns = paper.width.min(WIDEST_PROSE) / style.letter_width();
    for line in words::wrap(text, columns as usize) {
        paper.height += LINE_HEIGHT;
        paper.text(style, (0.0, paper.height), Anchor::Start, &line);
    }
}
