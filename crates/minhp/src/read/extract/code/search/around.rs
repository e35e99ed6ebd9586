//! What stands around the lists: numbers, strings, names and operators.

use super::{Search, Siblings, Within};
use crate::memory;
use crate::read::error::{Result, malformed};
use crate::read::extract::code::allowed::{self, normalised};
use crate::read::extract::code::findings::{LooseNumber, Side};
use crate::read::extract::code::tokens::{Class, Token, Tokens};
use crate::read::extract::row::Aside;
use crate::read::text::chars::{self, is_among};
use crate::read::text::number;

/// Names under which a number can be a size.
const ROWS: &str = "rows row nrows nrow numrows height h";
const COLS: &str = "cols col columns ncols ncol numcols numcolumns width w";
const EITHER: &str = "n m r c size sizes shape dims len length";

impl Search<'_> {
    pub(super) fn number(&mut self, token: Token, seen: &Siblings, within: Within) -> Result<()> {
        let text = self.code.text_of(token);
        if within.has_objects
            || seen.follows_item && seen.depth == Some(1) && self.setting.scope.is_empty()
        {
            return Err(malformed("this number stands outside the brackets of a row")
                .at(self.code.at(token.start)));
        }
        let is_in_type = self.code.text.get(token.end) == Some(&b'>');
        let side = match self.line.name.as_deref() {
            Some(name) if is_among(ROWS, name) => Some(Side::Rows),
            Some(name) if is_among(COLS, name) => Some(Side::Cols),
            Some(name) if is_among(EITHER, name) || is_in_type => Some(Side::Either),
            Some(name) => {
                (within.is_call && allowed::is_harmless(None, name, false)).then_some(Side::Either)
            }
            None => Some(if within.is_call { Side::Either } else { Side::Bare }),
        };
        // `2d` is a word.
        if chars::has_number(text) {
            self.loose(token.start, number::parse_short(text).zip(side))
        } else {
            Ok(())
        }
    }

    pub(super) fn sizes_in_type(&mut self, start: usize, end: usize) -> Result<()> {
        // `In [2]:` and `Out[2]:` are a notebook's prompts, and Rust puts the inner size first.
        let text = &self.code.text[start..end];
        let is_prompt = matches!(self.line.name.as_deref(), Some("in" | "out"));
        let sizes: Vec<i32> =
            chars::numbers(text).filter_map(number::parse_short).filter(|_| !is_prompt).collect();
        let side = if text.contains(&b';') || sizes.len() == 1 { Side::Either } else { Side::Bare };
        for name in text.split(|c| !c.is_ascii_alphanumeric()) {
            self.take_type(&normalised(name), start)?;
        }
        sizes.into_iter().try_for_each(|size| self.loose(start, Some((size, side))))
    }

    fn loose(&mut self, at: usize, size: Option<(i32, Side)>) -> Result<()> {
        Ok(memory::push(&mut self.all.numbers, LooseNumber { at, size })?)
    }

    pub(super) fn string(&mut self, string: Token, seen: &Siblings, within: Within) -> Result<()> {
        let text = &self.code.text[self.code.inner(string)];
        if self.names_type(seen) {
            let name = normalised(text);
            return if allowed::is_type(&name) {
                self.take_type(&name, string.start)
            } else {
                self.suspect(string.start)
            };
        }
        if !string.has_groups {
            return if chars::has_number(text) { self.loose(string.start, None) } else { Ok(()) };
        }
        let was_in_string = std::mem::replace(&mut self.setting.is_in_string, true);
        self.sequence(
            self.code.inside(string),
            Within { lists: within.lists, ..Within::default() },
        )?;
        self.setting.is_in_string = was_in_string;
        Ok(())
    }

    /// Whether `dtype=` has just come.
    fn names_type(&self, seen: &Siblings) -> bool {
        seen.previous.is_some_and(|previous| previous.class == Class::Mark(b'='))
            && seen.before_previous.is_some_and(|name| self.code.text_of(name) == b"dtype")
    }

    fn take_type(&mut self, name: &str, at: usize) -> Result<()> {
        let Some(cells) = allowed::narrow_type(name) else { return Ok(()) };
        self.set_aside(Aside::NarrowType(self.code.at(at), cells))
    }

    pub(super) fn word_or_mark(
        &mut self,
        token: Token,
        tokens: &mut Tokens<'_>,
        seen: &Siblings,
    ) -> Result<()> {
        let (code, next) = (self.code, tokens.peek());
        let (before, text) = (&code.text[..token.start], &code.text[token.start..]);
        if number::is_ellipsis(text) && seen.follows_item && seen.depth == Some(1) {
            return Err(self.no_number(token));
        }
        let Class::Mark(mark) = token.class else { return self.word(token, tokens, seen) };
        let word = &text[..chars::word_len(&text[..text.len().min(32)])];
        let negates_list = mark == b'-'
            && tokens
                .clone()
                .take_while(|later| !later.is_spaced)
                .take(4)
                .any(|later| later.has_groups);
        if negates_list
            || seen.follows_list
                && (b"*+-".contains(&mark) && word != b"**"
                    || matches!(word, b".T" | b".reshape" | b".transpose"))
        {
            let cause = format!(
                "`{}` would change the board, and code is not run",
                chars::shortened(word, 30)
            );
            return Err(malformed(cause)
                .at(code.at(token.start))
                .with_remedy("print the board, and paste that"));
        }
        let is_in_word = before.last().is_some_and(u8::is_ascii_alphabetic)
            && next.is_some_and(|next| next.class == Class::Word && !next.is_spaced);
        let pair = [before.last().copied().unwrap_or(b' '), text.get(1).copied().unwrap_or(b' ')];
        let is_harmless = match mark {
            b'=' | b':' => {
                self.setting.is_named = true;
                // What stands before it is only where the board goes.
                if !b"+-*/:".contains(&pair[0]) && pair[1] != b':' {
                    self.line.early_code = None;
                }
                true
            }
            b',' | b';' | b'.' | b'!' | b'?' | b'"' | b'`' | b')' => true,
            // After a list or a short name, a quote transposes it.
            b'\'' => {
                is_in_word
                    || !seen.follows_list
                        && seen
                            .previous
                            .is_none_or(|name| token.is_spaced || name.end - name.start > 2)
            }
            b'-' => is_in_word || pair[0] == b'<' || pair[1] == b'>' && !seen.follows_list,
            b'<' if pair.contains(&b'<') => self.line.has_cout,
            b'<' | b'>' | b'&' => !seen.follows_list && pair[0] != b'|',
            b'*' => pair.contains(&b'*') && !next.is_some_and(|next| next.class == Class::Number),
            _ => false,
        };
        if is_harmless { Ok(()) } else { self.suspect(token.start) }
    }

    /// A name is harmless by itself, but as a call, a method or a type it must be allowed.
    pub(super) fn word(&mut self, word: Token, tokens: &Tokens<'_>, seen: &Siblings) -> Result<()> {
        let (code, mut later) = (self.code, tokens.clone());
        let name = normalised(code.text_of(word));
        let is_member =
            !word.is_spaced && seen.previous.is_some_and(|dot| dot.class == Class::Mark(b'.'));
        let receiver =
            seen.before_previous.filter(|_| is_member).map(|receiver| match receiver.class {
                Class::Word => normalised(code.text_of(receiver)),
                _ => String::new(),
            });
        let mut next = later.next();
        if next.is_some_and(|next| next.class == Class::Mark(b'!')) {
            next = later.next();
        } else if next.is_some_and(|next| next.class == Class::Mark(b'<') && !next.is_spaced) {
            let is_in_type = |token: &Token| {
                token.breaks == 0 && (!token.is_spaced || token.class != Class::Word)
            };
            next = later
                .take(16)
                .take_while(is_in_type)
                .find(|token| matches!(token.class, Class::Group(_)));
        }
        // After a space, parentheses are a remark in prose unless they hold a list.
        let call = next.filter(|next| {
            next.class == Class::Group(b'(')
                && next.breaks == 0
                && (!next.is_spaced || next.has_groups)
        });
        let adds_list =
            call.is_some_and(|call| call.has_groups) && !(name == "add" && self.has_board);
        let is_module = next.is_some_and(|next| next.class == Class::Mark(b'.'));
        let is_unknown_type = self.names_type(seen) && !is_module && !allowed::is_type(&name);
        if is_unknown_type
            || (is_member || call.is_some())
                && !name.is_empty()
                && !allowed::is_harmless(receiver.as_deref(), &name, adds_list)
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
            self.set_aside(Aside::Code(self.code.at(at)))?;
        }
        Ok(())
    }

    fn set_aside(&mut self, aside: Aside) -> Result<()> {
        Ok(memory::push(&mut self.all.asides, aside)?)
    }
}
