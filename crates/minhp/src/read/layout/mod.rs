//! One small reader for each layout. Each goes forwards once and puts cells in the sink.

pub(super) mod brackets;
pub(super) mod grid;
pub(super) mod judge;
pub(super) mod npy;

use super::error::{Notes, ReadError, Result};
use super::text::{Lexer, Token};

/// Whether a line is decoration: a Markdown rule or fence, a `# comment`, or a page's copy button.
pub(super) fn is_decoration(text: &[u8]) -> bool {
    let line = text.split(|c| matches!(c, b'\n' | b'\r')).next().unwrap_or_default().trim_ascii();
    let only_rules = line.iter().all(|c| b"-=:+| \t".contains(c));
    only_rules && line.windows(2).any(|pair| matches!(pair, b"--" | b"==" | b":-" | b"-:"))
        || line.starts_with(b"```")
        || line.starts_with(b"# ")
        || [b"#", "复制".as_bytes(), b"Copy"].contains(&line)
}

/// Skips the line that `token` starts if it is decoration. Otherwise the token is an error.
fn skip_decoration(lexer: &mut Lexer<'_>, token: Token, notes: &mut Notes) -> Result<()> {
    let text = lexer.window.from(lexer.span.start);
    if !is_decoration(text) {
        return Err(lexer.unexpected(token));
    }
    if text.iter().take_while(|c| !matches!(c, b'\n' | b'\r')).any(u8::is_ascii_digit) {
        notes.skipped(&lexer.place(), "a comment");
    }
    lexer.window.skip_line()
}

/// Gives an error of the sink the place of the numbers that were going in.
#[cold]
fn here(lexer: &mut Lexer<'_>, error: ReadError) -> ReadError {
    error.at(lexer.place_of(0))
}
