//! Code as tokens, in which a pair of brackets with all that it holds is one.
//!
//! Only the pairs are kept. Tokens are cut anew whenever they are asked for, so that a large board
//! takes little more memory than its text.

use std::ops::Range;

use crate::memory;
use crate::read::error::{ReadError, ReadErrorKind, Result, malformed, too_many_cells};
use crate::read::options::Options;
use crate::read::text::chars;

const MAX_DEPTH: usize = 64;
/// More comments with numbers than this would add nothing to the notes.
const MAX_COMMENTS: usize = 64;

pub struct Code<'t> {
    pub text: &'t [u8],
    /// Of the text in its input.
    pub offset: u64,
    pub(super) options: &'t Options<'t>,
    /// The offsets of each opening bracket and its twin, in the order of the first.
    pairs: Vec<(u32, u32)>,
    /// Where the first comments with numbers start.
    pub(super) comments: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
pub(super) struct Token {
    pub class: Class,
    pub start: usize,
    pub end: usize,
    /// Of a group: where its closing bracket starts, and whether it holds other groups.
    pub close: usize,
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

impl<'t> Code<'t> {
    pub fn new(text: &'t [u8], offset: u64, options: &'t Options<'t>) -> Result<Self> {
        if u32::try_from(text.len()).is_err() {
            return Err(too_many_cells(options.max_cells));
        }
        let mut code = Self { text, offset, options, pairs: Vec::new(), comments: Vec::new() };
        code.pair(0..text.len(), 0)?;
        Ok(code)
    }

    pub(super) fn at(&self, index: usize) -> u64 {
        self.offset + index as u64
    }

    pub(super) fn text_of(&self, token: Token) -> &'t [u8] {
        &self.text[token.start..token.end]
    }

    /// Between its brackets or quotes.
    pub(super) fn inner(&self, token: Token) -> Range<usize> {
        token.start + chars::first(&self.text[token.start..]).map_or(1, |(_, len)| len)..token.close
    }

