//! Follows the brackets, and puts the cells of each list in the sink.

use super::boards::Boards;
use super::flat::FlatList;
use super::surroundings::{self, Surroundings};
use crate::read::error::{Place, ReadError, ReadErrorKind, Result, empty_cell, ragged};
use crate::read::layout::{Job, here};
use crate::read::text::code::{self, Parenthesis};
use crate::read::text::number::{Flaw, is_ellipsis, is_missing};
use crate::read::text::{Grammar, Labels, Lexer, Token, chars};

/// A row, a board and a list of boards.
const MAX_LISTS: usize = 3;
pub(super) const MAX_BRACKETS: usize = 64;
/// The pin of the outermost open bracket. The others follow it.
const BRACKETS: usize = surroundings::PINS;

/// What an open bracket has turned out to be.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A list with nothing in it yet.
    List,
    Row,
    Board,
    Boards,
    /// A call or a block of code.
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

#[derive(Clone, Copy, PartialEq)]
struct Open {
    bracket: u8,
    role: Role,
}

#[derive(PartialEq)]
pub(super) enum Stop {
    /// At the end of the text, or of the one value that was asked for.
    AtEnd,
    /// Just after the `{` of an object with keys. Reading can go on after its `}`.
    AtObject,
}

pub(super) struct ListReader {
    boards: Boards,
    open: Vec<Open>,
    /// The brackets that stand around all that this reader sees. If any do, it reads one value.
    outer_depth: usize,
    /// The lines of the open list, if it is the outermost and holds cells.
    flat: Option<FlatList>,
    /// Whether a row has ended since a wrapper last opened in a list.
    wrapper_has_row: bool,
    /// The token before this one, line breaks aside.
    previous: Token,
    starts_line: bool,
    /// Whether commas separate the cells of this row, once that shows.
    commas: Option<bool>,
    /// The brackets that were open before the latest token.
    pub depth_before_token: usize,
}

