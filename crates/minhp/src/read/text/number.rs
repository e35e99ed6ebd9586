//! One word to one cell, exactly: `-5`, `+5`, `3.0`, `3.0e+00`, `1'200`, `1.200,00`, `(5)`.

use super::Text;
use super::words::{self, is_among, starts_with_digit};
use crate::read::{Hint, Kind, ReadError, error};

/// A longer word is never a number.
const MAX_LEN: usize = 1000;

/// Why a word is no cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Word,
    Fraction,
    OutOfRange,
}

/// What a table has settled for the numbers that could be read in two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spelling {
    /// Whether `1,200` is 1.2, and `1.200` twelve hundred.
    pub has_decimal_comma: bool,
    /// Whether `(5)` is -5.
    pub is_accounting: bool,
}

pub const ACCOUNTS: Spelling = Spelling { has_decimal_comma: false, is_accounting: true };

/// What the points and commas of one number say by themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    None,
    /// This is the decimal mark, as the point is in `1.5`, in `1,200.00` and in `1,200,000`.
    Decimal(char),
    /// This mark may be decimal or group thousands, as in `1.200`.
    Either(char),
}

impl Marks {
    pub fn of(word: &str) -> Self {
        let Some(at) = word.bytes().rposition(|c| c == b'.' || c == b',') else {
            return Self::None;
        };
        let (before, mark) = (&word[..at], char::from(word.as_bytes()[at]));
        let size = word.trim_start_matches(['(', '-', '+']).trim_end_matches(')');
        match mark {
            _ if before.chars().any(|c| c == mark) => {
                Self::Decimal(if mark == '.' { ',' } else { '.' })
            }
            _ if size.len() <= "999.999".len() && is_grouped(size, mark) => Self::Either(mark),
            _ => Self::Decimal(mark),
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit())
}

/// Whether `text` is digits, with `mark` at its thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    let mut groups = text.split(mark);
    groups.next().is_some_and(|top| top.len() <= 3 && is_digits(top) && !top.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// The sign, as 1 or -1, and what follows it.
fn signed(text: &str) -> (i64, &str) {
    (if text.starts_with('-') { -1 } else { 1 }, text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// What stands before the first mark, and what after it, or else 0.
fn cut(text: &str, is_mark: impl Fn(u8) -> bool) -> (&str, &str) {
    text.bytes().position(is_mark).map_or((text, "0"), |at| (&text[..at], &text[at + 1..]))
}

/// The cell that a word spells, if it spells one.
pub fn cell_spelled(word: &str) -> Option<i32> {
    let is_one_word = !word.contains(|c: char| c.is_whitespace() || c == ',');
    parse(&Text::folded(word.as_bytes(), 0).ok()?, Spelling::default()).ok().filter(|_| is_one_word)
}

/// Whether a word is a number in some spelling, be it a cell or not.
pub fn is_number(word: &str) -> bool {
    parse(word, ACCOUNTS) != Err(Flaw::Word)
}

/// The value of `-12` or `-12.0`, which every spelling reads alike.
#[inline]
pub fn parse_plain(word: &str) -> Option<i32> {
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}

pub fn parse(word: &str, spelling: Spelling) -> Result<i32, Flaw> {
    if let Some(value) = parse_plain(word) {
        return Ok(value);
    }
    let decimal = match Marks::of(word) {
        Marks::Decimal(mark) => mark,
        _ if spelling.has_decimal_comma => ',',
        _ => '.',
    };
    let debt = word.strip_prefix('(').and_then(|word| word.strip_suffix(')'));
    let debt = debt.filter(|debt| spelling.is_accounting && starts_with_digit(debt));
    let (sign, size) = debt.map_or(signed(word), |debt| (-1, debt));
    let (mantissa, exponent) = cut(size, |c| c == b'e' || c == b'E');
    let (whole, fraction) = cut(mantissa, |c| c == decimal as u8);
    let (direction, exponent) = signed(exponent);
    let has_whole = is_digits(whole)
        || whole.split('_').all(is_digits)
        || ['.', ',', '\'', ' '].into_iter().any(|mark| is_grouped(whole, mark));
    // A point may lack the digits on one of its sides.
    let is_sound = has_whole && (is_digits(fraction) || decimal == '.' && fraction.is_empty())
        || mantissa.starts_with('.') && is_digits(fraction) && whole.is_empty();
    if !is_sound || !is_digits(exponent) || word.len() > MAX_LEN {
        return Err(Flaw::Word);
    }

    // The digits that are still to come before the point, once the exponent has moved it.
    let mut places = whole.bytes().filter(u8::is_ascii_digit).count() as i64
        + direction * i64::from(exponent.parse().unwrap_or(u32::MAX));
    let (mut size, len) =
        (0i64, mantissa.bytes().rposition(|c| c != b'0').map_or(0, |last| last + 1));
    for digit in mantissa[..len].bytes().filter(u8::is_ascii_digit) {
        if places > 0 {
            size = size.saturating_mul(10).saturating_add((digit - b'0').into());
        } else if digit != b'0' {
            return Err(Flaw::Fraction);
        }
        places -= 1;
    }
    let size = size.saturating_mul(10i64.pow(places.clamp(0, 18) as u32));
    i32::try_from(sign * size).map_err(|_| Flaw::OutOfRange)
}

/// Whether a word is one that programs write for a missing value.
pub fn is_missing(word: &str) -> bool {
    matches!(word.as_bytes(), [b'#', b'A'..=b'Z', .., b'!' | b'?'])
        || is_among("nan inf -inf null none na n/a #n/a <na>", word)
}

pub fn is_ellipsis(word: &str) -> bool {
    word.starts_with("..") || word.starts_with(['…', '⋮'])
}

/// The hint that a word marks walls, if it is of the kind that people mark them with.
pub fn as_wall(word: &str) -> Option<Hint> {
    let is_mark = word.chars().count() == 1 && !words::has_digit(word) && word != "%";
    let is_wall = is_mark || is_missing(word) || is_among("-- ## wall", word);
    (is_wall && words::shortened(word, 30) == word && !is_ellipsis(word))
        .then(|| Hint::Wall(word.into()))
}

impl Flaw {
    pub fn error(self, word: &str) -> ReadError {
        let shown = format!("`{}`", words::shortened(word, 30));
        match self {
            Self::Fraction => error::fraction(format!("{shown} is not a whole number")),
            Self::OutOfRange => error::out_of_range(&shown),
            Self::Word if word.is_empty() => error::empty_cell(),
            Self::Word if is_ellipsis(word) => Kind::Elided
                .error(format!("{shown} stands for cells left out"))
                .with_remedy("write the whole board out, as with `np.save`, `tolist` or `to_csv`"),
            Self::Word => {
                Kind::NotANumber.error(format!("{shown} is not a number")).with_hint(as_wall(word))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_in_every_spelling() {
        for (words, value) in [
            ("5 +5 005 5. 5.0 5,0 0.5e1 50e-1 5.000000000000000000000000e+00 ５ 5.000", 5),
            ("-1200 −1200 –1200 -1,200 -1,200.00 -1_200 -1.2E3", -1200),
            ("-1.200,00 -1'200 -1’200.0 -1\u{a0}200,000 (1,200) (1.200,0)", -1200),
            ("0 -0 0.0 .0 0e999999999999999999999 0e-5", 0),
            ("-2147483648 -2,147,483,648 -2.147.483.648 -2.147483648e9", i32::MIN),
            ("2147483647 000000000000000000000002147483647", i32::MAX),
        ] {
            for word in words.split(' ') {
                let folded = Text::folded(word.as_bytes(), 0).unwrap();
                assert_eq!(parse(&folded, ACCOUNTS), Ok(value), "{word}");
            }
        }
        let german = Spelling { has_decimal_comma: true, ..ACCOUNTS };
        assert_eq!(["1.200", "7,000"].map(|word| parse(word, german)), [Ok(1200), Ok(7)]);
    }

    #[test]
    fn all_else_is_refused_for_the_right_reason() {
        for (words, flaw) in [
            ("- + . e5 1e 1e+ --5 5- 1.2.3 1x 0x10 nan _1 1_ 1, ,1 1,200,3 (-5)", Flaw::Word),
            ("1'20 1234'567 0'500 1'200,000,000", Flaw::Word),
            ("0.5 2,5 0,500 1.200 1234,567 1e-1 1.0000000000000000000000001", Flaw::Fraction),
            ("15e-1 1e-99999999999", Flaw::Fraction),
            ("2147483648 -2147483649 1e10 18446744073709551617 1e99999999999", Flaw::OutOfRange),
        ] {
            for word in words.split(' ') {
                assert_eq!(parse(word, ACCOUNTS), Err(flaw), "{word}");
            }
        }
    }
}
