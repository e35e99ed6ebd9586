//! The survey of a compiled language: how likely each function is to be the one meant.

use std::cmp::Reverse;

use super::arguments::Argument;
use super::definitions::Definition;
use super::pattern::regex;
use super::signature::{Holds, Parameter, Signature};
use super::survey::{EntryPoint, FunctionSurvey, Likelihood, has_known_stem, is_known, rank_of};
use super::text::SourceCode;

/// Why a function is less likely to be the one meant, the worst first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Doubts {
    is_unmarked: bool,
    likelihood: Likelihood,
    serves_a_named_one: bool,
    is_outside_solution_class: bool,
    arguments: usize,
    rank_of_name: Option<usize>,
    /// An underscore at either end of its name retires an attempt.
    is_set_aside: bool,
    lateness: Reverse<usize>,
}

impl FunctionSurvey {
    /// `None` if the language's harness makes the survey.
    pub fn by_patterns(source: &SourceCode) -> Option<Self> {
        source.syntax.functions.as_ref()?;
        let mut all = source.functions();
        all.retain(|function| !function.name.eq_ignore_ascii_case("main"));
        let named = || all.iter().filter(|function| is_known(&function.name));
        let rank = |function| {
            let entry = entry(source, function, &all);
            let doubts = Doubts {
                is_unmarked: !entry.is_marked,
                likelihood: entry.likelihood,
                serves_a_named_one: named().any(|other| serves(source, function, other)),
                is_outside_solution_class: entry.class() != Some("Solution"),
                arguments: entry.arguments.len(),
                rank_of_name: rank_of(&entry.name),
                is_set_aside: entry.name.trim_matches('_') != entry.name,
                lateness: Reverse(entry.place),
            };
            (doubts, entry)
        };
        let mut ranked: Vec<_> = all.iter().map(rank).collect();
        ranked.sort_by(|(a, _), (b, _)| a.cmp(b));
        let broken = named().next().is_none().then(|| malformed(source)).flatten();
        let entries = broken.into_iter().chain(ranked.into_iter().map(|(_, entry)| entry));
        Some(Self { entries: entries.collect(), doubt: None })
    }
}

fn entry(source: &SourceCode, function: &Definition, all: &[Definition]) -> EntryPoint {
    let Definition { name, span, .. } = function;
    let is_fellow = |other: &&Definition| other.span == *span || is_known(&other.name);
    let is_inside = |place| all.iter().filter(is_fellow).any(|one| one.span.contains(&place));
    let mention = regex(&format!(r"\b{name}\b"));
    let mut entry = EntryPoint {
        name: name.clone(),
        scopes: function.scopes.clone(),
        line: source.line_at(span.start),
        place: span.start,
        signature: function.signature.clone(),
        arguments: Argument::of(source, function).unwrap_or_default(),
        is_called: mention.find_iter(&source.code).any(|used| !is_inside(used.start())),
        ..EntryPoint::default()
    };
    entry.likelihood = match entry.board() {
        None => Likelihood::Unfit,
        Some(_) if is_known(name) => Likelihood::Named,
        Some(board) if !is_plain(source, function, board, all) => Likelihood::Helper,
        Some(_) if has_known_stem(name) => Likelihood::Variant,
        Some(_) => Likelihood::Plain,
    };
    entry.is_marked = entry.is_attempt() && source.marked_region(span.start).is_some();
    entry
}

/// Whether it takes a board, gives a value, and is no other function's helper.
fn is_plain(
    source: &SourceCode,
    function: &Definition,
    board: &Parameter,
    all: &[Definition],
) -> bool {
    let has = |pattern: &str| regex(pattern).is_match(&source.code[function.span.clone()]);
    let is_board = board.holds > Holds::Unknown
        || has(&format!(r"\b{}(?:\s*\[|\.(?:length|size))", regex_lite::escape(&board.name)))
        || all.iter().any(|helper| serves(source, helper, function));
    // A function with no parameters is a test or a driver.
    let mut callers = all.iter().filter(|caller| !caller.signature.parameters.is_empty());
    is_board
        && has(r"\breturn\b[ \t]*[^;\s}]|=>|^[^{\n]*\)\s*->")
        && !callers.any(|caller| serves(source, function, caller))
}

fn serves(source: &SourceCode, helper: &Definition, caller: &Definition) -> bool {
    helper.name != caller.name && source.calls(caller, &helper.name) > 0
}

/// A judge's function with a slip in its first line. The compiler will say what is wrong better
/// than we could.
fn malformed(source: &SourceCode) -> Option<EntryPoint> {
    regex(r"(\w+)\s*\(").captures_iter(&source.code).find_map(|found| {
        let name = found.get(1).filter(|name| is_known(name.as_str()))?;
        let after = source.closing(found.get(0)?.end()).map_or("", |at| &source.code[at + 1..]);
        let is_declaration = regex(r"^[\w\s]*;\s*(?:[^{\s]|$)").is_match(after);
        Some(EntryPoint {
            scopes: source.scopes(name.start()).filter(|_| !is_declaration)?,
            name: name.as_str().into(),
            line: source.line_at(name.start()),
            place: name.start(),
            likelihood: Likelihood::Named,
            is_marked: false,
            is_called: true,
            signature: Signature { parameters: vec![Parameter::default()], has_receiver: false },
            arguments: vec![Argument::Board],
        })
    })
}
