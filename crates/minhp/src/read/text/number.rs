//! One word to one cell, exactly: `-5`, `+5`, `−5`, `3.0`, `3.0e+00`, `1_200`, `1 200`, `(5)`.

use super::chars;
use super::grammar::Grammar;
use crate::read::error::{Hint, ReadError, ReadErrorKind, empty_cell};

/// Why a word is no cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Flaw {
    Word,
    Fraction,
    OutOfRange,
    /// `""`.
    Empty,
    /// The number that stands for the walls.
    Reserved,
}

/// What a comma inside a number means.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Comma {
    /// In quotes, `1,200` is twelve hundred.
    Thousands,
    /// Between semicolons it could as well be 1.2, so it is refused.
    Unknown,
}

/// The cell that a word spells, if it spells one.
pub fn cell_spelled(word: &str) -> Option<i32> {
    parse(word.as_bytes(), Comma::Unknown).ok().filter(|_| !word.contains(char::is_whitespace))
}

/// All that stands in a field, which may be in the grammar's own spellings.
pub(super) fn parse_field(field: &[u8], comma: Comma, grammar: Grammar) -> Result<i32, Flaw> {
    let bare = match field {
        [] => return Err(Flaw::Empty),
        [b'(', bare @ .., b')']
            if grammar.accounting && bare.first().is_some_and(u8::is_ascii_digit) =>
        {
            bare
        }
        _ => field,
    };
    let grouped = Grammar { groups_by_spaces: true, separator: Some(b';'), ..grammar };
    if spaced_len(bare, grouped) < bare.len() {
        return Err(Flaw::Word);
    }
    if bare.len() == field.len() {
        parse(bare, comma)
    } else {
        parse(&[b"-", bare].concat(), comma)
    }
}

/// The length of the word that starts `text`, with any groups of thousands that the grammar allows.
pub(super) fn spaced_len(text: &[u8], grammar: Grammar) -> usize {
    let mut len = chars::word_len(text, grammar);
    if grammar.groups_by_spaces && is_first_group(&text[..len]) {
        while let Some(group) = group_len(&text[len..]) {
            len += group;
        }
        len += chars::word_len(&text[len..], grammar);
    }
    len
}

/// Whether a word is a sign, perhaps, and one to three digits that do not start with 0.
pub(in crate::read) fn is_first_group(word: &[u8]) -> bool {
    let mut rest = chars::folded(word).map(|(_, c)| c).peekable();
    rest.next_if(|c| matches!(c, b'-' | b'+'));
    rest.next().is_some_and(|c| matches!(c, b'1'..=b'9'))
        && rest.clone().count() <= 2
        && rest.all(|c| c.is_ascii_digit())
}

/// The length of the one space and the three digits that start `text`, if no more digits follow.
pub(in crate::read) fn group_len(text: &[u8]) -> Option<usize> {
    let (b' ', space) = chars::first(text)? else { return None };
    let digits = text[space..].iter().take(4).take_while(|c| c.is_ascii_digit()).count();
    (digits == 3).then_some(space + digits)
}

/// Whether a whole number is written as `1.000` is, which is a thousand in much of the world.
pub(super) fn may_group_by_point(word: &[u8]) -> bool {
    let is_wrapping = |c: &u8| matches!(c, b'"' | b'\'' | b'(' | b')' | b' ');
    let mut bare = word.split(is_wrapping).filter(|part| !part.is_empty());
    bare.next().and_then(|bare| bare.strip_suffix(b".000")).is_some_and(is_first_group)
}

