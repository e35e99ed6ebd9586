//! What one line of the head is made of. `heading` and `literal` draw the conclusions.

use std::ops::Range;

use crate::read::error::Result;
use crate::read::text::code::{self, Parenthesis, RLabel};
use crate::read::text::number::{Flaw, group_len, is_ellipsis, is_missing};
use crate::read::text::{Decoration, Grammar, Lexer, Notation, Token, chars, latex};

/// So much of a line's text is kept.
const KEPT_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct Line {
    pub span: Range<u64>,
    /// The start of its text.
    pub text: Vec<u8>,
    pub is_comment: bool,
    /// The offset of a row with nothing in it just above.
    pub empty_row_above: Option<u64>,
    pub first_cell: Option<FirstCell>,

    /// Tokens. A botched number, such as `1.5`, `--2` or `NaN`, counts as a number.
    pub numbers: usize,
    pub words: usize,
    pub quoted: usize,
    /// The first three numbers.
    pub values: Vec<i32>,
    pub counting: Counting,
    /// Whether skipping the line would skip a number, even one inside a word such as `€5`.
    pub has_numbers: bool,
    pub names: Names,

    pub separator: Option<u8>,
    /// Fields from the first to the last that is not empty, and the empty ones before them.
    pub fields: usize,
    pub margin: usize,
    /// The fields that are just a number.
    pub numeric_fields: usize,
    pub has_inner_space: bool,
    /// Whether the empty fields before it could be walls.
    pub margin_may_be_walls: bool,

    pub has_assign: bool,
    /// Where the line goes on after a name and `=` or `:`.
    name_end: Option<u64>,
    pub has_bracket: bool,
    /// Whether a bracket opens a list of cells. The rest of the line is then left unread.
    pub has_literal: bool,
    /// Whether a short flat list stands among words, as in `Cave [-9, 9]`, and right after one.
    pub has_short_list: bool,
    pub list_follows_word: bool,
    pub opens_latex: bool,
}

/// The first token that is no separator.
pub(super) struct FirstCell {
    pub kind: Kind,
    pub offset: u64,
    /// Of a word.
    pub text: Vec<u8>,
    pub is_quoted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number,
    /// `(5)`, which may be -5 or the number of an item.
    InParentheses,
    Wall,
    Word,
    /// `[1,]` or `[,1]`.
    RLabel,
}

/// Whether each of some numbers is one more than the last.
#[derive(Default)]
pub(super) struct Counting {
    last: Option<i64>,
    is_broken: bool,
}

impl Counting {
    pub(super) fn take(&mut self, number: i64) {
        self.is_broken |= self.last.replace(number).is_some_and(|last| last + 1 != number);
    }

    pub(super) fn holds(&self) -> bool {
        !self.is_broken
    }
}

/// The words that could name a column.
#[derive(Default)]
pub(super) struct Names {
    pub count: usize,
    /// Whether one could hardly be a slip of the finger.
    pub has_long: bool,
    pub are_varied: bool,
    /// Those with digits, such as `V1`, and whether their digits count.
    pub numbered: usize,
    pub counting: Counting,
    /// Whether the last is as programs number columns, and no currency.
    pub are_usual: bool,
    last: Vec<u8>,
}

impl Names {
    fn take(&mut self, name: &[u8]) {
        self.has_long |=
            name.iter().filter(|c| c.is_ascii_alphabetic() || !c.is_ascii()).count() >= 3;
        self.are_varied |= self.count > 0 && self.last != name;
        (self.count, self.last) = (self.count + 1, name.to_vec());
        let digits = name.split(|c| !c.is_ascii_digit()).rfind(|digits| !digits.is_empty());
        if let Some(number) =
            digits.and_then(|digits| str::from_utf8(digits).ok()?.parse::<i32>().ok())
        {
            let stem = String::from_utf8_lossy(name)
                .replace(|c: char| !c.is_alphabetic(), "")
                .to_lowercase();
            self.are_usual = ["v", "x", "q", "c", "col", "column"].contains(&stem.as_str());
            self.numbered += 1;
            // `x1, y1` is as orderly as `V1, V2`.
            if self.counting.last != Some(number.into()) {
                self.counting.take(number.into());
            }
        }
    }
}

/// What a line is made of, as far as its fields go.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Number,
    Word,
    Separator(u8),
}

