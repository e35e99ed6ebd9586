//! Words and numbers in folded text.

/// What may stand between the fields of a row.
pub const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '|'];

fn ends_word(c: char) -> bool {
    c.is_ascii_whitespace() || ",;|=:[]{}()".contains(c)
}

/// The start of `text`, as far as its characters are `wanted`.
#[inline]
pub fn leading(text: &str, wanted: impl FnMut(char) -> bool) -> &str {
    &text[..text.len() - text.trim_start_matches(wanted).len()]
}

/// The start of `text`, in at most `len` bytes.
pub fn near(text: &str, len: usize) -> &str {
    &text[..text.floor_char_boundary(len)]
}

/// The word that starts `text`, or else its first character.
pub fn first_word(text: &str) -> &str {
    &text[..text.find(ends_word).map_or(text.len(), |len| len.max(1))]
}

/// Whether `word`, in either case, is one of `names`, which have spaces between them.
pub fn is_among(names: &str, word: &str) -> bool {
    names.split_ascii_whitespace().any(|name| name.eq_ignore_ascii_case(word))
}

/// Whether `text` is `pattern`, with any number in place of each `0`.
pub fn is_like(text: &str, pattern: &str) -> bool {
    let rest = pattern.chars().try_fold(text, |rest, c| match c {
        '0' => starts_with_digit(rest).then(|| rest.trim_start_matches(is_digit)),
        _ => rest.strip_prefix(c),
    });
    rest == Some("")
}

pub fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(is_digit)
}

/// Whether there is nothing but plain integers and spaces, as in most lines of a large text.
pub fn is_bare(text: &str) -> bool {
    text.bytes().all(|c| matches!(c, b'0'..=b'9' | b'-' | b' '))
}

/// Of any script.
pub fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_numeric() && !c.is_alphabetic())
}

pub fn has_negative_number(text: &str) -> bool {
    let is_sign = |at: usize| !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
    text.match_indices('-').any(|(at, _)| is_sign(at) && starts_with_digit(&text[at + 1..]))
}

/// The words with a digit and no letter: `7` and `-9e2`, but not `V1` or `2d`.
pub fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(ends_word).filter(|word| {
        let mantissa = word.split(['e', 'E']).next().unwrap_or_default();
        has_digit(mantissa) && !has_letter(mantissa)
    })
}

pub fn has_number(text: &str) -> bool {
    numbers(text).next().is_some()
}

/// The runs of digits that are small enough to be a size, as 3 and 4 are in `[3][4]` or `V3 V4`.
pub fn digit_runs(text: &str) -> impl DoubleEndedIterator<Item = i32> {
    text.split(|c| !is_digit(c)).filter_map(|run| run.parse().ok())
}

/// The user's text as one line of at most `limit` characters, that cannot steer a terminal.
pub fn shortened(text: &str, limit: usize) -> String {
    let text = crate::printable::printable(&near(text, 4 * limit + 4).replace('\t', " "));
    text.char_indices().nth(limit).map_or(text.clone(), |(at, _)| format!("{}…", &text[..at]))
}
