//! The text around the tables of a LaTeX document.

use super::Job;
use crate::read::doubt::{Doubt, Skipped};
use crate::read::error::Result;
use crate::read::text::{chars, latex};

/// Commands that leave a table as it is, and whether each takes a name as its argument.
const HARMLESS: [(&str, bool); 16] = [
    ("begin", true),
    ("end", true),
    ("documentclass", true),
    ("usepackage", true),
    ("label", true),
    ("caption", false),
    ("centering", false),
    ("left", false),
    ("right", false),
    ("displaystyle", false),
    ("mathbf", false),
    ("boldsymbol", false),
    ("text", false),
    ("quad", false),
    ("qquad", false),
    ("", false),
];

/// Moves into the body of the next table, if there is one before the page's next label.
pub(in crate::read) fn enter_next_table(job: &mut Job<'_>) -> Result<bool> {
    let Job { lexer, notes, .. } = job;
    // One note a line is enough.
    let mut is_noted = false;
    loop {
        lexer.window.fill(latex::NEAR)?;
        let (text, offset) = (lexer.window.rest(), lexer.window.offset());
        let Some((c, len)) = chars::first(text) else { return Ok(false) };
        if let Some(len) = latex::opening_len(text) {
            lexer.move_to(offset + len as u64);
            return Ok(true);
        }
        if c >= b'A' && lexer.labels.end_at(&lexer.window, false) {
            return Ok(false);
        }
        let (len, is_harmless) = match latex::command(text) {
            Some(name) => {
                let known = HARMLESS.iter().find(|(known, _)| *known == name);
                let mut len = 1 + name.len();
                if known.is_some_and(|&(_, takes_name)| takes_name) {
                    for opener in [b'[', b'{', b'['] {
                        len += latex::group_len(&text[len..], opener);
                    }
                }
                (len, known.is_some())
            }
            // Digits that follow a letter are part of a name, as in `A_1`.
            None if c.is_ascii_alphabetic() => (
                text.iter()
                    .take(64)
                    .take_while(|c| c.is_ascii_alphanumeric() || **c == b'_')
                    .count()
                    .max(len),
                true,
            ),
            None => (
                len,
                c == 0xff && chars::has_letter(&text[..len])
                    || b" \t\r\n=:;,.$()[]{}&%`".contains(&c),
            ),
        };
        if !is_harmless && !is_noted {
            let place = lexer.window.place(offset);
            notes.raise(match c {
                b'0'..=b'9' => Doubt::SkippedLine {
                    place,
                    role: Skipped::Prose,
                    has_numbers: true,
                    wall: None,
                },
                _ => Doubt::CodeNotRun(place),
            });
        }
        is_noted = (is_noted || !is_harmless) && !matches!(c, b'\n' | b'\r');
        lexer.move_to(offset + len as u64);
    }
}
