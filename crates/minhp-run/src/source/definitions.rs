//! The functions of a language with braces, and the classes around them.
//!
//! This is no parser, as the compiler has the last word. Asking that would take a build that
//! succeeds, and a file often builds only once it is known which function it is for.

use regex_lite::Captures;

use super::text::SourceCode;
use super::{Definition, FunctionSurvey, Scope, Signature, is_known, regex, words};

/// What may stand before a body in C and its relatives. No call is followed by this.
pub const C_BEFORE_BODY: &str =
    r"^\s*(?:(?:const|noexcept|override|final|throws[\w\s,.]+|->[^{;]+)\s*)*(?:\{|=>)";
/// The end of the text that opens a class. It captures the name, which may be in any script.
pub const CLASS: &str =
    r"\b(?:class|struct|record|interface|enum|impl(?:.*\bfor)?)\s+([\w\x80-\x{10FFFF}]+)[^=]*$";

impl SourceCode {
    /// `None` if the language has a loader, which lists the functions.
    pub fn survey(&self) -> Option<FunctionSurvey> {
        self.syntax.functions.as_ref()?;
        let mut all = self.functions();
        if !all.iter().any(|function| is_known(&function.name)) {
            all.extend(self.malformed());
        }
        Some(FunctionSurvey::of(&all, &self.code, self.syntax.lexicon))
    }

    /// A judge's function with a slip in its first line. The compiler will say what is wrong better
    /// than we could.
    fn malformed(&self) -> Option<Definition> {
        regex(r"(\w+)\s*\(").captures_iter(&self.code).find_map(|found| {
            let name = found.get(1).filter(|name| is_known(name.as_str()))?;
            let after = self.closing(found.get(0)?.end()).map_or("", |at| &self.code[at + 1..]);
            let is_declaration = regex(r"^[\w\s]*;\s*(?:[^{\s]|$)").is_match(after);
            Some(Definition {
                name: name.as_str().into(),
                scopes: self.scopes(name.start()).filter(|_| !is_declaration)?,
                signature: Signature::type_first("board"),
                text: String::new(),
                line: self.line_at(name.start()),
                place: name.start(),
                is_marked: false,
            })
        })
    }

    pub fn functions(&self) -> Vec<Definition> {
        let Some(syntax) = &self.syntax.functions else { return Vec::new() };
        let (before_body, regions) = (regex(syntax.before_body), self.lexed().marked_regions());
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
                text: self.code[name.start()..end.unwrap_or(self.code.len())].into(),
                line: self.line_at(name.start()),
                place: name.start(),
                is_marked: regions.iter().any(|region| region.contains(&name.start())),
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
