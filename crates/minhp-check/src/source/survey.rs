//! A solution's functions, and the choice among them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::arguments::Argument;
use super::pattern::words;
use super::signature::{Parameter, Signature};
use crate::{Limits, folded, function_names};

/// Every function that is not inside another, the likeliest first.
#[derive(Default)]
pub struct FunctionSurvey {
    /// The functions.
    pub entries: Vec<EntryPoint>,
    /// Why a failure would prove nothing, if there is such a reason.
    pub doubt: Option<String>,
}

/// A function that a judge might call.
#[derive(Default)]
pub struct EntryPoint {
    /// Its own name, with no path.
    pub name: String,
    /// What it stands in, the outermost first.
    pub scopes: Vec<Scope>,
    /// The line on which it starts.
    pub line: usize,
    /// The line on which it ends.
    pub last_line: usize,
    /// Every word in it.
    pub words: BTreeSet<String>,
    /// How likely it is to be the one meant.
    pub likelihood: Likelihood,
    /// Whether it is an attempt between the markers of an editor's plug-in.
    pub is_marked: bool,
    /// Whether the rest of the file calls it.
    pub is_called: bool,
    /// Whether a function calls it that is no test or driver.
    pub is_helper: bool,
    /// Its first byte if patterns found it, and else its index in the loader's list.
    pub place: usize,
    /// What it takes.
    pub signature: Signature,
    /// What each parameter gets.
    pub arguments: Vec<Argument>,
    /// What its loader must be told to call it, in a language that has one.
    pub choice: Value,
}

/// A class or a namespace.
#[derive(Clone)]
pub struct Scope {
    /// As it is written.
    pub name: String,
    /// A class, rather than a namespace.
    pub is_class: bool,
}

/// How likely a function is to be the one meant.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    /// It has a judge's name.
    Named,
    /// It is `Plain`, and its name begins with a judge's.
    Variant,
    /// It takes a board, gives a value, and is no other function's helper.
    Plain,
    /// It could be given a board.
    Helper,
    /// It takes something else.
    #[default]
    Unfit,
}

/// Why there is no function to call.
pub enum Missing {
    /// None has the name that was wanted, or a known one.
    NoSuchName,
    /// Functions have this name, but none takes a board as a judge gives it.
    Unfit(String),
    /// No function has a known name, and any of these could be meant.
    Several(Vec<String>),
}

impl FunctionSurvey {
    /// The function that the user names, or else the one that a judge would call.
    pub fn choose(&self, wanted: Option<&str>) -> Result<&EntryPoint, Missing> {
        if let Some(wanted) = wanted {
            return self.named(wanted);
        }
        let best = self.entries.first().filter(|best| best.is_attempt());
        // Another function's answers would say nothing of the one that a judge calls.
        let is_unmatched = |unfit: &&EntryPoint| {
            let is_matched = |best: &EntryPoint| {
                unfit.is_helper || best.is_marked || best.likelihood == Likelihood::Named
            };
            is_known(&unfit.name) && !unfit.is_fit() && !best.is_some_and(is_matched)
        };
        if let Some(unfit) = self.entries.iter().find(is_unmatched) {
            return Err(Missing::Unfit(unfit.name.clone()));
        }
        let best = best.ok_or(Missing::NoSuchName)?;
        let mut peers = self.attempts();
        peers.retain(|peer| peer.is_attempt() && peer.is_marked == best.is_marked);
        if best.likelihood == Likelihood::Plain && peers.iter().any(|peer| peer.name != best.name) {
            return Err(Missing::Several(peers.iter().map(|peer| self.label(peer)).collect()));
        }
        Ok(best)
    }

    /// `wanted` is `name`, `Class.name` or `Class::name`, or `name@2` for the second of that name.
    fn named(&self, wanted: &str) -> Result<&EntryPoint, Missing> {
        if let Some(entry) = self.attempts().into_iter().find(|it| self.numbered(it) == wanted) {
            return Ok(entry);
        }
        let mut names = words(wanted).rev();
        let (name, owner) = (names.next().ok_or(Missing::NoSuchName)?, names.next());
        let is_meant = |entry: &&EntryPoint| {
            let mut owners = entry.scopes.iter().flat_map(|scope| words(&scope.name));
            folded(&entry.name) == folded(name) && owner.is_none_or(|it| owners.any(|o| o == it))
        };
        let meant = self.entries.iter().filter(is_meant);
        match meant.min_by_key(|entry| (!entry.is_fit(), entry.name != name)) {
            Some(entry) if entry.is_fit() => Ok(entry),
            Some(entry) => Err(Missing::Unfit(entry.name.clone())),
            None => Err(Missing::NoSuchName),
        }
    }

