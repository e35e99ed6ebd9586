//! Every test here goes through `read_every_way`, so each also checks that all paths agree.

mod damage;
mod errors;
mod layouts;
mod npy;
mod sources;

use super::*;
use crate::testing::levels;

type Outcome = Result<(Vec<Board<'static>>, Vec<Note>), ReadError>;

fn summary<T: Clone>(outcome: &Result<T>) -> Result<T, (ReadErrorKind, String, Option<Place>)> {
    outcome
        .as_ref()
        .cloned()
        .map_err(|error| (error.kind(), error.to_string(), error.place().cloned()))
}

fn solve(reader: Reader<'_>, input: Input<'_>) -> Result<(Vec<Answer>, Vec<Note>)> {
    let mut answers = Vec::new();
    reader.solve(input, |answer| answers.push(answer)).map(|notes| (answers, notes))
}

/// Reads with the vector parser off. Checks that every vector level reads the same, and that
/// solving gives the same from a stream, from a file, and from a file with no room for a board.
#[track_caller]
fn read_every_way(bytes: impl AsRef<[u8]>, format: Option<Format>) -> Outcome {
    let (bytes, reader) = (bytes.as_ref(), Reader::new().format(format));
    let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]);
    let plain = Reader { level: None, ..reader }.read(Input::stream(bytes));
    for level in levels() {
        let read = Reader { level: Some(level), ..reader }.read(Input::bytes(bytes));
        assert_eq!(summary(&read), summary(&plain), "{level:?} {shown:?}");
    }
    for with_route in [false, true] {
        let answer = |board: &Board<'_>| Answer {
            rows: board.rows(),
            cols: board.cols(),
            min_health: board.min_health(),
            route: with_route.then(|| board.route()),
        };
        let expected =
            summary(&plain).map(|(boards, notes)| (boards.iter().map(answer).collect(), notes));
        let reader = reader.route(with_route).threads(NonZeroUsize::new(1 + bytes.len() % 3));
        assert_eq!(summary(&solve(reader, Input::stream(bytes))), expected, "stream {shown:?}");
        assert_eq!(summary(&solve(reader, Input::bytes(bytes))), expected, "file {shown:?}");
        let cramped = summary(&solve(reader.max_cells(0), Input::bytes(bytes)));
        if !matches!(cramped, Err((ReadErrorKind::TooManyCells, ..))) {
            assert_eq!(cramped, expected, "cramped {shown:?}");
        }
    }
    plain
}

/// The boards as nested lists, and the notes.
#[track_caller]
fn lists(text: impl AsRef<[u8]>) -> (String, Vec<Note>) {
    let (boards, notes) = read_every_way(&text, None)
        .unwrap_or_else(|error| panic!("{error} in {:?}", String::from_utf8_lossy(text.as_ref())));
    let list =
        |board: &Board<'_>| format!("{:?}", board.iter_rows().collect::<Vec<_>>()).replace(' ', "");
    (boards.iter().map(list).collect::<Vec<_>>().join(" "), notes)
}

/// The rows, with `cell` for each cell, `gap` between cells, and `line` around each row.
fn written(
    board: &Board<'_>,
    cell: fn(i32) -> String,
    gap: &str,
    line: impl Fn(usize, String) -> String,
) -> String {
    let row = |row: &[i32]| row.iter().copied().map(cell).collect::<Vec<_>>().join(gap);
    board.iter_rows().enumerate().map(|(index, cells)| line(index, row(cells))).collect()
}

fn grid(board: &Board<'_>, gap: &str) -> String {
    written(board, |cell| cell.to_string(), gap, |_, row| row + "\n")
}

fn sized(board: &Board<'_>) -> String {
    format!("{} {}\n{}", board.rows(), board.cols(), grid(board, " "))
}

fn judge(boards: &[Board<'_>]) -> String {
    format!("{}\n{}", boards.len(), boards.iter().map(sized).collect::<String>())
}

fn json(board: &Board<'_>) -> String {
    format!("{:?}", board.iter_rows().collect::<Vec<_>>())
}
