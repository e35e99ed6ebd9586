//! One field to one cell, exactly: `-5`, `+5`, `3.0`, `3.0e+00`, `1'200`, `1.200,00`, `(5)`.

use super::text::{is_among, is_digit, quoted, shortened};
use super::{Hint, Kind, ReadError, Text, error};

/// Why a field is no cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Word,
    Fraction,
    OutOfRange,
    /// It is like `1.200`, and nothing shows whether the mark is decimal.
    Mark,
}

/// How all the numbers of one table are written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spelling {
    /// The decimal mark, if it is known. The other of `.` and `,` then groups thousands.
    pub decimal: Option<u8>,
    /// Whether `(5)` is -5. No cell then has a minus sign.
    pub is_accounting: bool,
}

/// What the points and commas of one number say by themselves.
#[derive(Clone, Copy, PartialEq)]
enum Marks {
    None,
    /// This is the decimal mark, as the point is in `1.5`, in `1,200.00` and in `1,200,000`.
    Decimal(u8),
    /// This mark may be decimal or group thousands, as in `1.200`.
    Either(u8),
}

impl Marks {
    fn of(magnitude: &str) -> Self {
        let Some(at) = magnitude.rfind(['.', ',']) else { return Self::None };
        match magnitude.as_bytes()[at] {
            mark if magnitude.as_bytes()[..at].contains(&mark) => Self::Decimal(other_mark(mark)),
            mark if is_grouped(magnitude, mark) => Self::Either(mark),
            mark => Self::Decimal(mark),
        }
    }
}

fn other_mark(mark: u8) -> u8 {
    if mark == b'.' { b',' } else { b'.' }
}

impl Spelling {
    /// That of numbers which a program has written.
    pub const TYPED: Self = Self { decimal: Some(b'.'), is_accounting: false };

    /// What these fields show. Points group thousands only in a table that `may_have_decimal_comma`.
    pub fn of<'t>(fields: impl Iterator<Item = &'t str>, may_have_decimal_comma: bool) -> Self {
        let (mut shown, mut either, mut longest_unmarked) = (None, None, None);
        let (mut has_minus, mut has_parentheses) = (false, false);
        for field in fields {
            let magnitude = field.trim_start_matches(['(', '-', '+']).trim_end_matches(')');
            match Marks::of(magnitude) {
                _ if !is_number(field) => continue,
                Marks::None => longest_unmarked = longest_unmarked.max(Some(magnitude.len())),
                Marks::Decimal(mark) => shown = shown.or(Some(mark)),
                Marks::Either(mark) => either = Some(mark),
            }
            has_minus |= field.starts_with('-');
            has_parentheses |= field.starts_with('(');
        }
        // Only grouping leaves the small numbers of a table without a mark, and just those.
        let groups = |&mark: &u8| {
            longest_unmarked.is_some_and(|len| len <= 3) && (mark == b',' || may_have_decimal_comma)
        };
        let decimal = shown.or(either.filter(groups).map(other_mark));
        Self { decimal, is_accounting: has_parentheses && !has_minus }
    }

    #[inline]
    pub fn parse(self, field: &str) -> Result<i32, Flaw> {
        match plain(field.as_bytes()) {
            Some((cell, has_point))
                if !(self.is_accounting || has_point && self.decimal == Some(b',')) =>
            {
                Ok(cell)
            }
            _ => self.parse_any(field),
        }
    }

    fn parse_any(self, field: &str) -> Result<i32, Flaw> {
        let in_parentheses = field.strip_prefix('(').and_then(|field| field.strip_suffix(')'));
        let (sign, magnitude) = match in_parentheses {
            Some(magnitude) if self.is_accounting => (-1, magnitude),
            _ if self.is_accounting && field.starts_with('-') => return Err(Flaw::Word),
            _ => signed(field),
        };
        let decimal = match (self.decimal, Marks::of(magnitude)) {
            (Some(mark), _) | (None, Marks::Decimal(mark)) => mark,
            (None, Marks::Either(_)) => return Err(Flaw::Mark),
            (None, Marks::None) => b'.',
        };
        let (mantissa, exponent) = magnitude.split_once(['e', 'E']).unwrap_or((magnitude, "0"));
        let (whole, fraction) = mantissa.split_once(char::from(decimal)).unwrap_or((mantissa, "0"));
        let (direction, exponent) = signed(exponent);
        let has_whole = whole.split('_').all(is_digits)
            || [other_mark(decimal), b'\'', b' '].into_iter().any(|mark| is_grouped(whole, mark));
        // A point may lack the digits on one of its sides.
        let is_sound = has_whole && (is_digits(fraction) || decimal == b'.' && fraction.is_empty())
            || whole.is_empty() && mantissa.starts_with('.') && is_digits(fraction);
        if !is_sound || !is_digits(exponent) {
            return Err(Flaw::Word);
        }

        // The digits that are still to come before the point, once the exponent has moved it.
        let mut places = whole.matches(is_digit).count() as i64
            + direction * i64::from(exponent.parse().unwrap_or(u32::MAX));
        let mut magnitude = 0i64;
        for digit in mantissa.bytes().filter(u8::is_ascii_digit) {
            if places > 0 {
                magnitude = magnitude.saturating_mul(10).saturating_add((digit - b'0').into());
            } else if digit != b'0' {
                return Err(Flaw::Fraction);
            }
            places -= 1;
        }
        let magnitude = magnitude.saturating_mul(10i64.pow(places.clamp(0, 18) as u32));
        i32::try_from(sign * magnitude).map_err(|_| Flaw::OutOfRange)
    }
}

