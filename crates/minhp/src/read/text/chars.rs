//! Characters as web pages and other keyboards write them, folded to the ASCII that they stand for.

pub(in crate::read) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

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

/// The length of the word that starts `bytes`, or else of its first character.
pub(in crate::read) fn word_len(bytes: &[u8]) -> usize {
    let ends = |c: u8| b" \t\n\r,;|=:[]{}()".contains(&c);
    let is_lone = first(bytes).is_some_and(|(c, _)| ends(c));
    folded(bytes).skip(1).find(|&(_, c)| is_lone || ends(c)).map_or(bytes.len(), |(at, _)| at)
}

/// Up to the end of the line.
#[inline]
pub(in crate::read) fn line(bytes: &[u8]) -> &[u8] {
    // The breaks beyond ASCII start with one of two bytes.
    let line = &bytes[..memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())];
    let end = memchr::memchr2_iter(0xc2, 0xe2, line).find(|&at| break_len(&line[at..]) > 0);
    &line[..end.unwrap_or(line.len())]
}

/// The length of the line break that starts `bytes`, or 0.
#[inline]
pub(in crate::read) fn break_len(bytes: &[u8]) -> usize {
    match first(bytes) {
        Some((b'\r', _)) if bytes.get(1) == Some(&b'\n') => 2,
        Some((b'\n' | b'\r', len)) => len,
        _ => 0,
    }
}

/// Without the spaces and tabs that start it.
#[inline]
pub(in crate::read) fn trim_start(bytes: &[u8]) -> &[u8] {
    &bytes
        [folded(bytes).find(|&(_, c)| c != b' ' && c != b'\t').map_or(bytes.len(), |(at, _)| at)..]
}

/// Without spaces and tabs of any kind at either end.
pub(in crate::read) fn trim(bytes: &[u8]) -> &[u8] {
    let bytes = trim_start(bytes).trim_ascii_end();
    if bytes.last().is_none_or(u8::is_ascii_graphic) {
        return bytes;
    }
    let last = folded(bytes).filter(|&(_, c)| c != b' ' && c != b'\t').last();
    &bytes[..last.map_or(0, |(at, _)| at + first(&bytes[at..]).map_or(0, |(_, len)| len))]
}

/// The parts between spaces and tabs of any kind, each with its offset.
pub(in crate::read) fn words(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> + Clone {
    let mut rest = bytes;
    std::iter::from_fn(move || {
        let start = trim_start(rest);
        let len = folded(start).find(|&(_, c)| c == b' ' || c == b'\t');
        rest = &start[len.map_or(start.len(), |(at, _)| at)..];
        (!start.is_empty()).then(|| (bytes.len() - start.len(), &start[..start.len() - rest.len()]))
    })
}

/// Whether `word`, in either case, is one of `names`, which have spaces between them.
pub(in crate::read) fn is_among(names: &str, word: impl AsRef<[u8]>) -> bool {
    names.split_ascii_whitespace().any(|name| name.as_bytes().eq_ignore_ascii_case(word.as_ref()))
}

/// The number of characters.
pub(in crate::read) fn count(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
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
pub(in crate::read) fn numbers(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_number = |word: &&[u8]| {
        let is_exponent = |pair: &[u8]| matches!(pair, [b'0'..=b'9' | b'.', b'e' | b'E']);
        let mantissa = word.windows(2).position(is_exponent).map_or(*word, |at| &word[..=at]);
        has_digit(mantissa) && !has_letter(mantissa)
    };
    bytes.split(|c| b" \t\r\n,;|=:()[]{}".contains(c)).filter(is_number)
}

pub(in crate::read) fn has_number(bytes: &[u8]) -> bool {
    numbers(bytes).next().is_some()
}

/// The runs of digits that are small enough to be a size, as 3 and 4 are in `[3][4]` or `V3 V4`.
pub(in crate::read) fn digit_runs(bytes: &[u8]) -> impl DoubleEndedIterator<Item = i32> {
    bytes.split(|c| !c.is_ascii_digit()).filter_map(|run| str::from_utf8(run).ok()?.parse().ok())
}

/// The user's text as one line that cannot steer a terminal.
pub(in crate::read) fn printable(bytes: &[u8]) -> String {
    crate::printable::printable(&String::from_utf8_lossy(bytes).replace('\t', " "))
}

/// As `printable`, and at most `limit` characters long.
pub(in crate::read) fn shortened(bytes: &[u8], limit: usize) -> String {
    let text = printable(&bytes[..bytes.len().min(4 * limit + 4)]);
    text.char_indices().nth(limit).map_or(text.clone(), |(at, _)| format!("{}…", &text[..at]))
}
