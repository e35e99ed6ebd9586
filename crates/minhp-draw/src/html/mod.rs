//! One page that needs nothing else: the picture, and a player for the approaches.

mod recording;

use super::markup::{escape, fill};
use super::svg::{self, Parts};
use crate::picture::Picture;
use crate::words;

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

pub fn file(picture: &Picture<'_>) -> Vec<u8> {
    let player = match recording::record(picture.board) {
        // The recording holds numbers and our own words alone, so it cannot close its element.
        Ok(recording) => {
            fill(include_str!("player.html"), &[("recording", &recording), ("script", SCRIPT)])
        }
        Err(reason) => format!("<p class=\"notice\">{}</p>", escape(&reason)),
    };
    let values: [(&str, &str); _] = [
        ("title", &escape(&picture.title)),
        ("source", &escape(&picture.source)),
        ("counting", words::COUNTING),
        ("moves", &escape(&words::moves(picture.route, 120))),
        ("caption", &escape(&picture.caption)),
        ("style", &[svg::STYLE, include_str!("page.css")].concat()),
        ("picture", &figure(picture)),
        ("player", &player),
    ];
    fill(include_str!("page.html"), &values).into_bytes()
}

/// The picture in parts, which a narrow screen stacks. A wide map gets a second, smaller drawing
/// for such screens, where its text would shrink past reading.
fn figure(picture: &Picture<'_>) -> String {
    let elements = |Parts { map, panel }: &Parts, class| {
        svg::element(map, class, "The board as a heat map, with the route and the bottleneck")
            + &svg::element(panel, class, "The legend, and a chart of health along the route")
    };
    let parts = Parts::for_desk(picture);
    if svg::is_wide(&parts.map) {
        elements(&parts, "picture if-wide")
            + &elements(&Parts::for_phone(picture), "picture if-narrow")
    } else {
        elements(&parts, "picture")
    }
}
