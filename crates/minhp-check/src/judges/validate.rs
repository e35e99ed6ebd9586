//! The judge format to the byte, in constant memory.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;

use super::Limits;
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

/// Gives the number of boards in a valid file.
pub fn validate(bytes: impl Read, limits: Limits) -> Result<usize, ValidateError> {
    let mut file = Cursor { bytes: BufReader::new(bytes), line: 1, column: 1, limits };
    let sides = 1..=limits.longest_side as i64;
    let cells = i64::from(limits.values.min)..=i64::from(limits.values.max);

    let boards = file.number("the number of boards", &(1..=limits.most_boards as i64))? as usize;
    file.end_of_line("the number of boards stands alone on its line")?;
    for _ in 0..boards {
        let rule = "a board starts with its numbers of rows and columns";
        let rows = file.number("the number of rows", &sides)?;
        file.space(rule)?;
        let cols = file.number("the number of columns", &sides)? as usize;
        file.end_of_line(rule)?;

        let rule = format!("each row of this board has {}", counted(cols, "cell"));
        for _ in 0..rows {
            file.number("a cell", &cells)?;
            for _ in 1..cols {
                file.space(&rule)?;
                file.number("a cell", &cells)?;
            }
            file.end_of_line(&rule)?;
        }
    }
    match file.peek()? {
        None => Ok(boards),
        Some(_) => {
            Err(file
                .unexpected(format_args!("the end of the file after {}", counted(boards, "board"))))
        }
    }
}

struct Cursor<R> {
    bytes: BufReader<R>,
    line: u64,
    column: u64,
    limits: Limits,
}

impl<R: Read> Cursor<R> {
    fn peek(&mut self) -> Result<Option<u8>, ValidateError> {
        Ok(self.bytes.fill_buf()?.first().copied())
    }

    fn advance(&mut self) {
        self.bytes.consume(1);
        self.column += 1;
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
        let found = match self.bytes.buffer() {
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
