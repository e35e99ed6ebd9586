//! Just enough grammar to change code: operands, expressions and variables.
//!
//! It may be wrong at no risk. A change that makes no sense fails to build, or to pass.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};

use crate::source::{Code, Kind, Lexicon, is_among};

/// The first words of lines that only bring in names.
const IMPORTS: &str = "from import package use using";
/// The types whose `<` is no comparison, besides those with a capital.
const TEMPLATES: &str = "array deque function greater make_pair map numeric_limits pair \
    priority_queue queue set stack static_cast template tuple unordered_map unordered_set vector";
/// What ends a sum.
const AFTER_SUM: &str = ", ; ) ] } { : ? = < <= > >= == != === !== && || << >> .. ..= \
    and as else for if in is or";
/// What may stand before a value.
const BEFORE_VALUE: &str = "= := += -= ( [ , ? : + - * < <= > >= == != === !== && || << .. ..= => \
    and else if in or return while";

/// How a name is used. One is swapped only for another of the same usage.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Usage {
    Number,
    /// It takes this many indexes.
    Table(usize),
    /// A function, a type or an object.
    Other,
}

impl Usage {
    pub fn is_table(self) -> bool {
        matches!(self, Self::Table(_))
    }
}

/// The tokens of a solution, with what is known of each.
pub struct Grammar<'a> {
    code: Code<'a>,
    pub lexicon: &'a Lexicon,
    /// For each token, whether it is part of a type or an import, and so is left alone.
    pub is_inert: Vec<bool>,
    /// Each name's usage, and the first token that has it.
    names: BTreeMap<&'a str, (Usage, usize)>,
}

impl<'a> Deref for Grammar<'a> {
    type Target = Code<'a>;

    fn deref(&self) -> &Code<'a> {
        &self.code
    }
}

impl<'a> Grammar<'a> {
    pub fn new(text: &'a str, lexicon: &'a Lexicon) -> Self {
        let code = Code::new(text, lexicon);
        let is_inert = vec![false; code.tokens.len()];
        let mut grammar = Self { code, lexicon, is_inert, names: BTreeMap::new() };
        for at in 0..grammar.tokens.len() {
            if let Some(end) = grammar.import_end(at).or_else(|| grammar.type_end(at)) {
                grammar.is_inert[at..end].fill(true);
            } else if grammar.is(at, Kind::Name) && !grammar.is_inert[at] && !grammar.is_member(at)
            {
                let (name, usage) = (grammar.at(at), grammar.usage_at(at));
                let (known, _) = grammar.names.entry(name).or_insert((usage, at));
                *known = if usage > *known { usage } else { *known };
            }
        }
        grammar
    }

    fn import_end(&self, at: usize) -> Option<usize> {
        let is_import = is_among(IMPORTS, self.at(at)) || self.reads(at, &["#", "include"]);
        (is_import && self.tokens[at].opens_line).then(|| self.line_end(at))
    }

    /// The end of a template with its arguments.
    fn type_end(&self, at: usize) -> Option<usize> {
        let name = self.at(at);
        let is_class = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        if self.at(at + 1) != "<" || !(is_class || name == "::" || is_among(TEMPLATES, name)) {
            return None;
        }
        let mut depth = 0;
        let last = (at + 1..self.line_end(at)).find(|&next| {
            let count = |sign| self.at(next).matches(sign).count() as i32;
            depth += count('<') - count('>');
            depth <= 0
        });
        last.map(|last| last + 1)
    }

