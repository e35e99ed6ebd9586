//! One page that needs nothing else: the picture, and a player for the approaches.
//!
//! `recording` writes down what the library's approaches do on the board. In the browser, steps.js
//! turns that into steps, and player.js shows them through narration.js, board.js and calls.js.
//! The scripts solve nothing.

mod recording;

use crate::markup::{escape, fill};
use crate::story::{Story, wording};
use crate::svg::{self, Panels, Room};
use crate::{Error, Show, words};

/// In this order: each uses what those before it declare.
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("dom.js"),
    include_str!("steps.js"),
    include_str!("narration.js"),
    include_str!("board.js"),
    include_str!("calls.js"),
    include_str!("player.js"),
);
/// Of a longer route, only the ends are written out.
const MOST_MOVES: usize = 120;

pub fn page(story: &Story<'_>) -> Result<String, Error> {
    // The player would give a worksheet's answers away.
    let (link, how) = match story.options.show {
        Show::Blank => ("", String::new()),
        _ => (r##"<a href="#how">How the answer is found&nbsp;↓</a>"##, how(story)),
    };
    let notes = words::sentences([Some(words::COUNTING.into()), wording::rules(story.puzzle)]);
    let values: [(&str, &str); _] = [
        ("title", &escape(&wording::headline(story))),
        ("source", &escape(&words::source(story.puzzle.board, story.options.title))),
        ("notes", &notes),
        ("link", link),
        ("style", &(svg::dark_style() + include_str!("page.css"))),
        ("picture", &figure(story)?),
        ("caption", &caption(story)),
        ("how", &how),
    ];
    Ok(fill(include_str!("page.html"), &values))
}

/// The picture in parts, which a narrow screen stacks. A wide map gets a second, smaller drawing
/// for such screens, where its text would shrink past reading.
fn figure(story: &Story<'_>) -> Result<String, Error> {
    let elements = |panels: &Panels, class| {
        svg::inline(&panels.board, class) + &svg::inline(&panels.companion, class)
    };
    let panels = Panels::new(story, Room::DESK)?;
    Ok(if story.options.show == Show::Route && panels.is_wide() {
        elements(&panels, "if-wide") + &elements(&Panels::new(story, Room::PHONE)?, "if-narrow")
    } else {
        elements(&panels, "")
    })
}

fn caption(story: &Story<'_>) -> String {
    let moves =
        |name: &str, moves| format!("{name}: <code>{}</code>", words::moves(moves, MOST_MOVES));
    let paragraphs = [
        story.walk().map(|walk| moves("Route", &walk.moves)),
        story.better().map(|(walk, _)| moves("A best route", &walk.moves)),
        wording::formula(story).map(|formula| escape(&formula)),
        Some(escape(&wording::caption(story))),
    ];
    paragraphs.into_iter().flatten().map(|markup| format!("<p>{markup}</p>\n")).collect()
}

/// The section with the player.
fn how(story: &Story<'_>) -> String {
    let player = match recording::record(story.puzzle) {
        // The recording holds numbers and our own words alone, so it cannot close its element.
        Ok(recording) => {
            let floor = story.puzzle.floor().to_string();
            let dead_ends = wording::dead_ends(story.puzzle).unwrap_or_default();
            let values = [
                ("floor", &*floor),
                ("dead ends", &dead_ends),
                ("recording", &recording),
                ("script", SCRIPT),
            ];
            fill(include_str!("player.html"), &values)
        }
        Err(reason) => format!("<p class=\"notice\">{}</p>", escape(&reason)),
    };
    format!(
        "<section aria-labelledby=\"how\">\n<h2 id=\"how\">How the answer is found</h2>\n\
         {player}</section>\n"
    )
}
