//! Goes through code for the lists that may be boards.

mod around;

use super::allowed::normalised;
use super::brackets::Bracket;
use super::findings::{Findings, Form, Found, Setting};
use super::records;
use super::tokens::{Class, Code, Token, Tokens, too_deep};
use crate::memory;
use crate::read::error::{ReadError, ReadErrorKind, Result, empty_cell, malformed};
use crate::read::extract::row::Aside;
use crate::read::text::chars;
use crate::read::text::number::{self, Flaw};

/// A row, a board and a list of boards.
const MAX_LISTS: u8 = 3;
/// An object with more values than this that cannot be read is refused for the last of them.
const MAX_FAULTS: usize = 1000;

pub fn search(code: &Code<'_>) -> Result<Findings> {
    let mut search = Search {
        code,
        all: Findings::default(),
        setting: Setting::default(),
        line: LineSoFar::default(),
        faults: 0,
        has_board: false,
    };
    search.all.asides.extend(code.comments.iter().map(|&at| Aside::Comment(code.at(at))));
    search.sequence(code.all(), Within::default())?;
    Ok(search.all)
}

struct Search<'c> {
    code: &'c Code<'c>,
    all: Findings,
    setting: Setting,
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

#[derive(Clone, Copy, Default)]
struct Within {
    /// The lists around the tokens, and whether the innermost bracket is one.
    lists: u8,
    is_list: bool,
    is_call: bool,
    /// Whether the innermost bracket is a list of objects.
    has_objects: bool,
}

/// What the tokens within one bracket have been so far.
#[derive(Default)]
struct Siblings {
    previous: Option<Token>,
    before_previous: Option<Token>,
    /// The levels of the lists among them: 1 for rows, and 2 for boards.
    depth: Option<u8>,
    /// Whether the previous token is or holds a list, and whether only a comma has come since one.
    follows_list: bool,
    follows_item: bool,
    /// In a list: a word that has led to no bracket yet.
    stray: Option<Token>,
    angles: u32,
}

