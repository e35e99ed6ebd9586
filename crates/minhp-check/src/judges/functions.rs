//! The names that judges and write-ups give the function.

use std::collections::BTreeSet;

use super::Limits;

/// Names that several judges or write-ups use.
const COMMON_NAMES: [&str; 4] = ["minimumHP", "minHealth", "minimumHealth", "FindMinHealth"];

/// The names that are looked for, the most telling first.
pub fn function_names() -> Vec<&'static str> {
    let mut seen = BTreeSet::new();
    let names = Limits::ALL.iter().flat_map(|limits| limits.functions).chain(&COMMON_NAMES);
    names.copied().filter(|&name| seen.insert(name)).collect()
}

/// A name without its letter case and underscores, which do not count.
pub fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

impl Limits {
    /// The judge that gave a function its name. Another attempt may add to that, as in `minPoints2`.
    pub fn of_function(name: &str) -> Option<Self> {
        let is_stem = |known: &&str| folded(name).starts_with(&folded(known));
        Self::ALL.iter().copied().find(|limits| limits.functions.iter().any(is_stem))
    }
}
