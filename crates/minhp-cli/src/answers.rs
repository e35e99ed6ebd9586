//! The answers for a file, which wait until the whole file has proved sound, and their lines.
//!
//! They wait as numbers, since lines of JSON would take five times the memory.

use std::io::{self, Write};

use minhp::Route;
use minhp::internal::letters;

/// Lines are written in pieces of about this size.
const PIECE_BYTES: usize = 1 << 16;
/// Of a `u64`.
const MAX_DIGITS: usize = 20;

#[derive(Default)]
pub struct Answers {
    is_json: bool,
    with_route: bool,
    batches: Vec<Batch>,
    /// For each board that has a route. The last two are kept only if they are to be printed.
    min_healths: Vec<u64>,
    letters: Vec<u8>,
    bottlenecks: Vec<(usize, usize)>,
    is_cut_short: bool,
}

/// Boards in a row that have the same sides, and that all have a route or all have none.
struct Batch {
    sides: (usize, usize),
    is_possible: bool,
    boards: usize,
}

impl Answers {
    pub fn new(is_json: bool, with_route: bool) -> Self {
        Self { is_json, with_route, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.batches.iter().map(|batch| batch.boards).sum()
    }

    /// Whether memory ran out before the last answer.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    #[inline(always)]
    pub fn add(&mut self, sides: (usize, usize), min_health: Option<u64>, route: Option<&Route>) {
        let has_room = self.min_healths.len() < self.min_healths.capacity() && !self.is_cut_short;
        match (self.batches.last_mut(), min_health, route) {
            // The usual case, with nothing that can fail.
            (Some(batch), Some(min_health), None)
                if has_room && batch.is_possible && batch.sides == sides =>
            {
                batch.boards += 1;
                self.min_healths.push(min_health);
            }
            _ => {
                self.is_cut_short =
                    self.is_cut_short || self.try_add(sides, min_health, route).is_none()
            }
        }
    }

    #[inline(never)]
    fn try_add(
        &mut self,
        sides: (usize, usize),
        min_health: Option<u64>,
        route: Option<&Route>,
    ) -> Option<()> {
        if let Some(min_health) = min_health {
            push(&mut self.min_healths, min_health)?;
        }
        if let Some(route) = route {
            self.letters.try_reserve(route.moves().len()).ok()?;
            self.letters.extend(letters(route));
            if self.is_json {
                push(&mut self.bottlenecks, route.bottleneck())?;
            }
        }
        let is_possible = min_health.is_some();
        match self.batches.last_mut() {
            Some(batch) if (batch.sides, batch.is_possible) == (sides, is_possible) => {
                batch.boards += 1
            }
            _ => push(&mut self.batches, Batch { sides, is_possible, boards: 1 })?,
        }
        Some(())
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_json && !self.with_route && self.batches.iter().all(|batch| batch.is_possible) {
            return write_numbers(&self.min_healths, out);
        }
        let mut min_healths = self.min_healths.iter();
        let (mut letters, mut bottlenecks) = (&self.letters[..], self.bottlenecks.iter());
        let mut text = Text(Vec::new());
        for &Batch { sides: (rows, cols), is_possible, boards } in &self.batches {
            let moves = if self.with_route { rows + cols - 2 } else { 0 };
            for _ in 0..boards {
                if self.is_json {
                    text.put(r#"{"rows":"#)
                        .number(rows as u64)
                        .put(r#","cols":"#)
                        .number(cols as u64);
                    text.put(r#","min_health":"#);
                }
                match (is_possible.then(|| min_healths.next()).flatten(), self.is_json) {
                    (Some(&min_health), _) => text.number(min_health),
                    (None, true) => text.put("null"),
                    (None, false) => text.put("impossible"),
                };
                if is_possible && self.with_route {
                    let route = letters.split_off(..moves).unwrap_or_default();
                    if let Some(&(row, col)) = bottlenecks.next() {
                        text.put(r#","route":""#).long(route, out)?.put(r#"","bottleneck":["#);
                        text.number(row as u64).put(",").number(col as u64).put("]");
                    } else if moves > 0 {
                        text.put(" ").long(route, out)?;
                    }
                } else if self.is_json && self.with_route {
                    text.put(r#","route":null,"bottleneck":null"#);
                }
                if self.is_json {
                    text.put("}");
                }
                if text.put("\n").0.len() >= PIECE_BYTES {
                    text.flush(out)?;
                }
            }
        }
        text.flush(out)
    }
}

/// One a line.
fn write_numbers(numbers: &[u64], out: &mut dyn Write) -> io::Result<()> {
    let mut text = vec![0; PIECE_BYTES];
    for piece in numbers.chunks(PIECE_BYTES / (MAX_DIGITS + 1)) {
        let mut len = 0;
        for &number in piece {
            len += write_digits(number, &mut text[len..]);
            text[len] = b'\n';
            len += 1;
        }
        out.write_all(&text[..len])?;
    }
    Ok(())
}

/// Starts `room`, which has `MAX_DIGITS` bytes or more, with the digits, and gives their count.
///
/// Up to eight are worked out side by side in one word. With `itoa` alone, branching on their
/// count took a tenth of the whole time on 3×3 boards.
#[inline(always)]
fn write_digits(number: u64, room: &mut [u8]) -> usize {
    if number >= 100_000_000 {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).as_bytes();
        room[..digits.len()].copy_from_slice(digits);
        return digits.len();
    }
    // Each step splits every part in two, by a multiplication that stands for a division.
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    let digits = tens | (twos - 10 * tens) << 8;
    let zeros = (digits.trailing_zeros() / 8).min(7);
    room[..8].copy_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    8 - zeros as usize
}

#[inline]
fn push<T>(items: &mut Vec<T>, item: T) -> Option<()> {
    items.try_reserve(1).ok().map(|()| items.push(item))
}

/// Lines that are not yet written.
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
        let start = self.0.len();
        self.0.extend_from_slice(&[0; MAX_DIGITS]);
        let len = write_digits(number, &mut self.0[start..]);
        self.0.truncate(start + len);
        self
    }

    fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.0).map(|()| self.0.clear())
    }
}

#[test]
fn numbers_are_written_as_the_standard_library_writes_them() {
    let around_powers = (0..20).flat_map(|power| [0, 1].map(|less| 10u64.pow(power) - less));
    for number in (0..10_000).flat_map(|four| [four, four * 10_001]).chain(around_powers) {
        assert_eq!(Text(Vec::new()).number(number).0, number.to_string().as_bytes());
    }
}
