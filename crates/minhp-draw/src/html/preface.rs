//! What a page says beside the player: what a need is, and why needs are found backwards.

use minhp::Move::{Down, Right};
use minhp::{Board, Rules};

use crate::Error;
use crate::markup::{escape, fill};
use crate::story::{Puzzle, wording};
use crate::svg::Diagrams;

/// A small board that fools the forward table. why.html tells its story.
const FOOLS_FORWARD: [[i32; 3]; 3] = [[1, -3, 3], [0, -2, 0], [-3, -3, -3]];

pub fn preface(puzzle: Puzzle<'_>) -> Result<String, Error> {
    let board = Board::from_rows(FOOLS_FORWARD).expect("its rows are of one length");
    let diagrams = Diagrams::new(Puzzle { board: &board, rules: Rules::new() })?;
    let forward = diagrams.route(&[Down, Right, Right, Down], 5)?;
    let best = diagrams.route(&[Right, Right, Down, Down], 3)?;
    let [forward, best] =
        [forward, best].map(|diagram| diagram.svg + &diagram.key.unwrap_or_default());
    let why = fill(include_str!("why.html"), &[("forward", &forward), ("best", &best)]);
    Ok(format!("<p class=\"need quiet\">{}</p>\n{why}", escape(&wording::need(puzzle))))
}
