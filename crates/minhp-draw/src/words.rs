//! The sentences that the terminal and the pictures share.

use minhp::{Board, Route};
use textwrap::{Options, WordSplitter};

use minhp::internal::reach::{self, Furthest};

pub const COUNTING: &str = "Cells are (row, column), counted from 0.";

/// A space at which no line is broken.
const GLUE: char = '\u{a0}';

/// Breaks text into lines of at most `width` columns.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let lines =
        textwrap::wrap(text, Options::new(width).word_splitter(WordSplitter::NoHyphenation));
    lines.iter().map(|line| line.replace(GLUE, " ")).collect()
}

/// Text that [`wrap`] keeps on one line if it can.
pub fn glued(text: &str) -> String {
    text.chars().map(|c| if c == ' ' { GLUE } else { c }).collect()
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count}{GLUE}{noun}{}", if count == 1 { "" } else { "s" })
}

/// `(0, 1)`.
pub fn place((row, col): (usize, usize)) -> String {
    format!("({row},{GLUE}{col})")
}

/// Which board this is, and its size.
pub fn source(board: &Board<'_>, title: &str) -> String {
    format!("{title}: {}, {}", counted(board.rows(), "row"), counted(board.cols(), "column"))
}

pub fn answer(route: &Route) -> String {
    format!("Least starting health: {}", route.min_health())
}

/// The route's moves, with the middle left out if there are more than `most`.
pub fn moves(route: &Route, most: usize) -> String {
    let moves = route.to_string();
    match moves.len() {
        0 => "no moves".into(),
        count if count <= most => moves,
        count => {
            let (head, tail) = (&moves[..most / 4], &moves[count - most / 4..]);
            format!("{head}…{tail} ({})", counted(count, "move"))
        }
    }
}

/// Where health is lowest, for a player who starts with `spare` more than the answer.
pub fn bottleneck(route: &Route, spare: u64) -> String {
    let step = route.bottleneck_step();
    format!(
        "The bottleneck is {}, step {} of {}: it leaves {} health, and no cell on the route \
         leaves less.",
        place(route.bottleneck()),
        step + 1,
        route.health().len(),
        u128::from(route.health()[step]) + u128::from(spare),
    )
}

/// The bottleneck, and why the answer cannot be any lower.
pub fn reason(board: &Board<'_>, route: &Route) -> String {
    let why = match route.min_health() - 1 {
        0 => "One point less fails on every route, since health must be at least 1 at the start."
            .into(),
        _ if board.rows() == 1 || board.cols() == 1 => {
            "With one point less it would leave 0, and there is no other route.".into()
        }
        less => format!(
            "With one point less it would leave 0, and every other route fails too. {}",
            how_far(board, less, reach::furthest(board, less))
        ),
    };
    format!("{} {why}", bottleneck(route, 0))
}

/// How far any route gets on `start`, which is too little.
pub fn how_far(board: &Board<'_>, start: u64, furthest: Option<Furthest>) -> String {
    let Some(Furthest { cell: (row, col), health }) = furthest else {
        let cost = board[(0, 0)].unsigned_abs();
        return format!("Starting with {start}, none survives the first cell, which costs {cost}.");
    };
    let exit = |name: &str, next: (usize, usize)| {
        (next.0 < board.rows() && next.1 < board.cols())
            .then(|| format!("{name} costs {}", board[next].unsigned_abs()))
    };
    let exits = [exit("moving right", (row, col + 1)), exit("moving down", (row + 1, col))];
    format!(
        "Starting with {start}, none gets past step {} of {}: the best route leaves {} with {health}, \
         and {}.",
        row + col + 1,
        board.rows() + board.cols() - 1,
        place((row, col)),
        exits.into_iter().flatten().collect::<Vec<_>>().join(" while "),
    )
}

/// The lowest and the highest cell.
pub fn value_range(board: &Board<'_>) -> (i32, i32) {
    let widen = |(low, high): (i32, i32), &cell: &i32| (low.min(cell), high.max(cell));
    board.cells().iter().fold((i32::MAX, i32::MIN), widen)
}
