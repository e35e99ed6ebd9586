//! The matrices and tables of a LaTeX document.

use super::row::{Aside, Field, HeldRows, Role};
use crate::memory;
use crate::read::error::Result;
use crate::read::text::chars::{self, is_among};

/// No argument of a command is longer.
const NEAR: usize = 512;

/// Commands around a table that leave it as it is: those whose argument is a name, and the others.
const NAMING: [&str; 5] = ["begin", "end", "documentclass", "usepackage", "label"];
const HARMLESS: &str =
    "caption centering left right displaystyle mathbf boldsymbol text quad qquad";
/// Commands in a table that change only its look: those whose argument is no cell, and the others.
const HIDING: [&str; 6] = ["phantom", "hphantom", "cline", "color", "textcolor", "cellcolor"];
const STYLING: &str =
    "hline toprule midrule bottomrule textbf mathbf text mathrm boxed quad endhead";

pub struct Document<'t> {
    text: &'t [u8],
    /// Of the text in its input.
    offset: u64,
    at: usize,
    pub asides: Vec<Aside>,
}

impl<'t> Document<'t> {
    pub fn new(text: &'t [u8], offset: u64) -> Self {
        Self { text, offset, at: 0, asides: Vec::new() }
    }

    pub fn next_table(&mut self) -> Result<Option<HeldRows>> {
        // One aside a line is enough.
        let mut has_aside = false;
        while let Some((c, len)) = chars::first(&self.text[self.at..]) {
            let (text, offset) = (&self.text[self.at..], self.offset + self.at as u64);
            if let Some(len) = opening_len(text) {
                self.at += len;
                return self.body().map(Some);
            }
            let (len, is_harmless) = match command(text) {
                Some(name) if NAMING.contains(&name) => {
                    let past = |len, opener| len + group_len(&text[len..], opener);
                    ([b'[', b'{', b'['].into_iter().fold(1 + name.len(), past), true)
                }
                Some(name) => (1 + name.len(), name.is_empty() || is_among(HARMLESS, name)),
                // Digits that follow a letter are part of a name, as in `A_1`.
                None if text[0].is_ascii_alphabetic() => (
                    text.iter().take_while(|c| c.is_ascii_alphanumeric() || **c == b'_').count(),
                    true,
                ),
                None => {
                    (len, chars::has_letter(&text[..len]) || b" \t\r\n=:;,.$()[]{}&%`".contains(&c))
                }
            };
            if !is_harmless && !has_aside {
                memory::push(
                    &mut self.asides,
                    if c.is_ascii_digit() { Aside::Prose(offset) } else { Aside::Code(offset) },
                )?;
            }
            has_aside = (has_aside || !is_harmless) && !matches!(c, b'\n' | b'\r');
            self.at += len;
        }
        Ok(None)
    }

    /// From just after a table's opening to its `\end`.
    fn body(&mut self) -> Result<HeldRows> {
        let (mut rows, mut cell, mut cell_at, mut has_cells) =
            (HeldRows::default(), Vec::new(), None, false);
        loop {
            let (text, offset) = (&self.text[self.at..], self.offset + self.at as u64);
            let (piece, len) = piece(text);
            self.at += len;
            match piece {
                Piece::Text => {
                    cell_at =
                        cell_at.or(Some(offset).filter(|_| !chars::trim(&text[..len]).is_empty()));
                    memory::reserve(&mut cell, len)?;
                    cell.extend_from_slice(&text[..len]);
                }
                Piece::Space if !cell.ends_with(b" ") && !cell.ends_with(b"-") => cell.push(b' '),
                Piece::Comment if chars::has_number(&text[..len]) => {
                    memory::push(&mut self.asides, Aside::Comment(offset))?;
                }
                Piece::Space | Piece::Comment | Piece::Styling => {}
                Piece::CellEnd | Piece::RowEnd | Piece::End => {
                    has_cells |= piece == Piece::CellEnd || cell_at.is_some();
                    if has_cells {
                        let text = super::markings::bare(chars::trim(&cell));
                        rows.push(Field::plain(text, cell_at.take().unwrap_or(offset)))?;
                    }
                    cell.clear();
                    if piece == Piece::RowEnd || piece == Piece::End && has_cells {
                        has_cells = false;
                        rows.end_row(offset, Role::Fields)?;
                    }
                    if piece == Piece::End {
                        return Ok(rows);
                    }
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Text,
    Space,
    Styling,
    Comment,
    CellEnd,
    RowEnd,
    End,
}

/// What starts `text`, which is in a table, and its length.
fn piece(text: &[u8]) -> (Piece, usize) {
    match (text, command(text)) {
        ([], _) | (_, Some("end")) => (Piece::End, 0),
        ([b'&', ..], _) => (Piece::CellEnd, 1),
        ([b'\\', b'\\', rest @ ..], _) => (Piece::RowEnd, 2 + group_len(rest, b'[')),
        (_, Some("cr")) => (Piece::RowEnd, 3),
        ([b'%', ..], _) => (Piece::Comment, chars::line(text).len()),
        ([b' ' | b'~' | b'\t' | b'\n' | b'\r', ..], _) => (Piece::Space, 1),
        ([b'\\', b',' | b';' | b'!' | b' ', ..], _) => (Piece::Space, 2),
        ([b'$' | b'{' | b'}', ..], _) => (Piece::Styling, 1),
        ([b'\\', b'(' | b')', ..], _) => (Piece::Styling, 2),
        ([b'\\', b'&' | b'%', ..], _) => (Piece::Text, 2),
        (_, Some(name)) if is_among(STYLING, name) => (Piece::Space, 1 + name.len()),
        (_, Some(name)) if HIDING.contains(&name) => {
            (Piece::Space, 1 + name.len() + group_len(&text[1 + name.len()..], b'{'))
        }
        _ => (Piece::Text, chars::first(text).map_or(1, |(_, len)| len)),
    }
}

/// The name of the command that starts `text`.
fn command(text: &[u8]) -> Option<&str> {
    let rest = text.strip_prefix(b"\\")?;
    str::from_utf8(&rest[..rest.iter().take_while(|c| c.is_ascii_alphabetic()).count()]).ok()
}

pub(super) fn opens_table(line: &[u8]) -> bool {
    memchr::memchr_iter(b'\\', line).any(|at| opening_len(&line[at..]).is_some())
}

/// The length of the `\begin{…}` and its arguments that start `text`, if they open a table.
fn opening_len(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"\\begin")?;
    let (name, rest) = rest.split_at(group_len(rest, b'{'));
    let rest = &rest[group_len(rest, b'[')..];
    let name = name.strip_suffix(b"}")?;
    let columns = match name.strip_suffix(b"*").unwrap_or(name) {
        b"{array" | b"{tabular" | b"{longtable" => group_len(rest, b'{'),
        name if name.ends_with(b"matrix") => 0,
        _ => return None,
    };
    Some(text.len() - rest.len() + columns)
}

/// The length of the argument in `opener` that starts `text`, or 0.
fn group_len(text: &[u8], opener: u8) -> usize {
    let (closer, mut depth) = (if opener == b'[' { b']' } else { b'}' }, 0);
    let closes = |&c: &u8| {
        depth += i32::from(c == opener) - i32::from(c == closer);
        depth == 0
    };
    let text = if text.first() == Some(&opener) { &text[..text.len().min(NEAR)] } else { &[] };
    text.iter().position(closes).map_or(0, |at| at + 1)
}
