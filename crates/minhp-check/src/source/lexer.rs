//! One lexer for every language. It never fails: the compiler has the last word.

use std::ops::Range;

use super::pattern::{blank, is_among};

/// The signs of several characters, the longest first.
const SIGNS: &str =
    "=== !== ..= <= >= == != && || ++ -- += -= *= /= |= &= -> => :: := .. << >> ** //";
/// What editors' plug-ins write before and after the part of a file that they send to the judge.
const MARKERS: [[&str; 2]; 2] = [
    ["@lc code=start", "@lc code=end"],
    ["leetcode submit region begin", "leetcode submit region end"],
];

/// What sets a language's tokens apart, and the few phrases that a fix may need.
pub struct Lexicon {
    /// It starts a comment that runs to the end of its line. Where it is `//`, `/* */` is one too.
    pub line_comment: &'static str,
    /// The opening and the closing of each kind of string that may span lines.
    pub long_strings: &'static [(&'static str, &'static str)],
    /// Whether `'` quotes a string, rather than one character.
    pub has_single_quotes: bool,
    /// Whether a regular expression may stand between slashes.
    pub has_patterns: bool,
    /// The words that name no variable, with spaces between them.
    pub keywords: &'static str,
    /// Whether braces bound the scope of a name.
    pub has_blocks: bool,
    /// Whether a parameter is copied unless it has a `&`.
    pub has_references: bool,
    /// A value that is larger than any need.
    pub infinity: &'static str,
    /// The larger of `#` and `$`.
    pub larger: &'static str,
    /// The items of `$`, from the last to the first.
    pub reversed: &'static str,
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A name.
    Name,
    /// One of the lexicon's keywords.
    Keyword,
    /// A number, with any suffix.
    Number,
    /// A string or a character, with its quotes.
    Text,
    /// An operator, a bracket or other punctuation.
    Sign,
    /// A comment.
    Comment,
}

/// The least piece of code with a meaning.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// What it is.
    pub kind: Kind,
    /// How it is written.
    pub text: &'a str,
    /// Its first byte in the whole text.
    pub start: usize,
    /// Whether it is the first of its line.
    pub opens_line: bool,
}

impl Token<'_> {
    /// Its bytes in the whole text.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// A text, cut into tokens.
pub struct Code<'a> {
    /// The whole text.
    pub text: &'a str,
    /// All but the comments.
    pub tokens: Vec<Token<'a>>,
    comments: Vec<Token<'a>>,
}

impl<'a> Code<'a> {
    /// Cuts up a text.
    pub fn new(text: &'a str, lexicon: &Lexicon) -> Self {
        let mut code = Self { text, tokens: Vec::new(), comments: Vec::new() };
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (start, last) = (text.len() - rest.len(), code.tokens.last());
            let (kind, length) = lexicon.next(rest, last);
            let opens_line = last.is_none_or(|last| text[last.span().end..start].contains('\n'));
            let list = if kind == Kind::Comment { &mut code.comments } else { &mut code.tokens };
            list.push(Token { kind, text: &rest[..length], start, opens_line });
            rest = rest[length..].trim_start();
        }
        code
    }

    /// The text of a token, which is empty before the first and after the last.
    pub fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The same for the token before it.
    pub fn before(&self, index: usize) -> &'a str {
        self.at(index.wrapping_sub(1))
    }

    /// The indexes of the tokens with this text.
    pub fn find(&self, text: &str) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(move |&index| self.at(index) == text)
    }

    /// The index of the bracket that pairs with this one.
    pub fn partner(&self, index: usize) -> Option<usize> {
        let mut depth = 0;
        let is_balanced = |other: &usize| {
            depth += self.nesting(*other);
            depth == 0
        };
        match self.nesting(index) {
            1 => (index..self.tokens.len()).find(is_balanced),
            -1 => (0..=index).rev().find(is_balanced),
            _ => None,
        }
    }

    /// 1 for an opening bracket, -1 for a closing one, and else 0.
    pub fn nesting(&self, index: usize) -> i32 {
        match self.at(index) {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }

    /// Whether there is a token here, and of this kind.
    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    /// The same text, byte for byte, with spaces for its comments and strings.
    pub fn blanked(&self) -> String {
        let mut text = self.text.to_owned();
        let strings = self.tokens.iter().filter(|token| token.kind == Kind::Text);
        for noise in strings.chain(&self.comments) {
            text.replace_range(noise.span(), &blank(noise.text));
        }
        text
    }

    /// The bytes between each pair of an editor plug-in's markers.
    pub fn marked_regions(&self) -> Vec<Range<usize>> {
        let (mut regions, mut start) = (Vec::new(), None);
        for comment in &self.comments {
            let is_marker = |side: usize| MARKERS.iter().any(|it| comment.text.contains(it[side]));
            if is_marker(0) {
                start = Some(comment.span().end);
            } else if is_marker(1) {
                regions.extend(start.take().map(|start| start..comment.start));
            }
        }
        regions
    }
}

