//! Most tests here go through `read_with`, and so also check that all paths agree.

mod damage;
mod errors;
mod kinds;
mod layouts;
mod npy;
mod questions;
mod saved;
mod sources;
mod walls;
#[cfg(feature = "workbooks")]
mod workbooks;

use super::*;
use crate::read::{Hint, Place, ReadErrorKind, Result};
use crate::testing::levels;

type Reading = Result<(Vec<Board<'static>>, Vec<Note>), ReadError>;

fn summary<T: Clone>(outcome: &Result<T>) -> Result<T, (ReadErrorKind, String, Option<Place>)> {
    outcome
        .as_ref()
        .cloned()
        .map_err(|error| (error.kind(), error.to_string(), error.place().cloned()))
}

fn at_level(reader: Reader<'_>, level: Option<Level>) -> Reader<'_> {
    Reader { options: Options { level, ..reader.options }, ..reader }
}

fn solve(reader: Reader<'_>, input: Input<'_>) -> Result<(Vec<Answer>, Vec<Note>)> {
    let mut answers = Vec::new();
    reader.solve(input, |answer| answers.push(answer)).map(|notes| (answers, notes))
}

/// Reads with the vector parser off. Checks that every vector level reads the same, and that
/// solving gives the same from a stream, from a file, and from a file with no room for a board.
#[track_caller]
fn read_every_way(bytes: impl AsRef<[u8]>, format: Option<Format>) -> Reading {
    read_with(Reader::new().format(format), bytes)
}

#[track_caller]
fn read_with(reader: Reader<'_>, bytes: impl AsRef<[u8]>) -> Reading {
    let bytes = bytes.as_ref();
    let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]);
    let plain = at_level(reader, None).read(Input::stream(bytes));
    for level in levels() {
        let reader = at_level(reader, Some(level));
        assert_eq!(
            summary(&reader.read(Input::bytes(bytes))),
            summary(&plain),
            "{level:?} {shown:?}"
        );
    }
    // The levels take turns at the passes that only solving makes.
    let mut turns = levels().into_iter().cycle().skip(bytes.len() % 5);
    for with_route in [false, true] {
        let answer = |board: &Board<'_>| Answer {
            rows: board.rows(),
            cols: board.cols(),
            min_health: board.min_health(),
            route: with_route.then(|| board.route()),
        };
        let expected =
            summary(&plain).map(|(boards, notes)| (boards.iter().map(answer).collect(), notes));
        let reader = at_level(reader, turns.next())
            .route(with_route)
            .threads(NonZeroUsize::new(1 + bytes.len() % 3));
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
    lists_with(Reader::new(), text)
}

/// An error stands in place of the boards.
#[track_caller]
fn lists_with(reader: Reader<'_>, text: impl AsRef<[u8]>) -> (String, Vec<Note>) {
    let (boards, notes) = match read_with(reader, text) {
        Ok(read) => read,
        Err(error) => return (format!("error: {error}"), Vec::new()),
    };
    let list = |board| json(board).replace(' ', "");
    (boards.iter().map(list).collect::<Vec<_>>().join(" "), notes)
}

/// Fails with every text that is not read as `expected` with no note.
#[track_caller]
fn assert_quiet<'t>(reader: Reader<'_>, cases: impl IntoIterator<Item = (&'t str, &'t str)>) {
    let misread = |(text, expected): (&str, &str)| {
        let read = lists_with(reader, text);
        (read != (expected.to_owned(), Vec::new())).then(|| format!("{text:?} gave {read:?}"))
    };
    let misread: Vec<String> = cases.into_iter().filter_map(misread).collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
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
