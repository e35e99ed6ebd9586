//! One page that needs nothing else: the picture, and a player for the approaches.
//!
//! `figure` lays the picture's panels out. `recording` writes down what the library's approaches do
//! on the board, and the scripts in player/ replay that. They solve nothing. The playground uses
//! the figure, the player and base.css too.

mod figure;
mod recording;

pub use figure::{caption, figure};
pub use recording::record;

use crate::markup::{escape, fill};
use crate::story::{Story, wording};
use crate::{Error, Show, modules, svg, words};

const STYLE: &str = concat!(include_str!("base.css"), include_str!("player/player.css"));
/// The last of these starts the others.
const MODULES: [&str; 11] = [
    include_str!("player/board.js"),
    include_str!("player/calls.js"),
    include_str!("player/dom.js"),
    include_str!("player/keys.js"),
    include_str!("player/markup.js"),
    include_str!("player/narration.js"),
    include_str!("player/player.js"),
    include_str!("player/recurrence.js"),
    include_str!("player/steps.js"),
    include_str!("player/tree.js"),
    include_str!("page.js"),
];

pub fn page(story: &Story<'_>) -> Result<String, Error> {
    // A worksheet has the rules in its caption, and the player would give its answers away.
    let (rules, link, how) = match story.options.show {
        Show::Blank => (String::new(), "", String::new()),
        _ => (
            wording::game(story.puzzle),
            r##"<a href="#how">How the answer is found&nbsp;↓</a>"##,
            how(story),
        ),
    };
    let values: [(&str, &str); _] = [
        ("title", &escape(&wording::headline(story))),
        ("source", &escape(&words::source(story.puzzle.board, story.options.title))),
        ("notes", words::COUNTING),
        ("rules", &rules),
        ("link", link),
        ("style", &(svg::dark_style() + STYLE)),
        ("figure", &figure(story)?),
        ("how", &how),
    ];
    Ok(fill(include_str!("page.html"), &values))
}

/// The section with the player.
fn how(story: &Story<'_>) -> String {
    let player = match record(story.puzzle) {
        // The recording holds numbers and our own words alone, so it cannot close its element.
        Ok(recording) => {
            let values = [
                ("need", &*wording::need(story.puzzle)),
                ("recording", &recording.to_string()),
                ("script", &modules::join(MODULES)),
            ];
            fill(include_str!("how.html"), &values)
        }
        Err(reason) => format!("<p class=\"notice\">{}</p>", escape(&reason)),
    };
    format!(
        "<section aria-labelledby=\"how\">\n<h2 id=\"how\">How the answer is found</h2>\n\
         {player}</section>\n"
    )
}
