//! The judge format to the byte, in constant memory.

use std::fmt;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use fearless_simd::Level;
use minhp::Format;

use super::Limits;
use super::plain_row::{LOOK_BACK, PlainRow};
use crate::wording::counted;

/// Why a file was not found valid.
#[derive(Debug, thiserror::Error)]
pub enum ValidateError {
    /// The first fault.
    #[error("line {line}, column {column}: {cause}")]
    Invalid {
        /// Counted from 1.
        line: u64,
        /// Counted from 1.
        column: u64,
        /// What is wrong there.
        cause: String,
    },
    /// Reading failed.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

/// Large enough to make reads cheap, and small enough to stay in the second-level cache.
const BUFFER: usize = 1 << 17;

/// Gives the number of boards in a valid file.
pub fn validate(bytes: impl Read, limits: Limits) -> Result<usize, ValidateError> {
    Cursor::new(bytes, limits, PlainRow::within(limits.values, Level::new())).file()
}

struct Cursor<R> {
    source: R,
    /// `at..end` is yet to be judged, and `LOOK_BACK` bytes before it are kept.
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    exhausted: bool,
    line: u64,
    column: u64,
    limits: Limits,
    /// It only ever accepts a row. Every fault is found and worded a byte at a time.
    fast_path: Option<PlainRow>,
}

impl<R: Read> Cursor<R> {
    fn new(source: R, limits: Limits, fast_path: Option<PlainRow>) -> Self {
        debug_assert!(LOOK_BACK + PlainRow::longest(limits.longest_side) <= BUFFER);
        let (buffer, at, end) = (vec![0; BUFFER], LOOK_BACK, LOOK_BACK);
        Self { source, buffer, at, end, exhausted: false, line: 1, column: 1, limits, fast_path }
    }

    fn file(&mut self) -> Result<usize, ValidateError> {
        // A byte-order mark is named whole.
        self.want("\u{feff}".len())?;
        let mut boards = 1;
        if self.limits.format == Format::Judge {
            let counts = self.limits.fewest_boards as i64..=self.limits.most_boards as i64;
            boards = self.number("the number of boards", &counts)?;
            self.end_of_line("the number of boards stands alone on its line")?;
        }
        (0..boards).try_for_each(|_| self.board())?;
        if self.peek()?.is_some() {
            let boards = counted(boards as usize, "board");
            return Err(self.unexpected(format_args!("the end of the file after {boards}")));
        }
        Ok(boards as usize)
    }

    fn board(&mut self) -> Result<(), ValidateError> {
        let Limits { shortest_side, longest_side, values, zero_corners, .. } = self.limits;
        let sides = shortest_side as i64..=longest_side as i64;
        let rule = "a board starts with its numbers of rows and columns";
        let rows = self.number("the number of rows", &sides)? as usize;
        self.space(rule)?;
        let cols = self.number("the number of columns", &sides)? as usize;
        self.end_of_line(rule)?;

        let rule = format!("each row of this board has {}", counted(cols, "cell"));
        for row in 0..rows {
            let has_zero_corner = zero_corners && (row == 0 || row + 1 == rows);
            if !has_zero_corner && self.take_plain_row(cols)? {
                continue;
            }
            for col in 0..cols {
                if col > 0 {
                    self.space(&rule)?;
                }
                if zero_corners && (row, col) == (0, 0) {
                    self.number("the first cell", &(0..=0))?;
                } else if zero_corners && (row + 1, col + 1) == (rows, cols) {
                    self.number("the last cell", &(0..=0))?;
                } else {
                    self.number("a cell", &(values.min.into()..=values.max.into()))?;
                }
            }
            self.end_of_line(&rule)?;
        }
        Ok(())
    }

    fn take_plain_row(&mut self, cols: usize) -> io::Result<bool> {
        let Some(fast_path) = self.fast_path else { return Ok(false) };
        self.want(PlainRow::longest(cols))?;
        let Some(length) = fast_path.accept(&self.buffer[self.at - LOOK_BACK..self.end], cols)
        else {
            return Ok(false);
        };
        (self.at, self.line) = (self.at + length, self.line + 1);
        Ok(true)
    }