impl Line {
    /// Reads a line of a head that starts at `offset`, and says whether it is the last.
    pub(super) fn read(lexer: &mut Lexer<'_>, offset: u64) -> Result<(Self, bool)> {
        let start = lexer.span.end;
        // Each line is scanned in its own grammar.
        lexer.move_to(start);
        let text = chars::line(lexer.window.from(start));
        let is_latex = lexer.grammar.notation == Notation::Latex;
        let starts_with_wall = lexer.wall_len(text.trim_ascii_start()).is_some();
        let decoration =
            Decoration::of(text, lexer.grammar.notation).filter(|_| !starts_with_wall && !is_latex);
        let is_remark = matches!(text.trim_ascii_start(), [b'/', b'/', ..] | [b'%', b' ', ..]);
        let mut line = Self {
            text: text[..text.len().min(KEPT_BYTES)].to_vec(),
            is_comment: decoration == Some(Decoration::Comment) || is_remark && !is_latex,
            ..Self::default()
        };
        let inner = text.trim_ascii();
        let has_group =
            |at: usize| inner[at - 1].is_ascii_digit() && group_len(&inner[at..]).is_some();
        let groups = inner.iter().any(|&c| Grammar::groups_between(c));
        let is_hard_to_scan = groups && memchr::memchr_iter(b' ', inner).any(has_group);
        lexer.grammar.groups_by_spaces = groups;
        line.opens_latex = !is_latex
            && memchr::memchr_iter(b'\\', text).any(|at| latex::opening_len(&text[at..]).is_some());

        let (mut pieces, mut has_empty_quotes) = (Vec::new(), false);
        let end = loop {
            let before = lexer.span.end;
            let token = if is_hard_to_scan { lexer.next_alone()? } else { lexer.next()? };
            // Tabs are told apart from spaces here, and the separator is chosen once all are seen.
            let between = &lexer.window.from(before)[..(lexer.span.start - before) as usize];
            let tabs = between.iter().filter(|&&c| c == b'\t' && !is_latex);
            pieces.extend(tabs.map(|&c| Piece::Separator(c)));
            match token {
                Token::Newline | Token::End => break token,
                Token::Separator(c) => pieces.push(Piece::Separator(c)),
                Token::Word(Flaw::Empty) => has_empty_quotes = true,
                // The quotes of a string around the board.
                Token::Word(_) if matches!(lexer.text(), b"\"" | b"'") => {}
                _ => line.take_token(lexer, token, offset, &mut pieces),
            }
            if line.has_literal {
                break Token::Newline;
            }
        };
        line.span = offset + start..offset + lexer.span.start;
        line.has_literal |= line.has_short_list && line.names.count == 0;
        if has_empty_quotes && pieces.is_empty() {
            pieces.push(Piece::Number);
        }
        if decoration
            .is_none_or(|kind| kind == Decoration::Comment && line.text.trim_ascii() != b"#")
        {
            line.split(&pieces, lexer.wall.is_some_and(|wall| wall.word.is_empty()));
        }
        Ok((line, end == Token::End))
    }

    fn take_token(
        &mut self,
        lexer: &Lexer<'_>,
        token: Token,
        offset: u64,
        pieces: &mut Vec<Piece>,
    ) {
        let (word, is_first) = (lexer.text(), self.first_cell.is_none());
        let kind = match token {
            Token::Numbers if lexer.is_wall() => Kind::Wall,
            Token::Numbers if word.starts_with(b"(") => Kind::InParentheses,
            Token::Numbers => Kind::Number,
            Token::Word(flaw) if flaw == Flaw::Word && word.starts_with(b"[") => Kind::RLabel,
            Token::Word(flaw) if flaw != Flaw::Word || is_botched_number(word) => Kind::Number,
            _ => Kind::Word,
        };
        let is_quoted = word.len() > 1 && matches!(word.first(), Some(b'"' | b'\''));
        self.quoted += usize::from(is_quoted);
        self.first_cell.get_or_insert_with(|| FirstCell {
            kind,
            offset: offset + lexer.span.start,
            text: word[..word.len().min(KEPT_BYTES)].to_vec(),
            is_quoted,
        });
        if token == Token::Numbers {
            self.has_numbers |= kind != Kind::Wall;
            lexer.numbers().iter().for_each(|&value| self.counting.take(value.into()));
            self.values.extend(lexer.numbers().iter().take(3 - self.values.len()));
            return number_pieces(lexer, pieces);
        }
        if kind == Kind::Number {
            self.has_numbers |= chars::has_digit(word);
            self.counting.is_broken = true;
            return pieces.push(Piece::Number);
        }
        let follows_word =
            pieces.last() == Some(&Piece::Word) && self.name_end.is_none() && !self.has_assign;
        pieces.push(Piece::Word);
        let is_symbol = chars::folded(word).any(|(_, c)| !c.is_ascii()) && !chars::has_digit(word);
        if chars::has_letter(word)
            || is_symbol
            || is_date(word)
            || word.starts_with(b"#")
            || kind == Kind::RLabel
        {
            self.names.take(word);
            // One number may be part of a name, as in `"room 1"`.
            self.has_numbers |=
                chars::count_numbers(word) > 1 || word.contains(&b'$') && chars::has_digit(word);
        } else {
            self.has_numbers |= chars::has_digit(word);
        }
        self.has_assign |= token == Token::Assign;
        self.name_end =
            (token == Token::Assign && !self.has_numbers).then_some(offset + lexer.span.end);
        if let Token::Open(bracket) = token
            && !self.is_comment
        {
            self.has_bracket |= bracket != b'(';
            if self.opens_literal(lexer, bracket, is_first) {
                let is_short = !self.has_short_list && is_short_flat_list(lexer.window.rest());
                let is_spaced = lexer.window.before(lexer.span.start).ends_with(b" ");
                (self.has_short_list, self.has_literal) = (is_short, !is_short);
                self.list_follows_word = follows_word && is_spaced;
            }
        }
    }

