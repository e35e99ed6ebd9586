//! The careful reader of tokens. Where numbers are plain, it takes many at once from the scanner.

use std::ops::Range;

use fearless_simd::Level;

use super::decoration::Decoration;
use super::grammar::{Grammar, Notation};
use super::labels::Labels;
use super::latex::{self, Markup};
use super::number::{self, Comma, Flaw};
use super::scan::Scan;
use super::token::Token;
use super::window::Window;
use super::{chars, code, shortcut};
use crate::read::error::{Place, ReadError, ReadErrorKind, Result};
use crate::read::options::{Options, WallWord};

/// Always in sight, unless the input ends. A longer word is never a number.
const LOOKAHEAD: usize = 1024;
const SCAN_BYTES: usize = 1 << 15;
/// After a scan that found nothing, the next is not tried for this many bytes.
const SCAN_PAUSE: u64 = 256;
/// Enough to see whether a space and three digits follow a number.
const GROUP_BYTES: usize = 8;

pub(in crate::read) struct Lexer<'a> {
    pub window: Window<'a>,
    pub grammar: Grammar,
    pub labels: Labels,
    /// Whether rows start with a name, so that `sample 5` is a row and no label.
    pub rows_are_named: bool,
    pub wall: Option<WallWord<'a>>,
    /// The bytes of the latest token.
    pub span: Range<u64>,
    pub points: Points,
    level: Option<Level>,
    latest: Values,
    field: Field,
    scan: Scan,
    handout: Handout,
    /// The scanner rests until this offset.
    scan_from: u64,
}

/// Where the values of the latest `Numbers` are.
enum Values {
    Scanned(Range<usize>),
    Single([i32; 1]),
    Wall([i32; 1]),
}

/// What came last on this line, as far as empty cells go.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    LineStart,
    AfterSeparator,
    Filled,
}

/// How much of a scan has become tokens. The window stays at its start until all of it has.
#[derive(Default)]
struct Handout {
    /// In bytes, or 0 if there is no scan.
    len: usize,
    next_break: usize,
    next_value: usize,
}

/// What tells whether a point in a number could group its thousands.
#[derive(Default)]
pub(in crate::read) struct Points {
    /// The numbers with a point, and the walls: all that is not plainly whole.
    pub count: u64,
    /// The first number such as `1.000`.
    pub doubtful: Option<Place>,
}

impl<'a> Lexer<'a> {
    pub(in crate::read) fn new(
        window: Window<'a>,
        grammar: Grammar,
        labels: Labels,
        options: &Options<'a>,
    ) -> Self {
        let start = window.offset();
        Self {
            window,
            grammar,
            labels,
            rows_are_named: false,
            wall: options.wall,
            span: start..start,
            points: Points::default(),
            level: options.level,
            latest: Values::Single([0]),
            field: Field::LineStart,
            scan: Scan::default(),
            handout: Handout::default(),
            scan_from: 0,
        }
    }

    #[inline(always)]
    pub(in crate::read) fn next(&mut self) -> Result<Token> {
        if self.handout.len > 0 {
            return Ok(self.next_of_scan());
        }
        self.next_by_shortcut().map_or_else(|| self.next_with_care(), Ok)
    }

    /// Reads the next token by itself, even if it is the first of many numbers.
    pub(in crate::read) fn next_alone(&mut self) -> Result<Token> {
        let level = self.level.take();
        let token = self.next();
        self.level = level;
        token
    }

    /// Goes on from an offset in sight, which is taken for the start of a line.
    pub(in crate::read) fn move_to(&mut self, offset: u64) {
        self.window.move_to(offset);
        (self.span, self.handout.len, self.field) = (offset..offset, 0, Field::LineStart);
    }

    /// The grammar for the scanner, which leaves the walls' number to be refused with care.
    pub(in crate::read) fn scan_grammar(&self) -> Grammar {
        Grammar { reserved: self.wall.map(|wall| wall.value), ..self.grammar }
    }

    #[inline(always)]
    fn next_of_scan(&mut self) -> Token {
        let (base, text) = (self.window.offset(), self.window.rest());
        debug_assert!((base..base + self.handout.len as u64).contains(&self.span.end));
        let line_break = self.scan.breaks().get(self.handout.next_break);
        let (values_end, mut end) = match line_break {
            Some(line) => (line.values_before(), line.offset()),
            None => (self.scan.values().len(), self.handout.len),
        };
        if values_end == self.handout.next_value {
            let len = 1 + usize::from(text[end..].starts_with(b"\r\n"));
            self.span = base + end as u64..base + (end + len) as u64;
            self.handout.next_break += 1;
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
            self.window.advance(std::mem::take(&mut self.handout.len));
        }
        self.latest = Values::Scanned(self.handout.next_value..values_end);
        self.handout.next_value = values_end;
        self.span = base + start as u64..base + end as u64;
        Token::Numbers
    }

