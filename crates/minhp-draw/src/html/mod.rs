//! One page that needs nothing else: the picture, and a player for the approaches.
//!
//! `figure` lays the picture's panels out. `recording` writes down what the library's approaches do
//! on the board, and the scripts in player/ replay that. They solve nothing. The playground uses
//! the figure, the `preface`, the player and base.css too. A `handout` has no player, and is for
//! printing.

mod figure;
mod handout;
mod preface;
mod programs;
mod recording;

pub use figure::{caption, figure};
pub use handout::handout;
pub use preface::preface;
pub use recording::record;

use crate::markup::{escape, fill};
use crate::story::{Story, wording};
use crate::{Error, Show, svg, words};

const STYLE: &str = concat!(include_str!("base.css"), include_str!("player/player.css"));
/// Each keeps an import to one line, and its top-level names unique. The last starts the others.
const MODULES: [&str; 12] = [
    include_str!("player/board.js"),
    include_str!("player/calls.js"),
    include_str!("player/copy.js"),
    include_str!("player/dom.js"),
    include_str!("player/keys.js"),
    include_str!("player/markup.js"),
    include_str!("player/narration.js"),
    include_str!("player/player.js"),
    include_str!("player/program.js"),
    include_str!("player/steps.js"),
    include_str!("player/tree.js"),
    include_str!("page.js"),
];

pub fn page(story: &Story<'_>) -> Result<String, Error> {
    // The player would give a worksheet's answers away.
    if story.options.show == Show::Blank {
        return handout(&[story]);
    }
    let heading = story.options.heading.map(|text| format!("<header>{}</header>\n", escape(text)));
    let values: [(&str, &str); _] = [
        ("title", &escape(&wording::headline(story))),
        ("source", &escape(&words::source(story.puzzle.board, story.options.title))),
        ("notes", words::COUNTING),
        ("heading", &heading.unwrap_or_default()),
        ("rules", &wording::full_rules(story.puzzle)),
        ("style", &(svg::dark_style() + STYLE)),
        ("figure", &figure(story)?),
        ("how", &how(story)?),
    ];
    Ok(fill(include_str!("page.html"), &values))
}

/// The section with the player.
fn how(story: &Story<'_>) -> Result<String, Error> {
    let preface = preface(story.puzzle)?;
    let player = match record(story.puzzle) {
        // The recording holds numbers and our own words alone, so it cannot close its element.
        Ok(recording) => {
            let recording = recording.to_string();
            fill(include_str!("how.html"), &[("recording", &recording), ("script", &script())])
        }
        Err(reason) => format!("<p class=\"notice\">{}</p>", escape(&reason)),
    };
    Ok(format!(
        "<section aria-labelledby=\"how\">\n<h2 id=\"how\">How the answer is found</h2>\n\
         {preface}{player}</section>\n"
    ))
}

/// The modules as one script with no imports or exports, since a page cannot import from itself.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let kept = lines.filter(|line| !line.starts_with("import "));
    kept.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect()
}
