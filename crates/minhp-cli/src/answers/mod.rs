//! The answers for a file, which wait until the whole file has proved sound.

mod digits;
mod json;

use std::collections::TryReserveError;
use std::io::{self, Write};

use digits::{MAX_DIGITS, push_number};
use json::Objects;
use minhp::Route;
use minhp::internal::letters;

pub struct Answers {
    buffer: AnswerBuffer,
    len: usize,
    is_cut_short: bool,
}

enum AnswerBuffer {
    Lines(Vec<u8>),
    Json(Objects),
}

impl Answers {
    pub fn new(is_json: bool, with_route: bool) -> Self {
        let buffer = if is_json {
            AnswerBuffer::Json(Objects::new(with_route))
        } else {
            AnswerBuffer::Lines(Vec::new())
        };
        Self { buffer, len: 0, is_cut_short: false }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether memory ran out before the last answer.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    #[inline(always)]
    pub fn add(&mut self, sides: (usize, usize), min_health: Option<u64>, route: Option<&Route>) {
        let added = match &mut self.buffer {
            _ if self.is_cut_short => return,
            AnswerBuffer::Lines(text) => push_line(text, min_health, route),
            AnswerBuffer::Json(objects) => objects.add(sides, min_health, route),
        };
        match added {
            Ok(()) => self.len += 1,
            Err(_) => self.is_cut_short = true,
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.buffer {
            AnswerBuffer::Lines(text) => out.write_all(text),
            AnswerBuffer::Json(objects) => objects.write(out),
        }
    }
}

#[inline(always)]
fn push_line(
    text: &mut Vec<u8>,
    min_health: Option<u64>,
    route: Option<&Route>,
) -> Result<(), TryReserveError> {
    let moves = route.map_or(0, |route| route.moves().len());
    text.try_reserve(MAX_DIGITS + " \n".len() + moves)?;
    match min_health {
        Some(min_health) => push_number(text, min_health),
        None => text.extend_from_slice(b"impossible"),
    }
    if let Some(route) = route.filter(|_| moves > 0) {
        text.push(b' ');
        text.extend(letters(route));
    }
    text.push(b'\n');
    Ok(())
}
