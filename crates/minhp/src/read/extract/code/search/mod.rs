//! Goes through code for the lists that may be boards.

mod around;

use super::allowed::normalised;
use super::brackets::Bracket;
use super::findings::{Findings, Found, Setting, Structure};
use super::records;
use super::tokens::{Class, Code, Token, Tokens, is, too_deep};
use crate::memory;
use crate::read::error::{empty_cell, malformed};
use crate::read::extract::Aside;
use crate::read::{Kind, ReadError, Result, number, words};

/// A row, a board and a list of boards.
const MAX_LISTS: u8 = 3;
/// An object with more values than this that cannot be read is refused for the last of them.
const MAX_FAULTS: usize = 1000;
const MIXED: &str = "this list mixes cells, rows or boards with each other";
const NO_ROW: &str = "this stands in a list, but holds no row";

pub fn search<'c>(code: &'c Code<'c>) -> Result<Findings<'c>> {
    let asides = code.comments.iter().map(|&at| Aside::Comment(code.text.offset(at))).collect();
    let (all, setting) = (Findings { asides, ..Findings::default() }, Setting::default());
    let mut search =
        Search { code, all, setting, line: LineSoFar::default(), faults: 0, has_board: false };
    search.sequence(code.all(), Level::default()).map(|_| search.all)
}

struct Search<'c> {
    code: &'c Code<'c>,
    all: Findings<'c>,
    setting: Setting<'c>,
    line: LineSoFar,
    faults: usize,
    /// Whether a list of rows has been found.
    has_board: bool,
}

#[derive(Default)]
struct LineSoFar {
    /// The latest word, which may say what a number is.
    name: Option<String>,
    /// Code before the first list, which matters only if that list is in the same expression.
    early_code: Option<usize>,
    has_code: bool,
    /// Whether `<<` would print.
    has_cout: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Block,
    Call,
    List,
    ListOfObjects,
}

/// One bracket, and what the tokens in it have been so far.
#[derive(Default)]
struct Level<'c> {
    within: Within,
    /// The lists around the tokens.
    lists: u8,
    previous: Option<Token<'c>>,
    before_previous: Option<Token<'c>>,
    /// The levels of the lists among them: 1 for rows, and 2 for boards.
    depth: Option<u8>,
    /// Whether the previous token is or holds a list, and whether only a comma has come since one.
    follows_list: bool,
    follows_item: bool,
    /// In a list: a word that has led to no bracket yet, and the open `<` of a type.
    stray: Option<Token<'c>>,
    angles: u32,
}

impl Level<'_> {
    fn new(within: Within, lists: u8) -> Self {
        Self { within, lists, ..Self::default() }
    }
}

impl<'c> Search<'c> {
    /// Gives the levels of the lists among `tokens`.
    fn sequence(&mut self, mut tokens: Tokens<'c>, mut level: Level<'c>) -> Result<Option<u8>> {
        while let Some(token) = tokens.next() {
            if token.breaks > 0 && level.within != Within::Call && level.lists == 0 {
                (self.line, level.follows_list) = (LineSoFar::default(), false);
                self.setting.gap += token.breaks - 1;
            }
            let rows = self.all.rows.len();
            match token.class {
                Class::Group(_) => self.group(token, &mut tokens, &mut level)?,
                _ if level.within == Within::List => {
                    self.between_rows(token, &tokens, &mut level)?
                }
                Class::Number => self.number(token, &level)?,
                Class::Text => self.string(token, &level)?,
                _ if level.follows_item && level.depth == Some(1) && self.is_ellipsis(token) => {
                    return Err(self.no_number(token));
                }
                Class::Mark(mark) => self.mark(mark, token, &tokens, &level)?,
                _ => self.word(token, &tokens, &level)?,
            }
            level.follows_list = self.all.rows.len() > rows;
            level.follows_item = level.follows_list || level.follows_item && token.text == ",";
            level.before_previous = level.previous.replace(token);
        }
        level.stray.map_or(Ok(level.depth), |stray| Err(self.no_number(stray)))
    }

