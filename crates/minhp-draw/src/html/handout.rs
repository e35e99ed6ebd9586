//! A file to print, with one page for each board: worksheets, or their key.

use super::figure::caption;
use crate::markup::{escape, fill};
use crate::story::{Story, wording};
use crate::svg::{self, Panels, Room};
use crate::{Error, Show, words};

const UNTITLED: &str = "Minimum HP";
/// About the width and the height, in pixels, that an A4 page's text leaves for the drawings.
const SPACE: (f64, f64) = (676.0, 690.0);
const GAP: f64 = 24.0;
const NAME_LINE: &str = "<p class=\"line\">Name</p>\n";
const ANSWER_LINES: &str = "<p class=\"line\">Least starting health</p>\n\
    <p class=\"line\">Route <span class=\"quiet\">(R for right, D for down)</span></p>\n";

/// The first story names the file.
pub fn handout(stories: &[&Story<'_>]) -> Result<String, Error> {
    let pages = stories.iter().map(|story| page(story)).collect::<Result<String, _>>()?;
    let values: [(&str, &str); _] = [
        ("title", &heading(stories.first().and_then(|story| story.options.heading))),
        ("style", &(svg::dark_style() + include_str!("base.css"))),
        ("pages", &pages),
    ];
    Ok(fill(include_str!("handout.html"), &values))
}

fn heading(given: Option<&str>) -> String {
    escape(given.unwrap_or(UNTITLED))
}

fn page(story: &Story<'_>) -> Result<String, Error> {
    let (name_line, task, foot) = match story.options.show {
        Show::Blank => (NAME_LINE, wording::caption(story), ANSWER_LINES.into()),
        _ => ("", wording::full_rules(story.puzzle), caption(story)),
    };
    let heading = heading(story.options.heading);
    let [source, headline, task] =
        [words::source(story.puzzle.board, story.options.title), wording::headline(story), task]
            .map(|text| escape(&text));
    let drawings = drawings(Panels::new(story, Room::paper(SPACE))?);
    Ok(format!(
        "<section>\n<header>\n<h1>{heading}</h1>\n{name_line}</header>\n\
         <p class=\"quiet\">{source}</p>\n<h2>{headline}</h2>\n<p>{task}</p>\n\
         {drawings}{foot}</section>\n"
    ))
}

/// Both panels as one picture, which the page can shrink to fit. They stand side by side or one
/// above the other, whichever leaves them larger.
fn drawings(Panels { board, companion, .. }: Panels) -> String {
    let (first, second) = (&board.part, &companion.part);
    let size = |(x, y): (f64, f64)| {
        (first.width.max(x + second.width).ceil(), first.height.max(y + second.height).ceil())
    };
    let scale = |corner| (SPACE.0 / size(corner).0).min(SPACE.1 / size(corner).1).min(1.0);
    let (beside, below) = (((first.width + GAP).ceil(), 0.0), (0.0, (first.height + GAP).ceil()));
    let corner = if scale(beside) >= scale(below) { beside } else { below };
    let ((x, y), (width, height)) = (corner, size(corner));
    format!(
        "<svg class=\"drawings\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" preserveAspectRatio=\"xMinYMin\">\n\
         {}<g transform=\"translate({x} {y})\">\n{}</g>\n</svg>\n",
        svg::inline(&board),
        svg::inline(&companion),
    )
}