impl Search<'_> {
    /// Gives the levels of the lists among `tokens`.
    fn sequence(&mut self, mut tokens: Tokens<'_>, within: Within) -> Result<Option<u8>> {
        let mut seen = Siblings::default();
        while let Some(token) = tokens.next() {
            if token.breaks > 0 && !within.is_call && within.lists == 0 {
                (self.line, seen.follows_list) = (LineSoFar::default(), false);
                self.setting.gap += token.breaks - 1;
            }
            let lists = self.all.rows.len();
            match token.class {
                Class::Group(_) => self.group(token, &mut tokens, &mut seen, within)?,
                _ if within.is_list => self.between_rows(token, &tokens, &mut seen)?,
                Class::Number => self.number(token, &seen, within)?,
                Class::Text => self.string(token, &seen, within)?,
                _ => self.word_or_mark(token, &mut tokens, &seen)?,
            }
            seen.follows_list = self.all.rows.len() > lists;
            seen.follows_item =
                seen.follows_list || seen.follows_item && token.class == Class::Mark(b',');
            seen.before_previous = seen.previous.replace(token);
        }
        seen.stray.map_or(Ok(seen.depth), |stray| Err(self.no_number(stray)))
    }

    fn group(
        &mut self,
        group: Token,
        tokens: &mut Tokens<'_>,
        seen: &mut Siblings,
        within: Within,
    ) -> Result<()> {
        let (code, previous) = (self.code, seen.previous.map(|previous| previous.class));
        let is_value = within.is_list
            || match previous {
                None => true,
                Some(Class::Mark(b'=' | b':')) => !within.is_call,
                Some(Class::Mark(b',')) => !within.is_call && seen.follows_item,
                _ => group.breaks > 0,
            };
        let depth = match code.bracket(group, seen.previous, is_value) {
            Bracket::Type(end) => {
                tokens.rest.start = end.min(tokens.rest.end);
                return if within.lists == 0 {
                    self.sizes_in_type(group.start, end)
                } else {
                    Ok(())
                };
            }
            // `board[0]` picks a row.
            Bracket::List
                if seen.follows_list
                    && !group.is_spaced
                    && within.lists == 0
                    && !group.has_groups
                    && seen.depth > Some(1) =>
            {
                return self.suspect(group.start);
            }
            Bracket::List if within.lists == 0 && code.holds_objects(group) => {
                self.sequence(code.inside(group), Within { has_objects: true, ..within })?;
                return Ok(());
            }
            Bracket::List if within.lists == 0 && self.is_aside(group, seen) => return Ok(()),
            Bracket::List => Some(self.list(group, seen, within.lists + 1)?),
            Bracket::Object if within.lists == 0 => {
                return self.object(group, seen.follows_item, within);
            }
            Bracket::Object => return Err(mixed().at(code.at(group.start))),
            Bracket::Wrapper => self.wrapper(group, seen, within)?,
        };
        let is_mixed = seen.depth.zip(depth).is_some_and(|(earlier, depth)| earlier != depth);
        if is_mixed && within.lists > 0 {
            return Err(mixed().at(code.at(group.start)));
        }
        (seen.depth, seen.stray) = (depth.or(seen.depth), None);
        Ok(())
    }

    /// Whether a list has no cells, and stands where that is no fault.
    fn is_aside(&self, list: Token, seen: &Siblings) -> bool {
        let text = self.code.text_of(list);
        let follows_code =
            seen.previous.is_some() && list.breaks == 0 || !self.setting.scope.is_empty();
        // A list of marks, such as `[-, -]`, is a row gone wrong.
        let is_wordy =
            || chars::has_letter(text) || text.iter().all(|c| b"[]{}()\"', \r\n".contains(c));
        let is_first = self.all.rows.is_empty() && !text.starts_with(b"[[]");
        (follows_code || is_first) && !self.code.has_cells(list) && is_wordy()
    }

    /// Gives its levels. It is the innermost of `lists`.
    fn list(&mut self, list: Token, seen: &Siblings, lists: u8) -> Result<u8> {
        let (code, first_row) = (self.code, self.all.rows.len());
        if lists > MAX_LISTS {
            return Err(too_deep().at(code.at(list.start)));
        }
        if lists == 1 {
            let follows_word = seen.previous.is_some_and(|previous| previous.class == Class::Word);
            self.setting.is_in_prose = follows_word
                && list.is_spaced
                && list.breaks == 0
                && list.class != Class::Group(b'{');
        }
        let depth = if code.is_row(list) {
            self.take_row(list)?;
            1
        } else {
            let inner = self.sequence(
                code.inside(list),
                Within { lists, is_list: true, ..Within::default() },
            )?;
            1 + inner.ok_or_else(|| holds_no_row().at(code.at(list.start)))?
        };
        match (depth, lists) {
            (1, 1) => self.add(Form::Flat, list, first_row, None)?,
            (2, _) => self.add(Form::Nested, list, first_row, None)?,
            _ => {}
        }
        Ok(depth)
    }

    fn take_row(&mut self, row: Token) -> Result<()> {
        memory::push(&mut self.all.rows, row.start)?;
        self.line.name = None;
        self.line.early_code.take().map_or(Ok(()), |at| self.suspect(at))
    }

    fn add(
        &mut self,
        form: Form,
        group: Token,
        first_row: usize,
        fault: Option<ReadError>,
    ) -> Result<()> {
        let (text, rows) = (group.start..group.end, first_row..self.all.rows.len());
        memory::push(
            &mut self.all.found,
            Found { form, text, rows, setting: self.setting.clone(), fault },
        )?;
        (self.setting.is_named, self.setting.gap) = (false, 0);
        self.has_board |= form == Form::Nested;
        Ok(())
    }

    /// A call or a block.
    fn wrapper(&mut self, group: Token, seen: &Siblings, within: Within) -> Result<Option<u8>> {
        let (code, is_outermost) = (self.code, self.setting.scope.is_empty() && within.lists == 0);
        if is_outermost {
            self.setting.scope = group.start..group.end;
        }
        let is_call = group.class == Class::Group(b'(');
        let depth = self.sequence(
            code.inside(group),
            Within { lists: within.lists, is_call, ..Within::default() },
        )?;
        if is_outermost {
            self.setting.scope = 0..0;
        }
        // An empty call belongs to a row beside it, as in `new() {1, 2}`.
        if within.is_list && depth.is_none() && code.inside(group).next().is_some() {
            return Err(if seen.stray.is_some() { holds_no_row() } else { mixed() }
                .at(code.at(group.start)));
        }
        Ok(depth)
    }

    fn object(&mut self, object: Token, follows_item: bool, within: Within) -> Result<()> {
        let (code, outer, first_row) = (self.code, self.setting.clone(), self.all.rows.len());
        if records::is_record(code, object) {
            self.take_row(object)?;
            let is_record =
                |last: &&mut Found| matches!(last.form, Form::Records | Form::LoneRecord);
            if let Some(last) = self.all.found.last_mut().filter(is_record).filter(|_| follows_item)
            {
                (last.form, last.text.end, last.rows.end) =
                    (Form::Records, object.end, first_row + 1);
                return Ok(());
            }
            if within.has_objects {
                return self.add(Form::Records, object, first_row, None);
            }
            self.add(Form::LoneRecord, object, first_row, None)?;
        } else if records::is_columns(code, object) {
            self.take_row(object)?;
            return self.add(Form::Columns, object, first_row, None);
        }
        if outer.key.is_none() {
            self.setting.scope = object.start..object.end;
        }
        for member in records::members(code, object) {
            let (key, value) = member?;
            self.line = LineSoFar {
                name: Some(normalised(&code.text[key.clone()])),
                ..LineSoFar::default()
            };
            self.setting.key = Some(key);
            self.value(value)?;
        }
        (self.setting.scope, self.setting.key) = (outer.scope, outer.key);
        Ok(())
    }

    /// The value of a key, which may be anything, and so may fail to be a board.
    fn value(&mut self, tokens: Tokens<'_>) -> Result<()> {
        let (setting, found, rows) =
            (self.setting.clone(), self.all.found.len(), self.all.rows.len());
        let Some(first) = tokens.peek() else { return Ok(()) };
        let whole = Token { end: tokens.rest.end, ..first };
        let Err(fault) = self.sequence(tokens, Within::default()) else { return Ok(()) };
        self.faults += 1;
        if fault.kind() == ReadErrorKind::OutOfMemory || self.faults > MAX_FAULTS {
            return Err(fault);
        }
        self.all.found.truncate(found);
        self.setting = Setting {
            is_in_string: setting.is_in_string || first.class == Class::Text,
            ..setting.clone()
        };
        self.add(
            if first.has_groups { Form::Nested } else { Form::Flat },
            whole,
            rows,
            Some(fault),
        )?;
        self.setting = setting;
        Ok(())
    }

    /// What stands in a list of lists, and is no bracket.
    fn between_rows(
        &mut self,
        token: Token,
        tokens: &Tokens<'_>,
        seen: &mut Siblings,
    ) -> Result<()> {
        let previous = seen.previous.map(|previous| previous.class);
        let is_ellipsis = number::is_ellipsis(&self.code.text[token.start..]);
        match token.class {
            Class::Mark(b'<') => seen.angles += 1,
            Class::Mark(b'>') if seen.angles > 0 => seen.angles -= 1,
            _ if seen.angles > 0 => {}
            Class::Mark(b';') if tokens.peek().is_some_and(|next| next.class == Class::Number) => {
                let remedy = "write out every row";
                return Err(malformed("`;` would repeat a row, and code is not run")
                    .at(self.code.at(token.start))
                    .with_remedy(remedy));
            }
            Class::Mark(b',' | b';') => match (seen.stray, previous) {
                (Some(stray), _) => return Err(self.no_number(stray)),
                (_, None | Some(Class::Mark(b','))) => {
                    return Err(empty_cell().at(self.code.at(token.start)));
                }
                _ => {}
            },
            Class::Number | Class::Text
                if number::is_number(self.code.text_of(token)) || token.class == Class::Text =>
            {
                // If cells came first, the list after them is what stands out.
                let list = tokens.clone().find(|later| matches!(later.class, Class::Group(_)));
                let odd = list.filter(|_| seen.depth.is_none()).unwrap_or(token);
                return Err(mixed().at(self.code.at(odd.start)));
            }
            Class::Mark(b'.' | b':' | b'!' | b'&') if !is_ellipsis => {}
            Class::Word if !is_ellipsis => {
                seen.stray = seen.stray.or(Some(token));
                self.word(token, tokens, seen)?;
            }
            _ => return Err(self.no_number(token)),
        }
        Ok(())
    }

    fn no_number(&self, token: Token) -> ReadError {
        let text = &self.code.text[token.start..];
        Flaw::Word.error(&text[..chars::word_len(text)]).at(self.code.at(token.start))
    }
}

fn mixed() -> ReadError {
    malformed("this list mixes cells, rows or boards with each other")
}

fn holds_no_row() -> ReadError {
    malformed("this stands in a list, but holds no row")
}
