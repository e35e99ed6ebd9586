//! What a check found, for people and for programs.
//!
//! A [`Report`] wraps one [`Finding`]. `json` gives it to programs. For people, `blocks` says what
//! there is to say, and `text` sets those out for a terminal, or hands them to a page.

mod blocks;
mod fix;
mod json;
mod remarks;
mod tables;
mod text;

use std::time::Duration;

use minhp::{Board, Format};

pub use self::blocks::Block;
use crate::wording::{counted, limit_in_seconds, quote};
use crate::{
    Crash, Fault, Finding, Limits, Mistake, Reply, Role, SourceLine, Subject, Verdict, write,
};

/// The most cells that are printed.
const PRINTED_CELLS: usize = 150;
/// Exponential time needs a board of some size to show, but that is mostly zeros.
const PRINTED_CELLS_OF_GROWTH: usize = 24 * 24;
/// The most cells of a board that is spelt out within a line.
const INLINE_CELLS: usize = 25;

/// A finding, ready to be told.
pub struct Report<'a> {
    /// What was checked.
    pub subject: &'a Subject,
    /// How it did.
    pub verdict: &'a Verdict,
    /// Whether the text gives a fix away, and does not only name its place.
    pub shows_fix: bool,
}

/// Where a report is read, which decides what it can tell the reader to do next.
#[derive(Clone, Copy, PartialEq)]
pub enum Venue<'a> {
    /// After the command.
    Command {
        /// The file that holds the failing board.
        saved: Option<&'a str>,
        /// Whether somebody else ran it, who chose whether to show the fix.
        is_feedback: bool,
    },
    /// After `minhp.check`.
    Python,
    /// In the playground.
    Page,
}

impl<'a> Report<'a> {
    /// The report on a finding.
    pub fn new(Finding { subject, verdict }: &'a Finding) -> Self {
        Self { subject, verdict, shows_fix: false }
    }

    /// The failure, if the solution ran and failed.
    pub fn fault(&self) -> Option<&'a Fault> {
        if let Verdict::Failed(fault) = self.verdict { Some(fault) } else { None }
    }

    /// The known mistake.
    pub fn mistake(&self) -> Option<&'static Mistake> {
        self.fault()?.mistake
    }

    /// The line that crashed, or else the first that the fix changes.
    pub fn line(&self) -> Option<&'a SourceLine> {
        match &self.fault()?.attempt.reply {
            Reply::Crash(Crash { place: Some(place), .. }) => Some(place),
            _ => self.fix().first().map(|step| &step.place),
        }
    }

    /// The failing input, as the judge's own test box takes it.
    pub fn input(&self) -> Option<Vec<u8>> {
        let format = match self.subject.role {
            Role::Program { format, .. } => format,
            Role::Function if self.subject.limits == Limits::LEETCODE => Format::Brackets,
            Role::Function => Format::Judge,
        };
        Some(write::bytes(format, &Vec::from_iter(self.fault()?.boards().cloned())))
    }

    /// Whether there is a failing input that the text only summarises.
    pub fn is_too_large_to_print(&self) -> bool {
        self.fault().is_some_and(|fault| {
            let shows_growth = fault.mistake.is_some() && !fault.timings.is_empty();
            let cells: usize = fault.boards().map(|board| board.cells().len()).sum();
            cells > if shows_growth { PRINTED_CELLS_OF_GROWTH } else { PRINTED_CELLS }
        })
    }

    /// The verdict in a word or two.
    pub fn title(&self) -> &'static str {
        match self.verdict {
            Verdict::Accepted { .. } => "Accepted",
            Verdict::CompileError(_) => "Compile error",
            Verdict::Failed(fault) => match fault.attempt.reply {
                Reply::Crash(_) => "Crash",
                Reply::Timeout(_) => "Time-out",
                Reply::MemoryLimit(_) => "Memory limit",
                Reply::Number(_) | Reply::Other(_) => "Wrong answer",
            },
        }
    }

    /// What went wrong, in one line. It is empty if nothing did.
    pub fn summary(&self) -> String {
        let cause = |messages: &str| {
            let quoted = quote(messages);
            let is_cause = |line: &&str| {
                ["error", "Error", "Exception", "panic", "Sanitizer"]
                    .iter()
                    .any(|word| line.contains(word))
            };
            let lines = quoted.lines().filter(|line| !line.starts_with([' ', '\t']));
            lines.clone().find(is_cause).or(lines.clone().next_back()).map(str::to_owned)
        };
        match self.verdict {
            Verdict::Accepted { .. } => String::new(),
            Verdict::CompileError(messages) => cause(messages).unwrap_or_default(),
            Verdict::Failed(fault) => {
                let Fault { board, attempt: crate::Attempt { reply, .. }, .. } = &**fault;
                let result = match reply {
                    Reply::Crash(crash) => cause(&crash.log).unwrap_or_else(|| actual(reply)),
                    _ if reply.is_answer() => {
                        format!("expected {}, got {}", board.min_health(), actual(reply))
                    }
                    _ => actual(reply),
                };
                let size = || format!("{}×{} board", board.rows(), board.cols());
                format!("{}: {result}", inline(board).unwrap_or_else(size))
            }
        }
    }

    /// What to tell a function that gave no value, or a program that printed only numbers, but not
    /// one for each board.
    fn miscount(&self, fault: &Fault) -> Option<String> {
        let (Role::Program { .. }, Reply::Other(output)) =
            (&self.subject.role, &fault.attempt.reply)
        else {
            return remarks::no_value(fault).map(String::from);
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

/// What the solution gave, in one line.
fn actual(reply: &Reply) -> String {
    match reply {
        Reply::Number(number) => number.to_string(),
        Reply::Other(text) if text.is_empty() => "no output".into(),
        Reply::Other(text) => minhp::internal::printable(&text.replace('\n', "\\n")),
        Reply::Crash(crash) => crash.cause.clone(),
        Reply::Timeout(limit) => format!("no answer within {}", limit_in_seconds(*limit)),
        Reply::MemoryLimit(megabytes) => format!("it took more than {megabytes} MB of memory"),
    }
}

/// A small board in brackets.
fn inline(board: &Board<'_>) -> Option<String> {
    (board.cells().len() <= INLINE_CELLS).then(|| json::rows(board).to_string())
}

/// A measured time, to two figures or the millisecond.
pub fn seconds(time: Duration) -> String {
    let seconds = time.as_secs_f64().max(0.001);
    let decimals = [10.0, 1.0, 0.1].iter().filter(|&&bound| seconds < bound).count();
    format!("{seconds:.decimals$} s")
}