    fn usage_at(&self, at: usize) -> Usage {
        let is_type = self.is(at + 1, Kind::Name) && !self.tokens[at + 1].opens_line;
        let is_constructed = self.before(at).ends_with('>') && self.is_inert[at - 1];
        match self.at(at + 1) {
            "[" => {
                let after =
                    |&open: &usize| Some(self.partner(open)? + 1).filter(|&it| self.at(it) == "[");
                Usage::Table(std::iter::successors(Some(at + 1), after).count())
            }
            _ if self.at(at).starts_with("INT_") => Usage::Other,
            "(" if is_constructed => Usage::Table(1),
            "." if is_among("len length Length size", self.at(at + 2)) => Usage::Table(1),
            "." if is_among("max min", self.at(at + 2)) && self.at(at).len() < 4 => Usage::Number,
            "(" | "." | "::" | "!" | "<<" | ">>"
                if self.before(at) != ">>" && self.before(at) != "<<" =>
            {
                Usage::Other
            }
            _ if is_type || is_among("class struct impl new", self.before(at)) => Usage::Other,
            _ => Usage::Number,
        }
    }

    /// Whether these tokens come next.
    pub fn reads(&self, at: usize, texts: &[&str]) -> bool {
        (at..).zip(texts).all(|(at, text)| self.at(at) == *text)
    }