    pub(super) fn all(&self) -> Tokens<'_> {
        Tokens { code: self, rest: 0..self.text.len(), is_in_brackets: false }
    }

    pub(super) fn inside(&self, token: Token) -> Tokens<'_> {
        Tokens { code: self, rest: self.inner(token), is_in_brackets: token.class != Class::Text }
    }

    /// The group whose bracket is at `start`.
    pub(super) fn group_at(&self, start: usize) -> Token {
        self.with_twin(self.cut(start..self.text.len(), true).expect("a bracket stands there"))
    }

    /// Pairs the brackets of the text, or of a string within `outer` brackets.
    fn pair(&mut self, mut rest: Range<usize>, outer: usize) -> Result<()> {
        // Each open bracket, and its place among the pairs.
        let mut open: Vec<(u8, usize)> = Vec::new();
        let unclosed = |code: &Self, pair: usize| {
            ReadError::new(ReadErrorKind::Unclosed, "this bracket is never closed")
                .at(code.at(code.pairs[pair].0 as usize))
        };
        while let Some(token) = self.cut(rest.clone(), !open.is_empty()) {
            rest.start = token.end;
            match token.class {
                Class::Mark(bracket @ (b'[' | b'{' | b'(')) => {
                    if outer + open.len() >= MAX_DEPTH {
                        return Err(too_deep().at(self.at(token.start)));
                    }
                    memory::reserve(&mut self.pairs, 1)?;
                    open.push((bracket, self.pairs.len()));
                    self.pairs.push((token.start as u32, 0));
                    rest.start +=
                        if bracket == b'(' { 0 } else { plain_row_len(&self.text[rest.clone()]) };
                }
                Class::Mark(closer @ (b']' | b'}' | b')')) => match open.pop() {
                    Some((bracket, pair))
                        if closer == if bracket == b'(' { b')' } else { bracket + 2 } =>
                    {
                        self.pairs[pair].1 = token.start as u32;
                    }
                    Some((_, pair)) => return Err(unclosed(self, pair)),
                    // As in `a)` or a smile.
                    None if closer == b')' => {}
                    None => {
                        return Err(
                            malformed("this bracket was never opened").at(self.at(token.start))
                        );
                    }
                },
                Class::Text if holds_list(self.text_of(token)) => {
                    let (pairs, comments) = (self.pairs.len(), self.comments.len());
                    // A string whose brackets do not pair is just text.
                    if self.pair(self.inner(token), outer + open.len() + 1).is_err() {
                        self.pairs.truncate(pairs);
                        self.comments.truncate(comments);
                    }
                }
                Class::Comment
                    if self.comments.len() < MAX_COMMENTS
                        && chars::has_number(self.text_of(token)) =>
                {
                    self.comments.push(token.start);
                }
                _ => {}
            }
        }
        open.last().map_or(Ok(()), |&(_, pair)| Err(unclosed(self, pair)))
    }

    /// Makes a group of an opening bracket, and finds out whether a group or string holds others.
    fn with_twin(&self, mut token: Token) -> Token {
        let mut next = self.pairs.partition_point(|&(open, _)| (open as usize) < token.start);
        if let (Class::Mark(bracket), Some(&(open, close))) = (token.class, self.pairs.get(next))
            && open as usize == token.start
        {
            (token.class, token.close, next) = (Class::Group(bracket), close as usize, next + 1);
            token.end =
                token.close + chars::first(&self.text[token.close..]).map_or(1, |(_, len)| len);
        }
        token.has_groups =
            self.pairs.get(next).is_some_and(|&(open, _)| (open as usize) < token.end);
        token
    }

    /// The first token of `range`, in which a bracket is still a mark.
    fn cut(&self, range: Range<usize>, is_in_brackets: bool) -> Option<Token> {
        let (text, mut start, mut breaks) = (&self.text[..range.end], range.start, 0u32);
        let (c, len) = loop {
            let (c, len) = chars::first(text.get(start..)?)?;
            // A board in a string has its line breaks and quotes escaped.
            let (is_break, len) = match (c, text.get(start + 1)) {
                (b'\r', Some(b'\n')) | (b' ' | b'\t', _) => (false, len),
                (b'\n' | b'\r', _) => (true, len),
                (b'\\', Some(escaped @ (b'n' | b'r' | b't' | b'"'))) => (*escaped == b'n', 2),
                _ => break (c, len),
            };
            (start, breaks) = (start + len, breaks.saturating_add(is_break.into()));
        };
        let (before, rest) = (&text[..start], &text[start..]);
        let follows_value =
            before.last().is_some_and(|c| c.is_ascii_alphanumeric() || b"_]})".contains(c));
        let is_digit = |text: &[u8]| chars::first(text).is_some_and(|(c, _)| c.is_ascii_digit());
        let (class, len) = match c {
            b'0'..=b'9' => (Class::Number, word_len(rest, len, true)),
            b'-' | b'+' | b'.' if !follows_value && is_digit(&rest[len..]) => {
                (Class::Number, word_len(rest, len, true))
            }
            b'"' | b'\'' => match string_len(rest).filter(|_| !follows_value || c == b'"') {
                Some(len) => (Class::Text, len),
                None => (Class::Mark(c), len),
            },
            b'#' | b'%' | b'/' | b'.' => match self.comment_len(before, rest, is_in_brackets) {
                Some(len) => (Class::Comment, len),
                None => (Class::Mark(c), len),
            },
            b'A'..=b'Z' | b'a'..=b'z' | b'_' | 0xff => (Class::Word, word_len(rest, len, false)),
            _ => (Class::Mark(c), len),
        };
        let (end, is_spaced) = (start + len, start > range.start);
        let quote_len = if class == Class::Text && !rest[len - 1].is_ascii() { 3 } else { 1 };
        Some(Token {
            class,
            start,
            end,
            close: end - quote_len,
            has_groups: false,
            breaks,
            is_spaced,
        })
    }

    /// The length of the comment that starts `text`, if one does.
    fn comment_len(&self, before: &[u8], text: &[u8], is_in_brackets: bool) -> Option<usize> {
        let previous = before.iter().rev().take(80).find(|c| !b" \t".contains(c)).copied();
        let starts_line = matches!(previous, None | Some(b'\n' | b'\r'));
        let is_comment = match text {
            _ if is_in_brackets
                && self.options.is_wall(&text[..chars::word_len(&text[..text.len().min(80)])]) =>
            {
                false
            }
            [b'/', b'*', rest @ ..] => {
                return Some(memchr::memmem::find(rest, b"*/").map_or(text.len(), |end| end + 4));
            }
            [b'/', b'/', ..] => true,
            // A `#` that stands where a cell would is more likely a wall, or a sheet's error.
            [b'#', b'A'..=b'Z', ..] if is_in_brackets && !starts_line => false,
            [b'#', rest @ ..] => {
                let next = rest.iter().take(80).find(|&&c| c != b' ');
                !is_in_brackets || !matches!(next, None | Some(b',' | b']' | b'}' | b';'))
            }
            // In MATLAB, and unlike in `7 % 3`.
            [b'%', rest @ ..] => {
                starts_line
                    || is_in_brackets
                        && matches!(
                            rest,
                            [b' ', b'A'..=u8::MAX, b'A'..=u8::MAX | b' ', ..] | [b'\n' | b'\r', ..]
                        )
            }
            // MATLAB goes on with the next line.
            [b'.', b'.', b'.', rest @ ..] => {
                matches!(previous, Some(b';' | b'['))
                    && matches!(rest, [b'\n' | b'\r', ..] | [b' ', b'%' | b'\n' | b'\r', ..])
            }
            _ => false,
        };
        is_comment.then(|| chars::line(text).len())
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let (from, mut breaks) = (self.rest.start, 0);
        loop {
            let mut token = self.code.cut(self.rest.clone(), self.is_in_brackets)?;
            if matches!(token.class, Class::Text | Class::Mark(b'[' | b'{' | b'(')) {
                token = self.code.with_twin(token);
            }
            (self.rest.start, breaks) = (token.end, token.breaks.max(breaks));
            if token.class != Class::Comment {
                return Some(Token { breaks, is_spaced: token.start > from, ..token });
            }
        }
    }
}

