//! A solution's text, and as much of its structure as finding a function takes.
//!
//! This is no parser. A judge takes one small file, and the compiler has the last word on it.

use std::ops::Range;

use regex_lite::Captures;

use super::pattern::{blank, regex, words};
use super::signature::Signature;

/// How a language looks. The texts are regular expressions.
pub struct Syntax {
    /// A comment or a string.
    pub noise: &'static str,
    /// A function's start, up to its `(`. It captures `name`, and may capture the `path` written
    /// before the name. An arrow function without brackets captures its `parameter` instead.
    pub function: &'static str,
    /// Reads what stands between a definition's brackets.
    pub signature: fn(&str) -> Signature,
    pub blocks: Blocks,
    /// What a whole program cannot do without, unless any file can be run.
    pub main: Option<&'static str>,
}

#[derive(PartialEq)]
pub enum Blocks {
    /// `before_body` matches from just after a definition's `)` to the start of its body.
    Braces {
        before_body: &'static str,
    },
    Indentation,
}

/// The comments, strings and characters of C and its relatives.
pub const C_NOISE: &str = r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#;

/// What may stand between a definition's `)` and its body there. No call is followed by this.
pub const C_BEFORE_BODY: &str =
    r"^\s*(?:(?:const|noexcept|override|throws[\w\s,.]+|->[^{;]+)\s*)*(?:\{|=>)";

pub struct Source {
    pub text: String,
    /// The same text, byte for byte, with spaces for its comments and strings.
    pub code: String,
    syntax: &'static Syntax,
}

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
    /// A class, rather than a namespace or an object.
    pub is_class: bool,
}

impl Source {
    pub fn new(text: String, syntax: &'static Syntax) -> Self {
        let code = regex(syntax.noise).replace_all(&text, |noise: &Captures| blank(&noise[0]));
        Self { code: code.into_owned(), text, syntax }
    }

    pub fn has(&self, pattern: &str) -> bool {
        regex(pattern).is_match(&self.code)
    }

    /// Whether it could run as a whole program.
    pub fn can_start(&self) -> bool {
        self.syntax.main.is_none_or(|main| self.has(main))
    }

    /// How many times the body of `function` calls `name`.
    pub fn calls(&self, function: &Definition, name: &str) -> usize {
        let body = &self.code[function.span.start + function.name.len()..function.span.end];
        let is_call = |&(at, _): &(usize, &str)| {
            !body[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && body[at + name.len()..].trim_start().starts_with('(')
        };
        body.match_indices(name).filter(is_call).count()
    }

    pub fn is_balanced(&self) -> bool {
        let count = |bracket| self.code.matches(bracket).count();
        count('{') == count('}') && count('(') == count(')')
    }

    /// The functions whose names are `wanted`.
    pub fn functions(&self, wanted: impl Fn(&str) -> bool) -> Vec<Definition> {
        (regex(self.syntax.function).captures_iter(&self.code))
            .filter(|start| wanted(&start["name"]))
            .filter_map(|start| self.function(&start))
            .collect()
    }

    fn function(&self, start: &Captures) -> Option<Definition> {
        let (name, after) = (start.name("name")?, start.get(0)?.end());
        let (parameters, body) = match start.name("parameter") {
            Some(only) => (only.as_str(), after),
            None => {
                let close = self.closing(after)?;
                let gap = match self.syntax.blocks {
                    Blocks::Braces { before_body } => {
                        regex(before_body).find(&self.code[close + 1..])?.end()
                    }
                    Blocks::Indentation => 0,
                };
                (&self.code[after..close], close + 1 + gap)
            }
        };
        let mut scopes = self.scopes(name.start())?;
        let path = start.name("path").map_or("", |path| path.as_str());
        scopes.extend(words(path).map(|name| Scope {
            is_class: path.contains(':') && !self.has(&format!(r"namespace\s+{name}\b")),
            name: name.into(),
        }));
        let span = name.start()..self.end_of_body(name.start(), body);
        Some(Definition {
            name: name.as_str().into(),
            scopes,
            signature: (self.syntax.signature)(parameters),
            span,
        })
    }

    /// The place of the bracket that closes the one just before `from`.
    fn closing(&self, from: usize) -> Option<usize> {
        let mut depth = 1;
        let length = self.code[from..].bytes().position(|byte| {
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            depth == 0
        });
        Some(from + length?)
    }

    fn end_of_body(&self, name: usize, body: usize) -> usize {
        if self.syntax.blocks != Blocks::Indentation && self.code[..body].ends_with('{') {
            return self.closing(body).unwrap_or(self.code.len());
        }
        let depth = indentation(self.code[..name].rsplit('\n').next().unwrap_or(""));
        let lines = self.code[body..].split_inclusive('\n').enumerate();
        let inside = lines.take_while(|&(at, line)| at == 0 || indentation(line) > depth);
        body + inside.map(|(_, line)| line.len()).sum::<usize>()
    }

    /// The classes and the like around a place, or `None` if it is inside a function.
    pub fn scopes(&self, place: usize) -> Option<Vec<Scope>> {
        let class = regex(r"\b(?:class|struct|record|impl(?:.*\bfor)?)\s+(\w+)[^=]*$");
        let other = regex(r"\b(?:namespace|mod)\s+([\w:.]+)\s*$|([\w.]+)\s*=\s*$");
        let function = regex(match self.syntax.blocks {
            Blocks::Braces { .. } => r"\)[^\n]*\s*$|=>\s*$",
            Blocks::Indentation => r"\bdef\b|^\s*\)",
        });
        let mut scopes = Vec::new();
        for header in self.headers(place) {
            if let Some(found) = class.captures(header) {
                scopes.push(Scope { name: found[1].into(), is_class: true });
            } else if let Some(found) = other.captures(header) {
                let name = found.get(1).or(found.get(2))?.as_str().into();
                scopes.push(Scope { name, is_class: false });
            } else if function.is_match(header) {
                return None;
            }
        }
        Some(scopes)
    }

    /// The text that opens each block around a place, the outermost first.
    fn headers(&self, place: usize) -> Vec<&str> {
        let mut open: Vec<&str> = Vec::new();
        let before = &self.code[..place];
        if self.syntax.blocks != Blocks::Indentation {
            for piece in before.split_inclusive(['{', '}', ';']) {
                open.extend(piece.strip_suffix('{'));
                open.truncate(open.len().saturating_sub(piece.ends_with('}').into()));
            }
        } else {
            for line in before.lines().filter(|line| !line.trim().is_empty()) {
                open.retain(|outer| indentation(outer) < indentation(line));
                open.push(line);
            }
            open.pop();
        }
        open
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
}

/// A blank line belongs to every block.
fn indentation(line: &str) -> usize {
    line.find(|c: char| !c.is_whitespace()).unwrap_or(usize::MAX)
}