impl Lexicon {
    /// The kind and the length of the token that starts `rest`.
    fn next(&self, rest: &str, last: Option<&Token<'_>>) -> (Kind, usize) {
        let first = rest.chars().next().expect("there is some text left");
        let line = rest.lines().next().unwrap_or(rest);
        let wants_value =
            last.is_none_or(|it| it.kind == Kind::Sign && !")]}++--".contains(it.text));
        if rest.starts_with(self.line_comment) {
            (Kind::Comment, line.len())
        } else if self.line_comment == "//" && rest.starts_with("/*") {
            (Kind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
        } else if let Some((open, close)) =
            self.long_strings.iter().find(|it| rest.starts_with(it.0))
        {
            (Kind::Text, quoted(rest, open, close).unwrap_or(rest.len()))
        } else if let Some(length) = match first {
            '"' => quoted(line, "\"", "\""),
            '\'' => quoted(line, "'", "'").filter(|&length| {
                self.has_single_quotes
                    || line[1..].starts_with('\\')
                    || line[..length].chars().count() == 3
            }),
            '/' if self.has_patterns && wants_value => quoted(line, "/", "/"),
            _ => None,
        } {
            (Kind::Text, length)
        } else if first.is_ascii_digit() {
            (Kind::Number, number_length(rest))
        } else if is_in_word(first) {
            let word = &rest[..rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())];
            (if is_among(self.keywords, word) { Kind::Keyword } else { Kind::Name }, word.len())
        } else {
            let sign = SIGNS.split(' ').find(|sign| rest.starts_with(sign));
            (Kind::Sign, sign.map_or(first.len_utf8(), str::len))
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The length of a string that is closed. In a raw one, whose ends differ, a backslash is nothing.
fn quoted(text: &str, open: &str, close: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), open.len());
    while !bytes.get(at..)?.starts_with(close.as_bytes()) {
        at += if *bytes.get(at)? == b'\\' && open == close { 2 } else { 1 };
    }
    Some(at + close.len())
}

/// A point or a separator counts only before a digit, as `0..n` is three tokens.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_inside = |&at: &usize| match bytes[at] {
        b'.' | b'\'' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (0..bytes.len()).take_while(is_inside).count()
}

#[cfg(test)]
mod tests {
    use super::super::lexicons::{C, GO, JAVASCRIPT, PYTHON, RUST};
    use super::*;

    fn cut(text: &str, lexicon: &Lexicon) -> String {
        let texts: Vec<_> = Code::new(text, lexicon).tokens.iter().map(|it| it.text).collect();
        texts.join("|")
    }

    #[test]
    fn comments_and_strings_hide_what_they_hold() {
        assert_eq!(cut("a//2 # it's\n'''x\n'y'''<=b", &PYTHON), "a|//|2|'''x\n'y'''|<=|b");
        assert_eq!(cut(r#"c='"'/* " */+1'000 // x"#, &C), r#"c|=|'"'|+|1'000"#);
        assert_eq!(cut(r#"R"(a\)" b"#, &C), r#"R"(a\)"|b"#);
        assert_eq!(cut("s.split(/['\\/]/)/2/x", &JAVASCRIPT), "s|.|split|(|/['\\/]/|)|/|2|/|x");
        assert_eq!(cut("&'a x,&'b é[0..=n]", &RUST), "&|'|a|x|,|&|'|b|é|[|0|..=|n|]");
        assert_eq!(cut("x:=`\n`+1e9", &GO), "x|:=|`\n`|+|1e9");
    }

    #[test]
    fn an_unfinished_text_is_cut_all_the_same() {
        assert_eq!(cut("a \"b\nc /* d", &C), "a|\"|b|c");
        assert_eq!(cut("`é\\", &JAVASCRIPT), "`é\\");
    }

    #[test]
    fn a_marker_counts_only_in_a_comment() {
        let text = "'# @lc code=start'\n# @lc code=end\n# @lc code=start\nx\n# @lc code=end";
        let regions = Code::new(text, &PYTHON).marked_regions();
        assert_eq!(Vec::from_iter(regions.into_iter().map(|it| &text[it])), ["\nx\n"]);
    }
}
