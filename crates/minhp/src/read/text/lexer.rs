//! The careful reader of tokens. Where numbers are plain, it takes whole runs from the vector parser.

use std::ops::Range;

use fearless_simd::Level;

use super::number::{self, Comma, Flaw};
use super::page::Page;
use super::scan::Run;
use super::{Grammar, Window, chars};
use crate::read::error::{Place, ReadError, ReadErrorKind, Result};

/// Always in sight, unless the input ends. A longer word is never a number.
pub(in crate::read) const LOOKAHEAD: usize = 1024;
const RUN_BYTES: usize = 1 << 15;
/// After a scan that found nothing, the next is not tried for this many bytes.
const SCAN_PAUSE: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::read) enum Token {
    /// One number, or several on one line with just the grammar's separator between them.
    Numbers,
    Word(Flaw),
    Separator(u8),
    Open(u8),
    Close(u8),
    /// `=` or `:`.
    Assign,
    Newline,
    /// The end of the input, or a label of the page, which is left unread.
    End,
}

pub(in crate::read) struct Lexer<'a> {
    pub window: Window<'a>,
    pub grammar: Grammar,
    pub page: Page,
    /// `None` turns the vector parser off, for tests to compare.
    pub level: Option<Level>,
    /// The bytes of the latest token.
    pub span: Range<u64>,
    /// Which of the run's values the latest token holds, or `None` if it is `single`.
    from_run: Option<Range<usize>>,
    single: [i32; 1],
    run: Run,
    /// The window stays at the start of a run until all of it is handed out.
    run_len: usize,
    next_break: usize,
    next_value: usize,
    scan_from: u64,
}

impl<'a> Lexer<'a> {
    pub(in crate::read) fn new(window: Window<'a>, grammar: Grammar, page: Page) -> Self {
        let (span, from_run, single, run, run_len, next_break, next_value, scan_from) =
            Default::default();
        let level = Some(Level::new());
        Self {
            window,
            grammar,
            page,
            level,
            span,
            from_run,
            single,
            run,
            run_len,
            next_break,
            next_value,
            scan_from,
        }
    }

    #[inline(always)]
    pub(in crate::read) fn next(&mut self) -> Result<Token> {
        if self.run_len > 0 { Ok(self.next_of_run()) } else { self.next_with_care() }
    }

    #[inline(always)]
    fn next_of_run(&mut self) -> Token {
        let (base, text) = (self.window.offset(), self.window.rest());
        let line_break = self.run.breaks.get(self.next_break);
        let (values_end, mut end) = match line_break {
            Some(line) => (line.values_before as usize, line.offset as usize),
            None => (self.run.values().len(), self.run_len),
        };
        if values_end == self.next_value {
            self.span = base + end as u64..base + end as u64 + 1;
            self.next_break += 1;
            return Token::Newline;
        }
        let mut start = (self.span.end - base) as usize;
        while text[start] <= b' ' {
            start += 1;
        }
        while text[end - 1] <= b' ' {
            end -= 1;
        }
        if line_break.is_none() {
            self.window.advance(std::mem::take(&mut self.run_len));
        }
        self.from_run = Some(self.next_value..values_end);
        self.next_value = values_end;
        self.span = base + start as u64..base + end as u64;
        Token::Numbers
    }

    /// If the next `rows` lines are in this run and have `cols` numbers each, makes them one token.
    #[inline]
    pub(in crate::read) fn take_rows(&mut self, rows: u64, cols: u64) -> bool {
        let breaks = if self.run_len > 0 { &self.run.breaks[self.next_break..] } else { &[] };
        let (mut values, end) = (self.next_value as u64, self.next_value as u64 + rows * cols);
        for (index, line) in breaks.iter().enumerate() {
            match u64::from(line.values_before) - values {
                0 => {}
                found if found == cols => values += cols,
                _ => break,
            }
            if values == end {
                self.next_break += index;
                return self.next_of_run() == Token::Numbers;
            }
        }
        false
    }

    #[inline(never)]
    fn next_with_care(&mut self) -> Result<Token> {
        loop {
            self.window.fill(LOOKAHEAD)?;
            let start = self.window.offset();
            self.span = start..start;
            let rest = self.window.rest();
            let rest = &rest[..rest.len().min(LOOKAHEAD)];
            let Some((c, len)) = chars::first(rest) else { return Ok(Token::End) };
            let (token, len) = match c {
                b'\t' if self.grammar.separator == Some(c) => (Some(Token::Separator(c)), len),
                b' ' | b'\t' => {
                    (None, len + rest[len..].iter().take_while(|&&c| c == b' ').count())
                }
                b'\n' | b'\r' => (Some(Token::Newline), len),
                b',' | b';' | b'|' => (Some(Token::Separator(c)), len),
                b'=' | b':' => (Some(Token::Assign), len),
                b'(' => mark_len(rest).map_or((Some(Token::Open(c)), len), |len| (None, len)),
                b'[' | b'{' => (Some(Token::Open(c)), len),
                b']' | b'}' | b')' => (Some(Token::Close(c)), len),
                b'"' | b'\'' => match quoted(rest) {
                    Some(([], len)) => (None, len),
                    Some((inside, len)) => {
                        (Some(self.single_token(number::parse(inside, Comma::Thousands))), len)
                    }
                    None => (Some(Token::Word(Flaw::Word)), len),
                },
                b'0'..=b'9' | b'-' if start >= self.scan_from && self.level.is_some() => {
                    if self.scan() {
                        return Ok(self.next_of_run());
                    }
                    (None, 0)
                }
                b'A'.. | b'#' | b'*' | b'>' if self.page.ends_at(&self.window) => {
                    return Ok(Token::End);
                }
                _ => {
                    let len =
                        chars::word_len(rest, matches!(self.grammar.separator, None | Some(b',')));
                    let parsed = self.parse(&rest[..len]);
                    (Some(self.single_token(parsed)), len)
                }
            };
            self.window.advance(len);
            if let Some(token) = token {
                self.span.end += len as u64;
                return Ok(token);
            }
        }
    }

