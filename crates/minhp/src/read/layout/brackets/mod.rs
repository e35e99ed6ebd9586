//! `brackets`: JSON, and the array literals and print-outs of many languages.
//!
//! A list is known by what it holds: cells make it a row, and rows make it a board. Objects, calls
//! and blocks of code only wrap lists, and the words and numbers in them are scenery.

mod boards;
pub(in crate::read) mod scenery;

use boards::Boards;
use scenery::Parenthesis;

use super::grid::{empty_cell, ragged};
use super::here;
use crate::read::error::{Notes, ReadError, ReadErrorKind, Result};
use crate::read::sink::Sink;
use crate::read::text::number::{Flaw, is_ellipsis};
use crate::read::text::page::Page;
use crate::read::text::{Grammar, Lexer, Token, chars};

/// A row, a board and a list of boards.
const MAX_LISTS: usize = 3;
const MAX_BRACKETS: usize = 64;
/// Pins: the first number that is scenery, and then each open bracket.
const LOOSE_NUMBER: usize = 0;
const BRACKETS: usize = 1;

/// What an open bracket has turned out to be.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A list with nothing in it yet.
    List,
    Row,
    Board,
    Boards,
    /// An object, a call or a block.
    Wrapper,
    /// A list of objects.
    Records,
    /// Around one cell, as in `np.int64(3)`.
    Cast,
}

impl Role {
    fn is_list(self) -> bool {
        matches!(self, Self::List | Self::Row | Self::Board | Self::Boards)
    }
}

struct Brackets<'r, 'a, 's> {
    lexer: &'r mut Lexer<'a>,
    boards: Boards<'r, 's>,
    open: Vec<(u8, Role)>,
    /// Whether a row has ended since a wrapper last opened in a list.
    wrapper_has_row: bool,
    /// The token before this one, line breaks aside.
    previous: Token,
    starts_line: bool,
    /// Whether commas separate the cells of this row, once that shows.
    commas: Option<bool>,
}

pub(in crate::read) fn read(
    lexer: &mut Lexer<'_>,
    sink: &mut Sink<'_>,
    notes: &mut Notes,
) -> Result<()> {
    lexer.grammar = Grammar::CODE;
    sink.begin(None);
    let page = lexer.page;
    let boards = Boards::new(sink, notes);
    let mut reader = Brackets {
        lexer,
        boards,
        open: Vec::new(),
        wrapper_has_row: false,
        previous: Token::End,
        starts_line: true,
        commas: None,
    };
    loop {
        // In an object, `output:` is a key and no label.
        let in_object = reader.open.contains(&(b'{', Role::Wrapper));
        reader.lexer.page = if in_object { Page::Off } else { page };
        let token =
            if reader.in_list() { reader.lexer.next()? } else { reader.lexer.next_alone()? };
        match token {
            Token::Numbers => reader.take_numbers()?,
            Token::Open(bracket) => reader.open(bracket)?,
            Token::Close(bracket) => reader.close(bracket)?,
            Token::Word(_) if reader.skip_comment()? => continue,
            Token::Word(flaw) => reader.take_word(flaw)?,
            Token::Separator(c) => reader.take_separator(c)?,
            Token::Assign if reader.in_list() => {
                return Err(reader.lexer.unexpected(token));
            }
            Token::Assign => reader.boards.name_follows = true,
            Token::Newline => {
                reader.starts_line = true;
                continue;
            }
            Token::End if reader.open.is_empty() => return reader.boards.end(reader.lexer),
            Token::End => return Err(reader.unclosed()),
        }
        (reader.previous, reader.starts_line) = (token, false);
    }
}

