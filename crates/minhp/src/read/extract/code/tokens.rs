//! Code as tokens, in which a pair of brackets with all that it holds is one.
//!
//! Only the pairs are kept. Tokens are cut anew whenever they are asked for, so that a large board
//! takes little more memory than its text.

use std::cell::Cell;
use std::ops::Range;

use crate::memory;
use crate::read::{Kind, Options, ReadError, Result, Text, error, words};

const MAX_DEPTH: usize = 64;
/// More comments with numbers than this would add nothing to the notes.
const MAX_COMMENTS: usize = 64;
/// What a mark means shows within so many bytes.
const NEAR: usize = 80;

pub struct Code<'t> {
    /// It has `\n` for every break, and less than 4 GiB.
    pub text: &'t Text,
    pub(super) options: &'t Options<'t>,
    /// The indexes of each opening bracket and its twin, in the order of the first.
    pairs: Vec<(u32, u32)>,
    /// Among those, where the latest search ended. The next is mostly for a pair close by.
    latest: Cell<usize>,
    /// Where the first comments with numbers start.
    pub(super) comments: Vec<usize>,
}

/// Brackets that do not pair: where that shows, and what would close those that are open there.
pub struct Unpaired {
    pub(super) error: ReadError,
    pub(super) end: usize,
    pub(super) closers: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Word,
    Number,
    /// A string, with its quotes.
    Text,
    Comment,
    /// A pair of brackets, by the opening one.
    Group(u8),
    Mark(u8),
}

#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub class: Class,
    pub text: &'t str,
    pub start: usize,
    /// Whether it holds groups.
    pub has_groups: bool,
    /// The line breaks before it, and whether anything at all stands before it.
    pub breaks: u32,
    pub is_spaced: bool,
}

/// The tokens that stand side by side within one bracket, comments aside.
#[derive(Clone)]
pub(super) struct Tokens<'c> {
    code: &'c Code<'c>,
    pub rest: Range<usize>,
    is_in_brackets: bool,
}

impl<'t> Token<'t> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// Between its brackets or quotes.
    pub fn inner(self) -> &'t str {
        &self.text[1..self.text.len() - 1]
    }

    pub fn is_group(self) -> bool {
        matches!(self.class, Class::Group(_))
    }
}

/// Whether there is a token, and it has this class.
pub(super) fn is(token: Option<Token<'_>>, class: Class) -> bool {
    token.is_some_and(|token| token.class == class)
}

impl<'t> Code<'t> {
    pub fn new(text: &'t Text, options: &'t Options<'t>) -> Result<Result<Self, Unpaired>> {
        let mut code =
            Self { text, options, pairs: Vec::new(), latest: Cell::new(0), comments: Vec::new() };
        Ok(code.pair(0..text.len(), 0)?.map_or(Ok(code), Err))
    }

    pub(super) fn at(&self, token: Token<'_>) -> u64 {
        self.text.offset(token.start)
    }

