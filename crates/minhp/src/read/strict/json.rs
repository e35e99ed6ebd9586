//! Plain JSON: boards as lists of lists of integers, one after another or in a list.

use crate::read::text::{Grammar, Scan};
use crate::read::{CHUNK_BYTES, Halt, Shape, Sink, Window};

/// Longer than any cell, and a row that is longer is scanned in pieces.
const PIECE: usize = CHUNK_BYTES as usize / 4;

struct JsonReader<'r, 'a> {
    window: Window<'r>,
    sink: &'r mut Sink<'a>,
    scan: Scan,
}

/// Reads to the end of the input. If it halts, it may have delivered the first boards.
pub fn read<'r>(window: Window<'r>, sink: &'r mut Sink<'_>) -> Result<(), Halt> {
    sink.begin(None);
    let mut json = JsonReader { window, sink, scan: Scan::default() };
    loop {
        json.expect(b"[[")?;
        let is_in_list = json.accept(b'[')?;
        json.board()?;
        while is_in_list && !json.accept(b']')? {
            json.expect(b",[[")?;
            json.board()?;
        }
        if json.peek()?.is_none() {
            return Ok(());
        }
    }
}

impl JsonReader<'_, '_> {
    /// Moves on to the next byte that is no white space.
    fn peek(&mut self) -> Result<Option<u8>, Halt> {
        loop {
            match self.window.peek(1)?.first() {
                Some(b' ' | b'\t' | b'\n' | b'\r') => self.window.position += 1,
                next => return Ok(next.copied()),
            }
        }
    }

    fn accept(&mut self, mark: u8) -> Result<bool, Halt> {
        let is_there = self.peek()? == Some(mark);
        self.window.position += u64::from(is_there);
        Ok(is_there)
    }

    fn expect(&mut self, marks: &[u8]) -> Result<(), Halt> {
        marks.iter().try_for_each(|&mark| Halt::unless(self.accept(mark)?))
    }

    /// From just after a board's `[[` to just after its `]]`.
    fn board(&mut self) -> Result<(), Halt> {
        self.row()?;
        let (mut rows, cols) = (1, self.sink.count);
        while !self.accept(b']')? {
            self.expect(b",[")?;
            self.row()?;
            rows += 1;
            Halt::unless(self.sink.count == rows * cols)?;
        }
        Ok(self.sink.finish(Shape::new(rows, cols)?, 0)?)
    }

    /// From just after a row's `[` to just after its `]`.
    fn row(&mut self) -> Result<(), Halt> {
        let (level, reserved) = (self.sink.options.level, self.sink.options.reserved());
        let grammar = Grammar { separator: Some(b','), joins_lines: true, reserved };
        loop {
            let text = self.window.peek(PIECE)?;
            let text = memchr::memchr(b']', text).map_or(text, |end| &text[..=end]);
            let len = self.scan.scan(level.ok_or(Halt::Unexpected)?, text, grammar)?;
            Halt::unless(len > 0 && self.sink.allows(self.scan.values().len() as u64))?;
            self.sink.extend(self.scan.values())?;
            self.window.position += len as u64;
            if self.accept(b']')? {
                return Ok(());
            }
            self.expect(b",")?;
            self.peek()?;
        }
    }
}
