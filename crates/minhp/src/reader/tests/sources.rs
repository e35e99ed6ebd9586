//! Inputs that are slow, that fail, or that shrink.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use super::*;
use crate::testing::Dice;

/// Gives at most `step` bytes a read, and has a mishap at call number `calls_left`.
struct Flaky {
    bytes: Cursor<Vec<u8>>,
    step: usize,
    calls_left: usize,
    mishap: fn(&mut Vec<u8>) -> io::Result<()>,
}

impl Flaky {
    fn call(&mut self) -> io::Result<()> {
        self.calls_left = self.calls_left.wrapping_sub(1);
        if self.calls_left == 0 { (self.mishap)(self.bytes.get_mut()) } else { Ok(()) }
    }
}

impl Read for Flaky {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.call()?;
        let len = buffer.len().min(self.step);
        self.bytes.read(&mut buffer[..len])
    }
}

impl Seek for Flaky {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.call()?;
        self.bytes.seek(to)
    }
}

fn samples() -> Vec<Vec<u8>> {
    let board = Board::new(35, 13, (0..455).map(|k| k * 37 % 101 - 70).collect()).unwrap();
    let two = judge(&[board.clone(), Dice::new(12).board(2, 2)]);
    vec![
        two.clone().into(),
        two.replace('\n', " ").into(),
        format!("\u{feff}{two}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        grid(&board, ",").into(),
        grid(&board, "，").into(),
        json(&board).into(),
        super::npy::npy(&board, "<i4", true, i32::to_le_bytes),
    ]
}

/// Runs `check` on the outcome of a mishap at each successive call, until one no longer happens.
fn at_each_call(
    seekable: bool,
    mishap: fn(&mut Vec<u8>) -> io::Result<()>,
    check: impl Fn(Result<Vec<Answer>>, &[Answer], &Flaky),
) {
    for (index, bytes) in samples().into_iter().enumerate() {
        let reader = Reader::new().route(true).threads(NonZeroUsize::new(1 + index % 2 * 2));
        let right = solve(reader, Input::bytes(&bytes)).unwrap().0;
        for calls_left in 1.. {
            let mut flaky =
                Flaky { bytes: Cursor::new(bytes.clone()), step: 200, calls_left, mishap };
            let input =
                if seekable { Input::seekable(&mut flaky) } else { Input::stream(&mut flaky) };
            let outcome = solve(reader, input).map(|(answers, _)| answers);
            if (1..=calls_left).contains(&flaky.calls_left) {
                assert!(calls_left > 5 && outcome.unwrap() == right);
                break;
            }
            check(outcome, &right, &Flaky { calls_left, ..flaky });
        }
    }
}

#[test]
fn a_failure_at_any_call_is_an_error() {
    for seekable in [false, true] {
        at_each_call(
            seekable,
            |_| Err(io::Error::other("on fire")),
            |outcome, right, _| match outcome {
                Err(error) => {
                    assert!(error.kind() == ReadErrorKind::Io && error.cause().contains("on fire"))
                }
                // A thread may read ahead for a pass that is then given up.
                Ok(answers) => assert!(seekable && answers == right),
            },
        );
    }
}

#[test]
fn an_interrupted_read_is_tried_again() {
    at_each_call(
        false,
        |_| Err(io::ErrorKind::Interrupted.into()),
        |outcome, right, _| {
            assert_eq!(outcome.unwrap(), right);
        },
    );
}

#[test]
fn a_file_that_shrinks_is_an_error() {
    let lose_last_rows = |bytes: &mut Vec<u8>| {
        let kept = bytes[..bytes.len() / 2].iter().rposition(|&c| c == b'\n');
        bytes.truncate(kept.map_or(9, |at| at + 1));
        Ok(())
    };
    at_each_call(true, lose_last_rows, |outcome, _, flaky| {
        // The first two calls find the file's length, so until then it is just a shorter file.
        if flaky.calls_left > 2 {
            assert!(outcome.unwrap_err().cause().contains("changed"));
        }
    });
}

#[test]
fn a_byte_at_a_time_gives_the_same() {
    for bytes in samples() {
        let slow = || Flaky {
            bytes: Cursor::new(bytes.clone()),
            step: 1,
            calls_left: 0,
            mishap: |_| Ok(()),
        };
        let reader = Reader::new().route(true);
        let right = solve(reader, Input::bytes(&bytes)).unwrap();
        assert_eq!(solve(reader, Input::stream(slow())).unwrap(), right);
        assert_eq!(solve(reader, Input::seekable(slow())).unwrap(), right);
    }
}

#[test]
fn an_input_starts_at_its_present_position() {
    let mut cursor = Cursor::new(format!("junk 9{}", "-1,-1\n".repeat(50)));
    cursor.set_position(6);
    assert_eq!(solve(Reader::new(), Input::seekable(cursor)).unwrap().0[0].min_health, 52);
}

#[test]
fn any_number_of_threads_gives_the_same_answers_and_the_first_error() {
    let mut dice = Dice::new(13);
    let text = judge(&[dice.board(90, 40), dice.board(70, 17)]);
    let mut damaged = text.clone().into_bytes();
    (damaged[text.len() / 3], damaged[text.len() / 2]) = (b'x', b'y');
    for bytes in [text.as_bytes(), &damaged] {
        let reader = Reader::new().route(true);
        let forwards = summary(&solve(reader, Input::stream(bytes)));
        assert_eq!(forwards.is_ok(), bytes != damaged);
        for threads in [1, 2, 3, 8, 1000] {
            let reader = reader.threads(NonZeroUsize::new(threads));
            assert_eq!(summary(&solve(reader, Input::bytes(bytes))), forwards);
        }
    }
}

#[test]
fn a_clean_file_is_read_once() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    let board = Board::new(400, 100, vec![-1234; 40_000]).unwrap();
    for text in [
        judge(&[board.clone(), board.clone()]),
        sized(&board),
        json(&board).replace(", ", ",\n"),
        grid(&board, ", ").replace('\n', "\r\n"),
    ] {
        let reads = AtomicU64::new(0);
        let count = |_| _ = reads.fetch_add(1, Relaxed);
        // With no room for a board, the forward pass would read each chunk twice.
        solve(Reader::new().max_cells(0).progress(&count), Input::bytes(text.as_bytes())).unwrap();
        let (reads, chunks) = (reads.into_inner(), text.len() as u64 / crate::read::CHUNK_BYTES);
        assert!((chunks..chunks * 3 / 2).contains(&reads), "{reads} reads of {chunks} chunks");
    }
}

#[test]
fn a_long_stream_is_read_as_its_file_is() {
    let cells = |count: usize, gap: &str| format!("7{gap}") + &format!("-1{gap}").repeat(count - 1);
    let rows = |first: &str| format!("{first}\n{}", "-1 -1 -1 -1\n".repeat(9000));
    for (text, cols) in [
        (format!("1 200 200 {}", cells(40_000, " ")), 200),
        (format!("200 200 -7 {}", cells(39_999, " ")), 200),
        (format!("1\n200\n200\n{}", cells(40_000, "\n")), 200),
        (rows("3000 2000 1000 5"), 4),
        (rows("3 2000 1000 5"), 4),
        (format!("300 300 {}", cells(40_000, " ")), 40_002),
    ] {
        assert_eq!(read_every_way(&text, None).unwrap().0[0].cols(), cols);
    }
}
