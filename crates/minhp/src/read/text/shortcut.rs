//! The commonest tokens that the scanner does not take, known at a glance. The lexer's careful way
//! gives the same for each, and takes two or three times as long.

use super::grammar::{Grammar, Notation};
use super::token::Token;

/// So many digits always fit a cell.
const MAX_DIGITS: usize = 9;

/// A cell such as `-12`, `-12.0` or `"-12"`.
pub(super) struct ShortCell {
    pub value: i32,
    pub len: usize,
    pub has_point: bool,
}

/// The cell that starts `text`, if it is written in one of those ways.
#[inline]
pub(super) fn cell(text: &[u8], grammar: Grammar) -> Option<ShortCell> {
    let is_quoted = text.first() == Some(&b'"');
    let signed = &text[usize::from(is_quoted)..];
    let is_negative = signed.first() == Some(&b'-');
    let unsigned = &signed[usize::from(is_negative)..];
    let digits = unsigned.iter().take(MAX_DIGITS).take_while(|c| c.is_ascii_digit());
    let (count, size) =
        digits.fold((0, 0), |(count, size), c| (count + 1, size * 10 + i32::from(c - b'0')));
    // `1.000` is left to be questioned.
    let (has_point, after) = match &unsigned[count..] {
        [b'.', b'0', b'0', after @ ..] | [b'.', b'0', after @ ..] => (true, after),
        after => (false, after),
    };
    let ends = match *after.first()? {
        // Two quotes stand for one inside a field.
        c if is_quoted => c == b'"' && after.get(1) != Some(&b'"'),
        b'\n' | b'\r' | b'\t' | b';' | b']' | b'}' => true,
        b',' => matches!(grammar.separator, None | Some(b',')),
        b' ' => !grammar.groups_by_spaces,
        _ => false,
    };
    (ends && count > 0).then(|| ShortCell {
        value: if is_negative { -size } else { size },
        len: text.len() - after.len() + usize::from(is_quoted),
        has_point,
    })
}

/// The token that the byte `c` is by itself.
#[inline]
pub(super) fn mark(c: u8, grammar: Grammar) -> Option<Token> {
    match c {
        _ if c == b',' || Some(c) == grammar.separator => Some(Token::Separator(c)),
        b'\n' => Some(Token::Newline),
        b']' | b'}' => Some(Token::Close(c)),
        b'[' | b'{' if grammar.notation == Notation::Code => Some(Token::Open(c)),
        _ => None,
    }
}