    /// Like the scanner, it is off where there is no vector level, so that tests can compare the two.
    #[inline(never)]
    fn next_by_shortcut(&mut self) -> Option<Token> {
        if self.level.is_none() || self.wall.is_some() || self.grammar.notation == Notation::Latex {
            return None;
        }
        self.window.advance(usize::from(self.window.rest().first() == Some(&b' ')));
        let (start, rest) = (self.window.offset(), self.window.rest());
        let &first = rest.first().filter(|_| rest.len() >= LOOKAHEAD || self.window.ends())?;
        let (token, len) = match shortcut::mark(first, self.grammar) {
            Some(token) => (token, 1),
            None if first != b'"' && start >= self.scan_from => return None,
            None => {
                let cell = shortcut::cell(rest, self.grammar)?;
                self.latest = Values::Single([cell.value]);
                self.points.count += u64::from(cell.has_point);
                (Token::Numbers, cell.len)
            }
        };
        self.span = start..start;
        self.pass(token, len);
        Some(token)
    }

    /// Moves past the token at the position, where the span starts.
    #[inline]
    fn pass(&mut self, token: Token, len: usize) {
        self.field = match token {
            Token::Newline => Field::LineStart,
            Token::Separator(_) => Field::AfterSeparator,
            _ => Field::Filled,
        };
        self.window.advance(len);
        self.span.end += len as u64;
    }

    #[inline(never)]
    fn next_with_care(&mut self) -> Result<Token> {
        loop {
            self.window.fill(LOOKAHEAD)?;
            let start = self.window.offset();
            self.span = start..start;
            if self.try_scan()? {
                self.field = Field::Filled;
                return Ok(self.next_of_scan());
            }
            let (token, len) = self.token_ahead();
            debug_assert!(len > 0 || token == Some(Token::End), "every token moves on");
            let Some(token) = token else {
                self.window.advance(len);
                continue;
            };
            if let Some(wall) = self.empty_wall_before(token) {
                (self.latest, self.field) = (Values::Wall([wall]), Field::Filled);
                self.points.count += 1;
                return Ok(Token::Numbers);
            }
            self.pass(token, len);
            if token == Token::Numbers {
                self.count_points();
            }
            return Ok(token);
        }
    }

    fn try_scan(&mut self) -> Result<bool> {
        let rest = self.window.rest();
        let (Some(level), [b'0'..=b'9' | b'-', ..]) = (self.level, rest) else { return Ok(false) };
        if self.span.start < self.scan_from {
            return Ok(false);
        }
        let in_reach = if self.window.ends() { rest.len() } else { rest.len() - GROUP_BYTES };
        let mut len =
            self.scan.scan(level, &rest[..in_reach.min(SCAN_BYTES)], self.scan_grammar())?;
        if self.grammar.groups_by_spaces && len > 0 && number::group_len(&rest[len..]).is_some() {
            len = self.scan.drop_last(&rest[..len]);
        }
        self.handout = Handout { len, next_break: 0, next_value: 0 };
        if len == 0 {
            self.scan_from = self.span.start + SCAN_PAUSE;
        }
        Ok(len > 0)
    }

