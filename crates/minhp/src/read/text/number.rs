//! One word to one cell, exactly: `-5`, `+5`, `−5`, `3.0`, `3.0e+00`, `1'200`, `1.200,00`, `(5)`.

use super::chars;
use crate::read::error::{self, Hint, ReadError, ReadErrorKind};

/// A longer word is never a number.
const MAX_LEN: usize = 1000;

/// Why a word is no cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Flaw {
    Word,
    Fraction,
    OutOfRange,
}

/// What a table has settled for the numbers that could be read in two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read) struct Spelling {
    /// Whether `1,200` is 1.2, and `1.200` twelve hundred.
    pub has_decimal_comma: bool,
    /// Whether `(5)` is -5.
    pub is_accounting: bool,
}

/// What the points and commas of one number say by themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Marks {
    None,
    /// This is the decimal mark, as the point is in `1.5`, in `1,200.00` and in `1,200,000`.
    Decimal(u8),
    /// This mark may be decimal or group thousands, as in `1.200`.
    Either(u8),
}

impl Marks {
    pub(in crate::read) fn of(word: &[u8]) -> Self {
        let is_mark = |c: &u8| matches!(c, b'.' | b',');
        let Some(at) = word.iter().rposition(is_mark) else { return Self::None };
        let (before, mark, after) = (&word[..at], word[at], &word[at + 1..]);
        let after = after.strip_suffix(b")").unwrap_or(after);
        if before.contains(&mark) {
            Self::Decimal(if mark == b'.' { b',' } else { b'.' })
        } else if matches!(after, [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'])
            && is_first_group(before.strip_prefix(b"(").unwrap_or(before))
        {
            Self::Either(mark)
        } else {
            Self::Decimal(mark)
        }
    }
}

/// The cell that a word spells, if it spells one.
pub fn cell_spelled(word: &str) -> Option<i32> {
    let is_one_word = !word.contains(|c: char| c.is_whitespace() || c == ',');
    parse(word.as_bytes(), Spelling::default()).ok().filter(|_| is_one_word)
}

/// Whether a word is a number in some spelling, be it a cell or not.
pub(in crate::read) fn is_number(word: &[u8]) -> bool {
    parse(word, Spelling { is_accounting: true, ..Spelling::default() }) != Err(Flaw::Word)
}

/// The value of `-12` or `-12.0`, which every spelling reads alike.
#[inline]
pub(in crate::read) fn parse_short(word: &[u8]) -> Option<i32> {
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    let digits = unsigned.strip_suffix(b".0").unwrap_or(unsigned);
    // Nine digits always fit a cell.
    if !(1..=9).contains(&digits.len()) {
        return None;
    }
    let add = |size: i32, c: &u8| c.is_ascii_digit().then(|| size * 10 + i32::from(c - b'0'));
    let size = digits.iter().try_fold(0, add)?;
    Some(if unsigned.len() < word.len() { -size } else { size })
}

pub(in crate::read) fn parse(word: &[u8], spelling: Spelling) -> Result<i32, Flaw> {
    if let Some(value) = parse_short(word) {
        return Ok(value);
    }
    let decimal = match Marks::of(word) {
        Marks::Decimal(mark) => mark,
        _ if spelling.has_decimal_comma => b',',
        _ => b'.',
    };
    let (is_debt, word) = match word {
        _ if word.len() > MAX_LEN => return Err(Flaw::Word),
        [b'(', b'0'..=b'9', .., b')'] if spelling.is_accounting => (true, &word[1..word.len() - 1]),
        _ => (false, word),
    };
    let mut rest = chars::folded(word).map(|(_, c)| c).peekable();
    let is_negative = rest.next_if(|c| matches!(c, b'-' | b'+')) == Some(b'-') || is_debt;

    // The value is `figures * 10^(zeros + scale)`, where `figures` ends in no zero. It is thus
    // whole exactly when that power is not negative, even if `figures` has saturated.
    let (mut figures, mut zeros, mut scale) = (0u64, 0i64, 0i64);
    let (mut digits, mut in_fraction, mut grouping) = (0, false, None);
    while let Some(c) = rest.next_if(|c| c.is_ascii_digit() || b".,_' ".contains(c)) {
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
            b'.' if c == decimal => in_fraction = true,
            _ if digits == 0 || digits_ahead() == 0 => return Err(Flaw::Word),
            _ if c == decimal => in_fraction = true,
            b'_' => {}
            _ if digits_ahead() == 3
                && grouping.map_or(figures > 0 && digits <= 3, |mark| mark == c) =>
            {
                grouping = Some(c);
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
    i32::try_from(if is_negative { -size } else { size }).map_err(|_| Flaw::OutOfRange)
}

fn shifted(figures: u64, places: i64) -> u64 {
    figures.saturating_mul(10u64.pow(places.clamp(0, 19) as u32))
}

/// Whether a word is a sign, perhaps, and one to three digits that do not start with 0.
fn is_first_group(word: &[u8]) -> bool {
    let mut rest = chars::folded(word).map(|(_, c)| c).peekable();
    rest.next_if(|c| matches!(c, b'-' | b'+'));
    rest.next().is_some_and(|c| matches!(c, b'1'..=b'9'))
        && rest.clone().count() <= 2
        && rest.all(|c| c.is_ascii_digit())
}

/// Whether a word is one that programs write for a missing value.
pub(in crate::read) fn is_missing(word: &[u8]) -> bool {
    let names = ["nan", "inf", "-inf", "null", "none", "na", "n/a", "#n/a", "<na>"];
    let is_sheet_error = matches!(word, [b'#', b'A'..=b'Z', .., b'!' | b'?']);
    is_sheet_error || names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

pub(in crate::read) fn is_ellipsis(word: &[u8]) -> bool {
    [&b".."[..], "…".as_bytes(), "⋮".as_bytes()].iter().any(|dots| word.starts_with(dots))
}

/// The word itself, if it is of the kind that people mark walls with.
pub(in crate::read) fn as_wall(word: &[u8]) -> Option<String> {
    let text = chars::printable(word);
    let is_mark = text.chars().count() == 1 && !chars::has_digit(word) && word != b"%"
        || matches!(word, b"--" | b"##");
    let is_wall = is_mark || is_missing(word) || word.eq_ignore_ascii_case(b"wall");
    (is_wall && text.as_bytes() == word && !is_ellipsis(word)).then_some(text)
}

impl Flaw {
    pub(in crate::read) fn error(self, word: &[u8]) -> ReadError {
        let shown = format!("`{}`", chars::shortened(word, 30));
        let error = |kind, what| ReadError::new(kind, format!("{shown} {what}"));
        match self {
            Self::Fraction => error::fraction(format!("{shown} is not a whole number")),
            Self::OutOfRange => error::out_of_range(&shown),
            Self::Word if word.is_empty() => error::empty_cell(),
            Self::Word if is_ellipsis(word) => {
                error(ReadErrorKind::Elided, "stands for cells left out").with_remedy(
                    "write the whole board out, as with `np.save`, `tolist` or `to_csv`",
                )
            }
            Self::Word => error(ReadErrorKind::NotANumber, "is not a number")
                .with_hint(as_wall(word).map(Hint::Wall)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ACCOUNTS: Spelling = Spelling { has_decimal_comma: false, is_accounting: true };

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
                assert_eq!(parse(word.as_bytes(), ACCOUNTS), Ok(value), "{word}");
            }
        }
        let german = Spelling { has_decimal_comma: true, ..ACCOUNTS };
        assert_eq!([b"1.200", b"7,000"].map(|word| parse(word, german)), [Ok(1200), Ok(7)]);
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
                assert_eq!(parse(word.as_bytes(), ACCOUNTS), Err(flaw), "{word}");
            }
        }
    }
}