    /// The functions that are worth naming to the user, in the order of the file.
    pub fn attempts(&self) -> Vec<&EntryPoint> {
        let is_listed =
            |it: &&EntryPoint| it.is_attempt() || (it.is_fit() && has_known_stem(&it.name));
        let mut attempts: Vec<_> = self.entries.iter().filter(is_listed).collect();
        attempts.sort_by_key(|entry| (entry.line, entry.place));
        attempts
    }

    /// The shortest words for `--function` that mean this function and no other attempt.
    pub fn label(&self, entry: &EntryPoint) -> String {
        let mut others = self.attempts();
        others.retain(|other| other.place != entry.place && other.name == entry.name);
        match entry.class() {
            _ if others.is_empty() => entry.name.clone(),
            Some(class) if others.iter().all(|other| other.class() != Some(class)) => {
                format!("{class}.{}", entry.name)
            }
            _ => self.numbered(entry),
        }
    }

    fn numbered(&self, entry: &EntryPoint) -> String {
        let namesakes = self.attempts().into_iter().filter(|other| other.name == entry.name);
        let before = namesakes.take_while(|other| other.place != entry.place).count();
        format!("{}@{}", entry.name, before + 1)
    }

    /// The lines of the functions that `entry` does not use, at any remove.
    pub fn idle_lines(&self, entry: &EntryPoint) -> Vec<RangeInclusive<usize>> {
        let (mut used, mut idle): (Vec<_>, Vec<_>) = self.entries.iter().partition(|other| {
            other.place == entry.place
                || other.name == "__init__"
                || other.class() == Some(&other.name)
        });
        let is_rival = |other: &EntryPoint| {
            other.name == entry.name && other.is_attempt() && other.arguments == entry.arguments
        };
        while let Some(at) = idle
            .iter()
            .position(|it| !is_rival(it) && used.iter().any(|user| user.words.contains(&it.name)))
        {
            used.push(idle.swap_remove(at));
        }
        idle.retain(|other| {
            used.iter().all(|it| it.last_line < other.line || other.last_line < it.line)
        });
        idle.into_iter().map(|other| other.line..=other.last_line).collect()
    }

    /// The judge that a function is for. With no judge's name, it takes that of another in the file.
    pub fn judge(&self, entry: &EntryPoint) -> Option<Limits> {
        let named = self.entries.iter().filter(|other| other.likelihood == Likelihood::Named);
        let mut names = [entry].into_iter().chain(named).map(|it| &it.name);
        Limits::of_function(names.find(|name| has_known_stem(name))?)
    }
}

impl EntryPoint {
    /// Whether it could be meant as a whole solution.
    pub fn is_attempt(&self) -> bool {
        self.likelihood <= Likelihood::Plain
    }

    fn is_fit(&self) -> bool {
        self.likelihood != Likelihood::Unfit
    }

    /// The parameter that gets the board.
    pub fn board(&self) -> Option<&Parameter> {
        let at = self.arguments.iter().position(|&argument| argument == Argument::Board)?;
        self.signature.parameters.get(at)
    }

    /// The board's type as it is written, if it is.
    pub fn board_type(&self) -> &str {
        self.board().map_or("", |board| &board.declared_type)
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
}

/// The place of a name among the judges' names.
pub fn rank_of(name: &str) -> Option<usize> {
    function_names().into_iter().position(|known| folded(known) == folded(name))
}

/// Whether some judge gives its function this name.
pub fn is_known(name: &str) -> bool {
    rank_of(name).is_some()
}

/// Whether a name begins with a known one.
pub fn has_known_stem(name: &str) -> bool {
    function_names().into_iter().any(|known| folded(name).starts_with(&folded(known)))
}
