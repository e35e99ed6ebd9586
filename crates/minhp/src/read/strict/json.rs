//! Plain JSON: boards as lists of lists of integers, one after another or in a list.

use fearless_simd::Level;

use crate::read::chunks::{CHUNK_BYTES, Halt};
use crate::read::shape::Shape;
use crate::read::sink::Sink;
use crate::read::source::Window;
use crate::read::text::{Grammar, Scan};

struct JsonReader<'r, 'a> {
    window: Window<'r>,
    sink: &'r mut Sink<'a>,
    scan: Scan,
    level: Level,
    grammar: Grammar,
}

/// Reads to the end of the input. If it halts, it may have delivered the first boards.
pub(in crate::read) fn read<'r>(
    window: Window<'r>,
    sink: &'r mut Sink<'_>,
    level: Level,
    reserved: Option<i32>,
) -> Result<(), Halt> {
    sink.begin(None);
    let grammar = Grammar { reserved, ..Grammar::CODE };
    let mut json = JsonReader { window, sink, scan: Scan::default(), level, grammar };
    loop {
        json.expect(b'[')?;
        json.expect(b'[')?;
        let is_in_list = json.accept(b'[')?;
        json.board()?;
        while is_in_list && !json.accept(b']')? {
            b",[[".iter().try_for_each(|&mark| json.expect(mark))?;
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
            self.window.fill(1)?;
            match self.window.rest().first() {
                Some(b' ' | b'\t' | b'\n' | b'\r') => self.window.advance(1),
                next => return Ok(next.copied()),
            }
        }
    }

    fn accept(&mut self, mark: u8) -> Result<bool, Halt> {
        let is_there = self.peek()? == Some(mark);
        self.window.advance(usize::from(is_there));
        Ok(is_there)
    }

    fn expect(&mut self, mark: u8) -> Result<(), Halt> {
        if self.accept(mark)? { Ok(()) } else { Err(Halt::Unexpected) }
    }

    /// From just after a board's `[[` to just after its `]]`.
    fn board(&mut self) -> Result<(), Halt> {
        self.row()?;
        let (mut rows, cols) = (1, self.sink.count);
        while !self.accept(b']')? {
            self.expect(b',')?;
            self.expect(b'[')?;
            self.row()?;
            rows += 1;
            if self.sink.count != rows * cols {
                return Err(Halt::Unexpected);
            }
        }
        Ok(self.sink.finish(Shape::new(rows, cols)?, 0)?)
    }

    /// From just after a row's `[` to just after its `]`.
    fn row(&mut self) -> Result<(), Halt> {
        // Longer than any cell, and a row that is longer is scanned in pieces.
        const PIECE: usize = CHUNK_BYTES as usize / 4;
        loop {
            self.window.fill(PIECE)?;
            let text = &self.window.rest()[..self.window.rest().len().min(PIECE)];
            let text = memchr::memchr(b']', text).map_or(text, |end| &text[..=end]);
            let len = self.scan.scan(self.level, text, self.grammar)?;
            if len == 0 || !self.sink.allows(self.sink.count + self.scan.values().len() as u64) {
                return Err(Halt::Unexpected);
            }
            self.sink.extend(self.scan.values())?;
            self.window.advance(len);
            if self.accept(b']')? {
                return Ok(());
            }
            self.expect(b',')?;
            self.peek()?;
        }
    }
}