    fn group(
        &mut self,
        group: Token<'c>,
        tokens: &mut Tokens<'c>,
        level: &mut Level<'c>,
    ) -> Result<()> {
        let (code, is_outermost) = (self.code, level.lists == 0);
        let is_value = match level.previous.map(|previous| previous.text) {
            _ if level.within == Within::List => true,
            None => true,
            Some("=" | ":") => level.within != Within::Call,
            Some(",") => level.within != Within::Call && level.follows_item,
            _ => group.breaks > 0,
        };
        // `board[0]` picks a row.
        let is_subscript =
            level.follows_list && !group.is_spaced && !group.has_groups && level.depth > Some(1);
        let depth = match code.bracket(group, level.previous, is_value) {
            Bracket::Type(len) => {
                tokens.rest.start = tokens.rest.end.min(group.start + len);
                return if is_outermost { self.sizes_in_type(group.start, len) } else { Ok(()) };
            }
            Bracket::List if is_outermost && is_subscript => return self.suspect(group.start),
            Bracket::List if is_outermost && code.holds_objects(group) => {
                return self
                    .sequence(code.inside(group), Level::new(Within::ListOfObjects, 0))
                    .map(drop);
            }
            Bracket::List if is_outermost && self.is_aside(group, level) => return Ok(()),
            Bracket::List => Some(self.list(group, level)?),
            Bracket::Object if is_outermost => return self.object(group, level),
            Bracket::Object => return Err(self.fault(MIXED, group)),
            Bracket::Wrapper => self.wrapper(group, level)?,
        };
        if !is_outermost && level.depth.zip(depth).is_some_and(|(earlier, depth)| earlier != depth)
        {
            return Err(self.fault(MIXED, group));
        }
        (level.depth, level.stray) = (depth.or(level.depth), None);
        Ok(())
    }

    /// Whether a list has no cells, and stands where that is no fault.
    fn is_aside(&self, list: Token<'_>, level: &Level<'_>) -> bool {
        let follows_code = level.previous.is_some() && list.breaks == 0 && !level.follows_item
            || !self.setting.scope.is_empty();
        let is_first = self.all.rows.is_empty() && !list.text.starts_with("[[]");
        // A list of marks, such as `[-, -]`, is a row gone wrong.
        let is_wordy = || {
            words::has_letter(list.text) || list.text.chars().all(|c| "[]{}()\"', \n".contains(c))
        };
        (follows_code || is_first) && !self.code.has_cells(list) && is_wordy()
    }

    /// Gives its levels.
    fn list(&mut self, list: Token<'c>, level: &Level<'_>) -> Result<u8> {
        let (code, first_row) = (self.code, self.all.rows.len());
        if level.lists == MAX_LISTS {
            return Err(too_deep().at(code.at(list)));
        } else if level.lists == 0 {
            let is_in_line = list.is_spaced && list.breaks == 0;
            self.setting.is_in_prose =
                is(level.previous, Class::Word) && is_in_line && list.class != Class::Group(b'{');
        }
        let depth = if code.is_row(list) {
            self.take_row(list).map(|()| 1)?
        } else {
            let inner =
                self.sequence(code.inside(list), Level::new(Within::List, level.lists + 1))?;
            1 + inner.ok_or_else(|| self.fault(NO_ROW, list))?
        };
        match (depth, level.lists) {
            (1, 0) => self.add(Structure::Flat, list, first_row)?,
            (2, _) => self.add(Structure::Nested, list, first_row)?,
            _ => {}
        }
        Ok(depth)
    }

    fn take_row(&mut self, row: Token<'_>) -> Result<()> {
        memory::push(&mut self.all.rows, row.start)?;
        self.line.name = None;
        self.line.early_code.take().map_or(Ok(()), |at| self.suspect(at))
    }

    fn add(&mut self, structure: Structure, group: Token<'_>, first_row: usize) -> Result<()> {
        let (text, rows, setting) =
            (group.start..group.end(), first_row..self.all.rows.len(), self.setting.clone());
        (self.setting.is_named, self.setting.gap) = (false, 0);
        self.has_board |= structure == Structure::Nested;
        Ok(memory::push(
            &mut self.all.found,
            Found { structure, text, rows, setting, fault: None },
        )?)
    }

    /// A call or a block.
    fn wrapper(&mut self, group: Token<'c>, level: &Level<'_>) -> Result<Option<u8>> {
        let (inside, outer) = (self.code.inside(group), self.setting.scope.clone());
        if outer.is_empty() && level.lists == 0 {
            self.setting.scope = group.start..group.end();
        }
        let within = if group.class == Class::Group(b'(') { Within::Call } else { Within::Block };
        let depth = self.sequence(inside.clone(), Level::new(within, level.lists))?;
        self.setting.scope = outer;
        // An empty call belongs to a row beside it, as in `new() {1, 2}`.
        if level.within == Within::List && depth.is_none() && inside.peek().is_some() {
            return Err(self.fault(if level.stray.is_some() { NO_ROW } else { MIXED }, group));
        }
        Ok(depth)
    }

