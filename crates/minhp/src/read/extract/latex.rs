//! The matrices and tables of a LaTeX document.

use super::markings;
use super::row::{Aside, Field, Row};
use crate::memory;
use crate::read::words::{self, is_among};
use crate::read::{Result, Text};

/// No argument of a command is longer.
const NEAR: usize = 512;

/// Commands around a table that leave it as it is: those whose argument is a name, and the others.
const NAMING: &str = "begin end documentclass usepackage label";
const HARMLESS: &str =
    "caption centering left right displaystyle mathbf boldsymbol text quad qquad";
/// Commands in a table that change only its look: those whose argument is no cell, and the others.
const HIDING: &str = "phantom hphantom cline color textcolor cellcolor";
const STYLING: &str =
    "hline toprule midrule bottomrule textbf mathbf text mathrm boxed quad endhead";

pub struct Document<'t> {
    text: &'t Text,
    rest: &'t str,
    pub asides: Vec<Aside>,
}

impl<'t> Document<'t> {
    pub fn new(text: &'t Text) -> Self {
        Self { text, rest: text, asides: Vec::new() }
    }

    fn offset(&self) -> u64 {
        self.text.offset(self.text.len() - self.rest.len())
    }

    pub fn next_table(&mut self) -> Result<Option<Vec<Row>>> {
        // One aside a line is enough.
        let mut has_aside = false;
        while let Some(c) = self.rest.chars().next() {
            if let Some(body) = past_opening(self.rest) {
                self.rest = body;
                return self.body().map(Some);
            }
            let (rest, is_harmless) = match command(self.rest) {
                Some((name, rest)) if is_among(NAMING, name) => {
                    (['[', '{', '['].into_iter().fold(rest, past_group), true)
                }
                Some((name, rest)) => (rest, name.is_empty() || is_among(HARMLESS, name)),
                // Digits that follow a letter are part of a name, as in `A_1`.
                None if c.is_alphabetic() => {
                    (self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_'), true)
                }
                None => (&self.rest[c.len_utf8()..], " \t\n=:;,.$()[]{}&%`".contains(c)),
            };
            if !is_harmless && !has_aside {
                let aside = if c.is_ascii_digit() {
                    Aside::Prose(self.offset())
                } else {
                    Aside::Code(self.offset())
                };
                memory::push(&mut self.asides, aside)?;
            }
            (self.rest, has_aside) = (rest, (has_aside || !is_harmless) && c != '\n');
        }
        Ok(None)
    }

    /// From just after a table's opening to its `\end`.
    fn body(&mut self) -> Result<Vec<Row>> {
        let (mut rows, mut row, mut cell, mut cell_at) =
            (Vec::new(), Row::default(), String::new(), None);
        loop {
            let ((piece, rest), offset) = (piece(self.rest), self.offset());
            let text = &self.rest[..self.rest.len() - rest.len()];
            self.rest = rest;
            match piece {
                Piece::Text => {
                    cell_at.get_or_insert(offset);
                    memory::push_str(&mut cell, text)?;
                }
                Piece::Space if !cell.ends_with([' ', '-']) => memory::push_str(&mut cell, " ")?,
                Piece::Comment if words::has_number(text) => {
                    memory::push(&mut self.asides, Aside::Comment(offset))?
                }
                Piece::Space | Piece::Comment | Piece::Styling => {}
                Piece::CellEnd | Piece::RowEnd | Piece::End => {
                    if piece == Piece::CellEnd || cell_at.is_some() || row.len() > 0 {
                        row.push(Field::plain(
                            markings::bare(cell.trim_ascii()),
                            cell_at.take().unwrap_or(offset),
                        ))?;
                    }
                    cell.clear();
                    row.end = offset;
                    if piece != Piece::CellEnd {
                        memory::push(&mut rows, std::mem::take(&mut row))?;
                    }
                    if piece == Piece::End {
                        rows.pop_if(|last| last.len() == 0);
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

/// What starts `text`, which is in a table, and what follows that.
fn piece(text: &str) -> (Piece, &str) {
    match (text.as_bytes(), command(text)) {
        ([], _) | (_, Some(("end", _))) => (Piece::End, text),
        ([b'&', ..], _) => (Piece::CellEnd, &text[1..]),
        ([b'\\', b'\\', ..], _) => (Piece::RowEnd, past_group(&text[2..], '[')),
        (_, Some(("cr", rest))) => (Piece::RowEnd, rest),
        ([b'%', ..], _) => (Piece::Comment, text.trim_start_matches(|c| c != '\n')),
        ([b' ' | b'~' | b'\t' | b'\n', ..], _) => (Piece::Space, &text[1..]),
        ([b'\\', b',' | b';' | b'!' | b' ', ..], _) => (Piece::Space, &text[2..]),
        ([b'$' | b'{' | b'}', ..], _) => (Piece::Styling, &text[1..]),
        ([b'\\', b'(' | b')', ..], _) => (Piece::Styling, &text[2..]),
        ([b'\\', b'&' | b'%', ..], _) => (Piece::Text, &text[2..]),
        (_, Some((name, rest))) if is_among(STYLING, name) => (Piece::Space, rest),
        (_, Some((name, rest))) if is_among(HIDING, name) => (Piece::Space, past_group(rest, '{')),
        _ => (Piece::Text, &text[text.ceil_char_boundary(1)..]),
    }
}

/// The name of the command that starts `text`, and what follows it.
fn command(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('\\')?;
    Some(rest.split_at(words::leading(rest, |c| c.is_ascii_alphabetic()).len()))
}

pub(super) fn opens_table(line: &str) -> bool {
    line.match_indices('\\').any(|(at, _)| past_opening(&line[at..]).is_some())
}

/// What follows the `\begin{…}` and its arguments that start `text`, if they open a table.
fn past_opening(text: &str) -> Option<&str> {
    let text = text.strip_prefix("\\begin")?;
    let (name, rest) = text.split_at(text.len() - past_group(text, '{').len());
    match (name.strip_suffix('}')?.trim_end_matches('*'), past_group(rest, '[')) {
        ("{array" | "{tabular" | "{longtable", rest) => Some(past_group(rest, '{')),
        (name, rest) => name.ends_with("matrix").then_some(rest),
    }
}

/// What follows the argument in `opener` that starts `text`, if one does.
fn past_group(text: &str, opener: char) -> &str {
    let (closer, mut depth) = (if opener == '[' { ']' } else { '}' }, 0);
    let end = words::near(text, NEAR).find(|c| {
        depth += i32::from(c == opener) - i32::from(c == closer);
        depth <= 0
    });
    end.filter(|_| text.starts_with(opener)).map_or(text, |end| &text[end + 1..])
}
