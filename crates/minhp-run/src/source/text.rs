//! A solution's text, with its comments and strings told from its code.

use std::collections::BTreeSet;
use std::ops::Range;

use regex_lite::Captures;

use super::{Code, Kind, Lexicon, Loaded, Signature, blank, regex};

/// How a language looks. The texts are regular expressions.
pub struct Syntax {
    pub lexicon: &'static Lexicon,
    /// Directives that may look like code and are none.
    pub directives: Option<&'static str>,
    /// One import, matched where its strings are blank.
    pub import: &'static str,
    /// What a whole program cannot do without, unless any file can be run.
    pub main: Option<&'static str>,
    /// `None` if the language's harness finds the functions.
    pub functions: Option<FunctionSyntax>,
}

/// How a function looks. The texts are regular expressions.
pub struct FunctionSyntax {
    /// Up to its `(`. It captures `name`, and may capture the `path` written before the name.
    pub start: &'static str,
    /// Reads what stands between its brackets.
    pub signature: fn(&str) -> Signature,
    /// From just after its `)` to the start of its body.
    pub before_body: &'static str,
}

#[derive(Clone)]
pub struct SourceCode {
    pub text: String,
    /// The same text, byte for byte, with spaces for its comments and strings.
    pub code: String,
    pub syntax: &'static Syntax,
}

impl SourceCode {
    pub fn new(text: String, syntax: &'static Syntax) -> Self {
        let mut code = Code::new(&text, syntax.lexicon).blanked();
        if let Some(directives) = syntax.directives {
            code = regex(directives).replace_all(&code, |it: &Captures| blank(&it[0])).into();
        }
        Self { code, text, syntax }
    }

    pub fn lexed(&self) -> Code<'_> {
        Code::new(&self.text, self.syntax.lexicon)
    }

    pub fn loaded(&self) -> Loaded<'_> {
        Loaded { text: &self.text, lexicon: self.syntax.lexicon }
    }

    /// The names that it declares at the top level, in C, C++ or Go.
    pub fn declared_names(&self) -> BTreeSet<&str> {
        let code = Code::new(&self.code, self.syntax.lexicon);

        // For each open bracket, whether it only groups declarations.
        let (mut names, mut groups) = (BTreeSet::new(), Vec::new());
        for (at, token) in code.tokens.iter().enumerate() {
            let before = code.before(at);
            match code.nesting(at) {
                1 => groups.push(matches!(before, "const" | "var")),
                -1 => drop(groups.pop()),
                _ => {}
            }
            let follows_type = code.is(at.wrapping_sub(1), Kind::Keyword)
                || code.is(at.wrapping_sub(1), Kind::Name)
                || matches!(before, "*" | "&" | "," | "}" | ">" | ">>");
            let ends_name = code.is(at + 1, Kind::Keyword)
                || matches!(code.at(at + 1), "(" | "[" | "{" | "=" | ";" | ",");
            let is_declared = match groups[..] {
                [] => {
                    matches!(before, "type" | "var")
                        || (follows_type && ends_name && before != "package")
                }
                [true] => token.opens_line || before == ",",
                _ => false,
            };
            names.extend((is_declared && token.kind == Kind::Name).then_some(token.text));
        }
        names
    }

    pub fn has(&self, pattern: &str) -> bool {
        regex(pattern).is_match(&self.code)
    }

    /// Whether it could run as a whole program.
    pub fn can_start(&self) -> bool {
        self.syntax.main.is_none_or(|main| self.has(main))
    }

    pub fn is_balanced(&self) -> bool {
        let count = |bracket| self.code.matches(bracket).count();
        count('{') == count('}') && count('(') == count(')')
    }

    /// The number of the line that holds a place.
    pub fn line_at(&self, place: usize) -> usize {
        super::line_at(&self.code, place)
    }

    pub fn import_spans(&self) -> Vec<Range<usize>> {
        regex(self.syntax.import).find_iter(&self.code).map(|found| found.range()).collect()
    }

    /// What `pattern` captures in the imports, with their strings but not their comments.
    pub fn imported(&self, pattern: &str) -> Vec<String> {
        let (pattern, mut names) = (regex(pattern), Vec::new());
        let comment =
            regex(&format!("(?m)(?:^|\\s){}.*|(?s:/\\*.*?\\*/)", self.syntax.lexicon.line_comment));
        for span in self.import_spans() {
            let import = comment.replace_all(&self.text[span], "");
            names.extend(pattern.captures_iter(&import).map(|found| found[1].to_owned()));
        }
        names
    }

    /// The text with each match of `pattern` in its code replaced, outside comments and strings.
    pub fn replacing(&self, pattern: &str, with: impl Fn(&str) -> String) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for found in regex(pattern).find_iter(&self.code) {
            text += &self.text[copied..found.start()];
            text += &with(&self.text[found.range()]);
            copied = found.end();
        }
        text + &self.text[copied..]
    }

    /// Blanks a span. Every other place stays as it is.
    pub fn leave_out(&mut self, span: Range<usize>) {
        let spaces = blank(&self.text[span.clone()]);
        self.text.replace_range(span.clone(), &spaces);
        self.code.replace_range(span, &spaces);
    }
}