    /// The text of some tokens, with what stands between them.
    pub fn slice(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.bytes(tokens)]
    }

    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].span().end
    }

    /// The first token of the next line.
    pub fn line_end(&self, at: usize) -> usize {
        (at + 1..self.tokens.len())
            .find(|&next| self.tokens[next].opens_line)
            .unwrap_or(self.tokens.len())
    }

    /// Whether a `[` opens an index or a size, rather than a list.
    pub fn is_subscript(&self, at: usize) -> bool {
        self.ends_value(at.wrapping_sub(1)) || is_among("int long", self.before(at))
    }

    pub fn is_member(&self, at: usize) -> bool {
        matches!(self.before(at), "." | "::" | "->")
    }

    /// Whether a value ends here, so that a sign after it has two operands.
    pub fn ends_value(&self, at: usize) -> bool {
        self.is(at, Kind::Name)
            || self.is(at, Kind::Number)
            || matches!(self.at(at), ")" | "]" | "usize" | "i32")
    }

    /// The end of the operand that starts here, with its members, indexes and arguments.
    pub fn operand_end(&self, at: usize) -> Option<usize> {
        let mut end = match self.at(at) {
            "-" if !self.ends_value(at.wrapping_sub(1)) => return self.operand_end(at + 1),
            "(" => self.partner(at)? + 1,
            _ if self.is(at, Kind::Name) || self.is(at, Kind::Number) => at + 1,
            _ => return None,
        };
        loop {
            end = match self.at(end) {
                "." | "::" | "->" if self.is(end + 1, Kind::Name) => end + 2,
                "(" | "[" if !self.tokens[end].opens_line => self.partner(end)? + 1,
                _ => return Some(end),
            }
        }
    }

    /// The end of the sum that starts here.
    pub fn sum_end(&self, at: usize) -> Option<usize> {
        let mut end = self.operand_end(at)?;
        while end < self.tokens.len()
            && !self.tokens[end].opens_line
            && !is_among(AFTER_SUM, self.at(end))
        {
            end = if self.nesting(end) == 1 { self.partner(end)? + 1 } else { end + 1 };
        }
        Some(end)
    }

    /// The operand that starts here, if its value is read.
    pub fn value(&self, at: usize) -> Option<Range<usize>> {
        let end = self.operand_end(at)?;
        let is_tail = self.tokens[at].opens_line && self.at(end) == "}";
        let is_read = !is_among("= := += -= ++ -- =>", self.at(end)) && !self.is_new(at);
        let is_call = self.at(at) == "("
            && !self.ends_value(at.wrapping_sub(1))
            && self.is(at.wrapping_sub(1), Kind::Keyword);
        (is_read && !is_call && (is_tail || is_among(BEFORE_VALUE, self.before(at))))
            .then_some(at..end)
    }

    /// The sum that starts here, if all of it is assigned or returned.
    pub fn result(&self, at: usize) -> Option<Range<usize>> {
        let end = self.sum_end(at)?;
        let is_tail = self.tokens[at].opens_line && self.at(end) == "}";
        let is_whole = !is_among("= ? < <= > >= == != === !==", self.at(end));
        let is_given =
            is_among("= := ? : else return", self.before(at)) && !self.tokens[at].opens_line;
        (is_whole && (is_tail || is_given)).then_some(at..end)
    }

    /// The arguments between the bracket that opens here and its partner.
    pub fn arguments(&self, open: usize) -> Vec<Range<usize>> {
        let Some(close) = self.partner(open).filter(|&close| close > open + 1) else {
            return Vec::new();
        };
        let (mut arguments, mut start, mut at) = (Vec::new(), open + 1, open + 1);
        while at <= close {
            if (at == close || self.at(at) == ",") && at > start {
                arguments.push(start..at);
                start = at + 1;
            }
            at = if self.nesting(at) == 1 { self.partner(at).unwrap_or(close) } else { at } + 1;
        }
        arguments
    }

    /// The usage of the name here, unless it is a member or is being declared.
    pub fn usage(&self, at: usize) -> Option<Usage> {
        let is_typed = is_among("auto const int let long mut var", self.before(at))
            || self.is_inert[at.saturating_sub(1)];
        let &(usage, _) = self.names.get(self.at(at))?;
        (!self.is_member(at) && !self.is_new(at) && (!is_typed || self.tokens[at].opens_line))
            .then_some(usage)
    }

    /// Whether a variable is named here for the first time.
    fn is_new(&self, at: usize) -> bool {
        self.names
            .get(self.at(at))
            .is_some_and(|&(usage, first)| first == at && usage != Usage::Other)
    }

    /// The names with this usage that seem to be in scope here, in the order of their first mention.
    pub fn in_scope(&self, at: usize, usage: Usage) -> Vec<&'a str> {
        let mut blocks = vec![Vec::new()];
        for before in 0..at {
            match self.at(before) {
                // A function's parameters belong to its body.
                "{" if self.lexicon.has_blocks => {
                    let line =
                        (0..before).rfind(|&start| self.tokens[start].opens_line).unwrap_or(0);
                    let head = blocks.last_mut().map(|outer: &mut Vec<usize>| {
                        outer.split_off(outer.partition_point(|&it| it < line))
                    });
                    blocks.push(head.unwrap_or_default());
                }
                "}" if self.lexicon.has_blocks && blocks.len() > 1 => drop(blocks.pop()),
                name if self.names.get(name).is_some_and(|known| known.0 == usage)
                    && !self.is_member(before) =>
                {
                    blocks.last_mut().into_iter().for_each(|block| block.push(before));
                }
                _ => {}
            }
        }
        let mut names: Vec<_> = blocks.concat().into_iter().map(|at| self.at(at)).collect();
        names.sort_by_key(|name| self.names[name].1);
        names.dedup();
        // C and C++ take `int j = j`, and what was left in memory may pass by luck.
        let uninitialised = self.being_initialised(at);
        names.retain(|&name| Some(name) != uninitialised);
        names
    }

    /// The variable whose declaration this token helps to give a value.
    fn being_initialised(&self, at: usize) -> Option<&'a str> {
        let sign =
            (1..at).rfind(|&it| is_among("= ;", self.at(it)) || self.tokens[it + 1].opens_line)?;
        let is_declared = self.usage(sign - 1).is_none() && !self.is_member(sign - 1);
        (self.at(sign) == "=" && is_declared).then(|| self.before(sign))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::lexicons::C;

    #[test]
    fn a_variable_is_not_offered_for_its_own_first_value() {
        for (text, expected) in [
            ("int f(int n) { for (int j = 7; j < n; j++); }", &["n"][..]),
            ("int f(int n) { for (int j = 0; ; ) ; for (int j = 7; ; ) ; }", &["n"]),
            ("int f(int n) { int i = 0, j = n ? 7 : 0; }", &["n", "i"]),
            ("int f(int n) { int j = 0; j = 7; }", &["n", "j"]),
        ] {
            let grammar = Grammar::new(text, &C);
            let seven = grammar.find("7").next().unwrap();
            assert_eq!(grammar.in_scope(seven, Usage::Number), expected, "{text}");
        }
    }
}