    pub(super) fn all(&self) -> Tokens<'_> {
        Tokens { code: self, rest: 0..self.text.len(), is_in_brackets: false }
    }

    pub(super) fn inside(&self, token: Token<'_>) -> Tokens<'_> {
        Tokens {
            code: self,
            rest: token.start + 1..token.end() - 1,
            is_in_brackets: token.is_group(),
        }
    }

    /// The group whose bracket is at `start`.
    pub(super) fn group_at(&self, start: usize) -> Token<'t> {
        self.with_twin(self.cut(start..start + 1, true).expect("a bracket stands there"))
    }

    /// Pairs the brackets of the text, or of a string within `outer` brackets.
    fn pair(&mut self, mut rest: Range<usize>, outer: usize) -> Result<Option<Unpaired>> {
        // The twin that each open bracket waits for, and its place among the pairs.
        let mut open: Vec<(u8, usize)> = Vec::new();
        while let Some(token) = self.cut(rest.clone(), !open.is_empty()) {
            rest.start = token.end();
            match token.class {
                Class::Mark(b'[' | b'{' | b'(') if outer + open.len() >= MAX_DEPTH => {
                    return Err(too_deep().at(self.at(token)));
                }
                Class::Mark(bracket @ (b'[' | b'{' | b'(')) => {
                    open.push((if bracket == b'(' { b')' } else { bracket + 2 }, self.pairs.len()));
                    memory::push(&mut self.pairs, (token.start as u32, 0))?;
                    rest.start += plain_len(&self.text[rest.clone()]);
                }
                Class::Mark(closer @ (b']' | b'}' | b')')) => {
                    // Outside brackets, `)` is that of `a)` or a smile.
                    if let Some((_, pair)) = open.pop_if(|(twin, _)| *twin == closer) {
                        self.pairs[pair].1 = token.start as u32;
                    } else if closer != b')' || !open.is_empty() {
                        return Ok(Some(self.unpaired(&open, token.start)));
                    }
                }
                Class::Text if holds_list(token.text) => {
                    let (pairs, comments) = (self.pairs.len(), self.comments.len());
                    let inner = self.pair(token.start + 1..token.end() - 1, outer + open.len() + 1);
                    // A string whose brackets do not pair is just text.
                    if !matches!(inner, Ok(None)) {
                        self.pairs.truncate(pairs);
                        self.comments.truncate(comments);
                    }
                }
                Class::Comment
                    if self.comments.len() < MAX_COMMENTS && words::has_number(token.text) =>
                {
                    self.comments.push(token.start);
                }
                _ => {}
            }
        }
        Ok((!open.is_empty()).then(|| self.unpaired(&open, rest.end)))
    }

    fn unpaired(&self, open: &[(u8, usize)], end: usize) -> Unpaired {
        let (error, at) = match open.last() {
            Some(&(_, pair)) => {
                (Kind::Unclosed.error("this bracket is never closed"), self.pairs[pair].0 as usize)
            }
            None => (error::malformed("this bracket was never opened"), end),
        };
        let closers = open.iter().rev().map(|&(twin, _)| char::from(twin)).collect();
        Unpaired { error: error.at(self.text.offset(at)), end, closers }
    }

    /// Makes a group of an opening bracket, and finds out whether a group or string holds others.
    fn with_twin(&self, mut token: Token<'t>) -> Token<'t> {
        let is_before = |&&(open, _): &&(u32, u32)| (open as usize) < token.start;
        let (earlier, later) = self.pairs.split_at(self.latest.get());
        let mut next = earlier.len() + later.iter().take_while(is_before).count()
            - earlier.iter().rev().take_while(|pair| !is_before(pair)).count();
        self.latest.set(next);
        if let (Class::Mark(bracket), Some(&(open, close))) = (token.class, self.pairs.get(next))
            && open as usize == token.start
        {
            (token.class, token.text, next) =
                (Class::Group(bracket), &self.text[token.start..=close as usize], next + 1);
        }
        token.has_groups =
            self.pairs.get(next).is_some_and(|&(open, _)| (open as usize) < token.end());
        token
    }

    /// The first token of `range`, in which a bracket is still a mark.
    fn cut(&self, range: Range<usize>, is_in_brackets: bool) -> Option<Token<'t>> {
        let (text, mut start, mut breaks) = (&self.text[..range.end], range.start, 0);
        // A board in a string has its line breaks and quotes escaped.
        while let space @ ([b' ' | b'\t' | b'\n', ..] | [b'\\', b'n' | b'r' | b't' | b'"', ..]) =
            text.as_bytes().get(start..)?
        {
            breaks += u32::from(matches!(space, [b'\n', ..] | [b'\\', b'n', ..]));
            start += if space[0] == b'\\' { 2 } else { 1 };
        }
        let (before, rest) = text.split_at(start);
        let follows_value =
            || before.ends_with(|c: char| c.is_ascii_alphanumeric() || "_]})".contains(c));
        let (class, len) = match *rest.as_bytes() {
            [] => return None,
            [b'0'..=b'9', ..] => (Class::Number, word_len(rest, true)),
            [b'-' | b'+' | b'.', b'0'..=b'9', ..] if !follows_value() => {
                (Class::Number, word_len(rest, true))
            }
            [b'\'', ..] if follows_value() => (Class::Mark(b'\''), 1),
            [c @ (b'"' | b'\''), ..] => {
                self.string_len(start, rest).map_or((Class::Mark(c), 1), |len| (Class::Text, len))
            }
            [b'/', b'*', ..] => {
                (Class::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
            }
            [b'#' | b'%' | b'/' | b'.', ..]
                if self.starts_comment(before, rest, is_in_brackets) =>
            {
                (Class::Comment, rest.find('\n').unwrap_or(rest.len()))
            }
            [b'A'..=b'Z' | b'a'..=b'z' | b'_' | 0x80..=u8::MAX, ..] => {
                (Class::Word, word_len(rest, false))
            }
            [c, ..] => (Class::Mark(c), 1),
        };
        Some(Token {
            class,
            text: &rest[..len],
            start,
            has_groups: false,
            breaks,
            is_spaced: false,
        })
    }

    /// The length of the string at `start` that starts `text`, with its quotes, if it ends on its line.
    fn string_len(&self, start: usize, text: &str) -> Option<usize> {
        let is_curly =
            |at: usize| self.text.offset(start + at + 1) > self.text.offset(start + at) + 1;
        // A curly quote is most often an apostrophe, which has no twin to look far for.
        let (text, mut end) =
            (if is_curly(0) { words::near(text, NEAR) } else { text }.as_bytes(), 1);
        loop {
            end += memchr::memchr3(text[0], b'\\', b'\n', text.get(end..)?)?;
            match text[end] {
                b'\n' => return None,
                b'\\' => end += 2,
                _ if is_curly(end) == is_curly(0) => return Some(end + 1),
                _ => end += 1,
            }
        }
    }

    /// Whether `text` starts a comment that runs to the end of its line.
    fn starts_comment(&self, before: &str, text: &str, is_in_brackets: bool) -> bool {
        let previous = before.bytes().rev().take(NEAR).find(|c| !b" \t".contains(c));
        let (starts_line, text) = (matches!(previous, None | Some(b'\n')), words::near(text, NEAR));
        match text.as_bytes() {
            _ if is_in_brackets && self.options.is_wall(words::first_word(text)) => false,
            [b'/', b'/', ..] => true,
            [b'#', ..] if !is_in_brackets => true,
            // A `#` that stands where a cell would is more likely a wall, or a sheet's error.
            [b'#', b'A'..=b'Z', ..] => starts_line,
            [b'#', ..] => text[1..].trim_start_matches(' ').starts_with(|c| !",]};".contains(c)),
            // In MATLAB, and unlike in `7 % 3`.
            [b'%', rest @ ..] => {
                starts_line
                    || is_in_brackets
                        && matches!(
                            rest,
                            [b' ', b'A'..=u8::MAX, b'A'..=u8::MAX | b' ', ..] | [b'\n', ..]
                        )
            }
            // MATLAB goes on with the next line.
            _ => {
                matches!(previous, Some(b';' | b'['))
                    && ["...\n", "... \n", "... %"].iter().any(|mark| text.starts_with(mark))
            }
        }
    }
}

