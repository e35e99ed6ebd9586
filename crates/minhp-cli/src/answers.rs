//! The lines that `solve` prints for a file, which wait until the whole file has proved sound.

use std::io::{self, Write};

use minhp::Route;
use minhp::internal::letters;

/// No line is longer, but for its moves.
const LINE_BYTES: usize = 192;

pub struct Answers {
    is_json: bool,
    with_route: bool,
    text: Vec<u8>,
    len: u64,
    is_cut_short: bool,
}

impl Answers {
    pub fn new(is_json: bool, with_route: bool) -> Self {
        Self { is_json, with_route, text: Vec::new(), len: 0, is_cut_short: false }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether memory ran out before the last answer.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    #[inline]
    pub fn add(
        &mut self,
        (rows, cols): (usize, usize),
        min_health: Option<u64>,
        route: Option<&Route>,
    ) {
        let moves = route.map_or(0, |route| route.moves().len());
        self.is_cut_short = self.is_cut_short || self.text.try_reserve(LINE_BYTES + moves).is_err();
        if self.is_cut_short {
            return;
        }
        if self.is_json {
            self.put(r#"{"rows":"#).number(rows as u64).put(r#","cols":"#).number(cols as u64);
            self.put(r#","min_health":"#).number_or(min_health, "null");
            if let Some(route) = route {
                let (row, col) = route.bottleneck();
                self.put(r#","route":""#).text.extend(letters(route));
                self.put(r#"","bottleneck":["#)
                    .number(row as u64)
                    .put(",")
                    .number(col as u64)
                    .put("]");
            } else if self.with_route {
                self.put(r#","route":null,"bottleneck":null"#);
            }
            self.put("}");
        } else {
            self.number_or(min_health, "impossible");
            if let Some(route) = route.filter(|_| moves > 0) {
                self.put(" ").text.extend(letters(route));
            }
        }
        self.put("\n").len += 1;
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.text)
    }

    #[inline(always)]
    fn put(&mut self, text: &str) -> &mut Self {
        self.text.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn number(&mut self, number: u64) -> &mut Self {
        self.put(itoa::Buffer::new().format(number))
    }

    #[inline(always)]
    fn number_or(&mut self, number: Option<u64>, word: &str) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.put(word),
        }
    }
}
