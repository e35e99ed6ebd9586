//! Characters as web pages and other keyboards write them, folded to the ASCII that they stand for.

use super::grammar::{Grammar, Notation};

/// The first character of `bytes` as ASCII, or 0xff if it has no such form, and its length.
#[inline]
pub(in crate::read) fn first(bytes: &[u8]) -> Option<(u8, usize)> {
    Some(match *bytes.first()? {
        // Vertical tab, form feed, and the end-of-file mark of DOS.
        0x0b | 0x0c | 0x1a => (b' ', 1),
        ascii @ ..0x80 => (ascii, 1),
        _ => first_beyond_ascii(bytes),
    })
}

fn first_beyond_ascii(bytes: &[u8]) -> (u8, usize) {
    let valid = bytes[..bytes.len().min(4)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let Some(c) = valid.chars().next() else {
        // Not UTF-8: these are the hard space and the dashes of Windows-1252.
        return match bytes[0] {
            0xa0 => (b' ', 1),
            0x96 | 0x97 => (b'-', 1),
            _ => (0xff, 1),
        };
    };
    let ascii = match c {
        '\u{85}' | '\u{2028}' | '\u{2029}' => b'\n',
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => b' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => b'-',
        '\u{ff01}'..='\u{ff5e}' => (c as u32 - 0xfee0) as u8,
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => b'|',
        // Every other part of a drawn box belongs to a rule.
        '\u{2500}'..='\u{257f}' => b'=',
        // The sides of a tall bracket.
        '⎡'..='⎦' => b' ',
        '、' => b',',
        '【' => b'[',
        '】' => b']',
        '“' | '”' => b'"',
        '‘' | '’' => b'\'',
        _ if c.is_whitespace() => b' ',
        _ => 0xff,
    };
    (ascii, c.len_utf8())
}

/// Each character of `bytes`, folded, with its offset.
#[inline]
pub(in crate::read) fn folded(bytes: &[u8]) -> impl Iterator<Item = (usize, u8)> + Clone {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (c, len) = first(&bytes[at..])?;
        at += len;
        Some((at - len, c))
    })
}

/// The length of the word that starts `bytes`.
#[inline]
pub(in crate::read) fn word_len(bytes: &[u8], grammar: Grammar) -> usize {
    let ends = |&(at, c): &(usize, u8)| match c {
        b' ' | b'\t' | b'\n' | b'\r' | b';' | b'|' | b'=' | b':' => true,
        b'[' | b']' | b'{' | b'}' | b'(' | b')' => true,
        b',' => matches!(grammar.separator, None | Some(b',')),
        b'&' | b'$' | b'~' => grammar.notation == Notation::Latex,
        b'\\' => grammar.notation == Notation::Latex && (at > 0 || is_latex_markup(bytes)),
        _ => false,
    };
    folded(bytes).find(ends).map_or(bytes.len(), |(at, _)| at)
}

fn is_latex_markup(bytes: &[u8]) -> bool {
    super::latex::markup(bytes).is_some()
}

/// What an error marks: a word, or else one character.
pub(super) fn mark_len(bytes: &[u8]) -> usize {
    word_len(bytes, Grammar::SPACES).max(first(bytes).map_or(0, |(_, len)| len))
}

/// Up to the end of the line.
pub(in crate::read) fn line(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())]
}

/// Whether there is a letter of any script, also in an encoding older than UTF-8.
pub(in crate::read) fn has_letter(bytes: &[u8]) -> bool {
    if bytes.is_ascii() {
        return bytes.iter().any(u8::is_ascii_alphabetic);
    }
    bytes.utf8_chunks().any(|chunk| {
        chunk.valid().chars().any(char::is_alphabetic) || chunk.invalid().iter().any(|&c| c >= 0xc0)
    })
}

/// Whether there is a digit of any script.
pub(in crate::read) fn has_digit(bytes: &[u8]) -> bool {
    if bytes.is_ascii() {
        return bytes.iter().any(u8::is_ascii_digit);
    }
    bytes
        .utf8_chunks()
        .any(|chunk| chunk.valid().chars().any(|c| c.is_numeric() && !c.is_alphabetic()))
}

pub(in crate::read) fn has_negative_number(bytes: &[u8]) -> bool {
    let mut before = [b' '; 2];
    folded(bytes).any(|(_, c)| {
        let [outer, sign] = before;
        before = [sign, c];
        c.is_ascii_digit() && sign == b'-' && !outer.is_ascii_alphanumeric()
    })
}

/// The words with a digit and no letter: `7` and `[-9,`, but not `V1` or `2d`.
pub(in crate::read) fn count_numbers(bytes: &[u8]) -> u64 {
    if !has_digit(bytes) {
        return 0;
    }
    let words = bytes.split(|c| b" \t\r\n,;|=:()[]{}".contains(c));
    let is_number = |word: &&[u8]| {
        let is_exponent = |pair: &[u8]| matches!(pair, [b'0'..=b'9' | b'.', b'e' | b'E']);
        let mantissa = word.windows(2).position(is_exponent).map_or(*word, |at| &word[..=at]);
        has_digit(mantissa) && !has_letter(mantissa)
    };
    words.filter(is_number).count() as u64
}

/// The user's text as one line that cannot steer a terminal.
pub(super) fn printable(bytes: &[u8]) -> String {
    crate::printable::printable(&String::from_utf8_lossy(bytes).replace('\t', " "))
}

/// As `printable`, and at most `limit` characters long.
pub(in crate::read) fn shortened(bytes: &[u8], limit: usize) -> String {
    let text = printable(&bytes[..bytes.len().min(4 * limit + 4)]);
    text.char_indices().nth(limit).map_or(text.clone(), |(at, _)| format!("{}…", &text[..at]))
}