    /// The token at the position, or `None` for what separates tokens, and its length.
    fn token_ahead(&mut self) -> (Option<Token>, usize) {
        let rest = self.window.rest();
        let rest = &rest[..rest.len().min(LOOKAHEAD)];
        let Some((c, len)) = chars::first(rest) else { return (Some(Token::End), 0) };
        let Grammar { notation, separator, .. } = self.grammar;
        if let Some(wall) = self.wall
            && let Some(len) = self.wall_len(rest)
        {
            self.latest = Values::Wall([wall.value]);
            return (Some(Token::Numbers), len);
        }
        match latex::markup(if notation == Notation::Latex { rest } else { &[] }) {
            Some(Markup::RowEnd(len)) => return (Some(Token::Newline), len),
            Some(Markup::Styling(len)) => return (None, len),
            Some(Markup::End) => return (Some(Token::End), 0),
            None => {}
        }
        let (word, len) = match c {
            _ if Some(c) == separator => return (Some(Token::Separator(c)), len),
            b' ' | b'\t' => {
                return (None, len + rest[len..].iter().take_while(|&&c| c == b' ').count());
            }
            b'\n' | b'\r' => {
                return (Some(Token::Newline), len + usize::from(rest.starts_with(b"\r\n")));
            }
            b',' | b';' | b'|' => return (Some(Token::Separator(c)), len),
            b'=' | b':' => return (Some(Token::Assign), len),
            b']' | b'}' | b')' => return (Some(Token::Close(c)), len),
            b'(' | b'[' | b'{' => match (role_mark_len(rest), self.bracketed_word(rest)) {
                (Some(len), _) => return (None, len),
                (None, Some(word)) => word,
                (None, None) => return (Some(Token::Open(c)), len),
            },
            b'"' | b'\'' => match quoted(rest, self.grammar, self.field != Field::Filled) {
                Some((inside, len)) => match self.wall.filter(|wall| wall.is(inside)) {
                    Some(wall) => {
                        self.latest = Values::Wall([wall.value]);
                        return (Some(Token::Numbers), len);
                    }
                    // Between separators, the empty field speaks for itself.
                    None if inside.is_empty() && separator.is_some() => return (None, len),
                    None => (number::parse_field(inside, Comma::Thousands, self.grammar), len),
                },
                None => (Err(Flaw::Word), len),
            },
            b'A'.. | b'#' | b'*' | b'>'
                if self.labels.end_at(&self.window, self.rows_are_named) =>
            {
                return (Some(Token::End), 0);
            }
            _ => {
                // A full-width `$` or `~` ends a word in LaTeX, and yet is no markup.
                let len = number::spaced_len(rest, self.grammar).max(len);
                (self.parse(&rest[..len]), len)
            }
        };
        let word = word.and_then(|value| match self.wall {
            Some(wall) if wall.value == value => Err(Flaw::Reserved),
            _ => Ok(value),
        });
        self.latest = Values::Single([word.unwrap_or(0)]);
        (Some(word.map_or_else(Token::Word, |_| Token::Numbers)), len)
    }

    /// The length of the wall's word, if it starts `text`.
    pub(in crate::read) fn wall_len(&self, text: &[u8]) -> Option<usize> {
        let wall = self.wall.filter(|wall| !wall.word.is_empty())?;
        let (word, after) = text.split_at_checked(wall.word.len())?;
        (wall.is(word) && chars::word_len(after, self.grammar) == 0).then_some(word.len())
    }

    /// The walls' value, if they are empty cells and `token` ends one.
    fn empty_wall_before(&self, token: Token) -> Option<i32> {
        let wall = self.wall.filter(|wall| wall.word.is_empty())?;
        let separator =
            self.grammar.separator.filter(|_| self.grammar.notation != Notation::Code)?;
        // Bars stand around a row as well as between its cells.
        let ends_empty = match (self.field, token) {
            (Field::AfterSeparator, Token::Separator(c)) => c == separator,
            (Field::LineStart, Token::Separator(c)) => c == separator && c != b'|',
            (Field::AfterSeparator, Token::Newline | Token::End) => separator != b'|',
            _ => false,
        };
        ends_empty.then_some(wall.value)
    }

    /// In a table, `(5)` may be a cell, and `[1,]` and `[,1]` are labels as R prints them.
    fn bracketed_word(&self, text: &[u8]) -> Option<(Result<i32, Flaw>, usize)> {
        if self.grammar.notation == Notation::Code {
            return None;
        }
        if let Some(label) = code::RLabel::starting(text) {
            return Some((Err(Flaw::Word), label.len));
        }
        let inside = text.strip_prefix(b"(").filter(|_| self.grammar.accounting)?;
        let len = 2 + number::spaced_len(inside, self.grammar);
        let is_apart =
            !self.window.before(self.span.start).last().is_some_and(u8::is_ascii_alphanumeric)
                && chars::word_len(text.get(len..)?, self.grammar) == 0;
        let parsed = number::parse_field(text.get(..len)?, Comma::Unknown, self.grammar);
        (is_apart && parsed != Err(Flaw::Word)).then_some((parsed, len))
    }

    fn parse(&self, word: &[u8]) -> Result<i32, Flaw> {
        let bare = match word {
            _ if word.len() > LOOKAHEAD - 4 => return Err(Flaw::Word),
            [b'*', b'*', bare @ .., b'*', b'*'] | [b'`', bare @ .., b'`'] => bare,
            _ if self.grammar.notation == Notation::Code => number::without_type(word),
            _ => word,
        };
        number::parse(bare, Comma::Unknown)
    }

