//! What `minhp check` found, for people and for programs.
//!
//! A [`Report`] wraps one finding, and gives it as `text`, as `json` or as a saved board. A `table`
//! has a row for each of several files.

mod json;
pub mod table;
mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::AnsiColor;
use minhp::Format;
use minhp_check::wording::counted;
use minhp_check::{Fault, Limits, Reply, Verdict, write};
use minhp_run::{Finding, Role, Subject};

use crate::failure::Failure;
use crate::output;

/// The most cells that are printed.
const PRINTED_CELLS: usize = 150;
/// Exponential time needs a board of some size to show, but that is mostly zeros.
const PRINTED_CELLS_OF_GROWTH: usize = 24 * 24;

pub struct Report<'a> {
    subject: &'a Subject,
    verdict: &'a Verdict,
}

impl<'a> Report<'a> {
    pub fn new(Finding { subject, verdict }: &'a Finding) -> Self {
        Self { subject, verdict }
    }

    /// Saves a failing board at `path`. With no path and `if_large`, one that is too large to print
    /// goes to a new file in the current folder.
    pub fn save(&self, path: Option<&Path>, if_large: bool) -> Result<Option<PathBuf>, Failure> {
        let Verdict::Failed(fault) = self.verdict else { return Ok(None) };
        let path = match path {
            Some(path) => path.to_owned(),
            None if if_large && !is_printable(fault) => unused_name(),
            None => return Ok(None),
        };
        output::save(&path, &self.input(fault))?;
        Ok(Some(path))
    }

    /// The failing input, as the judge's own test box takes it.
    fn input(&self, fault: &Fault) -> Vec<u8> {
        let format = match self.subject.role {
            Role::Program { format, .. } => format,
            Role::Function { .. } if self.subject.limits == Limits::LEETCODE => Format::Brackets,
            Role::Function { .. } => Format::Judge,
        };
        write::bytes(format, &Vec::from_iter(fault.boards().cloned()))
    }

    fn title(&self) -> &'static str {
        match self.verdict {
            Verdict::Accepted { .. } => "Accepted",
            Verdict::CompileError(_) => "Compile error",
            Verdict::Failed(fault) => match fault.attempt.reply {
                Reply::Crash(..) => "Crash",
                Reply::Timeout(_) => "Time-out",
                Reply::Number(_) | Reply::Other(_) => "Wrong answer",
            },
        }
    }

    /// `text` in the verdict's colour.
    fn coloured(&self, text: &str) -> String {
        let is_accepted = matches!(self.verdict, Verdict::Accepted { .. });
        let style = if is_accepted { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
        format!("{style}{text}{style:#}")
    }

    /// What to tell a program that printed only numbers, but not one for each board.
    fn miscount(&self, fault: &Fault) -> Option<String> {
        let (Role::Program { .. }, Reply::Other(output)) =
            (&self.subject.role, &fault.attempt.reply)
        else {
            return None;
        };
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        let (numbers, boards) = (output.split_whitespace().count(), fault.boards().count());
        let boards = counted(boards, "board");
        output.split_whitespace().all(is_number).then(|| match numbers {
            0 => format!("The program left out its answer: it printed nothing for {boards}."),
            few if few < fault.boards().count() => format!(
                "The program left out an answer: it printed only {few} for {boards}. Each board \
                 needs one, on a line of its own."
            ),
            _ => format!(
                "The program printed too many numbers for {boards}. Anything but the answers \
                 belongs on standard error."
            ),
        })
    }
}

fn is_printable(fault: &Fault) -> bool {
    let shows_growth = fault.mistake.is_some() && !fault.timings.is_empty();
    let cells: usize = fault.boards().map(|board| board.cells().len()).sum();
    cells <= if shows_growth { PRINTED_CELLS_OF_GROWTH } else { PRINTED_CELLS }
}

fn unused_name() -> PathBuf {
    (1..)
        .map(|number| PathBuf::from(format!("minhp-failure-{number}.txt")))
        .find(|path| path.symlink_metadata().is_err())
        .expect("there are more numbers than files")
}

/// A measured time, to two figures or the millisecond.
fn seconds(time: Duration) -> String {
    let seconds = time.as_secs_f64().max(0.001);
    let decimals = [10.0, 1.0, 0.1].iter().filter(|&&bound| seconds < bound).count();
    format!("{seconds:.decimals$} s")
}

/// A time limit, as it was given.
fn limit_in_seconds(limit: Duration) -> String {
    format!("{} s", limit.as_millis() as f64 / 1e3)
}