impl Brackets<'_, '_, '_> {
    /// The role of the innermost bracket, casts aside.
    fn role(&self) -> Option<Role> {
        self.open.iter().rev().map(|&(_, role)| role).find(|&role| role != Role::Cast)
    }

    fn in_list(&self) -> bool {
        self.role().is_some_and(Role::is_list)
    }

    fn lists(&self) -> usize {
        self.open.iter().filter(|(_, role)| role.is_list()).count()
    }

    /// Gives the innermost list its role, which must be the one that it has if it has any.
    fn settle_list(&mut self, wanted: Role) -> Result<()> {
        if let Some((_, role)) = self.open.iter_mut().rfind(|(_, role)| role.is_list()) {
            if ![Role::List, wanted].contains(role) {
                let cause = "this list mixes cells, rows or boards with each other";
                return Err(self.error(ReadErrorKind::Malformed, cause));
            }
            *role = wanted;
        }
        Ok(())
    }

    fn take_numbers(&mut self) -> Result<()> {
        if !self.in_list() {
            let follows_row = matches!(self.previous, Token::Close(_) | Token::Separator(_))
                && self.open.is_empty();
            if follows_row && self.boards.has_bare_rows() || self.role() == Some(Role::Records) {
                return Err(self.error(
                    ReadErrorKind::Malformed,
                    "this number stands outside the brackets of a row",
                ));
            }
            let numbers = vec![self.lexer.numbers()[0]];
            self.boards.skip_numbers(self.lexer, numbers);
            return Ok(());
        }
        let follows_cell = self.role() == Some(Role::Row);
        self.settle_list(Role::Row)?;
        let has_comma = [
            (follows_cell && self.open.last().is_some_and(|open| open.1 != Role::Cast))
                .then_some(matches!(self.previous, Token::Separator(_))),
            (self.lexer.numbers().len() > 1).then_some(self.lexer.grammar.separator.is_some()),
        ];
        for (index, has_comma) in has_comma.into_iter().enumerate() {
            let Some(has_comma) = has_comma else { continue };
            if *self.commas.get_or_insert(has_comma) != has_comma {
                let cause = "commas separate some cells of this row, and not others";
                return Err(
                    ReadError::new(ReadErrorKind::Malformed, cause).at(self.lexer.place_of(index))
                );
            }
            self.lexer.grammar.separator = has_comma.then_some(b',');
        }
        self.boards.sink.extend(self.lexer.numbers()).map_err(|error| here(self.lexer, error))
    }

    fn take_separator(&mut self, c: u8) -> Result<()> {
        match self.role() {
            Some(Role::Row | Role::List) if c != b',' => Err(self
                .lexer
                .unexpected(Token::Separator(c))
                .with_remedy("write out every cell, and give each row its own brackets")),
            Some(role)
                if role.is_list()
                    && matches!(self.previous, Token::Open(_) | Token::Separator(_)) =>
            {
                Err(empty_cell().at(self.lexer.place()))
            }
            _ => Ok(()),
        }
    }

    fn skip_comment(&mut self) -> Result<bool> {
        match self.lexer.text() {
            [b'/', b'/', ..] | [b'#'] | [b'#', b'#', ..] => self.lexer.window.skip_line()?,
            [b'#', ..] if self.previous != Token::Open(b'[') && self.role() != Some(Role::Row) => {
                self.lexer.window.skip_line()?;
            }
            [b'/', b'*', ..] => {
                self.lexer.window.move_to(self.lexer.span.start + 2);
                self.lexer
                    .window
                    .skip_to(|rest| memchr::memmem::find(rest, b"*/").map(|at| at + 2))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn take_word(&mut self, flaw: Flaw) -> Result<()> {
        let (word, start) = (self.lexer.text(), self.lexer.span.start);
        if self.open.last() == Some(&(b'{', Role::List))
            && scenery::is_statement(self.lexer.window.rest())
        {
            // The lists around an object hold no cells of their own.
            for (_, role) in self.open.iter_mut().filter(|(_, role)| *role == Role::List) {
                *role = Role::Records;
            }
            self.open.last_mut().into_iter().for_each(|(_, role)| *role = Role::Wrapper);
        } else if self.in_list() {
            let len = scenery::prefix_len(self.lexer.window.from(start));
            let len = len.ok_or_else(|| self.lexer.unexpected(Token::Word(flaw)))?;
            self.lexer.window.move_to(start + len as u64);
        } else if is_ellipsis(word) && self.boards.has_bare_rows() {
            return Err(self.lexer.unexpected(Token::Word(flaw)));
        } else if matches!((word, self.lexer.window.rest()), ([b'-', ..], [b'(' | b'[', ..]))
            || matches!(self.previous, Token::Close(_))
                && !self.starts_line
                && self.boards.has_any()
                && scenery::is_operation(word)
        {
            let cause = format!(
                "`{}` would change the board, and code is not run",
                chars::shortened(word, 30)
            );
            return Err(self
                .error(ReadErrorKind::Malformed, &cause)
                .with_remedy("print the board, and paste that"));
        }
        Ok(())
    }

    fn open(&mut self, bracket: u8) -> Result<()> {
        let (start, in_list) = (self.lexer.span.start, self.in_list());
        let (before, text) = (self.lexer.window.before(start), self.lexer.window.from(start));
        let is_aside = || self.lists() == 0 && (!self.open.is_empty() || !self.boards.has_any());
        let role = match bracket {
            b'[' => {
                let wordy = || is_aside().then(|| scenery::wordy_list_len(text)).flatten();
                let Some(len) = scenery::type_len(before, text).or_else(wordy) else {
                    return self.push(bracket, Role::List);
                };
                let sizes = scenery::sizes(&text[..len]).filter(|_| !in_list).collect();
                self.boards.skip_numbers(self.lexer, sizes);
                self.lexer.window.move_to(start + len as u64);
                return Ok(());
            }
            b'(' => match scenery::parenthesis(before, self.lexer.window.rest()) {
                Parenthesis::List => Role::List,
                Parenthesis::OneNumber if in_list => Role::Cast,
                Parenthesis::Tuple if in_list || self.may_start_tuple() => Role::List,
                _ => Role::Wrapper,
            },
            _ => Role::List,
        };
        self.push(bracket, role)
    }

    /// Outside lists, a tuple is one where a value would stand, and not `shape=(3, 4)` or prose.
    fn may_start_tuple(&self) -> bool {
        match self.previous {
            Token::Open(_) => true,
            Token::Assign => self.open.is_empty(),
            Token::Separator(_) => self.open.is_empty() && self.boards.has_bare_rows(),
            _ => self.starts_line,
        }
    }

    fn push(&mut self, bracket: u8, role: Role) -> Result<()> {
        if self.role() == Some(Role::Row) && role != Role::Cast {
            self.settle_list(Role::Board)?;
        }
        let lists = self.lists() + usize::from(role == Role::List);
        if lists > MAX_LISTS || self.open.len() == MAX_BRACKETS {
            return Err(self
                .error(ReadErrorKind::TooDeep, "brackets are nested too deeply here")
                .with_remedy("at most three levels may stand around cells: a row, a board and a list of boards"));
        }
        if role == Role::List {
            self.commas = None;
            self.boards.list_opens(lists)?;
        } else if self.in_list() {
            self.wrapper_has_row = false;
        }
        self.lexer.window.pin(BRACKETS + self.open.len(), self.lexer.span.start);
        self.open.push((bracket, role));
        Ok(())
    }

    fn close(&mut self, bracket: u8) -> Result<()> {
        let opener = if bracket == b')' { b'(' } else { bracket - 2 };
        let role = match self.open.last() {
            Some(&(open, role)) if open == opener => role,
            Some(_) => return Err(self.unclosed()),
            None if bracket == b')' => return Ok(()),
            None => {
                return Err(self.error(ReadErrorKind::Malformed, "this bracket was never opened"));
            }
        };
        self.open.pop();
        let in_wrapper = self.open.iter().any(|&(_, role)| role == Role::Wrapper);
        match role {
            Role::List if in_wrapper && self.lists() == 0 => {}
            Role::List => {
                let error = ReadError::new(ReadErrorKind::NoBoard, "this list has no cells");
                return Err(error.at(self.lexer.window.pinned(BRACKETS + self.open.len())));
            }
            Role::Row => {
                self.settle_list(Role::Board)?;
                self.wrapper_has_row = true;
                if let Err((found, cols)) = self.boards.end_row(self.lists() == 0, in_wrapper) {
                    return Err(ragged(found, cols)
                        .at(self.lexer.window.pinned(BRACKETS + self.open.len())));
                }
            }
            Role::Board => {
                self.settle_list(Role::Boards)?;
                self.boards.end_board(in_wrapper)?;
            }
            Role::Wrapper if !in_wrapper && self.lists() == 0 => {
                self.boards
                    .end_wrapper(opener == b'{')
                    .map_err(|error| error.at(self.lexer.place()))?;
            }
            // An empty call belongs to a row beside it, as in `new() {1, 2}`.
            Role::Wrapper
                if self.in_list()
                    && !self.wrapper_has_row
                    && self.previous != Token::Open(b'(') =>
            {
                let error = ReadError::new(
                    ReadErrorKind::Malformed,
                    "this stands in a list, but holds no row",
                );
                return Err(error.at(self.lexer.window.pinned(BRACKETS + self.open.len())));
            }
            Role::Boards | Role::Wrapper | Role::Records | Role::Cast => {}
        }
        Ok(())
    }

    fn unclosed(&mut self) -> ReadError {
        let place = self.lexer.window.pinned(BRACKETS + self.open.len() - 1);
        ReadError::new(ReadErrorKind::Unclosed, "this bracket is never closed").at(place)
    }

    fn error(&mut self, kind: ReadErrorKind, cause: &str) -> ReadError {
        let place = self.lexer.place();
        ReadError::new(kind, cause).at(place)
    }
}
