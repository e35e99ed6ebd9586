//! One line of the head, and whether it is a row, a heading or the start of a literal.

use std::ops::Range;

use crate::read::error::Result;
use crate::read::layout::brackets::scenery::{self, Parenthesis};
use crate::read::layout::is_decoration;
use crate::read::text::number::{Flaw, is_ellipsis};
use crate::read::text::{Lexer, Token, chars};

#[derive(Default)]
pub(super) struct Line {
    pub span: Range<u64>,
    /// Tokens. A botched number, such as `1.5`, `--2` or `NaN`, counts as a number.
    pub numbers: usize,
    pub words: usize,
    /// The first three numbers.
    pub values: Vec<i32>,
    pub separator: Option<u8>,
    /// Fields from the first to the last that is not empty, and the empty ones before them.
    pub fields: usize,
    margin: usize,
    /// The fields that are just a number.
    numeric_fields: usize,
    /// Whether each number is one more than the last.
    counts_up: bool,
    is_indented: bool,
    has_inner_space: bool,
    first_word: Option<Vec<u8>>,
    starts_with_word: bool,
    /// Whether it has a word that could hardly be a slip of the finger.
    has_long_word: bool,
    has_letter: bool,
    has_assign: bool,
    /// Where the line goes on after a name and `=` or `:`.
    name_end: Option<u64>,
    pub has_bracket: bool,
    pub has_literal: bool,
}

/// What a line is made of, as far as its fields go.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Number,
    Word,
    Separator(u8),
}

impl Line {
    /// Reads a line, and says whether it is the last.
    pub(super) fn read(lexer: &mut Lexer<'_>) -> Result<(Self, bool)> {
        let start = lexer.span.end;
        let text = lexer.window.from(start);
        let is_indented = matches!(text.first(), Some(b' '));
        let mut line = Self { counts_up: true, is_indented, ..Self::default() };
        let (mut pieces, mut last_value) = (Vec::new(), None);
        let is_rule = is_decoration(text) && !text.trim_ascii_start().starts_with(b"# ");
        // Tabs are told apart from spaces here, and the separator is chosen once all are seen.
        let end = loop {
            let (before, token) = (lexer.span.end, lexer.next()?);
            let between = &lexer.window.from(before)[..(lexer.span.start - before) as usize];
            pieces.extend(between.iter().filter(|&&c| c == b'\t').map(|&c| Piece::Separator(c)));
            match token {
                Token::Newline | Token::End => break token,
                Token::Numbers => {
                    for &value in lexer.numbers() {
                        line.counts_up &= last_value
                            .replace(value)
                            .is_none_or(|last| i64::from(last) + 1 == value.into());
                    }
                    line.values.extend(lexer.numbers().iter().take(3 - line.values.len()));
                    number_pieces(lexer, &mut pieces);
                }
                Token::Separator(c) => pieces.push(Piece::Separator(c)),
                Token::Word(flaw) if flaw != Flaw::Word || is_botched_number(lexer.text()) => {
                    line.counts_up = false;
                    pieces.push(Piece::Number);
                }
                _ => {
                    line.take_word(
                        lexer,
                        token,
                        pieces.iter().all(|piece| matches!(piece, Piece::Separator(_))),
                    );
                    pieces.push(Piece::Word);
                }
            }
            if line.has_literal {
                break Token::Newline;
            }
        };
        line.span = start..lexer.span.start;
        line.split(if is_rule { &[] } else { &pieces });
        Ok((line, end == Token::End))
    }

    fn take_word(&mut self, lexer: &Lexer<'_>, token: Token, is_first: bool) {
        let word = lexer.text();
        if is_first {
            self.starts_with_word = true;
            self.first_word = Some(word.to_vec());
        }
        self.has_long_word |= word.iter().filter(|c| is_letter(c)).count() >= 3;
        self.has_letter |= word.iter().any(is_letter);
        self.has_assign |= token == Token::Assign;
        self.name_end =
            (token == Token::Assign && self.values.is_empty()).then_some(lexer.span.end);
        if let Token::Open(bracket) = token {
            self.has_bracket |= bracket != b'(';
            self.has_literal |= self.opens_literal(lexer, bracket, is_first);
        }
    }