/// The cell that `-12`, `-12.0` or `-1.20e+01` is, and whether it has a point. Programs write little
/// else, and this is several times as fast as `parse_any`.
#[inline]
fn plain(field: &[u8]) -> Option<(i32, bool)> {
    let magnitude = field.strip_prefix(b"-").unwrap_or(field);
    let (whole, fraction, shift) = match magnitude {
        [whole, b'.', fraction @ .., b'e', b'+', b'0', shift @ b'0'..=b'9'] => {
            (std::slice::from_ref(whole), fraction, usize::from(shift - b'0'))
        }
        [whole @ .., b'.', b'0'] => (whole, &b"0"[..], 0),
        whole => (whole, &[][..], 0),
    };
    let (moved, zeros) = fraction.split_at_checked(shift)?;
    let mut is_plain = (1..=10).contains(&whole.len());
    is_plain &= zeros.iter().fold(true, |all, &digit| all & (digit == b'0'));
    let mut value = 0i64;
    for digits in [whole, moved] {
        for digit in digits {
            is_plain &= digit.is_ascii_digit();
            value = value.wrapping_mul(10).wrapping_add((digit & 15).into());
        }
    }
    let value = if magnitude.len() < field.len() { value.wrapping_neg() } else { value };
    Some((i32::try_from(value).ok().filter(|_| is_plain)?, whole.len() < magnitude.len()))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit())
}

/// Whether `text` is digits, with `mark` at its thousands.
fn is_grouped(text: &str, mark: u8) -> bool {
    let mut groups = text.split(char::from(mark));
    groups.next().is_some_and(|top| top.len() <= 3 && is_digits(top) && !top.starts_with('0'))
        && groups.all(is_group)
}

/// Whether this could follow a mark that groups thousands.
pub fn is_group(text: &str) -> bool {
    text.len() == 3 && is_digits(text)
}

/// Whether just the commas that no space follows look like thousands, as in `-1,500, -2,500`.
pub fn has_grouping_commas(row: &str) -> bool {
    let mut numbers = row.split(", ").map(|number| signed(number.trim()).1);
    row.contains(", ")
        && numbers.clone().any(|magnitude| magnitude.contains(','))
        && numbers.all(|magnitude| !magnitude.contains(',') || is_grouped(magnitude, b','))
}

