//! No input may cause a panic, and reading, streaming and solving in place must all agree.

#![no_main]

use std::num::NonZeroUsize;

use minhp::{Format, Input, Note, ReadError, ReadErrorKind, Reader, Route};

type Reading = Result<(Vec<Route>, Vec<Note>), (ReadErrorKind, String)>;

fn fault(error: ReadError) -> (ReadErrorKind, String) {
    if let Some(place) = error.place() {
        assert!(place.excerpt.get(place.mark.clone()).is_some());
        assert!(!place.excerpt.contains(char::is_control));
    }
    (error.kind(), error.to_string())
}

fn solve(reader: Reader<'_>, input: Input<'_>) -> Reading {
    let mut routes = Vec::new();
    let notes = reader.solve(input, |answer| routes.extend(answer.route)).map_err(fault)?;
    Ok((routes, notes))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = Format::ALL.get(bytes.len() % 16).copied();
    let choice = |period: usize| [false, true].get(bytes.len() % period).copied();
    let reader = Reader::new().format(format).header(choice(11)).index(choice(13));
    let wall = ["#", "", "nan"].get(bytes.len() % 7);
    let reader = wall.map_or(reader, |word| reader.wall_word(word, -77));
    let reader = reader.route(true).threads(NonZeroUsize::MIN);
    let read = reader.read(Input::bytes(bytes)).map_err(fault);
    let expected =
        read.map(|(boards, notes)| (boards.iter().map(|board| board.route()).collect(), notes));
    assert_eq!(solve(reader, Input::stream(bytes)), expected);
    let in_place = solve(reader.max_cells(0), Input::bytes(bytes));
    match (&in_place, &expected) {
        (Err((ReadErrorKind::TooManyCells, _)), _) => {}
        // Sizes that are too large to hold are no fault in place, where a later one is found.
        (Err(_), Err((ReadErrorKind::TooManyCells, _))) => {}
        _ => assert_eq!(in_place, expected),
    }
});
