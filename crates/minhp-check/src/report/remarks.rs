//! Sentences that only some reports need.

use std::time::Duration;

use minhp::{Board, Format};

use super::{Report, seconds};
use crate::wording::listed;
use crate::{Certainty, Fault, Limits, Reply, Role, Subject, Timing};

/// A shorter time is mostly noise.
const NOTICEABLE: Duration = Duration::from_millis(50);

impl Report<'_> {
    /// Failing at once suggests a main that was written for some other input.
    pub(super) fn layout_reminder(&self, fault: &Fault) -> Option<String> {
        let Role::Program { is_certain, function, .. } = &self.subject.role else { return None };
        let is_unexplained = fault.mistake.is_none() && self.miscount(fault).is_none();
        let prints_words = matches!(fault.attempt.reply, Reply::Other(_));
        (fault.passed < 3 && is_unexplained && (!is_certain || prints_words)).then(|| {
            let alone = function
                .as_ref()
                .map(|name| format!(" To check only the function, add --function {name}."));
            format!(
                "A whole program reads each board's size and rows, with or without the number of \
                 boards first, and prints one answer a line and nothing else.{}",
                alone.unwrap_or_default()
            )
        })
    }
}

/// How the languages, and their harnesses, write the absence of a value.
const NOTHING: [&str; 5] = ["None", "undefined", "null", "()", "nothing"];

/// What to tell a function that gave no value.
pub fn no_value(Fault { board, attempt, .. }: &Fault) -> Option<&'static str> {
    let answer = board.min_health().to_string();
    let prints_answer =
        attempt.printed.split(|c: char| !c.is_ascii_digit() && c != '-').any(|it| it == answer);
    matches!(&attempt.reply, Reply::Other(text) if NOTHING.contains(&&**text)).then_some(if prints_answer {
        "The function returns nothing. It prints the answer, but a judge sees only what is returned."
    } else {
        "The function returns nothing on this board. Every way through it must return the answer."
    })
}

/// For a program that was checked in a layout that its judge does not send.
pub fn other_layout(Subject { role, limits, .. }: &Subject) -> Option<String> {
    let Role::Program { format, .. } = *role else { return None };
    let (reads, sends) = if format == Format::Judge { ("a", "none") } else { ("no", "one") };
    // The other judges call a function, and have no layout of their own.
    (format != limits.format && limits.functions.is_empty()).then(|| {
        format!(
            "The program expects {reads} number of boards on the first line, and was checked so. \
             Mind that {limits} sends {sends}."
        )
    })
}

pub fn where_right(judges: &[Limits]) -> String {
    let names: Vec<_> = judges.iter().map(|limits| limits.name).collect();
    let Some(width) = names.iter().map(|name| name.len()).max() else { return String::new() };
    let flag = |limits: &Limits| {
        format!("  --limits {:width$}  {}\n", limits.name, limits.summary_of_boards())
    };
    let whose = if judges.len() == 1 { "that is" } else { "one of those is" };
    let opening = format!(
        "It is right within the {} limits. If {whose} your judge, add:",
        listed(&names, "and")
    );
    opening + "\n" + &judges.iter().map(flag).collect::<String>()
}

pub fn summary_of(board: &Board<'_>) -> String {
    let cells = board.cells();
    let (low, high) = (cells.iter().min().unwrap_or(&0), cells.iter().max().unwrap_or(&0));
    let range =
        if low == high { format!("are all {low}") } else { format!("run from {low} to {high}") };
    format!("That is too large to print. The board's cells {range}.")
}

/// The last few, which show the trend.
pub fn timings(timings: &[Timing]) -> String {
    let row = |Timing { size: (rows, cols), time }: &Timing| {
        format!("{:>9}  {}\n", format!("{rows}×{cols}"), seconds(*time))
    };
    let rows: String = timings[timings.len().saturating_sub(5)..].iter().map(row).collect();
    if rows.is_empty() { rows } else { format!("Smaller boards took:\n{rows}") }
}

/// What the times suggest, where they name no mistake.
pub fn growth(timings: &[Timing]) -> Option<&'static str> {
    let (last, start_up) = (timings.last()?, timings.iter().map(|timing| timing.time).min()?);
    let cells = |timing: &Timing| timing.size.0 * timing.size.1;
    let per_cell = |timing: &Timing| (timing.time - start_up).as_secs_f64() / cells(timing) as f64;
    if last.time - start_up < NOTICEABLE {
        return Some("Those are quick, so look for a loop that never ends on some boards.");
    }
    let earlier = timings.iter().rfind(|timing| 2 * cells(timing) <= cells(last))?;
    (per_cell(last) > 1.5 * per_cell(earlier)).then_some(
        "The time grows faster than the number of cells, though a table takes one step for each. \
         Look for a memo whose key holds the health too, or for work that is done again at \
         every cell.",
    )
}

pub fn doubt(certainty: Certainty) -> Option<&'static str> {
    match certainty {
        Certainty::Settled => None,
        Certainty::PartlyShrunk => {
            Some("Shrinking ran out of time, so a smaller board may fail too.")
        }
        Certainty::Unrepeatable => Some(
            "This failure does not show every time. Look for random numbers, the clock, threads or \
             uninitialised memory.",
        ),
    }
}

/// A file's name, as one argument of a command.
pub fn as_shell_word(file: &str) -> String {
    let file = if file.starts_with('-') { format!("./{file}") } else { file.into() };
    let is_plain = file.chars().all(|c| c.is_ascii_alphanumeric() || "._-/".contains(c));
    if is_plain { file } else { format!("'{}'", file.replace('\'', r"'\''")) }
}
