//! Which function of a solution a judge would call.

use super::arguments::Argument;
use super::pattern::{folded, regex, words};
use super::signature::{Holds, Parameter, Signature};
use super::text::{Definition, Scope, Source};
use crate::Limits;

/// Names that several judges or write-ups use.
const COMMON_NAMES: [&str; 4] = ["minimumHP", "minHealth", "minimumHealth", "FindMinHealth"];

/// What follows the name of a list and a dot, and what stands before it, where no type is declared.
const LIST_MEMBERS: &str = "length|size|reverse|map|reduce";
const BEFORE_LIST: &str = "in|of|len|reversed|enumerate|array";

/// The names that are looked for. Letter case and underscores do not count.
pub fn known_names() -> Vec<&'static str> {
    Limits::ALL.iter().flat_map(|limits| limits.functions).chain(&COMMON_NAMES).copied().collect()
}

pub struct Entry {
    pub name: String,
    pub scopes: Vec<Scope>,
    pub signature: Signature,
    /// What each parameter gets.
    pub arguments: Vec<Argument>,
    /// Whether the rest of the file mentions it.
    pub is_called: bool,
}

pub enum Missing {
    NoSuchName,
    /// Functions have this name, but none takes a board as a judge gives it.
    Unfit(String),
    /// No function has a known name, and any of these could be meant.
    Several(Vec<String>),
}

/// Why one of several functions with known names is less likely to be the entry, the worst first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Doubts {
    is_spelt_otherwise: bool,
    serves_another: bool,
    is_outside_solution_class: bool,
    arguments: usize,
    rank_of_name: Option<usize>,
    calls_to_itself: usize,
}

impl Entry {
    /// Finds a function with a judge's name, or else the only one that can take a board.
    pub fn find(source: &Source) -> Result<Self, Missing> {
        Self::named(source, &known_names(), None).or_else(|missing| {
            let mut found = Self::taking_a_board(source);
            match found.len() {
                0 => Err(missing),
                1 => Ok(found.remove(0)),
                _ => Err(Missing::Several(found.iter().map(Self::full_name).collect())),
            }
        })
    }

    /// Finds the function that the user names, as `method`, `Class.method` or `Class::method`.
    pub fn chosen(source: &Source, path: &str) -> Result<Self, Missing> {
        let mut names = words(path).rev();
        Self::named(source, &[names.next().ok_or(Missing::NoSuchName)?], names.next())
    }

    fn named(source: &Source, names: &[&str], owner: Option<&str>) -> Result<Self, Missing> {
        let rank = |name: &str| names.iter().position(|known| folded(known) == folded(name));
        let is_owned = |scopes: &[Scope]| {
            owner.is_none_or(|owner| {
                scopes.iter().any(|scope| words(&scope.name).any(|w| w == owner))
            })
        };
        let mut functions = source.functions(|name| rank(name).is_some());
        functions.retain(|function| is_owned(&function.scopes));
        let Some(first) = functions.first() else {
            let malformed = Self::malformed(source, |name| rank(name).is_some());
            return malformed.filter(|entry| is_owned(&entry.scopes)).ok_or(Missing::NoSuchName);
        };
        let entries = functions.iter().rev().filter_map(|function| {
            let entry = Self::new(source, function, &functions)?;
            let doubts = Doubts {
                is_spelt_otherwise: names.len() == 1 && names[0] != entry.name,
                serves_another: functions.iter().any(|other| serves(source, function, other)),
                is_outside_solution_class: entry.class() != Some("Solution"),
                arguments: entry.arguments.len(),
                rank_of_name: rank(&entry.name),
                calls_to_itself: source.calls(function, &function.name),
            };
            Some((doubts, entry))
        });
        let best = entries.min_by(|(a, _), (b, _)| a.cmp(b));
        best.map(|(_, entry)| entry).ok_or_else(|| Missing::Unfit(first.name.clone()))
    }