    /// Whether a bracket opens a list of cells, unlike those of `Level [2]` or `Depth (m)`.
    fn opens_literal(&self, lexer: &Lexer<'_>, bracket: u8, is_first: bool) -> bool {
        let (before, after) = (lexer.window.before(lexer.span.start), lexer.window.rest());
        let near = after[..after.len().min(64)].trim_ascii_start();
        let inside = chars::folded(&after[..after.len().min(64)]).map(|(_, c)| c);
        let mut inside = inside.filter(|c| !matches!(c, b' ' | b'\t')).peekable();
        let is_value = is_first || self.has_assign;
        let starts_with_wall = lexer.wall_len(near).is_some();
        if before.ends_with(b"\\") || before.ends_with(b"\\left") {
            return false;
        }
        if bracket == b'(' {
            let kind = code::parenthesis(before, after, starts_with_wall);
            let has_comma = inside.take_while(|&c| c != b')').any(|c| c == b',');
            return kind == Parenthesis::List
                || kind == Parenthesis::Tuple && is_value && has_comma;
        }
        match inside.peek() {
            None | Some(b'[' | b'{' | b'(' | b'\n' | b'\r' | b'-') => true,
            Some(b'"' | b'\'' | b']' | b'%' | b'/') => is_value,
            Some(b'.') => is_value && near.starts_with(b"..."),
            Some(b'0'..=b'9' | b'+') => {
                is_value || inside.find(|c| !c.is_ascii_digit()) != Some(b']')
            }
            Some(_) => {
                let is_missing = is_missing(&near[..chars::word_len(near, Grammar::SPACES)]);
                is_value
                    && (starts_with_wall
                        || is_missing
                        || bracket == b'{' && code::starts_with_key(after))
            }
        }
    }

    /// Chooses the separator, and counts the fields.
    fn split(&mut self, pieces: &[Piece], empty_is_wall: bool) {
        let is_content = |piece: &Piece| !matches!(piece, Piece::Separator(_));
        let first = pieces.iter().position(is_content).unwrap_or(pieces.len());
        let end = pieces.iter().rposition(is_content).map_or(first, |last| last + 1);
        let inner = &pieces[first..end];
        let has = |pieces: &[Piece], c| pieces.contains(&Piece::Separator(c));
        let tabs_pad_commas =
            inner.windows(2).any(|pair| pair == [Piece::Separator(b','), Piece::Separator(b'\t')]);
        let between =
            b"&|;\t,".iter().find(|&&c| has(inner, c) && (c != b'\t' || !tabs_pad_commas));
        let tab_may_be_edge =
            empty_is_wall || first > 0 && (inner.len() == 1 || !inner.contains(&Piece::Number));
        let at_edge =
            || b"&|;,\t".iter().find(|&&c| has(pieces, c) && (c != b'\t' || tab_may_be_edge));
        self.separator = between.or_else(at_edge).copied();
        self.numbers = inner.iter().filter(|&&piece| piece == Piece::Number).count();
        self.words = inner.iter().filter(|&&piece| piece == Piece::Word).count();
        self.has_inner_space = inner.windows(2).any(|pair| pair.iter().all(is_content));
        (self.fields, self.numeric_fields) = (self.numbers + self.words, self.numbers);
        let Some(separator) = self.separator.map(Piece::Separator) else { return };

        // Empty cells count as far as the end of the line, if they are walls.
        let has_walls =
            empty_is_wall && self.words <= usize::from(first == 0) && self.separator != Some(b'|');
        self.margin_may_be_walls =
            empty_is_wall && first > usize::from(self.separator == Some(b'|'));
        let cells = if has_walls { &pieces[first..] } else { inner };
        if cells.is_empty() && !has_walls {
            return;
        }
        let is_numeric = |field: &&[Piece]| {
            !field.contains(&Piece::Word) && (field.contains(&Piece::Number) || empty_is_wall)
        };
        let fields = cells.split(|&piece| piece == separator);
        (self.fields, self.numeric_fields) =
            (fields.clone().count(), fields.filter(is_numeric).count());
        self.margin = pieces[..first].iter().filter(|&&piece| piece == separator).count();
    }