    /// Reads the next token by itself, even if it is the first of many numbers.
    pub(in crate::read) fn next_alone(&mut self) -> Result<Token> {
        let level = self.level.take();
        let token = self.next();
        self.level = level;
        token
    }

    fn scan(&mut self) -> bool {
        let (rest, level) = (self.window.rest(), self.level.unwrap_or(Level::baseline()));
        self.run_len = self.run.scan(level, &rest[..rest.len().min(RUN_BYTES)], self.grammar);
        (self.next_break, self.next_value) = (0, 0);
        if self.run_len == 0 {
            self.scan_from = self.window.offset() + SCAN_PAUSE;
        }
        self.run_len > 0
    }

    fn parse(&self, word: &[u8]) -> Result<i32, Flaw> {
        let bare = match word {
            _ if word.len() > LOOKAHEAD - 4 => return Err(Flaw::Word),
            [b'*', b'*', bare @ .., b'*', b'*'] | [b'`', bare @ .., b'`'] => bare,
            _ if self.grammar.code => number::without_type(word),
            _ => word,
        };
        number::parse(bare, Comma::Unknown)
    }

    fn single_token(&mut self, parsed: Result<i32, Flaw>) -> Token {
        (self.from_run, self.single) = (None, [parsed.unwrap_or(0)]);
        parsed.map_or_else(Token::Word, |_| Token::Numbers)
    }

    /// The values of the latest `Numbers`.
    #[inline]
    pub(in crate::read) fn numbers(&self) -> &[i32] {
        self.from_run.clone().map_or(&self.single, |range| &self.run.values()[range])
    }

    /// The text of the latest token.
    pub(in crate::read) fn text(&self) -> &[u8] {
        &self.window.from(self.span.start)[..(self.span.end - self.span.start) as usize]
    }

    /// Where number `index` of the latest `Numbers` starts.
    pub(in crate::read) fn offset_of(&self, index: usize) -> u64 {
        let text = if self.from_run.is_some() { self.text() } else { &[] };
        let in_number = |at: usize| matches!(text[at], b'0'..=b'9' | b'-');
        let mut starts =
            (0..text.len()).filter(|&at| in_number(at) && (at == 0 || !in_number(at - 1)));
        self.span.start + starts.nth(index).unwrap_or(0) as u64
    }

    pub(in crate::read) fn place_of(&mut self, index: usize) -> Place {
        self.window.place(self.offset_of(index))
    }

    /// Where the latest token starts.
    pub(in crate::read) fn place(&mut self) -> Place {
        self.window.place(self.span.start)
    }

    /// The error for the latest token, which stands where a number should.
    pub(in crate::read) fn unexpected(&mut self, token: Token) -> ReadError {
        let error = match token {
            Token::Word(flaw) => flaw.error(self.text()),
            _ => {
                let cause = format!("`{}` does not belong here", chars::shortened(self.text(), 8));
                ReadError::new(ReadErrorKind::Malformed, cause)
            }
        };
        error.at(self.place())
    }
}

/// The length of `(K)` or `(P)`, which mark the knight and the princess.
fn mark_len(text: &[u8]) -> Option<usize> {
    let mut rest = chars::folded(text).skip(1);
    matches!((rest.next()?.1, rest.next()?.1), (b'K' | b'P', b')'))
        .then(|| rest.next().map_or(text.len(), |(at, _)| at))
}

/// What stands between the quote that starts `text` and its twin, and the length of it all.
/// Quotes around brackets do not count, so that a board inside a string is found.
fn quoted(text: &[u8]) -> Option<(&[u8], usize)> {
    let (quote, start) = chars::first(text)?;
    let stops = |&(_, c): &(usize, u8)| c == quote || matches!(c, b'\n' | b'\r' | b'[' | b'{');
    let (len, _) = chars::folded(&text[start..]).find(stops).filter(|&(_, c)| c == quote)?;
    let (_, closing) = chars::first(&text[start + len..])?;
    Some((text[start..start + len].trim_ascii(), start + len + closing))
}
