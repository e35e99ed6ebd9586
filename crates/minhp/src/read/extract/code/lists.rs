//! The cells of lists, as rows.

use super::brackets::without_type;
use super::tokens::{Class, Code, Token};
use crate::memory;
use crate::read::error::{ReadError, ReadErrorKind, Result, malformed};
use crate::read::extract::row::{Field, Row, Rows};
use crate::read::text::{Grammar, Scan, Separator, chars};

/// A part of a list that ends at a line break or a semicolon.
#[derive(Clone, Copy)]
pub struct ListLine {
    pub at: u64,
    pub cells: u64,
    /// From the start of its line, or the list's bracket, to the end of its last cell.
    pub width: u64,
    pub follows_comma: bool,
    pub follows_semicolon: bool,
    pub has_commas: bool,
}

/// A row for each list. Their positions count from 0.
pub struct ListRows<'c> {
    code: &'c Code<'c>,
    /// Where each list starts.
    pub starts: &'c [usize],
    /// Whether the lists stand in no other, so that each may be a matrix, as in MATLAB.
    pub are_outermost: bool,
    /// The lines of the latest, if so.
    pub lines: Vec<ListLine>,
    scan: Scan,
}

impl<'c> ListRows<'c> {
    pub fn new(code: &'c Code<'c>) -> Self {
        Self { code, starts: &[], are_outermost: false, lines: Vec::new(), scan: Scan::default() }
    }

    /// Whether a list has square brackets and no macro before them, as a matrix does.
    pub fn may_be_matrix(&self, start: usize) -> bool {
        self.code.text[start] == b'[' && !self.code.text[..start].ends_with(b"!")
    }

    /// Gives `row` the values of a list of plain integers.
    fn scan(&mut self, list: Token, row: &mut Row) -> Result<bool> {
        let (text, options) =
            (&self.code.text[self.code.inner(list).start..list.end], self.code.options);
        let has_lines = self.are_outermost && memchr::memchr2(b'\n', b'\r', text).is_some();
        let Some(level) = options.level.filter(|_| row.allows_values && !has_lines) else {
            return Ok(false);
        };
        let separator = text.contains(&b',').then_some(b',');
        let len = self.scan.scan(
            level,
            text,
            Grammar { separator, reserved: options.reserved(), ..Grammar::CODE },
        )?;
        let is_plain = len > 0 && text[len..].trim_ascii_start().len() == 1;
        if is_plain { row.set_values(self.scan.values()).map(|()| true) } else { Ok(false) }
    }

    fn split(&mut self, list: Token, row: &mut Row) -> Result<()> {
        let code = self.code;
        let mut tokens = code.inside(list).peekable();
        // The separator since the last cell, and whether commas separate this row's cells.
        let (mut separator, mut has_commas) = (None, None);
        while let Some(first) = tokens.next() {
            let at = code.at(first.start);
            if let Class::Mark(mark @ (b',' | b';')) = first.class {
                let follows_cell = separator.is_none() && row.len() > 0;
                if mark == b';'
                    && !(follows_cell && self.are_outermost && self.may_be_matrix(list.start))
                {
                    let remedy = "write out every cell, and give each row its own brackets";
                    return Err(malformed("`;` does not belong here").at(at).with_remedy(remedy));
                }
                if !follows_cell {
                    self.take_cell(Field::plain(b"", at), first, separator, row)?;
                }
                separator = Some(mark);
                continue;
            }
            let (mut last, mut name) = (first, None);
            let is_part =
                |next: &Token| !next.is_spaced && !matches!(next.class, Class::Mark(b',' | b';'));
            while let Some(next) = tokens.next_if(is_part) {
                name = Some(std::mem::replace(&mut last, next));
            }
            let field = match last.class {
                Class::Number if name.is_none() => {
                    Field::plain(without_type(code.text_of(first)), at)
                }
                Class::Text if name.is_none() => Field {
                    is_quoted: true,
                    ..Field::plain(chars::trim(&code.text[code.inner(first)]), at)
                },
                Class::Group(_)
                    if matches!(first.class, Class::Word | Class::Group(_))
                        && name.is_none_or(|name| name.class == Class::Word) =>
                {
                    Field::plain(code.text_of(code.cast_number(last, name).unwrap_or(last)), at)
                }
                _ => Field::plain(&code.text[first.start..last.end], at),
            };
            let starts_line = separator == Some(b';') || self.are_outermost && first.breaks > 0;
            let follows_comma = separator == Some(b',');
            if row.len() > 0
                && (follows_comma || !starts_line)
                && *has_commas.get_or_insert(follows_comma) != follows_comma
            {
                return Err(
                    malformed("commas separate some cells of this row, and not others").at(at)
                );
            }
            self.take_cell(field, Token { end: last.end, ..first }, separator.take(), row)?;
        }
        if row.len() == 0 {
            return Err(ReadError::new(ReadErrorKind::NoBoard, "this list has no cells").at(row.at));
        }
        Ok(())
    }

    /// Adds a cell that is written as `token`, after `separator`.
    fn take_cell(
        &mut self,
        field: Field<'_>,
        token: Token,
        separator: Option<u8>,
        row: &mut Row,
    ) -> Result<()> {
        let (follows_comma, follows_semicolon) = (separator == Some(b','), separator == Some(b';'));
        let end = self.code.at(token.end);
        match self.lines.last_mut() {
            _ if !self.are_outermost => {}
            Some(line) if token.breaks == 0 && !follows_semicolon => {
                (line.cells, line.has_commas) = (line.cells + 1, line.has_commas || follows_comma);
                line.width += end - std::mem::replace(&mut row.end, end);
            }
            _ => {
                let before = self.code.text[..token.start].iter().rev();
                let indent = before.take_while(|c| b" [".contains(c)).count();
                let width = (indent + token.end - token.start) as u64;
                memory::push(
                    &mut self.lines,
                    ListLine {
                        at: field.at,
                        cells: 1,
                        width,
                        follows_comma,
                        follows_semicolon,
                        has_commas: false,
                    },
                )?;
                row.end = end;
            }
        }
        row.push(field)
    }
}

impl Rows for ListRows<'_> {
    fn read(&mut self, position: u64, row: &mut Row) -> Result<bool> {
        let Some(&start) = self.starts.get(position as usize) else { return Ok(false) };
        let list = self.code.group_at(start);
        row.begin(position, self.code.at(start), Separator::Markup);
        self.lines.clear();
        if !self.scan(list, row)? {
            self.split(list, row)?;
        }
        row.end = self.code.at(list.close);
        Ok(true)
    }
}