impl<'c> Iterator for Tokens<'c> {
    type Item = Token<'c>;

    fn next(&mut self) -> Option<Token<'c>> {
        let (from, mut breaks) = (self.rest.start, 0);
        loop {
            let mut token = self.code.cut(self.rest.clone(), self.is_in_brackets)?;
            if matches!(token.class, Class::Text | Class::Mark(b'[' | b'{' | b'(')) {
                token = self.code.with_twin(token);
            }
            (self.rest.start, breaks) = (token.end(), token.breaks.max(breaks));
            if token.class != Class::Comment {
                return Some(Token { breaks, is_spaced: token.start > from, ..token });
            }
        }
    }
}

impl<'c> Tokens<'c> {
    pub(super) fn peek(&self) -> Option<Token<'c>> {
        self.clone().next()
    }

    /// The token, if there is just one.
    pub(super) fn only(mut self) -> Option<Token<'c>> {
        self.next().filter(|_| self.next().is_none())
    }

    /// Splits off the tokens before the next comma, and moves past that.
    pub(super) fn until_comma(&mut self) -> Self {
        let start = self.rest.start;
        let end = self.find(|token| token.class == Class::Mark(b',')).map(|comma| comma.start);
        Self { rest: start..end.unwrap_or(self.rest.end), ..self.clone() }
    }
}

pub(super) fn too_deep() -> ReadError {
    let remedy = "at most three levels may stand around cells: a row, a board and a list of boards";
    Kind::TooDeep.error("brackets are nested too deeply here").with_remedy(remedy)
}

/// The length of the plain numbers that start `text`, which are most of a large text.
fn plain_len(text: &str) -> usize {
    let is_plain =
        |c: u8| c.is_ascii_digit() | (c == b',') | (c == b'-') | (c == b' ') | (c == b'\n');
    // With no early exit, many bytes are checked at a time.
    let are_plain = |bytes: &&[u8; 32]| bytes.iter().fold(true, |all, &c| all & is_plain(c));
    let len = 32 * text.as_bytes().as_chunks().0.iter().take_while(are_plain).count();
    len + text[len..].bytes().take_while(|&c| is_plain(c)).count()
}

/// The length of the word or number that starts `text`.
fn word_len(text: &str, is_number: bool) -> usize {
    let goes_on = |pair: &&[u8]| match **pair {
        [_, b'.'] | [b'e' | b'E', b'-' | b'+'] => is_number,
        _ => pair[1].is_ascii_alphanumeric() || pair[1] == b'_' || !pair[1].is_ascii(),
    };
    1 + text.as_bytes().windows(2).take_while(goes_on).count()
}

fn holds_list(text: &str) -> bool {
    text.split(['[', '{'])
        .skip(1)
        .any(|list| list.trim_ascii_start().starts_with(|c: char| c.is_ascii_digit() || c == '-'))
}