    fn count_points(&mut self) {
        let has_point = self.text().contains(&b'.');
        self.points.count += u64::from(has_point || self.is_wall());
        if has_point && self.points.doubtful.is_none() && number::may_group_by_point(self.text()) {
            self.points.doubtful = Some(self.place());
        }
    }

    /// The values of the latest `Numbers`.
    #[inline]
    pub(in crate::read) fn numbers(&self) -> &[i32] {
        match &self.latest {
            Values::Scanned(range) => &self.scan.values()[range.clone()],
            Values::Single(value) | Values::Wall(value) => value,
        }
    }

    /// Whether the latest `Numbers` is the wall's word.
    pub(in crate::read) fn is_wall(&self) -> bool {
        matches!(self.latest, Values::Wall(_))
    }

    /// What the line is from the latest token on, if it is decoration.
    pub(in crate::read) fn decoration(&self) -> Option<Decoration> {
        Decoration::of(self.window.from(self.span.start), self.grammar.notation)
    }

    /// The text of the latest token.
    pub(in crate::read) fn text(&self) -> &[u8] {
        &self.window.from(self.span.start)[..(self.span.end - self.span.start) as usize]
    }

    /// Where number `index` of the latest `Numbers` starts.
    pub(in crate::read) fn place_of(&mut self, index: usize) -> Place {
        let text = if matches!(self.latest, Values::Scanned(_)) { self.text() } else { &[] };
        let in_number = |at: usize| matches!(text[at], b'0'..=b'9' | b'-');
        let mut starts =
            (0..text.len()).filter(|&at| in_number(at) && (at == 0 || !in_number(at - 1)));
        let offset = self.span.start + starts.nth(index).unwrap_or(0) as u64;
        self.window.place(offset)
    }

    /// Where the latest token starts.
    pub(in crate::read) fn place(&mut self) -> Place {
        self.window.place(self.span.start)
    }

    /// An error at the latest token.
    pub(in crate::read) fn error(
        &mut self,
        kind: ReadErrorKind,
        cause: impl Into<String>,
    ) -> ReadError {
        ReadError::new(kind, cause).at(self.place())
    }

    /// The error for the latest token, which stands where a number should.
    pub(in crate::read) fn unexpected(&mut self, token: Token) -> ReadError {
        if let Token::Word(flaw) = token {
            return flaw.error(self.text()).at(self.place());
        }
        let cause = format!("`{}` does not belong here", chars::shortened(self.text(), 8));
        self.error(ReadErrorKind::Malformed, cause)
    }
}

/// The length of `(K)` or `(P)`, which mark the knight and the princess.
fn role_mark_len(text: &[u8]) -> Option<usize> {
    let mut rest = chars::folded(text);
    matches!((rest.next()?.1, rest.next()?.1, rest.next()?.1), (b'(', b'K' | b'P', b')'))
        .then(|| rest.next().map_or(text.len(), |(at, _)| at))
}

/// What stands between the quote that starts `text` and its twin, and the length of it all.
///
/// Quotes around a list do not count, so that a board inside a string is found. Only a name that
/// `starts_field` of a table, and ends it, may hold a line break.
fn quoted(text: &[u8], grammar: Grammar, starts_field: bool) -> Option<(&[u8], usize)> {
    let (quote, start) = chars::first(text)?;
    let mut inside = chars::folded(&text[start..]).peekable();
    let is_table = grammar.notation == Notation::Table;
    let len = loop {
        match inside.next()? {
            (_, b'"')
                if quote == b'"' && is_table && inside.next_if(|&(_, c)| c == quote).is_some() => {}
            (at, c) if c == quote => break at,
            (_, b'[' | b'{') if !is_table || !inside.peek()?.1.is_ascii_alphabetic() => {
                return None;
            }
            _ => {}
        }
    };
    let inside = &text[start..start + len];
    let end = start + len + chars::first(&text[start + len..])?.1;
    let is_name = || {
        let ends_field = matches!(text.get(end), None | Some(b',' | b';' | b'\t' | b'\r' | b'\n'));
        is_table && quote == b'"' && starts_field && ends_field && chars::has_letter(inside)
    };
    (chars::line(inside).len() == len || is_name()).then_some((inside.trim_ascii(), end))
}
