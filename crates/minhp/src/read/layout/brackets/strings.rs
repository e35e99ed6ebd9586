//! The parts of an object that hold no cells: white space, keys, strings, and values to be skipped.

use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::text::{Grammar, Lexer, Window, chars, code};

/// Moves on to the next character that is no space, and gives it folded to ASCII.
pub(super) fn peek(lexer: &mut Lexer<'_>) -> Result<Option<u8>> {
    loop {
        lexer.window.fill(1024)?;
        lexer.move_to(lexer.window.offset());
        match chars::first(lexer.window.rest()) {
            Some((b' ' | b'\t' | b'\r' | b'\n', len)) => lexer.window.advance(len),
            next => return Ok(next.map(|(c, _)| c)),
        }
    }
}

/// Moves past the next character, if it is `wanted`.
pub(super) fn accept(lexer: &mut Lexer<'_>, wanted: u8) -> Result<bool> {
    let is_there = peek(lexer)? == Some(wanted);
    if let Some((_, len)) = chars::first(lexer.window.rest()).filter(|_| is_there) {
        lexer.window.advance(len);
    }
    Ok(is_there)
}

/// The length of the string at the window's position, with its quotes, all of it brought in sight.
pub(super) fn string_len(window: &mut Window<'_>) -> Result<usize> {
    loop {
        match code::string_len(window.rest()) {
            Some(len) => return Ok(len),
            None if window.ends() => {
                let place = window.place(window.offset());
                return Err(
                    ReadError::new(ReadErrorKind::Unclosed, "this quote is never closed").at(place)
                );
            }
            None => window.fill(2 * window.rest().len())?,
        }
    }
}

/// Reads a key and its colon into `key`.
pub(super) fn read_key(lexer: &mut Lexer<'_>, key: &mut Vec<u8>) -> Result<()> {
    let (len, quote) = match peek(lexer)? {
        Some(b'"' | b'\'') if lexer.window.rest()[0].is_ascii() => {
            (string_len(&mut lexer.window)?, 1)
        }
        _ => (chars::word_len(lexer.window.rest(), lexer.grammar), 0),
    };
    key.clear();
    key.extend(lexer.window.rest()[quote..len - quote].iter().take(256));
    lexer.window.advance(len);
    if len > 0 && accept(lexer, b':')? {
        return Ok(());
    }
    peek(lexer)?;
    Err(lexer.error(ReadErrorKind::Malformed, "a key and a colon belong here"))
}

/// Moves on to the comma or bracket that ends a value, from within `depth` brackets of it. Gives
/// how many numbers that has skipped, or `None` at the end of the input.
pub(super) fn skip_value(lexer: &mut Lexer<'_>, mut depth: usize) -> Result<Option<u64>> {
    let mut numbers = 0;
    loop {
        let Some(c) = peek(lexer)? else { return Ok(None) };
        let len = match c {
            b',' | b']' | b'}' | b')' if depth == 0 => return Ok(Some(numbers)),
            b'"' | b'\'' if lexer.window.rest()[0] == c => string_len(&mut lexer.window)?,
            _ => {
                let rest = lexer.window.rest();
                chars::word_len(rest, Grammar::CODE)
                    .max(chars::first(rest).map_or(1, |(_, len)| len))
            }
        };
        depth = depth + usize::from(b"[{(".contains(&c)) - usize::from(b"]})".contains(&c));
        numbers += chars::count_numbers(&lexer.window.rest()[..len]);
        lexer.window.advance(len);
    }
}
