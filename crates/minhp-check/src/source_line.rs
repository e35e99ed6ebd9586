//! Lines of a solution, as its author sees them.

use std::collections::BTreeMap;
use std::fmt;

use crate::source::regex;

/// A line of the user's source, and where it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceLine {
    /// The name by which the user knows the file.
    pub file: String,
    /// In a notebook, the cell, counted from 1.
    pub cell: Option<usize>,
    /// The line in that file or cell, counted from 1.
    pub line: usize,
    /// Its text.
    pub code: String,
    /// Whether the file is one that the solution uses, and not the one that was named.
    pub is_sibling: bool,
}

/// A solution's lines, under the numbers that they have while it runs.
pub type Listing = BTreeMap<usize, SourceLine>;

impl SourceLine {
    /// The lines of a text that is run just as it was written.
    pub fn listing(file: &str, source: &str) -> Listing {
        let place = |line, code: &str| Self {
            file: file.into(),
            line,
            code: code.into(),
            ..Self::default()
        };
        (1..).zip(source.lines()).map(|(line, code)| (line, place(line, code))).collect()
    }

    /// `line 3`, or `cell 2, line 3`.
    pub fn within_file(&self) -> String {
        let cell = self.cell.map(|cell| format!("cell {cell}, ")).unwrap_or_default();
        format!("{cell}line {}", self.line)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.file, self.within_file())
    }
}

/// Of the user's frames in a crash, the innermost first, the one to name. A stack may run out on
/// any line, so then it is the call that fills it.
pub fn blamed_frame<'a, T: PartialEq>(frames: &'a [T], log: &str) -> Option<&'a T> {
    let ran_out = regex(r"(?i)RecursionError|stack.?overflow|call stack size|too much recursion")
        .is_match(log);
    let count = |frame: &&T| frames.iter().filter(|other| ran_out && other == frame).count();
    frames.iter().rev().max_by_key(count)
}
