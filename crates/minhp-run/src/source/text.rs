//! A solution's text, with its comments and strings told from its code.

use std::ops::Range;

use regex_lite::Captures;

use super::pattern::{blank, regex};
use super::signature::Signature;

/// What editors' plug-ins write around the part of a file that they send to the judge.
const MARKER: &str = r"(?://|#).*(?:@lc code=|leetcode submit region )(start|begin|end)";

/// How a language looks. The texts are regular expressions.
pub struct Syntax {
    /// What starts a comment that runs to the end of its line.
    pub comment: &'static str,
    /// Any other comment, a string, or whatever else may look like code and is none.
    pub noise: &'static str,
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
        let noise = regex(&format!("{}.*|{}", syntax.comment, syntax.noise));
        let code = noise.replace_all(&text, |noise: &Captures| blank(&noise[0]));
        Self { code: code.into_owned(), text, syntax }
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
        1 + self.code.bytes().take(place).filter(|&byte| byte == b'\n').count()
    }

    pub fn import_spans(&self) -> Vec<Range<usize>> {
        regex(self.syntax.import).find_iter(&self.code).map(|found| found.range()).collect()
    }

    /// What `pattern` captures in the imports, with their strings but not their comments.
    pub fn imported(&self, pattern: &str) -> Vec<String> {
        let (pattern, mut names) = (regex(pattern), Vec::new());
        let comment = regex(&format!("(?m)(?:^|\\s){}.*|(?s:/\\*.*?\\*/)", self.syntax.comment));
        for span in self.import_spans() {
            let import = comment.replace_all(&self.text[span], "");
            names.extend(pattern.captures_iter(&import).map(|found| found[1].to_owned()));
        }
        names
    }

    /// The text between the pair of markers around a place.
    pub fn marked_region(&self, place: usize) -> Option<Range<usize>> {
        let mut start = None;
        for marker in regex(MARKER).captures_iter(&self.text) {
            let at = marker.get(0)?.start();
            if at > place {
                return start.filter(|_| &marker[1] == "end").map(|start| start..at);
            }
            start = (&marker[1] != "end").then_some(at);
        }
        None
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