/// The sign, as 1 or -1, and what follows it.
fn signed(text: &str) -> (i64, &str) {
    (if text.starts_with('-') { -1 } else { 1 }, text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// The cell that a word spells, if it spells one.
pub fn cell_spelled(word: &str) -> Option<i32> {
    let is_one_word = !word.contains(|c: char| c.is_whitespace() || c == ',');
    Spelling::TYPED.parse(&Text::folded(word.as_bytes(), 0)).ok().filter(|_| is_one_word)
}

/// Whether a field is a number in some spelling, be it a cell or not.
pub fn is_number(field: &str) -> bool {
    Spelling { decimal: None, is_accounting: field.starts_with('(') }.parse(field)
        != Err(Flaw::Word)
}

/// Whether a word is one that programs write for a missing value.
pub fn is_missing(word: &str) -> bool {
    matches!(word.as_bytes(), [b'#', b'A'..=b'Z', .., b'!' | b'?'])
        || is_among("nan -nan inf -inf null none na n/a #n/a <na>", word)
}

impl Flaw {
    #[cold]
    pub fn error(self, field: &str) -> ReadError {
        let shown = quoted(field);
        let is_mark = field.chars().count() == 1 && !field.contains(char::is_numeric);
        let is_wall = is_mark || is_missing(field) || is_among("-- ## wall", field);
        let as_wall = (is_wall && shortened(field, 30) == field).then(|| Hint::Wall(field.into()));
        match self {
            Self::Fraction => error::fraction(format!("{shown} is not a whole number")),
            Self::OutOfRange => error::out_of_range(&shown),
            Self::Mark => error::ambiguous_mark(format!(
                "the mark in {shown} may be decimal, or may group thousands"
            )),
            Self::Word if field.is_empty() => error::empty_cell(),
            Self::Word if field.starts_with("..") || field.starts_with(['…', '⋮']) => {
                error::elided(field)
            }
            Self::Word => {
                Kind::NotANumber.error(format!("{shown} is not a number")).offering(as_wall)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Dice;

    /// In a table with one more cell, which is small.
    fn parse(field: &str) -> Result<i32, Flaw> {
        let field = Text::folded(field.as_bytes(), 0);
        Spelling::of([&*field, "7"].into_iter(), true).parse(&field)
    }

    #[test]
    fn whole_numbers_in_every_spelling() {
        for (fields, value) in [
            ("5 +5 005 5. 5.0 5,0 0.5e1 50e-1 5.000000000000000000000000e+00 ５", 5),
            ("-1200 −1200 –1200 -1,200 -1.200 -1,200.00 -1_200 -1.2E3", -1200),
            ("-1.200,00 -1'200 -1’200.0 -1\u{a0}200,000 (1,200) (1.200,0)", -1200),
            ("0 -0 0.0 .0 0e999999999999999999999 0e-5", 0),
            ("-2147483648 -2,147,483,648 -2.147.483.648 -2.147483648e9", i32::MIN),
            ("2147483647 000000000000000000000002147483647", i32::MAX),
        ] {
            fields.split(' ').for_each(|field| assert_eq!(parse(field), Ok(value), "{field}"));
        }
    }

    #[test]
    fn all_else_is_refused_for_the_right_reason() {
        for (fields, flaw) in [
            ("- + . e5 1e 1e+ --5 5- 1.2.3 1x 0x10 nan _1 1_ 1, ,1 1,200,3 (-5)", Flaw::Word),
            ("1'20 1234'567 0'500 1'200,000,000", Flaw::Word),
            ("0.5 2,5 0,500 1234,567 1e-1 1.0000000000000000000000001", Flaw::Fraction),
            ("15e-1 1e-99999999999 1.25e+01", Flaw::Fraction),
            ("2147483648 -2147483649 1e10 18446744073709551617 1e99999999999", Flaw::OutOfRange),
        ] {
            fields.split(' ').for_each(|field| assert_eq!(parse(field), Err(flaw), "{field}"));
        }
    }

    #[test]
    fn the_quick_way_agrees_with_the_general_one() {
        let mut dice = Dice::new(3);
        for _ in 0..50_000 {
            let parts = ["-", "0", "000", "1", "7", "2147", "48364", ".", ".", "e+0", "e+03", ","];
            let field: String = (0..1 + dice.below(6)).map(|_| dice.pick(&parts)).collect();
            let decimal = dice.pick(&[None, Some(b'.'), Some(b',')]);
            let spelling = Spelling { decimal, is_accounting: dice.below(9) == 0 };
            assert_eq!(spelling.parse(&field), spelling.parse_any(&field), "{field}");
        }
    }
}
