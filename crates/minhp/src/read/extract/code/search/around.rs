//! What stands around the lists: numbers, strings, names and operators.

use super::{Level, Search, Within};
use crate::memory;
use crate::read::extract::Aside;
use crate::read::extract::code::allowed::{self, normalised};
use crate::read::extract::code::findings::{LooseNumber, Side};
use crate::read::extract::code::tokens::{Class, Token, Tokens, is};
use crate::read::words::{self, is_among};
use crate::read::{Result, number};

/// Names under which a number can be a size.
const ROWS: &str = "rows row nrows nrow numrows height h";
const COLS: &str = "cols col columns ncols ncol numcols numcolumns width w";
const EITHER: &str = "n m r c size sizes shape dims len length";

impl Level<'_> {
    /// Whether `dtype=` has just come.
    fn names_type(&self) -> bool {
        is(self.previous, Class::Mark(b'='))
            && self.before_previous.is_some_and(|name| name.text == "dtype")
    }
}

impl<'c> Search<'c> {
    pub(super) fn number(&mut self, token: Token<'_>, level: &Level<'_>) -> Result<()> {
        let follows_row =
            level.follows_item && level.depth == Some(1) && self.setting.scope.is_empty();
        if follows_row || level.within == Within::ListOfObjects {
            return Err(self.fault("this number stands outside the brackets of a row", token));
        }
        let (is_in_type, is_in_call) =
            (self.code.text[token.end()..].starts_with('>'), level.within == Within::Call);
        let side = match self.line.name.as_deref() {
            Some(name) if is_among(ROWS, name) => Some(Side::Rows),
            Some(name) if is_among(COLS, name) => Some(Side::Cols),
            Some(name) if is_among(EITHER, name) || is_in_type => Some(Side::Either),
            Some(name) => {
                (is_in_call && allowed::is_harmless(None, name, false)).then_some(Side::Either)
            }
            None => Some(if is_in_call { Side::Either } else { Side::Bare }),
        };
        self.loose(token, number::parse_plain(token.text).zip(side))
    }

    pub(super) fn sizes_in_type(&mut self, at: usize, len: usize) -> Result<()> {
        // `In [2]:` and `Out[2]:` are a notebook's prompts, and Rust puts the inner size first.
        let (text, is_prompt) = (
            &self.code.text[at..at + len],
            matches!(self.line.name.as_deref(), Some("in" | "out")),
        );
        let sizes: Vec<_> =
            words::numbers(text).filter_map(number::parse_plain).filter(|_| !is_prompt).collect();
        let side = if text.contains(';') || sizes.len() == 1 { Side::Either } else { Side::Bare };
        for size in sizes {
            memory::push(&mut self.all.numbers, LooseNumber { at, size: Some((size, side)) })?;
        }
        text.split(|c: char| !c.is_ascii_alphanumeric())
            .try_for_each(|name| self.take_type(&normalised(name), at))
    }

    /// Takes any number in `token`. `2d` is a word.
    fn loose(&mut self, token: Token<'_>, size: Option<(i32, Side)>) -> Result<()> {
        if words::has_number(token.text.trim_matches(['"', '\''])) {
            memory::push(&mut self.all.numbers, LooseNumber { at: token.start, size })?;
        }
        Ok(())
    }

    pub(super) fn string(&mut self, string: Token<'c>, level: &Level<'_>) -> Result<()> {
        match level.names_type().then(|| normalised(string.text)) {
            Some(name) if allowed::is_type(&name) => self.take_type(&name, string.start),
            Some(_) => self.suspect(string.start),
            None if string.has_groups => {
                let was_in_string = std::mem::replace(&mut self.setting.is_in_string, true);
                self.sequence(self.code.inside(string), Level::new(Within::Block, level.lists))?;
                self.setting.is_in_string = was_in_string;
                Ok(())
            }
            None => self.loose(string, None),
        }
    }

    fn take_type(&mut self, name: &str, at: usize) -> Result<()> {
        let Some(cells) = allowed::narrow_type(name) else { return Ok(()) };
        Ok(memory::push(&mut self.all.asides, Aside::NarrowType(self.code.text.offset(at), cells))?)
    }

