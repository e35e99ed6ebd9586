//! The cells of lists, as rows.

use super::brackets::without_type;
use super::tokens::{Class, Code, Token};
use crate::memory;
use crate::read::error::malformed;
use crate::read::extract::{Field, Row, Rows};
use crate::read::text::{Grammar, Scan};
use crate::read::{Kind, Result, Separator};

/// A part of a list that ends at a line break or a semicolon.
#[derive(Clone, Copy)]
pub struct ListLine {
    pub at: u64,
    pub cells: u64,
    /// From the start of its line, or the list's bracket, to the end of its last cell.
    pub width: u64,
    /// The comma or semicolon before it.
    pub after: Option<u8>,
    pub has_commas: bool,
    start: usize,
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
    pub fn may_be_matrix(&self, position: usize) -> bool {
        let (before, list) = self.code.text.split_at(self.starts[position]);
        list.starts_with('[') && !before.ends_with('!')
    }

    /// The cells of a list, if it is one row of plain integers.
    pub fn plain(&mut self, position: usize) -> Result<Option<&[i32]>> {
        let (text, options) =
            (&self.code.group_at(self.starts[position]).text[1..], self.code.options);
        let Some(level) = options.level.filter(|_| !self.are_outermost || !text.contains('\n'))
        else {
            return Ok(None);
        };
        let grammar = Grammar {
            separator: text.contains(',').then_some(b','),
            joins_lines: true,
            reserved: options.reserved(),
        };
        let len = self.scan.scan(level, text.as_bytes(), grammar)?;
        Ok((len > 0 && text[len..].trim_ascii_start().len() == 1).then(|| self.scan.values()))
    }

    fn split(&mut self, list: Token<'c>, row: &mut Row) -> Result<()> {
        let (code, is_matrix) =
            (self.code, self.are_outermost && self.may_be_matrix(row.position as usize));
        let mut tokens = code.inside(list).peekable();
        // The separator since the last cell, and whether commas separate this row's cells.
        let (mut separator, mut has_commas) = (None, None);
        while let Some(first) = tokens.next() {
            let at = code.at(first);
            if let Class::Mark(mark @ (b',' | b';')) = first.class {
                let follows_cell = separator.is_none() && row.len() > 0;
                if mark == b';' && !(follows_cell && is_matrix) {
                    let remedy = "write out every cell, and give each row its own brackets";
                    return Err(malformed("`;` does not belong here").at(at).with_remedy(remedy));
                } else if !follows_cell {
                    self.take_cell(first, first.end(), separator)?;
                    row.push(Field::plain("", at))?;
                }
                separator = Some(mark);
                continue;
            }
            let (mut last, mut name) = (first, None);
            while let Some(next) =
                tokens.next_if(|next| !next.is_spaced && !matches!(next.text, "," | ";"))
            {
                name = Some(std::mem::replace(&mut last, next));
            }
            let is_call = (first.class == Class::Word || first.is_group())
                && name.is_none_or(|name| name.class == Class::Word);
            let field = match last.class {
                Class::Number if name.is_none() => Field::plain(without_type(first.text), at),
                Class::Text if name.is_none() => Field::quoted(first.inner(), at),
                Class::Group(_) if is_call => {
                    Field::plain(code.cast_number(last, name).unwrap_or(last).text, at)
                }
                _ => Field::plain(&code.text[first.start..last.end()], at),
            };
            let follows_comma = separator == Some(b',');
            let starts_line = separator == Some(b';') || self.are_outermost && first.breaks > 0;
            if row.len() > 0
                && (follows_comma || !starts_line)
                && *has_commas.get_or_insert(follows_comma) != follows_comma
            {
                return Err(
                    malformed("commas separate some cells of this row, and not others").at(at)
                );
            }
            self.take_cell(first, last.end(), separator.take())?;
            row.push(field)?;
        }
        if row.len() == 0 {
            Err(Kind::NoBoard.error("this list has no cells").at(row.at))
        } else {
            Ok(())
        }
    }

    /// Counts the cell from `first` to `end` in its line.
    fn take_cell(&mut self, first: Token<'_>, end: usize, after: Option<u8>) -> Result<()> {
        if self.are_outermost && (self.lines.is_empty() || first.breaks > 0 || after == Some(b';'))
        {
            let start = self.code.text[..first.start].trim_end_matches([' ', '[']).len();
            let line = ListLine {
                at: self.code.at(first),
                cells: 0,
                width: 0,
                after,
                has_commas: false,
                start,
            };
            memory::push(&mut self.lines, line)?;
        }
        if let Some(line) = self.lines.last_mut() {
            line.has_commas |= line.cells > 0 && after == Some(b',');
            (line.cells, line.width) = (line.cells + 1, (end - line.start) as u64);
        }
        Ok(())
    }
}

impl Rows for ListRows<'_> {
    fn advance(&mut self, row: &mut Row) -> Result<bool> {
        let Some(&start) = self.starts.get(row.next as usize) else { return Ok(false) };
        let list = self.code.group_at(start);
        row.begin(self.code.at(list), Separator::Markup);
        self.lines.clear();
        self.split(list, row).map(|()| true)
    }
}