    /// Whether a bracket opens a list of cells, unlike those of `Level [2]` or `Depth (m)`.
    fn opens_literal(&self, lexer: &Lexer<'_>, bracket: u8, is_first: bool) -> bool {
        let (before, after) = (lexer.window.before(lexer.span.start), lexer.window.rest());
        let inside = chars::folded(&after[..after.len().min(64)]).map(|(_, c)| c);
        let mut inside = inside.filter(|c| !matches!(c, b' ' | b'\t')).peekable();
        let is_value = is_first || self.has_assign;
        if bracket == b'(' {
            let kind = scenery::parenthesis(before, after);
            let has_comma = inside.take_while(|&c| c != b')').any(|c| c == b',');
            return kind == Parenthesis::List
                || kind == Parenthesis::Tuple && is_value && has_comma;
        }
        match inside.peek() {
            None | Some(b'[' | b'{' | b'(' | b'\n' | b'\r' | b'-') => true,
            Some(b'"' | b'\'' | b']') => is_value,
            Some(b'0'..=b'9' | b'+') => {
                is_value || inside.find(|c| !c.is_ascii_digit()) != Some(b']')
            }
            Some(_) => false,
        }
    }

    /// Chooses the separator, and counts the fields.
    fn split(&mut self, pieces: &[Piece]) {
        let is_content = |piece: &Piece| !matches!(piece, Piece::Separator(_));
        let first = pieces.iter().position(is_content).unwrap_or(pieces.len());
        let inner =
            &pieces[first..pieces.iter().rposition(is_content).map_or(first, |last| last + 1)];
        let has = |pieces: &[Piece], c| pieces.contains(&Piece::Separator(c));
        let tabs_pad_commas =
            inner.windows(2).any(|pair| pair == [Piece::Separator(b','), Piece::Separator(b'\t')]);
        let between = b"|;\t,".iter().find(|&&c| has(inner, c) && (c != b'\t' || !tabs_pad_commas));
        let at_edge = || {
            b"|;,\t"
                .iter()
                .find(|&&c| has(pieces, c) && (c != b'\t' || inner.len() == 1 && first > 0))
        };
        self.separator = between.or_else(at_edge).copied();
        self.numbers = inner.iter().filter(|&&piece| piece == Piece::Number).count();
        self.words = inner.iter().filter(|&&piece| piece == Piece::Word).count();
        self.has_inner_space = inner.windows(2).any(|pair| pair.iter().all(is_content));
        (self.fields, self.numeric_fields) = (self.numbers + self.words, self.numbers);
        if let Some(separator) = self.separator.map(Piece::Separator).filter(|_| !inner.is_empty())
        {
            let fields = inner.split(|&piece| piece == separator);
            let is_numeric =
                |field: &&[Piece]| field.contains(&Piece::Number) && !field.contains(&Piece::Word);
            (self.fields, self.numeric_fields) =
                (fields.clone().count(), fields.filter(is_numeric).count());
            self.margin = pieces[..first].iter().filter(|&&piece| piece == separator).count();
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.fields == 0
    }

    pub(super) fn is_comment(&self) -> bool {
        self.first_word.as_deref() == Some(b"#")
    }

    /// Where the numbers of a line such as `levels: -3 5` start.
    pub(super) fn numbers_after_name(&self) -> Option<u64> {
        self.name_end.filter(|_| self.words == 2 && self.has_letter)
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.words == 0
    }

    /// Whether it could be the sizes above a literal.
    pub(super) fn may_be_sizes(&self) -> bool {
        self.words > 0 || self.numbers <= 2 && self.values.iter().all(|&value| value > 0)
    }

    /// Tabs separate cells only if spaces do not, and only then does a doubled one hide an empty cell.
    pub(super) fn suits_tabs(&self) -> bool {
        !self.has_inner_space || self.words > 0
    }

    /// Whether a line with words is a damaged row and no heading. `row` is the sound one below it.
    pub(super) fn is_row_with_typo(&self, row: Option<&Line>) -> bool {
        let first = self.first_word.as_deref().unwrap_or_default();
        if self.numeric_fields == 0 {
            // Only its first characters tell `1O` from the name of a column.
            let starts_as_number = matches!(first, [b'0'..=b'9', ..] | [b'-' | b'+', _, ..]);
            let is_phrase = self.separator.is_none() && self.words > 1 && self.has_long_word;
            return starts_as_number && first.is_ascii() && !is_date(first) && !is_phrase;
        }
        // `n = 3` is a remark, but `grid = 1 2 3` starts a grid.
        let starts_grid = self.words <= 2
            && self.numbers > 1
            && row.is_some_and(|row| row.fields == self.numbers);
        if self.is_comment() || self.has_assign && first.iter().any(is_letter) {
            return starts_grid && !self.is_comment();
        }
        if !self.has_letter && !is_date(first) {
            return true;
        }
        let is_title = self.separator.is_none()
            && (matches!(first, [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', ..])
                || !first.is_ascii() && first.len() > 3);
        let is_mostly_numbers = 2 * self.numeric_fields > self.fields;
        if row.is_some_and(|row| {
            row.fields == self.fields && row.separator.is_some() == self.separator.is_some()
        }) {
            is_mostly_numbers || !is_title
        } else {
            is_mostly_numbers && !is_title || !self.starts_with_word && !self.has_long_word
        }
    }

    /// Whether it heads the columns of `row`, all but a first one that holds labels.
    pub(super) fn is_header_of_labelled(&self, row: &Line) -> bool {
        let label = row.values.first().filter(|_| !row.starts_with_word);
        let is_index =
            matches!(self.first_word.as_deref(), Some(b"index" | b"Unnamed")) && label == Some(&0);
        if is_index
            && self.fields == row.fields
            && self.fields > 1
            && self.numeric_fields < self.fields
        {
            return true;
        }
        let has_corner = match row.separator {
            Some(c) => self.separator.unwrap_or(b'\t') == c && self.margin == row.margin + 1,
            None => {
                let is_named = row.starts_with_word && !row.is_indented;
                self.separator.is_none() && self.is_indented && (label == Some(&0) || is_named)
            }
        };
        let is_numbered = self.words == 0
            && self.counts_up
            && match self.values[..] {
                [0, _, _] => true,
                [first @ (0 | 1), ..] => label.is_none_or(|&label| label == first),
                _ => false,
            };
        let is_row = row.numeric_fields + 1 >= row.fields;
        has_corner
            && is_row
            && self.fields + 1 == row.fields
            && (is_numbered || self.numeric_fields == 0)
    }

    /// Whether it heads `rows` whose first column counts them, as a named or sliced index does.
    pub(super) fn is_header_of_counted(&self, rows: &[Line]) -> bool {
        let label = |row: &Line| row.values.first().map(|&label| i64::from(label));
        let counts =
            rows.windows(2).all(|pair| label(&pair[0]).map(|label| label + 1) == label(&pair[1]));
        let names_index = self.fields == rows[0].fields && label(&rows[0]) == Some(0);
        let lacks_corner = self.fields + 1 == rows[0].fields && self.is_indented;
        let is_table = rows
            .iter()
            .all(|row| row.is_numeric() && row.fields == rows[0].fields && row.fields > 1);
        let is_names = self.numeric_fields == 0 && self.separator == rows[0].separator;
        is_table && counts && is_names && (names_index && self.separator.is_some() || lacks_corner)
    }

    /// Its length if it is `0,1,2` and so on, which pandas writes above rows that have no labels.
    pub(super) fn column_numbers(&self, row: &Line) -> usize {
        let is_table = self.separator.is_some() && self.fields == row.fields;
        if is_table && self.words == 0 && self.counts_up && self.values.first() == Some(&0) {
            self.fields
        } else {
            0
        }
    }
}

/// A piece for each number of the token, and for each tab among them.
fn number_pieces(lexer: &Lexer<'_>, pieces: &mut Vec<Piece>) {
    if !lexer.text().contains(&b'\t') {
        return pieces.extend(lexer.numbers().iter().map(|_| Piece::Number));
    }
    for field in lexer.text().split(|&c| c == b'\t') {
        pieces.extend(
            field.split(|&c| c == b' ').filter(|word| !word.is_empty()).map(|_| Piece::Number),
        );
        pieces.push(Piece::Separator(b'\t'));
    }
    pieces.pop();
}

/// Whether a word stands where a number was meant: it has digits and no letter, or means "missing".
fn is_botched_number(word: &[u8]) -> bool {
    let missing = ["nan", "inf", "-inf", "null", "none", "na", "n/a", "#n/a"];
    let has_letter = word.iter().any(|c| is_letter(c) || *c == b'#');
    missing.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
        || is_ellipsis(word)
        || matches!(word, [b'#', b'A'..=b'Z', .., b'!' | b'?'])
        || word.iter().any(u8::is_ascii_digit) && !has_letter && !is_date(word)
}

fn is_letter(c: &u8) -> bool {
    c.is_ascii_alphabetic() || !c.is_ascii()
}

/// `2024-01` or `31/12/2024`.
fn is_date(word: &[u8]) -> bool {
    let is_dated = word.iter().all(|c| matches!(c, b'0'..=b'9' | b'-' | b'/' | b'.'));
    is_dated && word.len() >= 7 && word[0].is_ascii_digit()
}