    pub(super) fn mark(
        &mut self,
        mark: u8,
        token: Token<'_>,
        tokens: &Tokens<'_>,
        level: &Level<'_>,
    ) -> Result<()> {
        let ((before, text), follows_list) =
            (self.code.text.split_at(token.start), level.follows_list);
        let word = words::first_word(words::near(text, 32));
        let joined =
            || tokens.clone().take_while(|later| !later.is_spaced && later.text != "=").take(4);
        if mark == b'-' && joined().any(|later| later.has_groups)
            || follows_list
                && (b"*+-".contains(&mark) && word != "**"
                    || matches!(word, ".T" | ".reshape" | ".transpose"))
        {
            let cause = format!(
                "`{}` would change the board, and code is not run",
                words::shortened(word, 30)
            );
            return Err(self.fault(&cause, token).with_remedy("print the board, and paste that"));
        }
        let pair @ [left, right] =
            [before.bytes().next_back(), text[1..].bytes().next()].map(|c| c.unwrap_or(b' '));
        let is_in_word = || left.is_ascii_alphabetic() && is(joined().next(), Class::Word);
        let is_harmless = match mark {
            b'=' | b':' => {
                self.setting.is_named = true;
                // What stands before it is only where the board goes, unless that is an argument.
                if !b"+-*/:".contains(&left) && right != b':' && level.within != Within::Call {
                    self.line.early_code = None;
                }
                true
            }
            b',' | b';' | b'.' | b'!' | b'?' | b'"' | b'`' | b')' => true,
            // After a list or a short name, a quote transposes it.
            b'\'' => {
                is_in_word()
                    || !follows_list
                        && level.previous.is_none_or(|name| token.is_spaced || name.text.len() > 2)
            }
            b'-' => is_in_word() || left == b'<' || right == b'>' && !follows_list,
            b'<' if pair.contains(&b'<') => self.line.has_cout,
            b'<' | b'>' | b'&' => !follows_list && left != b'|',
            b'*' => pair.contains(&b'*') && !is(tokens.peek(), Class::Number),
            _ => false,
        };
        if is_harmless { Ok(()) } else { self.suspect(token.start) }
    }

    /// A name is harmless by itself, but as a call, a method or a type it must be allowed.
    pub(super) fn word(
        &mut self,
        word: Token<'_>,
        tokens: &Tokens<'_>,
        level: &Level<'_>,
    ) -> Result<()> {
        let (name, mut later) = (normalised(word.text), tokens.clone());
        let is_member = !word.is_spaced && is(level.previous, Class::Mark(b'.'));
        let receiver = level.before_previous.filter(|_| is_member);
        let receiver = receiver.map(|receiver| {
            normalised(if receiver.class == Class::Word { receiver.text } else { "" })
        });
        let is_in_type = |token: &Token<'_>| {
            token.breaks == 0 && (!token.is_spaced || token.class != Class::Word)
        };
        let next = match later.next() {
            Some(Token { text: "!", .. }) => later.next(),
            Some(Token { text: "<", is_spaced: false, .. }) => {
                later.take(16).take_while(is_in_type).find(|token| token.is_group())
            }
            next => next,
        };
        // After a space, parentheses are a remark in prose unless they hold a list.
        let call = next.filter(|next| {
            next.class == Class::Group(b'(')
                && next.breaks == 0
                && (!next.is_spaced || next.has_groups)
        });
        let adds_list =
            call.is_some_and(|call| call.has_groups) && !(name == "add" && self.has_board);
        let is_unknown_type =
            level.names_type() && !is(next, Class::Mark(b'.')) && !allowed::is_type(&name);
        let is_used = (is_member || call.is_some()) && !name.is_empty();
        if is_unknown_type
            || is_used && !allowed::is_harmless(receiver.as_deref(), &name, adds_list)
        {
            self.suspect(word.start)?;
        }
        self.take_type(&name, word.start)?;
        self.line.has_cout |= name == "cout";
        self.line.name = Some(name);
        Ok(())
    }

    /// Code that could change a board stands at `at`.
    pub(super) fn suspect(&mut self, at: usize) -> Result<()> {
        if self.all.rows.is_empty() {
            self.line.early_code.get_or_insert(at);
        } else if !std::mem::replace(&mut self.line.has_code, true) {
            memory::push(&mut self.all.asides, Aside::Code(self.code.text.offset(at)))?;
        }
        Ok(())
    }
}