    fn object(&mut self, object: Token<'c>, level: &Level<'_>) -> Result<()> {
        use Structure::{Columns, LoneRecord, Records};
        let (code, outer, first_row) = (self.code, self.setting.clone(), self.all.rows.len());
        if records::is_record(code, object) {
            self.take_row(object)?;
            match self.all.found.last_mut() {
                Some(last @ Found { structure: Records | LoneRecord, .. })
                    if level.follows_item =>
                {
                    (last.structure, last.text.end, last.rows.end) =
                        (Records, object.end(), first_row + 1);
                    return Ok(());
                }
                _ if level.within == Within::ListOfObjects => {
                    return self.add(Records, object, first_row);
                }
                _ => self.add(LoneRecord, object, first_row)?,
            }
        } else if records::is_columns(code, object) {
            self.take_row(object)?;
            return self.add(Columns, object, first_row);
        }
        if outer.key.is_none() {
            self.setting.scope = object.start..object.end();
        }
        for member in records::members(code, object) {
            let (key, value) = member?;
            self.line = LineSoFar { name: Some(normalised(key.text)), ..LineSoFar::default() };
            self.setting.key = Some(key.text);
            self.value(value)?;
        }
        (self.setting.scope, self.setting.key) = (outer.scope, outer.key);
        Ok(())
    }

    /// The value of a key, which may be anything, and so may fail to be a board.
    fn value(&mut self, tokens: Tokens<'c>) -> Result<()> {
        let (mut setting, found, rows) =
            (self.setting.clone(), self.all.found.len(), self.all.rows.len());
        let Err(fault) = self.sequence(tokens.clone(), Level::default()) else { return Ok(()) };
        self.faults += 1;
        let first = tokens
            .peek()
            .filter(|_| fault.kind() != Kind::OutOfMemory && self.faults <= MAX_FAULTS);
        let Some(first) = first else { return Err(fault) };
        self.setting = setting.clone();
        setting.is_in_string |= first.class == Class::Text;
        let structure = if first.has_groups { Structure::Nested } else { Structure::Flat };
        let (text, rows) = (first.start..tokens.rest.end, rows..self.all.rows.len());
        self.all.found.truncate(found);
        Ok(memory::push(
            &mut self.all.found,
            Found { structure, text, rows, setting, fault: Some(fault) },
        )?)
    }

    /// What stands in a list of lists, and is no bracket.
    fn between_rows(
        &mut self,
        token: Token<'c>,
        tokens: &Tokens<'c>,
        level: &mut Level<'c>,
    ) -> Result<()> {
        match token.class {
            Class::Mark(b'<') => level.angles += 1,
            Class::Mark(b'>') if level.angles > 0 => level.angles -= 1,
            _ if level.angles > 0 => {}
            Class::Mark(b';') if is(tokens.peek(), Class::Number) => {
                return Err(self
                    .fault("`;` would repeat a row, and code is not run", token)
                    .with_remedy("write out every row"));
            }
            Class::Mark(b',' | b';') => match level.stray {
                Some(stray) => return Err(self.no_number(stray)),
                None if level.previous.is_none_or(|previous| previous.text == ",") => {
                    return Err(empty_cell().at(self.code.at(token)));
                }
                None => {}
            },
            Class::Number | Class::Text
                if token.class == Class::Text || number::is_number(token.text) =>
            {
                // If cells came first, the list after them is what stands out.
                let list = tokens.clone().find(|later| later.is_group());
                return Err(
                    self.fault(MIXED, list.filter(|_| level.depth.is_none()).unwrap_or(token))
                );
            }
            _ if self.is_ellipsis(token) => return Err(self.no_number(token)),
            Class::Mark(b'.' | b'&') => {}
            Class::Mark(b':' | b'!') if level.stray.is_some() => {}
            Class::Word => {
                level.stray.get_or_insert(token);
                self.word(token, tokens, level)?;
            }
            _ => return Err(self.no_number(token)),
        }
        Ok(())
    }

    fn is_ellipsis(&self, token: Token<'_>) -> bool {
        number::is_ellipsis(&self.code.text[token.start..])
    }

    fn fault(&self, cause: &str, token: Token<'_>) -> ReadError {
        malformed(cause).at(self.code.at(token))
    }

    fn no_number(&self, token: Token<'_>) -> ReadError {
        number::Flaw::Word
            .error(words::first_word(&self.code.text[token.start..]))
            .at(self.code.at(token))
    }
}