    /// Reads on until `count` bytes are at hand, or the rest of the line. Waiting for more than
    /// that would hold back a fault from somebody who is typing.
    fn want(&mut self, count: usize) -> io::Result<()> {
        while self.end - self.at < count && !self.exhausted && !self.unjudged().contains(&b'\n') {
            self.buffer.copy_within(self.at - LOOK_BACK..self.end, 0);
            (self.at, self.end) = (LOOK_BACK, LOOK_BACK + self.end - self.at);
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(read) => (self.end, self.exhausted) = (self.end + read, read == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn unjudged(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        self.want(1)?;
        Ok(self.unjudged().first().copied())
    }

    fn advance(&mut self) {
        (self.at, self.column) = (self.at + 1, self.column + 1);
    }

    fn take(&mut self, byte: u8) -> Result<bool, ValidateError> {
        let found = self.peek()? == Some(byte);
        if found {
            self.advance();
        }
        Ok(found)
    }

    fn number(&mut self, what: &str, allowed: &RangeInclusive<i64>) -> Result<i64, ValidateError> {
        let start = self.column;
        let negative = self.take(b'-')?;
        let leading_zero = self.peek()? == Some(b'0');
        let (mut size, mut digits) = (0i64, 0);
        // No limit has 18 digits, so an endless number need not be read to its end.
        while let Some(digit @ b'0'..=b'9') = self.peek()?.filter(|_| digits < 18) {
            (size, digits) = (size * 10 + i64::from(digit - b'0'), digits + 1);
            self.advance();
        }
        let value = if negative { -size } else { size };
        let cause = match digits {
            0 if negative => return Err(self.unexpected("a digit after the minus sign")),
            0 => return Err(self.unexpected(what)),
            2.. if leading_zero => format!("{what} has a leading zero"),
            _ if negative && size == 0 => "0 takes no minus sign".into(),
            _ if allowed.contains(&value) => return Ok(value),
            _ => {
                let more = if digits == 18 { "..." } else { "" };
                let (limits, low, high) = (self.limits, allowed.start(), allowed.end());
                let range =
                    if low == high { format!("only {low}") } else { format!("{low} to {high}") };
                format!("{what} is {value}{more}, but the {limits} limits allow {range}")
            }
        };
        Err(self.invalid(start, cause))
    }

    fn space(&mut self, rule: &str) -> Result<(), ValidateError> {
        match self.peek()? {
            Some(b' ') => {
                self.advance();
                Ok(())
            }
            Some(b'\n') => Err(self.invalid(self.column, format!("the line ends early: {rule}"))),
            _ => Err(self.unexpected("a space")),
        }
    }

    fn end_of_line(&mut self, rule: &str) -> Result<(), ValidateError> {
        let column = self.column;
        if self.take(b'\n')? {
            (self.line, self.column) = (self.line + 1, 1);
            return Ok(());
        }
        let spaced = self.take(b' ')?;
        let cause = match self.peek()? {
            Some(b'-' | b'0'..=b'9') if spaced => format!("the line has too many values: {rule}"),
            _ if spaced => "expected the end of the line, found a space".into(),
            None => "the last line does not end in a newline".into(),
            Some(_) => return Err(self.unexpected("the end of the line")),
        };
        Err(self.invalid(column, cause))
    }

    /// The fault of finding the next byte, which has been peeked at, in place of `expected`.
    fn unexpected(&self, expected: impl fmt::Display) -> ValidateError {
        let found = match self.unjudged() {
            [] => "the end of the file".into(),
            [b'\n', ..] if self.column == 1 => "a blank line".into(),
            [b'\n', ..] => "the end of the line".into(),
            [b'\r', ..] => "a carriage return: lines end in LF alone".into(),
            [b' ', ..] => "a space".into(),
            [b'\t', ..] => "a tab".into(),
            [b'+', ..] => "a plus sign".into(),
            [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "a byte-order mark".into()
            }
            [byte, ..] if byte.is_ascii_graphic() => format!("`{}`", char::from(*byte)),
            [byte, ..] => format!("the byte 0x{byte:02X}"),
        };
        self.invalid(self.column, format!("expected {expected}, found {found}"))
    }

    fn invalid(&self, column: u64, cause: String) -> ValidateError {
        ValidateError::Invalid { line: self.line, column, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shapes::{Random, Shape};
    use crate::write;

    /// Gives its bytes a few at a time, as a pipe may.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = self.1.min(buffer.len());
            self.0.read(&mut buffer[..most])
        }
    }

    fn judged(bytes: impl Read, limits: Limits, level: Option<Level>) -> Result<usize, String> {
        let fast_path = level.and_then(|level| PlainRow::within(limits.values, level));
        Cursor::new(bytes, limits, fast_path).file().map_err(|error| error.to_string())
    }

    #[test]
    fn a_plain_row_is_exactly_a_row_that_is_valid() {
        let limits = Limits::CODE360;
        let fast_path = PlainRow::within(limits.values, Level::new()).unwrap();
        let has_vectors = minhp::internal::vectors_at(Level::new()).is_some();
        let letters = b"-0134 ";
        let mut valid = 0;
        for length in 1..=6 {
            for number in 0..letters.len().pow(length) {
                let letter = |place| letters[number / letters.len().pow(place) % letters.len()];
                let row: Vec<u8> = (0..length).map(letter).collect();
                let cols = row.split(|&byte| byte == b' ').count();
                let file = [format!("1\n1 {cols}\n").as_bytes(), &row, b"\n"].concat();
                let accepted = fast_path.accept(&file[2..], cols).is_some();
                let is_valid = judged(&*file, limits, None).is_ok();
                assert_eq!(accepted, is_valid && has_vectors, "{file:?}");
                valid += usize::from(is_valid);
            }
        }
        assert!(valid > 1000);
    }

    #[test]
    fn the_fast_path_changes_no_verdict_and_no_message() {
        let random = &mut Random::new(1);
        let mut invalid = 0;
        for round in 0..3000 {
            let limits = random.pick(Limits::ALL);
            let rows = if round % 500 == 0 { 200 } else { 3 };
            let (size, shape) = ((rows, random.between(2, 200) as usize), random.pick(Shape::ALL));
            let board = limits.fit(shape.board(size, limits.values, random)).unwrap();
            let mut file = write::bytes(limits.format, &[board]);
            for _ in 0..random.between(0, 2) {
                let at = random.between(0, file.len() as i64 - 1) as usize;
                let byte = random.pick(b"00113349- \n\r+/:\0\xb0");
                let removed = random.between(0, 1) as usize;
                file.splice(at..at + removed, (!random.one_in(4)).then_some(byte));
            }
            let plain = judged(&*file, limits, None);
            invalid += usize::from(plain.is_err());
            for level in [Level::new(), Level::baseline()] {
                let pipe = Trickle(&file, random.pick(&[1, 7, 4096, usize::MAX]));
                assert_eq!(judged(pipe, limits, Some(level)), plain, "round {round}");
            }
        }
        assert!((1000..2000).contains(&invalid), "{invalid} were invalid");
    }
}
