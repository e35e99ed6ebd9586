//! Characters as web pages and other keyboards write them, folded to the ASCII that they stand for.

use std::ops::{Deref, Range};

use encoding_rs::WINDOWS_1252;

use crate::memory::{self, OutOfMemory};

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const LINE_BREAKS: [&str; 6] = ["\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"];

/// A string that knows where in the input each of its characters came from.
#[derive(Default)]
pub struct Text {
    string: String,
    /// An index in the string and an offset in the input, from which on the two run side by side.
    anchors: Vec<(usize, u64)>,
}

impl Text {
    pub fn folded(bytes: &[u8], offset: u64) -> Result<Self, OutOfMemory> {
        let mut text = Self::default();
        text.fold(bytes, offset).map(|()| text)
    }

    /// Adds the `bytes` at `offset`. Those that are no UTF-8 are taken for Windows-1252.
    pub fn fold(&mut self, bytes: &[u8], mut offset: u64) -> Result<(), OutOfMemory> {
        let stays = |c: u8| (b' '..=b'~').contains(&c) | (c == b'\t') | (c == b'\n') | (c == b'\r');
        // With no early exit, many bytes are checked at a time.
        if bytes.iter().fold(true, |all, &c| all & stays(c))
            && let Ok(ascii) = str::from_utf8(bytes)
        {
            return self.push(ascii, offset);
        }
        for chunk in bytes.utf8_chunks() {
            let (stray, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
            let valid = chunk.valid().chars().map(|c| (c, c.len_utf8() as u64));
            for (c, len) in valid.chain(stray.chars().map(|c| (c, 1))) {
                self.push(folded(c).encode_utf8(&mut [0; 4]), offset)?;
                offset += len;
            }
        }
        self.push("", offset)
    }

    /// Adds `text` as it is, for what stands at `offset`.
    #[inline]
    pub fn push(&mut self, text: &str, offset: u64) -> Result<(), OutOfMemory> {
        if self.offset(self.len()) != offset {
            memory::push(&mut self.anchors, (self.string.len(), offset))?;
        }
        memory::push_str(&mut self.string, text)
    }

    pub fn truncate(&mut self, len: usize) {
        self.string.truncate(len);
        self.anchors.truncate(self.anchors.partition_point(|&(index, _)| index < len));
    }

    #[inline]
    pub fn offset(&self, index: usize) -> u64 {
        let before = &self.anchors[..self.anchors.partition_point(|&(start, _)| start <= index)];
        let (start, offset) = before.last().copied().unwrap_or_default();
        offset + (index - start) as u64
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.string
    }
}

fn folded(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => c,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        // The end-of-file mark of DOS, the sides of a tall bracket, and marks with no width.
        '\u{1a}' | '⎡'..='⎦' | '\u{2060}' | '\u{feff}' => ' ',
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => ' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => '|',
        // Every other part of a drawn box belongs to a rule.
        '\u{2500}'..='\u{257f}' => '=',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The first line break in `bytes`.
#[inline]
pub fn line_break(bytes: &[u8]) -> Option<Range<usize>> {
    let end = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
    // The breaks beyond ASCII start with one of two bytes.
    memchr::memchr2_iter(0xc2, 0xe2, &bytes[..end]).chain([end]).find_map(|at| {
        let found = LINE_BREAKS.iter().find(|mark| bytes[at..].starts_with(mark.as_bytes()))?;
        Some(at..at + found.len())
    })
}
