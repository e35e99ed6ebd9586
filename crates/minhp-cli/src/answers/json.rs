//! Answers as JSON. They wait as numbers, since their lines would take five times the memory.

use std::collections::TryReserveError;
use std::io::{self, Write};

use minhp::Route;
use minhp::internal::letters;

use super::digits::push_number;

/// Lines are written in pieces of about this size.
const PIECE_BYTES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Objects {
    with_route: bool,
    runs: Vec<Run>,
    /// For each board that has a route. The last two are kept only `with_route`.
    min_healths: Vec<u64>,
    letters: Vec<u8>,
    bottlenecks: Vec<(usize, usize)>,
}

/// Boards in a row that have the same sides, and that all have a route or all have none.
struct Run {
    sides: (usize, usize),
    is_possible: bool,
    boards: usize,
}

impl Objects {
    pub(super) fn new(with_route: bool) -> Self {
        Self { with_route, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn add(
        &mut self,
        sides: (usize, usize),
        min_health: Option<u64>,
        route: Option<&Route>,
    ) -> Result<(), TryReserveError> {
        if let Some(min_health) = min_health {
            push(&mut self.min_healths, min_health)?;
        }
        if let Some(route) = route {
            self.add_route(route)?;
        }
        let is_possible = min_health.is_some();
        match self.runs.last_mut() {
            Some(run) if (run.sides, run.is_possible) == (sides, is_possible) => run.boards += 1,
            _ => push(&mut self.runs, Run { sides, is_possible, boards: 1 })?,
        }
        Ok(())
    }

    fn add_route(&mut self, route: &Route) -> Result<(), TryReserveError> {
        self.letters.try_reserve(route.moves().len())?;
        self.letters.extend(letters(route));
        push(&mut self.bottlenecks, route.bottleneck())
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut min_healths = self.min_healths.iter();
        let (mut letters, mut bottlenecks) = (&self.letters[..], self.bottlenecks.iter());
        let (mut opening, mut text) = (Text::default(), Text::default());
        for &Run { sides: (rows, cols), is_possible, boards } in &self.runs {
            opening.0.clear();
            opening.put(r#"{"rows":"#).number(rows as u64).put(r#","cols":"#).number(cols as u64);
            opening.put(r#","min_health":"#);
            for _ in 0..boards {
                text.0.extend_from_slice(&opening.0);
                match is_possible.then(|| min_healths.next()).flatten() {
                    Some(&min_health) => text.number(min_health),
                    None if self.with_route => text.put(r#"null,"route":null,"bottleneck":null"#),
                    None => text.put("null"),
                };
                if is_possible && let Some(&(row, col)) = bottlenecks.next() {
                    let route = letters.split_off(..rows + cols - 2).unwrap_or_default();
                    text.put(r#","route":""#).long(route, out)?.put(r#"","bottleneck":["#);
                    text.number(row as u64).put(",").number(col as u64).put("]");
                }
                if text.put("}\n").0.len() >= PIECE_BYTES {
                    text.flush(out)?;
                }
            }
        }
        text.flush(out)
    }
}

#[inline(always)]
fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
    items.try_reserve(1).map(|()| items.push(item))
}

/// Lines that are not yet written.
#[derive(Default)]
struct Text(Vec<u8>);

impl Text {
    #[inline(always)]
    fn put(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    /// As `put`, for bytes that may be too many to copy.
    #[inline(always)]
    fn long(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<&mut Self> {
        if bytes.len() < PIECE_BYTES {
            self.0.extend_from_slice(bytes);
        } else {
            self.flush(out).and_then(|()| out.write_all(bytes))?;
        }
        Ok(self)
    }

    #[inline(always)]
    fn number(&mut self, number: u64) -> &mut Self {
        push_number(&mut self.0, number);
        self
    }

    fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.0).map(|()| self.0.clear())
    }
}
