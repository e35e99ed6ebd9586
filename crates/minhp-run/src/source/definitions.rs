//! The functions of a language with braces, and the classes around them.
//!
//! This is no parser, as the compiler has the last word. Asking that would take a build that
//! succeeds, and a file often builds only once it is known which function it is for.

use std::ops::Range;

use regex_lite::Captures;

use super::pattern::{regex, words};
use super::signature::Signature;
use super::text::SourceCode;

/// What may stand before a body in C and its relatives. No call is followed by this.
pub const C_BEFORE_BODY: &str =
    r"^\s*(?:(?:const|noexcept|override|final|throws[\w\s,.]+|->[^{;]+)\s*)*(?:\{|=>)";
/// The end of the text that opens a class. It captures the name, which may be in any script.
pub const CLASS: &str =
    r"\b(?:class|struct|record|interface|enum|impl(?:.*\bfor)?)\s+([\w\x80-\x{10FFFF}]+)[^=]*$";

/// A function that is not inside another.
pub struct Definition {
    pub name: String,
    /// What it stands in, the outermost first.
    pub scopes: Vec<Scope>,
    pub signature: Signature,
    /// From its name to the end of its body.
    pub span: Range<usize>,
}

#[derive(Clone)]
pub struct Scope {
    pub name: String,
    /// A class, rather than a namespace.
    pub is_class: bool,
}

impl SourceCode {
    /// How many times the body of `function` calls `name`.
    pub fn calls(&self, function: &Definition, name: &str) -> usize {
        let body = &self.code[function.span.start + function.name.len()..function.span.end];
        let is_call = |&(at, _): &(usize, &str)| {
            !body[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && body[at + name.len()..].trim_start().starts_with('(')
        };
        body.match_indices(name).filter(is_call).count()
    }

    pub fn functions(&self) -> Vec<Definition> {
        let Some(syntax) = &self.syntax.functions else { return Vec::new() };
        let before_body = regex(syntax.before_body);
        let function = |start: Captures| {
            let (name, after) = (start.name("name")?, start.get(0)?.end());
            let close = self.closing(after)?;
            let body = close + 1 + before_body.find(&self.code[close + 1..])?.end();
            let mut scopes = self.scopes(name.start())?;
            let path = start.name("path").map_or("", |path| path.as_str());
            scopes.extend(words(path).map(|name| Scope {
                is_class: path.contains(':') && !self.has(&format!(r"namespace\s+{name}\b")),
                name: name.into(),
            }));
            let end = if self.code[..body].ends_with('{') {
                self.closing(body)
            } else {
                self.code[body..].find(';').map(|length| body + length)
            };
            Some(Definition {
                name: name.as_str().into(),
                scopes,
                signature: (syntax.signature)(&self.code[after..close]),
                span: name.start()..end.unwrap_or(self.code.len()),
            })
        };
        regex(syntax.start).captures_iter(&self.code).filter_map(function).collect()
    }

    /// The place of the bracket that closes the one just before `from`.
    pub fn closing(&self, from: usize) -> Option<usize> {
        let mut depth = 1;
        let length = self.code[from..].bytes().position(|byte| {
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            depth == 0
        });
        Some(from + length?)
    }

    /// The classes and the like around a place, or `None` if it is inside a function.
    pub fn scopes(&self, place: usize) -> Option<Vec<Scope>> {
        let mut headers: Vec<&str> = Vec::new();
        for piece in self.code[..place].split_inclusive(['{', '}', ';']) {
            headers.extend(piece.strip_suffix('{'));
            headers.truncate(headers.len().saturating_sub(piece.ends_with('}').into()));
        }
        let (class, namespace) =
            (regex(CLASS), regex(r"\b(?:namespace|mod)\s+([\w:.\x80-\x{10FFFF}]+)\s*$"));
        let function = regex(r"\)[^\n]*\s*$|=>\s*$");
        let mut scopes = Vec::new();
        for header in headers {
            if let Some(found) = class.captures(header) {
                scopes.push(Scope { name: found[1].into(), is_class: true });
            } else if let Some(found) = namespace.captures(header) {
                scopes.push(Scope { name: found[1].into(), is_class: false });
            } else if function.is_match(header) {
                return None;
            }
        }
        Some(scopes)
    }
}
