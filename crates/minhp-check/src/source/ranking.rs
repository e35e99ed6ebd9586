//! How likely each function is to be the one meant. The rules are the same in every language.

use std::cmp::Reverse;

use super::arguments::{Argument, is_size};
use super::lexer::{Code, Lexicon};
use super::signature::{Holds, Signature};
use super::survey::{
    EntryPoint, FunctionSurvey, Likelihood, Scope, has_known_stem, is_known, rank_of,
};
use crate::folded;

/// A function that is not inside another.
pub struct Definition {
    /// Its own name, with no path.
    pub name: String,
    /// What it stands in, the outermost first.
    pub scopes: Vec<Scope>,
    /// What it takes.
    pub signature: Signature,
    /// From its name or its parameters to the end of its body.
    pub text: String,
    /// The line on which that starts.
    pub line: usize,
    /// A number that no other has, and that grows through the file.
    pub place: usize,
    /// Whether it is between the markers of an editor's plug-in.
    pub is_marked: bool,
}

/// A definition, with its tokens.
struct Function<'a> {
    definition: &'a Definition,
    code: Code<'a>,
}

/// Why a function is less likely to be the one meant, the worst first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Doubts {
    is_unmarked: bool,
    likelihood: Likelihood,
    serves_a_named_one: bool,
    is_outside_solution_class: bool,
    arguments: usize,
    rank_of_name: usize,
    /// People disable an attempt with an underscore at either end of its name.
    is_set_aside: bool,
    lateness: Reverse<usize>,
}

impl FunctionSurvey {
    /// Ranks the functions that were found in `text`.
    pub fn of(definitions: &[Definition], text: &str, lexicon: &Lexicon) -> Self {
        let lexed = |definition| Function::new(definition, lexicon);
        let (all, whole): (Vec<_>, _) =
            (definitions.iter().map(lexed).collect(), Code::new(text, lexicon));
        let rank = |function: &Function<'_>| {
            let entry = function.entry(&all, &whole);
            let doubts = Doubts {
                is_unmarked: !entry.is_marked,
                likelihood: entry.likelihood,
                serves_a_named_one: all.iter().any(|it| is_known(it.name()) && function.serves(it)),
                is_outside_solution_class: entry.class() != Some("Solution"),
                arguments: entry.arguments.len(),
                rank_of_name: rank_of(&entry.name).unwrap_or(usize::MAX),
                is_set_aside: entry.name.trim_matches('_') != entry.name,
                lateness: Reverse(entry.place),
            };
            (doubts, entry)
        };
        let mut ranked: Vec<_> = all.iter().map(rank).collect();
        ranked.sort_by(|(a, _), (b, _)| a.cmp(b));
        Self { entries: ranked.into_iter().map(|(_, entry)| entry).collect(), doubt: None }
    }
}

impl<'a> Function<'a> {
    fn new(definition: &'a Definition, lexicon: &Lexicon) -> Self {
        Self { definition, code: Code::new(&definition.text, lexicon) }
    }

    fn name(&self) -> &str {
        &self.definition.name
    }

    fn entry(&self, all: &[Self], whole: &Code<'_>) -> EntryPoint {
        let Definition { name, scopes, signature, line, place, .. } = self.definition;
        let own_and_named =
            all.iter().filter(|it| it.definition.place == *place || is_known(it.name()));
        let uses_in_those: usize = own_and_named.map(|it| uses(&it.code, name).count()).sum();
        // A function with no parameters is a test or a driver.
        let is_driver = |it: &Self| {
            it.definition.signature.parameters.is_empty() || it.name().eq_ignore_ascii_case("main")
        };
        let mut callers = all.iter().filter(|it| !is_driver(it));
        let mut entry = EntryPoint {
            name: name.clone(),
            scopes: scopes.clone(),
            line: *line,
            last_line: line + self.definition.text.matches('\n').count(),
            words: self.code.tokens.iter().map(|token| token.text.into()).collect(),
            place: *place,
            signature: signature.clone(),
            arguments: self.arguments().unwrap_or_default(),
            is_called: uses(whole, name).count() > uses_in_those,
            is_helper: callers.any(|caller| self.serves(caller)),
            ..EntryPoint::default()
        };
        entry.likelihood = match entry.board() {
            None => Likelihood::Unfit,
            Some(_) if is_known(name) => Likelihood::Named,
            Some(board) => {
                let is_board = board.holds > Holds::Unknown
                    || self.uses_as_list(&board.name)
                    || all.iter().any(|helper| helper.serves(self));
                match is_board && self.gives_value() && !entry.is_helper {
                    true if has_known_stem(name) => Likelihood::Variant,
                    true => Likelihood::Plain,
                    false => Likelihood::Helper,
                }
            }
        };
        entry.is_marked = entry.is_attempt() && self.definition.is_marked;
        entry
    }

    fn arguments(&self) -> Option<Vec<Argument>> {
        let parameters = &self.definition.signature.parameters;
        let order = Argument::in_order(parameters, |name| self.uses_as_list(name))?;
        // The two numbers of a recursive helper are a place on the board.
        let sizes = parameters
            .iter()
            .zip(&order)
            .filter(|(_, gets)| matches!(gets, Argument::Rows | Argument::Cols));
        let sizes: Vec<_> = sizes.map(|(size, _)| folded(&size.name)).collect();
        let [a, b] = &sizes[..] else { return Some(order) };
        let least_calls = if matches!((&**a, &**b), ("i", "j") | ("x", "y")) { 1 } else { 2 };
        (is_size(a) || self.calls(&self.definition.name) < least_calls).then_some(order)
    }

    /// How many times its body calls `name`, or passes that on.
    fn calls(&self, name: &str) -> usize {
        let opening =
            self.code.tokens.iter().position(|it| matches!(it.text, "(" | "=>" | "lambda"));
        uses(&self.code, name).filter(|&at| Some(at) > opening).count()
    }

    fn serves(&self, caller: &Self) -> bool {
        self.name() != caller.name() && caller.calls(self.name()) > 0
    }

    fn uses_as_list(&self, name: &str) -> bool {
        let code = &self.code;
        code.find(name).any(|at| match [code.before(at), code.at(at + 1)] {
            [_, "["] | ["in" | "of" | "range", _] => true,
            [_, "."] => matches!(code.at(at + 2), "length" | "size" | "reverse" | "map" | "reduce"),
            ["(", _] => matches!(code.before(at - 1), "len" | "reversed" | "enumerate" | "array"),
            _ => false,
        })
    }

    fn gives_value(&self) -> bool {
        let code = &self.code;
        code.tokens.iter().enumerate().skip(1).any(|(at, token)| match code.before(at) {
            "return" => !token.opens_line && !matches!(token.text, ";" | "}"),
            "=>" => token.text != "{",
            "->" => code.before(at - 1) == ")" && !matches!(token.text, "None" | "void"),
            before => before == "lambda",
        })
    }
}

/// Where `name` is called or passed on. The head of its definition may look like a call too.
fn uses(code: &Code<'_>, name: &str) -> impl Iterator<Item = usize> {
    code.find(name).filter(|&at| match [code.before(at), code.at(at + 1)] {
        ["def" | "function", _] => false,
        [before, after] => after == "(" || matches!(before, "(" | "::"),
    })
}
