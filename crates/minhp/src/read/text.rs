//! Text that has been rewritten, and still knows where in the input each character came from.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use crate::printable::printable;

/// A part of a text, and what is to take its place.
pub type Edit = (Range<usize>, Cow<'static, str>);

#[derive(Default)]
pub struct Text {
    string: String,
    /// An index in the string and an offset in the input, from which on the two run side by side.
    anchors: Vec<(usize, u64)>,
}

impl Text {
    /// The bytes at `offset`, with each character [`folded`] and each line ended by `\n`.
    pub fn folded(bytes: &[u8], mut offset: u64) -> Self {
        let mut text = Self { string: String::with_capacity(bytes.len()), anchors: Vec::new() };
        for chunk in bytes.utf8_chunks() {
            let mut rest = chunk.valid();
            while !rest.is_empty() {
                let (plain, other) = rest.split_at(plain_len(rest.as_bytes()));
                text.push(plain, offset);
                offset += plain.len() as u64;
                let Some(c) = other.chars().next() else { break };
                // Python's csv module writes the longest of these on Windows.
                let line_end = ["\r\r\n", "\r\n"].into_iter().find(|end| other.starts_with(end));
                let len = line_end.map_or(c.len_utf8(), str::len);
                text.push(folded(c).encode_utf8(&mut [0; 4]), offset);
                (rest, offset) = (&other[len..], offset + len as u64);
            }
            text.push(if chunk.invalid().is_empty() { "" } else { "\u{fffd}" }, offset);
            offset += chunk.invalid().len() as u64;
        }
        text.push("", offset);
        text
    }

    /// Adds `text`, for what stands at `offset`.
    pub fn push(&mut self, text: &str, offset: u64) {
        let (index, start) = self.anchors.last().copied().unwrap_or_default();
        if start + (self.len() - index) as u64 != offset {
            self.anchors.push((self.len(), offset));
        }
        self.string.push_str(text);
    }

    /// Adds a part of another text.
    pub fn copy(&mut self, other: &Self, Range { mut start, end }: Range<usize>) {
        let later = &other.anchors[other.anchors.partition_point(|&(index, _)| index <= start)..];
        let mut offset = other.offset(start);
        for &(index, next) in later.iter().take_while(|&&(index, _)| index < end) {
            self.push(&other[start..index], offset);
            (start, offset) = (index, next);
        }
        self.push(&other[start..end], offset);
    }

    /// With each range replaced. They come in order, and one that overlaps the last is left out.
    pub fn edited(self, edits: Vec<Edit>) -> Self {
        if edits.is_empty() {
            return self;
        }
        let (mut text, mut done) = (Self::default(), 0);
        for (range, replacement) in edits {
            if range.start >= done {
                text.copy(&self, done..range.start);
                text.push(&replacement, self.offset(range.start));
                done = range.end;
            }
        }
        text.copy(&self, done..self.len());
        text
    }

    pub fn offset(&self, index: usize) -> u64 {
        let before = &self.anchors[..self.anchors.partition_point(|&(start, _)| start <= index)];
        let (start, offset) = before.last().copied().unwrap_or_default();
        offset + (index - start) as u64
    }

    /// Where a slice of this text lies in it.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        range_in(self, part)
    }

    /// Where a slice of this text stands in the input.
    pub fn offset_of(&self, part: &str) -> u64 {
        self.offset(self.range_of(part).start)
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.string
    }
}

/// Where a slice of a text lies in it.
pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// How many bytes at the start need no folding.
pub fn plain_len(bytes: &[u8]) -> usize {
    let is_plain = |&byte: &u8| byte.is_ascii() & (byte != b'\r') & (byte != 0x1a);
    // With no early exit within a run, its bytes are checked together.
    let is_plain_run = |run: &&[u8; 32]| run.iter().fold(true, |all, byte| all & is_plain(byte));
    let runs = 32 * bytes.as_chunks().0.iter().take_while(is_plain_run).count();
    runs + bytes[runs..].iter().take_while(|byte| is_plain(byte)).count()
}

/// The ASCII that a character of a web page or of another keyboard stands for.
pub fn folded(c: char) -> char {
    match c {
        '\t' | '\n' => c,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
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

/// Whether `word`, in either case, is one of `names`, which have spaces between them.
pub fn is_among(names: &str, word: &str) -> bool {
    names.split_ascii_whitespace().any(|name| name.eq_ignore_ascii_case(word))
}

/// The longest start of `text` whose characters all pass.
pub fn leading(text: &str, passes: impl Fn(char) -> bool) -> &str {
    &text[..text.len() - text.trim_start_matches(passes).len()]
}

pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The user's text as one line of at most `limit` characters, that cannot steer a terminal.
pub fn shortened(text: &str, limit: usize) -> String {
    let mut characters = text.chars().map(|c| if c == '\t' { ' ' } else { c });
    let start = printable(&characters.by_ref().take(limit).collect::<String>());
    if characters.next().is_some() { start + "…" } else { start }
}

/// The same in backticks, for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 30))
}