    /// Its fields, with the empty ones before them.
    pub(super) fn width(&self) -> usize {
        self.margin + self.fields
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.numeric_fields > 0 && self.words == 0
    }

    /// Whether it is all numbers, and the first few are cells.
    pub(super) fn is_sound(&self) -> bool {
        self.is_numeric() && self.values.len() == self.numbers.min(3)
    }

    /// Whether it is a word, and then nothing but numbers.
    pub(super) fn is_named_row(&self) -> bool {
        let is_named = self.starts_with(Kind::Word) || self.starts_with(Kind::RLabel);
        is_named
            && !self.is_comment
            && self.numeric_fields > 0
            && self.numeric_fields + 1 == self.fields
    }

    pub(super) fn starts_with(&self, kind: Kind) -> bool {
        self.first_cell.as_ref().is_some_and(|first| first.kind == kind)
    }

    /// Its first token, if that is a word.
    pub(super) fn first_word(&self) -> &[u8] {
        self.first_cell
            .as_ref()
            .filter(|first| first.kind == Kind::Word)
            .map_or(&[], |first| &first.text)
    }

    pub(super) fn is_indented(&self) -> bool {
        self.text.starts_with(b" ")
    }

    /// Whether it starts with the label that R prints before a row.
    pub(super) fn has_r_label(&self) -> bool {
        RLabel::starting(self.text.trim_ascii_start()).is_some_and(|label| label.column.is_none())
    }

    /// Whether it is `|-|-|` below a header in Markdown.
    pub(super) fn underlines(&self, above: &Line) -> bool {
        self.separator == Some(b'|')
            && self.numbers == 0
            && self.fields == above.fields
            && above.words > 0
            && self.span.start <= above.span.end + 2
            && self.text.iter().all(|c| b"|- ".contains(c))
    }

    /// Where the numbers of a line such as `levels: -3 5` start.
    pub(super) fn numbers_after_name(&self) -> Option<u64> {
        self.name_end.filter(|_| self.words == 2 && self.names.count == 1 && self.numbers > 1)
    }

    /// Where a note quotes it from. In LaTeX, a row may start on a later line than the last ended.
    pub(super) fn excerpt_start(&self) -> u64 {
        let text_end = self.span.start + self.text.len() as u64;
        let first = self.first_cell.as_ref().map(|first| first.offset);
        first.filter(|&first| first > text_end).unwrap_or(self.span.start)
    }
}

/// A piece for each number of the token, and for each tab among them.
fn number_pieces(lexer: &Lexer<'_>, pieces: &mut Vec<Piece>) {
    if let Some(separator) = lexer.grammar.separator {
        let later =
            lexer.numbers()[1..].iter().flat_map(|_| [Piece::Separator(separator), Piece::Number]);
        return pieces.extend([Piece::Number].into_iter().chain(later));
    }
    if lexer.numbers().len() == 1 || !lexer.text().contains(&b'\t') {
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

/// Whether the bracket before `text` closes soon, on the same line, with no other inside it.
fn is_short_flat_list(text: &[u8]) -> bool {
    let mut near = text.iter().take(48);
    matches!(near.find(|c| b"[]{}()\n\r;".contains(c)), Some(b']' | b'}' | b')'))
}

/// Whether a word stands where a number was meant: it has digits and no letter, or means "missing".
fn is_botched_number(word: &[u8]) -> bool {
    let is_wordy = word.iter().any(|c| c.is_ascii_alphabetic() || !c.is_ascii() || *c == b'#');
    is_missing(word) || is_ellipsis(word) || chars::has_digit(word) && !is_wordy && !is_date(word)
}

/// `2024-01`, `2024-12-31` or `31/12/2024`, perhaps in quotes.
pub(super) fn is_date(word: &[u8]) -> bool {
    let word = if let [b'"', bare @ .., b'"'] = word { bare } else { word };
    let parts = word.split(|c| b"-/.".contains(c));
    let lengths: Vec<usize> = parts.map(<[u8]>::len).take(4).collect();
    word.iter().all(|c| c.is_ascii_digit() || b"-/.".contains(c))
        && matches!(
            lengths[..],
            [4, 2] | [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4] | [2, 2, 2] | [2, 4]
        )
}
