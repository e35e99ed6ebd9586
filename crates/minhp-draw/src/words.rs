//! Small pieces of prose, and breaking prose into lines.

use minhp::{Board, Move};
use textwrap::WordSplitter;

pub const COUNTING: &str = "Cells are (row, column), counted from 0.";

/// A space at which no line is broken.
const NBSP: char = '\u{a0}';

/// Breaks text into lines of at most `width` columns.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).iter().map(|line| plain_spaces(line)).collect()
}

/// Text that [`wrap`] keeps on one line if it can.
pub fn non_breaking(text: &str) -> String {
    text.chars().map(|c| if c == ' ' { NBSP } else { c }).collect()
}

/// Undoes [`non_breaking`], for text that will not be wrapped.
pub fn plain_spaces(text: &str) -> String {
    text.replace(NBSP, " ")
}

/// The sentences that there are, with a space between them.
pub fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count}{NBSP}{noun}{}", if count == 1 { "" } else { "s" })
}

/// `(0, 1)`.
pub fn place((row, col): (usize, usize)) -> String {
    format!("({row},{NBSP}{col})")
}

/// `7`, or `∞` where no health is enough.
pub fn need(need: Option<u64>) -> String {
    need.map_or("∞".into(), |need| need.to_string())
}

/// `step 2 of 5`.
pub fn step(number: usize, of: usize) -> String {
    format!("step{NBSP}{number} of{NBSP}{of}")
}

/// `right` or `down`.
pub fn direction(way: Move) -> &'static str {
    match way {
        Move::Right => "right",
        Move::Down => "down",
    }
}

/// Which board this is, and its size.
pub fn source(board: &Board<'_>, title: &str) -> String {
    let size = format!("{}, {}", counted(board.rows(), "row"), counted(board.cols(), "column"));
    if title.is_empty() { size } else { format!("{}: {size}", minhp::internal::printable(title)) }
}

/// Moves as letters, with the middle left out if there are more than `most`.
pub fn moves(moves: &[Move], most: usize) -> String {
    let letters = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<String>();
    match moves.len() {
        0 => "no moves".into(),
        count if count <= most => letters(moves),
        count => {
            let (head, tail) = (letters(&moves[..most / 4]), letters(&moves[count - most / 4..]));
            format!("{head}…{tail} ({})", counted(count, "move"))
        }
    }
}