    /// The functions that take a board, give a value, and are no other function's helper.
    fn taking_a_board(source: &Source) -> Vec<Self> {
        let all = source.functions(|name| !name.eq_ignore_ascii_case("main"));
        // A function with no parameters is a test or a driver.
        let callers = || all.iter().filter(|caller| !caller.signature.parameters.is_empty());
        let gives_value = regex(r"\breturn\b[ \t]*[^;\s}]|=>|^[^{\n]*\)\s*->\s*[^N\s]");
        let entries = all.iter().filter_map(|function| {
            let (entry, code) =
                (Self::new(source, function, &[])?, &source.code[function.span.clone()]);
            let Parameter { name, holds, .. } = entry.board();
            let name = regex_lite::escape(name);
            let used_as_list = regex(&format!(
                r"\b{name}(?:\s*\[|\.(?:{LIST_MEMBERS}))|\b(?:{BEFORE_LIST})[\s(]+{name}\b"
            ));
            let has_helper = || all.iter().any(|helper| serves(source, helper, function));
            let is_board = *holds > Holds::Unknown || used_as_list.is_match(code) || has_helper();
            let is_helper = || callers().any(|caller| serves(source, function, caller));
            (is_board && gives_value.is_match(code) && !is_helper()).then_some(entry)
        });
        let mut entries: Vec<_> = entries.collect();
        // Overloads are one function, of which the shortest is the way in.
        entries.sort_by_key(|entry| (entry.full_name(), entry.arguments.len()));
        entries.dedup_by_key(|entry| entry.full_name());
        entries
    }

    /// A mention inside one of `fellows` does not count as a call.
    fn new(source: &Source, function: &Definition, fellows: &[Definition]) -> Option<Self> {
        let arguments = Argument::of(source, function)?;
        let is_inside =
            |place| fellows.iter().chain([function]).any(|one| one.span.contains(&place));
        let mention = regex(&format!(r"\b{}\b", function.name));
        Some(Self {
            name: function.name.clone(),
            scopes: function.scopes.clone(),
            signature: function.signature.clone(),
            arguments,
            is_called: mention.find_iter(&source.code).any(|used| !is_inside(used.start())),
        })
    }

    /// A definition with a slip in it. The compiler will say what is wrong better than we could.
    fn malformed(source: &Source, wanted: impl Fn(&str) -> bool) -> Option<Self> {
        let pattern = regex(r"(\w+)\s*(?:\(|=\s*(?:lambda|function)\b)");
        let mut names = pattern.captures_iter(&source.code).filter_map(|found| found.get(1));
        names.find_map(|name| {
            Some(Self {
                scopes: wanted(name.as_str()).then(|| source.scopes(name.start()))??,
                name: name.as_str().into(),
                signature: Signature {
                    parameters: vec![Parameter::default()],
                    has_receiver: false,
                },
                arguments: vec![Argument::Board],
                is_called: true,
            })
        })
    }

    /// The parameter that gets the board.
    pub fn board(&self) -> &Parameter {
        let at = self.arguments.iter().position(|&argument| argument == Argument::Board);
        &self.signature.parameters[at.expect("an entry takes the board")]
    }

    /// The name of each argument after `prefix`, joined.
    pub fn argument_list(&self, prefix: &str, separator: &str) -> String {
        let names = self.arguments.iter().map(|argument| format!("{prefix}{}", argument.name()));
        names.collect::<Vec<_>>().join(separator)
    }

    /// The class whose method this is.
    pub fn class(&self) -> Option<&str> {
        self.scopes.last().filter(|scope| scope.is_class).map(|scope| &*scope.name)
    }

    /// The names of its scopes, joined.
    pub fn path(&self, separator: &str) -> String {
        self.scopes.iter().map(|scope| &*scope.name).collect::<Vec<_>>().join(separator)
    }

    fn full_name(&self) -> String {
        self.class().map_or(self.name.clone(), |class| format!("{class}.{}", self.name))
    }

    pub fn has_known_name(&self) -> bool {
        known_names().into_iter().any(|name| folded(name) == folded(&self.name))
    }

    /// The judge that gave it its name.
    pub fn judge(&self) -> Option<Limits> {
        let is_mine = |name: &&str| folded(name) == folded(&self.name);
        Limits::ALL.iter().copied().find(|limits| limits.functions.iter().any(is_mine))
    }
}

fn serves(source: &Source, helper: &Definition, caller: &Definition) -> bool {
    helper.name != caller.name && source.calls(caller, &helper.name) > 0
}
