//! Changes to the lines of a solution, and the fix that they make.

use std::ops::Range;

use crate::SourceLine;

/// A small change to one line.
#[derive(Clone, Debug)]
pub struct Change {
    /// The number that the line has while the solution runs.
    pub line: usize,
    /// The whole line before the change.
    pub old: String,
    /// The whole line after it. A decorator brings a line of its own.
    pub new: String,
    /// The bytes of `old` that are replaced.
    pub marked: Range<usize>,
    pub(crate) remedy: Remedy,
}

/// What a change does, where that tells one known mistake from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    /// It makes a number stand for "no way through".
    Infinity,
    /// It gives each row of a table a list of its own.
    OwnRows,
    /// It makes a recursion remember its results.
    Memo,
    /// Anything else.
    Other,
}

/// Changes that are made one after the other.
pub type Variant = Vec<Change>;

/// What the search came to.
pub enum FixOutcome {
    /// There was no search.
    NotTried,
    /// With these changes, the solution passed the whole suite.
    Found(Vec<Step>),
    /// Nothing that was tried passed.
    NotFound {
        /// How many variants that was.
        tried: usize,
        /// False if time ran out first.
        is_complete: bool,
    },
}

/// A change of a fix, as the user's own file has it.
#[derive(Clone)]
pub struct Step {
    /// What is changed.
    pub change: Change,
    /// Where that is.
    pub place: SourceLine,
    /// What ends the line in the file, which is nothing if that ends there.
    pub ending: &'static str,
}

/// The text with a variant's changes, if it has their lines. Those may have been added to, and may
/// come `added_lines` later than they did.
pub fn changed(text: &str, variant: &[Change], added_lines: usize) -> Option<String> {
    let mut lines: Vec<_> = text.split('\n').map(String::from).collect();
    for Change { line, old, new, .. } in variant {
        let line = lines.get_mut(added_lines + line - 1)?;
        let start = line.find(old)?;
        line.replace_range(start..start + old.len(), new);
    }
    Some(lines.join("\n"))
}

/// One step for each line that a fix changes. Its mark spans all the changes to that line.
pub(crate) fn by_line(steps: &[Step]) -> Vec<Step> {
    let together = |same: &[Step]| {
        let mut first = same[0].clone();
        if let [_, .., last] = same {
            let Change { old, new, marked, .. } = &mut first.change;
            new.clone_from(&last.change.new);
            let start = shared_bytes(old.chars().zip(new.chars()));
            let end = old.len() - shared_bytes(old.chars().rev().zip(new.chars().rev()));
            *marked = marked.start.min(start)..marked.end.max(end);
        }
        first
    };
    steps.chunk_by(|a, b| a.change.line == b.change.line).map(together).collect()
}

fn shared_bytes(pairs: impl Iterator<Item = (char, char)>) -> usize {
    pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

#[test]
fn two_changes_to_one_line_are_marked_in_the_line_as_it_was() {
    let step = |old: &str, new: &str, marked| Step {
        change: Change { line: 1, old: old.into(), new: new.into(), marked, remedy: Remedy::Other },
        place: SourceLine::default(),
        ending: "\n",
    };
    let steps = [step("é(0 + x)", "é(10 + x)", 3..4), step("é(10 + x)", "é(10 - x)", 6..7)];
    let [Step { change, .. }] = &by_line(&steps)[..] else { panic!("the steps were not joined") };
    assert_eq!((&change.old[change.marked.clone()], &*change.new), ("0 +", "é(10 - x)"));
}