impl Tokens<'_> {
    pub(super) fn peek(&self) -> Option<Token> {
        self.clone().next()
    }

    /// Splits off the tokens before the next comma, and moves past that.
    pub(super) fn until_comma(&mut self) -> Self {
        let start = self.rest.start;
        let end = self.find(|token| token.class == Class::Mark(b',')).map(|comma| comma.start);
        Self { rest: start..end.unwrap_or(self.rest.end), ..self.clone() }
    }
}

pub(super) fn too_deep() -> ReadError {
    ReadError::new(ReadErrorKind::TooDeep, "brackets are nested too deeply here").with_remedy(
        "at most three levels may stand around cells: a row, a board and a list of boards",
    )
}

/// The length of `text` up to a closing bracket, if that is just plain numbers, as most of a large
/// text is. Otherwise 0.
fn plain_row_len(text: &[u8]) -> usize {
    let [b'0'..=b'9' | b'-', ..] = text.trim_ascii_start() else { return 0 };
    let len = memchr::memchr2(b']', b'}', text).unwrap_or(0);
    let is_plain =
        |c: u8| c.is_ascii_digit() | (b','..=b'.').contains(&c) | (c == b' ') | (c == b'\n');
    // With no early exit, many bytes are checked at a time.
    if text[..len].iter().fold(true, |all, &c| all & is_plain(c)) { len } else { 0 }
}

/// The length of the word or number that starts `text` with a character of `first_len` bytes.
fn word_len(text: &[u8], first_len: usize, is_number: bool) -> usize {
    let mut previous = 0;
    let ends = |&(_, c): &(usize, u8)| {
        let is_exponent_sign =
            matches!((std::mem::replace(&mut previous, c), c), (b'e' | b'E', b'-' | b'+'));
        !(c.is_ascii_alphanumeric()
            || c == b'_'
            || c == 0xff
            || is_number && (c == b'.' || is_exponent_sign))
    };
    chars::folded(&text[first_len..]).find(ends).map_or(text.len(), |(at, _)| first_len + at)
}

/// The length of the string that starts `text`, with its quotes, if it ends on its line.
fn string_len(text: &[u8]) -> Option<usize> {
    let (quote, start) = chars::first(text)?;
    let mut inside = chars::folded(&text[start..]);
    loop {
        match inside.next()? {
            (_, b'\n' | b'\r') if text[0].is_ascii() => return None,
            (_, b'\\') => _ = inside.next()?,
            // Curly quotes within straight ones are text.
            (at, c) if c == quote && text[start + at].is_ascii() == text[0].is_ascii() => {
                return Some(start + at + chars::first(&text[start + at..])?.1);
            }
            // A curly quote is most often an apostrophe, which has no twin to look far for.
            (at, c) if !text[0].is_ascii() && (at > 80 || c == b'\n') => return None,
            _ => {}
        }
    }
}

fn holds_list(text: &[u8]) -> bool {
    let starts_with_number =
        |at: usize| matches!(text[at + 1..].trim_ascii_start(), [b'0'..=b'9' | b'-', ..]);
    memchr::memchr2_iter(b'[', b'{', text).any(starts_with_number)
}