/// Whether a word is one that programs write for a missing value.
pub(in crate::read) fn is_missing(word: &[u8]) -> bool {
    let names = ["nan", "inf", "-inf", "null", "none", "na", "n/a", "#n/a", "<na>"];
    let is_sheet_error = matches!(word, [b'#', b'A'..=b'Z', .., b'!' | b'?']);
    is_sheet_error || names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// The word itself, if it is of the kind that people mark walls with.
pub(in crate::read) fn as_wall(word: &[u8]) -> Option<String> {
    let word = if let [b'"' | b'\'', bare @ .., b'"' | b'\''] = word { bare } else { word };
    let text = chars::printable(word);
    let is_mark = text.chars().count() == 1 && !chars::has_digit(word) && word != b"%"
        || matches!(word, b"--" | b"##");
    let is_wall = is_mark || is_missing(word) || word.eq_ignore_ascii_case(b"wall");
    (is_wall && text.as_bytes() == word && !is_ellipsis(word)).then_some(text)
}

/// A space in `word` must be one that `spaced_len` took in.
pub(in crate::read) fn parse(word: &[u8], comma: Comma) -> Result<i32, Flaw> {
    let mut rest = chars::folded(word).map(|(_, c)| if c == b' ' { b'_' } else { c }).peekable();
    let negative = rest.next_if(|c| matches!(c, b'-' | b'+')) == Some(b'-');

    // The value is `figures * 10^(zeros + scale)`, where `figures` ends in no zero. It is thus
    // whole exactly when that power is not negative, even if `figures` has saturated.
    let (mut figures, mut zeros, mut scale) = (0u64, 0i64, 0i64);
    let (mut digits, mut in_fraction, mut grouped) = (0, false, false);
    while let Some(c) = rest.next_if(|c| matches!(c, b'0'..=b'9' | b'.' | b',' | b'_')) {
        let digits_ahead = || rest.clone().take_while(u8::is_ascii_digit).count();
        match c {
            b'0'..=b'9' => {
                (digits, zeros, scale) = (digits + 1, zeros + 1, scale - i64::from(in_fraction));
                if c != b'0' {
                    figures = shifted(figures, zeros).saturating_add((c - b'0').into());
                    zeros = 0;
                }
            }
            _ if in_fraction => return Err(Flaw::Word),
            b'.' => in_fraction = true,
            _ if digits == 0 || digits_ahead() == 0 => return Err(Flaw::Word),
            b'_' => {}
            _ if digits_ahead() != 3 && !grouped => in_fraction = true,
            _ if digits_ahead() == 3
                && comma == Comma::Thousands
                && figures > 0
                && (grouped || digits <= 3) =>
            {
                grouped = true;
            }
            _ => return Err(Flaw::Word),
        }
    }
    if rest.next_if(|c| matches!(c, b'e' | b'E')).is_some() {
        let sign = if rest.next_if(|c| matches!(c, b'-' | b'+')) == Some(b'-') { -1 } else { 1 };
        let mut exponent = None;
        while let Some(c) = rest.next_if(u8::is_ascii_digit) {
            exponent = Some((exponent.unwrap_or(0) * 10 + i64::from(c - b'0')).min(1 << 30));
        }
        scale += sign * exponent.ok_or(Flaw::Word)?;
    }
    if digits == 0 || rest.next().is_some() {
        return Err(Flaw::Word);
    }
    if figures != 0 && zeros + scale < 0 {
        return Err(Flaw::Fraction);
    }
    let size = i128::from(shifted(figures, zeros + scale));
    i32::try_from(if negative { -size } else { size }).map_err(|_| Flaw::OutOfRange)
}

fn shifted(figures: u64, places: i64) -> u64 {
    figures.saturating_mul(10u64.pow(places.clamp(0, 19) as u32))
}

/// The number without the type that source code may put after it: `5L`, `-3i32`, `2_i64`.
pub(super) fn without_type(word: &[u8]) -> &[u8] {
    let types: [&[u8]; 8] = [b"i8", b"i16", b"i32", b"i64", b"isize", b"LL", b"ll", b"L"];
    let bare = types.iter().find_map(|name| word.strip_suffix(*name));
    bare.map_or(word, |bare| bare.strip_suffix(b"_").unwrap_or(bare))
}

pub(in crate::read) fn is_ellipsis(word: &[u8]) -> bool {
    word.starts_with(b"..") || word.starts_with("…".as_bytes())
}

impl Flaw {
    pub(in crate::read) fn error(self, word: &[u8]) -> ReadError {
        let shown = chars::shortened(word, 30);
        let error = |kind, what| ReadError::new(kind, format!("`{shown}` {what}"));
        match self {
            Self::Fraction => error(ReadErrorKind::Fraction, "is not a whole number"),
            Self::OutOfRange => {
                error(ReadErrorKind::OutOfRange, "is outside the range -2147483648 to 2147483647")
            }
            Self::Empty => empty_cell(),
            Self::Reserved => {
                error(ReadErrorKind::OutOfRange, "is the number that stands for the walls")
                    .with_remedy(
                        "mark the walls with a number that no other cell holds, and not a word",
                    )
            }
            Self::Word if is_ellipsis(word) => {
                error(ReadErrorKind::Elided, "stands for cells left out").with_remedy(
                    "write the whole board out, as with `np.save`, `tolist` or `to_csv`",
                )
            }
            Self::Word if word.contains(&b',') && parse(word, Comma::Thousands).is_ok() => {
                error(ReadErrorKind::NotANumber, "could hold a decimal comma or a thousands comma")
                    .with_remedy("write it without the comma")
            }
            Self::Word => error(ReadErrorKind::NotANumber, "is not a number")
                .with_hint(as_wall(word).map(Hint::Wall)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_in_every_spelling() {
        for (words, value) in [
            ("5 +5 005 5. 5.0 5,0 0.5e1 50e-1 5.000000000000000000000000e+00 ５", 5),
            ("-1200 −1200 –1200 -1,200 -1,200.00 -1_200 -1.2E3", -1200),
            ("0 -0 0.0 .0 0e999999999999999999999 0e-5", 0),
            ("-2147483648 -2,147,483,648 -2.147483648e9", i32::MIN),
            ("2147483647 000000000000000000000002147483647", i32::MAX),
        ] {
            for word in words.split(' ') {
                assert_eq!(parse(word.as_bytes(), Comma::Thousands), Ok(value), "{word}");
            }
        }
    }

    #[test]
    fn all_else_is_refused_for_the_right_reason() {
        for (words, flaw) in [
            (
                "- + . e5 1e 1e+ --5 5- 1.2.3 1x 0x10 nan _1 1_ 1, 1234,567 0,500 1,200,3",
                Flaw::Word,
            ),
            ("0.5 2,5 1e-1 1.0000000000000000000000001 15e-1 1e-99999999999", Flaw::Fraction),
            ("2147483648 -2147483649 1e10 18446744073709551617 1e99999999999", Flaw::OutOfRange),
        ] {
            for word in words.split(' ') {
                assert_eq!(parse(word.as_bytes(), Comma::Thousands), Err(flaw), "{word}");
            }
        }
        assert_eq!(parse(b"1,200", Comma::Unknown), Err(Flaw::Word));
    }
}
