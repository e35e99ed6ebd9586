//! The tokens of a list, in any of the languages that write one.

use crate::read::Options;
use crate::read::text::{is_digit, leading, range_in};

#[derive(Clone, Copy)]
pub struct Tokens<'t> {
    pub rest: &'t str,
    options: &'t Options<'t>,
}

/// A mark, a string with its quotes, or a word, which may be a number. It is empty at the end.
#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub text: &'t str,
    /// What stands between it and the token before.
    pub follows_space: bool,
    pub follows_break: bool,
}

impl<'t> Token<'t> {
    pub fn is_open(self) -> bool {
        matches!(self.text, "[" | "{" | "(")
    }

    pub fn is_close(self) -> bool {
        matches!(self.text, "]" | "}" | ")")
    }

    pub fn is_name(self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    pub fn is_string(self) -> bool {
        self.text.len() > 1 && self.text.starts_with(['"', '\''])
    }

    pub fn unquoted(self) -> &'t str {
        if self.is_string() { self.text[1..self.text.len() - 1].trim_ascii() } else { self.text }
    }

    pub fn is_numeric(self) -> bool {
        self.unquoted().trim_start_matches(['-', '+', '.']).starts_with(is_digit)
    }
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str, options: &'t Options<'t>) -> Self {
        Self { rest: text, options }
    }

    pub fn peek(mut self) -> Token<'t> {
        self.next()
    }

    /// The text from the next token on.
    pub fn past_space(self) -> &'t str {
        &self.rest[range_in(self.rest, self.peek().text).start..]
    }

    pub fn is_at_wall(self) -> bool {
        self.options.is_wall(self.peek().unquoted())
    }

    /// Takes the next token if it is this one.
    pub fn take(&mut self, text: &str) -> bool {
        let mut ahead = *self;
        let is_there = ahead.next().text == text;
        *self = if is_there { ahead } else { *self };
        is_there
    }

    #[inline]
    pub fn next(&mut self) -> Token<'t> {
        let (len, mut follows_break) = (self.rest.len(), false);
        loop {
            let space = self.rest.bytes().take_while(u8::is_ascii_whitespace).count();
            follows_break |= self.rest[..space].contains('\n');
            self.rest = &self.rest[space..];
            match self.comment_len() {
                0 => break,
                len => self.rest = &self.rest[len..],
            }
        }
        let follows_space = self.rest.len() < len;
        let text;
        (text, self.rest) = self.rest.split_at(token_len(self.rest));
        Token { text, follows_space, follows_break }
    }

    /// Goes past one token, and past all that it opens. Gives whether that was closed.
    pub fn skip(&mut self) -> bool {
        let mut depth = 0;
        loop {
            let token = self.next();
            depth += i32::from(token.is_open()) - i32::from(token.is_close());
            if depth <= 0 || token.text.is_empty() {
                return depth == 0 && !token.text.is_empty();
            }
        }
    }

    #[inline]
    fn comment_len(&self) -> usize {
        let line = || leading(self.rest, |c| c != '\n');
        match self.rest.as_bytes() {
            [b'/', b'/', ..] => line().len(),
            [b'/', b'*', ..] => self.rest.find("*/").map_or(self.rest.len(), |end| end + 2),
            // Before a number or a mark, these could be a wall or a remainder.
            [mark @ (b'#' | b'%'), ..] => {
                let words = self.rest.trim_start_matches(['#', '%']).trim_start_matches(' ');
                let may_be_wall = *mark == b'#' && self.options.is_wall("#");
                let is_remark = words.starts_with(char::is_alphabetic)
                    || !may_be_wall && words.starts_with(['\n', '[']);
                if is_remark { line().len() } else { 0 }
            }
            // MATLAB goes on with its line.
            [b'.', b'.', b'.', b'\n', ..] if !self.rest[4..].trim_start().starts_with('[') => 4,
            _ => 0,
        }
    }
}

#[inline]
fn token_len(text: &str) -> usize {
    match text.as_bytes() {
        [] => 0,
        [b'\\', b'"' | b'\'', ..] => 2,
        [b'#' | b'%', ..] => leading(text, |c| c == '#' || c == '%').len(),
        &[quote @ (b'"' | b'\''), ref rest @ ..] => {
            let mut is_escaped = false;
            let end = rest.iter().take_while(|&&byte| byte != b'\n').position(|&byte| {
                let ends = byte == quote && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                ends
            });
            end.map_or(1, |end| end + 2)
        }
        // A member, as in `.T`.
        [b'.', b'a'..=b'z', ..] => 1,
        [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9' | b'.' | b'a'..=b'z', ..] => {
            let is_part = |&(at, byte): &(usize, u8)| {
                byte.is_ascii_alphanumeric()
                    || matches!(byte, b'.' | b'_' | b'\'' | 0x80..)
                    || matches!(byte, b'-' | b'+')
                        && (at == 0 || text.as_bytes()[at - 1] | 32 == b'e')
            };
            text.bytes().enumerate().take_while(is_part).count()
        }
        _ => match leading(text, |c| c.is_alphanumeric() || c == '_').len() {
            0 => text.chars().next().map_or(0, char::len_utf8),
            len => len,
        },
    }
}