impl ListReader {
    pub(super) fn new(outer_depth: usize) -> Self {
        Self {
            boards: Boards::default(),
            open: Vec::new(),
            outer_depth,
            flat: None,
            wrapper_has_row: false,
            previous: if outer_depth > 0 { Token::Assign } else { Token::End },
            starts_line: outer_depth == 0,
            commas: None,
            depth_before_token: 0,
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.outer_depth + self.open.len()
    }

    /// Whether any list so far has held rows.
    pub(super) fn has_nested(&self) -> bool {
        self.boards.has_nested
    }

    pub(super) fn read(
        &mut self,
        job: &mut Job<'_>,
        around: &mut Surroundings,
        labels: Labels,
    ) -> Result<Stop> {
        job.lexer.grammar = Grammar::CODE;
        job.sink.begin(None);
        loop {
            // In a block, `output:` is code and no label.
            let in_block = || self.open.contains(&Open { bracket: b'{', role: Role::Wrapper });
            job.lexer.labels =
                if labels != Labels::Off && in_block() { Labels::Off } else { labels };
            job.lexer.grammar.joins_lines =
                self.flat.as_ref().is_none_or(FlatList::has_seen_enough);
            self.depth_before_token = self.open.len();
            let token = match self.in_list() {
                true => job.lexer.next()?,
                false => as_code(job.lexer.next_alone()?, &job.lexer),
            };
            let ends_value = matches!(token, Token::Separator(b',') | Token::Close(_));
            if self.open.is_empty() && (token == Token::End || ends_value && self.outer_depth > 0) {
                job.lexer.move_to(job.lexer.span.start);
                return self.boards.end(job, around).map(|()| Stop::AtEnd);
            }
            match token {
                Token::Numbers if self.in_list() => self.take_cells(job)?,
                Token::Numbers => self.take_loose_number(job, around)?,
                Token::Open(b'{') if self.opens_object(job) => {
                    return self.leave_for_object(job, around);
                }
                Token::Open(bracket) => self.open(job, around, bracket)?,
                Token::Close(bracket) => self.close(job, around, bracket)?,
                Token::Word(_) if self.skip_comment(job, around)? => continue,
                Token::Word(flaw) => self.take_word(job, around, flaw)?,
                Token::Separator(c) => self.take_separator(job, around, c)?,
                Token::Assign if self.in_list() => return Err(job.lexer.unexpected(token)),
                Token::Assign => {
                    self.boards.name_follows = true;
                    around.take_assign(&job.lexer);
                }
                Token::Newline => {
                    self.end_line(job, around);
                    continue;
                }
                Token::End => return Err(self.unclosed(&mut job.lexer)),
            }
            (self.previous, self.starts_line) = (token, false);
        }
    }

    /// The role of the innermost bracket, casts aside.
    fn role(&self) -> Option<Role> {
        self.open.iter().rev().map(|open| open.role).find(|&role| role != Role::Cast)
    }

    fn in_list(&self) -> bool {
        self.role().is_some_and(Role::is_list)
    }

    fn lists(&self) -> usize {
        self.open.iter().filter(|open| open.role.is_list()).count()
    }

    /// Gives the innermost list its role, which must be the one that it has if it has any.
    fn settle_list(&mut self, lexer: &mut Lexer<'_>, wanted: Role) -> Result<()> {
        if let Some(Open { role, .. }) = self.open.iter_mut().rfind(|open| open.role.is_list()) {
            if ![Role::List, wanted].contains(role) {
                let cause = "this list mixes cells, rows or boards with each other";
                return Err(lexer.error(ReadErrorKind::Malformed, cause));
            }
            *role = wanted;
        }
        Ok(())
    }

    fn take_cells(&mut self, job: &mut Job<'_>) -> Result<()> {
        let Job { lexer, sink, .. } = job;
        let mut follows_cell = self.role() == Some(Role::Row)
            && self.open.last().is_some_and(|open| open.role != Role::Cast);
        let after_comma = self.previous == Token::Separator(b',');
        self.settle_list(lexer, Role::Row)?;
        if let Some(flat) = &mut self.flat {
            follows_cell &= !flat.take_cells(lexer, sink.count, after_comma, self.starts_line)?;
        }
        let has_comma = [
            follows_cell.then_some(after_comma),
            (lexer.numbers().len() > 1).then_some(lexer.grammar.separator.is_some()),
        ];
        for (index, has_comma) in has_comma.into_iter().enumerate() {
            let Some(has_comma) = has_comma else { continue };
            if *self.commas.get_or_insert(has_comma) != has_comma {
                let cause = "commas separate some cells of this row, and not others";
                return Err(
                    ReadError::new(ReadErrorKind::Malformed, cause).at(lexer.place_of(index))
                );
            }
            lexer.grammar.separator = has_comma.then_some(b',');
        }
        sink.extend(lexer.numbers()).map_err(|error| here(lexer, error))
    }

    fn take_loose_number(&mut self, job: &mut Job<'_>, around: &mut Surroundings) -> Result<()> {
        let follows_row =
            matches!(self.previous, Token::Close(_) | Token::Separator(_)) && self.open.is_empty();
        if follows_row && self.boards.has_bare_rows() || self.role() == Some(Role::Records) {
            let cause = "this number stands outside the brackets of a row";
            return Err(job.lexer.error(ReadErrorKind::Malformed, cause));
        }
        let in_call = self.open.last().is_some_and(|open| open.bracket == b'(');
        around.take_number(&mut job.lexer, in_call);
        Ok(())
    }

    fn take_separator(
        &mut self,
        job: &mut Job<'_>,
        around: &mut Surroundings,
        c: u8,
    ) -> Result<()> {
        let Job { lexer, sink, .. } = job;
        let follows_nothing = matches!(self.previous, Token::Open(_) | Token::Separator(_));
        match (self.role(), &mut self.flat) {
            (Some(Role::Row), Some(flat))
                if c == b';' && flat.may_hold_rows() && !follows_nothing =>
            {
                flat.take_semicolon()
            }
            (Some(Role::Row | Role::List), _) if c != b',' => {
                let error = lexer.unexpected(Token::Separator(c));
                return Err(
                    error.with_remedy("write out every cell, and give each row its own brackets")
                );
            }
            (Some(role), _) if role.is_list() && follows_nothing => {
                let is_cell = matches!(role, Role::Row | Role::List);
                let Some(wall) = lexer.wall.filter(|wall| is_cell && wall.word.is_empty()) else {
                    return Err(empty_cell().at(lexer.place()));
                };
                self.settle_list(lexer, Role::Row)?;
                sink.extend(&[wall.value]).map_err(|error| error.at(lexer.place()))?;
            }
            _ if c == b'|' => around.take_code(job),
            _ => {}
        }
        Ok(())
    }

    fn end_line(&mut self, job: &mut Job<'_>, around: &mut Surroundings) {
        if let Some(flat) = &mut self.flat {
            flat.end_line(job.lexer.span.start);
        }
        if !self.in_list() {
            let in_call = self.open.iter().any(|open| open.bracket == b'(');
            around.end_line(in_call);
            self.boards.end_line(self.starts_line);
        }
        self.starts_line = true;
    }

    fn skip_comment(&mut self, job: &mut Job<'_>, around: &mut Surroundings) -> Result<bool> {
        let (lexer, could_be_cell) =
            (&mut job.lexer, self.previous == Token::Open(b'[') || self.role() == Some(Role::Row));
        let is_spaced = matches!(lexer.window.rest(), [b' ' | b'\t' | b'\r' | b'\n', ..] | []);
        // A lone `#` before cells is more likely a wall.
        let is_before_cells = || {
            let line = chars::line(&lexer.window.rest()[..lexer.window.rest().len().min(64)])
                .trim_ascii_start();
            self.in_list() && matches!(line, [b',' | b']' | b'}' | b';', ..])
        };
        match lexer.text() {
            [b'#'] if is_before_cells() => return Ok(false),
            [b'/', b'/', ..] | [b'#'] | [b'#', b'#', ..] => around.skip_comment(job, b"\n")?,
            [b'#', ..] if !could_be_cell => around.skip_comment(job, b"\n")?,
            [b'%', ..]
                if self.flat.is_some() && is_spaced && self.commas != Some(true)
                    || self.starts_line && lexer.text()[0] == b'%' =>
            {
                around.skip_comment(job, b"\n")?;
            }
            // MATLAB goes on with the next line.
            b"..."
                if matches!(self.previous, Token::Separator(b';') | Token::Open(_))
                    && self.flat.is_some() =>
            {
                around.skip_comment(job, b"\n")?
            }
            [b'/', b'*', ..] => around.skip_comment(job, b"*/")?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn take_word(
        &mut self,
        job: &mut Job<'_>,
        around: &mut Surroundings,
        flaw: Flaw,
    ) -> Result<()> {
        let lexer = &mut job.lexer;
        let (word, start) = (lexer.text(), lexer.span.start);
        let follows_list =
            matches!(self.previous, Token::Close(_)) && !self.starts_line && self.boards.has_any;
        if self.open.last() == Some(&Open { bracket: b'{', role: Role::List })
            && (matches!(word, b"public" | b"private" | b"static" | b"void")
                || code::is_statement(lexer.window.rest()))
        {
            self.open.pop();
            self.mark_records();
            self.open.push(Open { bracket: b'{', role: Role::Wrapper });
            around.take_word(job, false);
        } else if self.in_list() {
            let len = code::prefix_len(lexer.window.from(start)).filter(|_| !is_missing(word));
            let len = len.ok_or_else(|| lexer.unexpected(Token::Word(flaw)))?;
            lexer.window.move_to(start + len as u64);
        } else if is_ellipsis(word) && self.boards.has_bare_rows() {
            return Err(lexer.unexpected(Token::Word(flaw)));
        } else if matches!((word, lexer.window.rest()), ([b'-', ..], [b'(' | b'[', ..]))
            || follows_list && code::is_operation(word)
        {
            let cause = format!(
                "`{}` would change the board, and code is not run",
                chars::shortened(word, 30)
            );
            return Err(lexer
                .error(ReadErrorKind::Malformed, cause)
                .with_remedy("print the board, and paste that"));
        } else {
            around.take_word(job, follows_list);
        }
        Ok(())
    }

    /// The lists around an object hold no cells of their own.
    fn mark_records(&mut self) {
        self.open
            .iter_mut()
            .filter(|open| open.role == Role::List)
            .for_each(|open| open.role = Role::Records);
        self.flat = None;
    }

    fn opens_object(&self, job: &Job<'_>) -> bool {
        let starts_block =
            matches!(self.previous, Token::Close(_) | Token::Word(_)) && !self.starts_line;
        let rest = job.lexer.window.rest();
        let is_quoted = matches!(rest.trim_ascii_start(), [b'"' | b'\'', ..]);
        (is_quoted || !starts_block)
            && self.outer_depth == 0
            && code::starts_with_key(rest)
            && self
                .open
                .iter()
                .all(|open| matches!(open.role, Role::List | Role::Records | Role::Wrapper))
    }

    fn leave_for_object(&mut self, job: &mut Job<'_>, around: &mut Surroundings) -> Result<Stop> {
        self.mark_records();
        self.boards.end(job, around)?;
        around.open_list(job);
        (self.previous, self.starts_line, self.boards.has_any) = (Token::Close(b'}'), false, true);
        Ok(Stop::AtObject)
    }

    fn open(&mut self, job: &mut Job<'_>, around: &mut Surroundings, bracket: u8) -> Result<()> {
        let (lexer, in_list) = (&mut job.lexer, self.in_list());
        let (before, text) =
            (lexer.window.before(lexer.span.start), lexer.window.from(lexer.span.start));
        let is_opening = |c: &&u8| c.is_ascii_whitespace() || bracket == b'[' && **c == b'[';
        let inside = &text[1 + text[1..].iter().take_while(is_opening).count()..];
        // Most brackets open a row in a list, or a list of rows, and need no closer look.
        let is_item = in_list && matches!(before.trim_ascii_end(), [.., b'[' | b',']);
        if bracket == b'['
            && (is_item || text.starts_with(b"[["))
            && matches!(inside, [b'0'..=b'9' | b'-', ..])
        {
            return self.push(job, around, Open { bracket, role: Role::List });
        }
        let starts_with_wall = lexer.wall_len(inside).is_some()
            || lexer.wall.is_some_and(|wall| wall.word.is_empty() && inside.starts_with(b","));
        let role = match bracket {
            b'[' => {
                let has_cell = starts_with_wall
                    || is_missing(&inside[..chars::word_len(inside, Grammar::CODE)]);
                let is_aside = self.lists() == 0 && (!self.open.is_empty() || !self.boards.has_any);
                let wordy = || is_aside.then(|| code::wordy_list_len(text)).flatten();
                let Some(len) = code::type_len(before, text).or_else(wordy).filter(|_| !has_cell)
                else {
                    return self.push(job, around, Open { bracket, role: Role::List });
                };
                if !in_list {
                    around.take_type(lexer, len);
                }
                lexer.window.move_to(lexer.span.start + len as u64);
                return Ok(());
            }
            b'(' => match code::parenthesis(before, lexer.window.rest(), starts_with_wall) {
                Parenthesis::List => Role::List,
                Parenthesis::OneNumber if in_list => Role::Cast,
                Parenthesis::Tuple if in_list || self.may_start_tuple() => Role::List,
                _ => Role::Wrapper,
            },
            // `Matrix{Int}` is a type.
            _ if !code::name_ending(before).is_empty()
                && inside.first().is_some_and(u8::is_ascii_uppercase)
                && !starts_with_wall =>
            {
                let Some(len) = code::wordy_list_len(text) else {
                    return self.push(job, around, Open { bracket, role: Role::List });
                };
                lexer.window.move_to(lexer.span.start + len as u64);
                return Ok(());
            }
            _ => Role::List,
        };
        if bracket == b'(' {
            around.open_call(job, self.open.len());
        }
        self.push(job, around, Open { bracket, role })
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

    fn push(&mut self, job: &mut Job<'_>, around: &mut Surroundings, open: Open) -> Result<()> {
        if self.role() == Some(Role::Row) && open.role != Role::Cast {
            self.settle_list(&mut job.lexer, Role::Board)?;
        }
        let lists = self.lists() + usize::from(open.role == Role::List);
        if lists > MAX_LISTS || self.depth() >= MAX_BRACKETS {
            let remedy =
                "at most three levels may stand around cells: a row, a board and a list of boards";
            return Err(too_deep().at(job.lexer.place()).with_remedy(remedy));
        }
        if open.role == Role::List {
            self.commas = None;
            if lists == 1 {
                let before = job.lexer.window.before(job.lexer.span.start);
                let is_in_prose = matches!(self.previous, Token::Word(_))
                    && !self.starts_line
                    && before.ends_with(b" ");
                // `board[0]` picks a row, and `board[[1, 0]]` two.
                if before.ends_with(b"]]") && open.bracket == b'[' {
                    around.take_code(job);
                }
                self.boards.is_in_prose = is_in_prose && open.bracket != b'{';
            }
            self.boards.open_list(job, around, lists)?;
            self.flat =
                (lists == 1).then(|| FlatList::new(&job.lexer, open.bracket, job.sink.count));
        } else if self.in_list() {
            self.wrapper_has_row = false;
        }
        pin_bracket(&mut job.lexer, self.depth());
        self.open.push(open);
        if open.role == Role::List && open.bracket != b'{' || lists > 1 {
            around.open_list(job);
        }
        Ok(())
    }

    fn close(&mut self, job: &mut Job<'_>, around: &mut Surroundings, bracket: u8) -> Result<()> {
        let opener = if bracket == b')' { b'(' } else { bracket - 2 };
        let role = match self.open.last() {
            Some(open) if open.bracket == opener => open.role,
            Some(_) => return Err(self.unclosed(&mut job.lexer)),
            None if bracket == b')' => return Ok(()),
            None => {
                return Err(job
                    .lexer
                    .error(ReadErrorKind::Malformed, "this bracket was never opened"));
            }
        };
        self.open.pop();
        let in_wrapper = self.open.iter().any(|open| open.role == Role::Wrapper);
        let depth = self.depth();
        match role {
            Role::List if in_wrapper && self.lists() == 0 => {}
            Role::List => {
                let error = ReadError::new(ReadErrorKind::NoBoard, "this list has no cells");
                return Err(error.at(bracket_place(&mut job.lexer, depth)));
            }
            Role::Row => {
                around.open_list(job);
                self.settle_list(&mut job.lexer, Role::Board)?;
                self.wrapper_has_row = true;
                let rows = self
                    .flat
                    .take()
                    .map(|flat| flat.close(job, around.cuts_flat_list(job.sink.count)))
                    .transpose()?;
                if let Err((found, cols)) =
                    self.boards.end_rows(job, rows.unwrap_or(1), self.lists() == 0, in_wrapper)
                {
                    return Err(ragged(found, cols).at(bracket_place(&mut job.lexer, depth)));
                }
            }
            Role::Board => {
                self.settle_list(&mut job.lexer, Role::Boards)?;
                self.boards.end_board(job, around, in_wrapper)?;
            }
            Role::Wrapper if !in_wrapper && self.lists() == 0 => {
                let ended = self.boards.end_wrapper(job, around, opener == b'{');
                ended.map_err(|error| error.at(job.lexer.place()))?;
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
                return Err(error.at(bracket_place(&mut job.lexer, depth)));
            }
            Role::Boards | Role::Wrapper | Role::Records | Role::Cast => {}
        }
        if self.lists() == 0 {
            self.flat = None;
        }
        around.close_bracket(job, self.open.len());
        Ok(())
    }

    fn unclosed(&self, lexer: &mut Lexer<'_>) -> ReadError {
        unclosed().at(bracket_place(lexer, self.depth() - 1))
    }
}

/// Remembers the lexer's token as the open bracket inside `depth` others.
pub(super) fn pin_bracket(lexer: &mut Lexer<'_>, depth: usize) {
    lexer.window.pin(BRACKETS + depth, lexer.span.start);
}

pub(super) fn bracket_place(lexer: &mut Lexer<'_>, depth: usize) -> Place {
    lexer.window.pinned(BRACKETS + depth)
}

pub(super) fn unclosed() -> ReadError {
    ReadError::new(ReadErrorKind::Unclosed, "this bracket is never closed")
}

pub(super) fn too_deep() -> ReadError {
    ReadError::new(ReadErrorKind::TooDeep, "brackets are nested too deeply here")
}

/// Outside lists, the wall's word is a name or a comment like any other.
fn as_code(token: Token, lexer: &Lexer<'_>) -> Token {
    if token == Token::Numbers && lexer.is_wall() { Token::Word(Flaw::Word) } else { token }
}
