//! The picture for a page: panels that a narrow screen stacks, over a caption.

use crate::markup::escape;
use crate::story::{Story, Walk, wording};
use crate::svg::{self, Panel, Panels, Room};
use crate::{Error, Show, words};

/// Of a longer route, only the ends are written out.
const MOST_MOVES: usize = 120;

pub fn figure(story: &Story<'_>) -> Result<String, Error> {
    let (parts, caption) = (parts(story)?, caption(story));
    Ok(format!(
        "<figure>\n<div class=\"parts\">\n{parts}</div>\n\
         <figcaption>\n{caption}</figcaption>\n</figure>\n"
    ))
}

/// A wide map gets a second, smaller drawing for a phone, where its text would shrink past reading.
fn parts(story: &Story<'_>) -> Result<String, Error> {
    let desk = Panels::new(story, Room::DESK)?;
    if story.options.show != Show::Route || !desk.is_wide() {
        return Ok(both(&desk, ""));
    }
    let phone = Panels::new(story, Room::PHONE)?;
    let mut parts = both(&desk, " if-wide") + &both(&phone, " if-narrow");
    if phone.least_scale.is_none() && desk.least_scale.is_some() {
        let values = panel(&desk.board, desk.least_scale, "");
        parts += &format!(
            "<details class=\"if-narrow\"><summary>Show the values</summary>\n{values}</details>\n"
        );
    }
    Ok(parts)
}

fn both(panels: &Panels, class: &str) -> String {
    [&panels.board, &panels.companion].map(|one| panel(one, panels.least_scale, class)).concat()
}

fn panel(panel: &Panel, least_scale: Option<f64>, class: &str) -> String {
    // Notes beside a map hold no values, and can always shrink to a phone's width.
    let least =
        least_scale.filter(|_| panel.has_cells).map_or(0.0, |scale| scale * panel.part.width);
    let picture = svg::inline(panel);
    format!("<div class=\"panel{class}\" style=\"--least-width: {least:.0}px\">\n{picture}</div>\n")
}

/// The route, and the reasons for the finding, as paragraphs.
pub fn caption(story: &Story<'_>) -> String {
    let moves = |walk: &Walk<'_>| format!("<code>{}</code>", words::moves(&walk.moves, MOST_MOVES));
    let key = "<span class=\"quiet\">(R is a move right, D a move down)</span>";
    let paragraphs = [
        story.walk().map(|walk| format!("{}{} {key}", wording::route_label(story), moves(walk))),
        story.better().map(|(walk, _)| format!("A best route: {}", moves(walk))),
        wording::formula(story).map(|formula| escape(&formula)),
        Some(escape(&wording::caption(story))),
    ];
    paragraphs.into_iter().flatten().map(|markup| format!("<p>{markup}</p>\n")).collect()
}
