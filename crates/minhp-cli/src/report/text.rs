//! A finding in words.

use std::path::Path;
use std::time::Duration;

use minhp::Format;
use minhp_check::wording::{counted, listed, quote};
use minhp_check::{Certainty, Crash, Fault, Limits, Reply, Timing, Verdict};
use minhp_draw::terminal;
use minhp_run::Role;

use super::{Report, is_printable, limit_in_seconds, seconds};
use crate::output::{self, name_of, printable};

/// The most rows or columns that are drawn with their route.
const DRAWN_SIDE: usize = 12;
/// A shorter time is mostly noise.
const NOTICEABLE: Duration = Duration::from_millis(50);

impl Report<'_> {
    pub fn text(&self, saved: Option<&Path>) -> String {
        let title = self.coloured(self.title());
        let mut parts = match self.verdict {
            Verdict::Accepted { boards, time } => {
                let (side, time) = (self.subject.limits.longest_side, seconds(*time));
                vec![format!(
                    "{title}: right on all {boards} boards, up to {side}×{side}. \
                     The largest took {time}.\n"
                )]
            }
            Verdict::CompileError(messages) => vec![title + ":\n", quote(messages)],
            Verdict::Failed(fault) => self.explain(&title, fault),
        };
        parts.extend(self.caveat().map(|caveat| paragraph(&caveat)));
        parts.extend(saved.map(|path| format!("Saved in {}.\n", name_of(path))));
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    /// What the verdict does not cover.
    fn caveat(&self) -> Option<String> {
        let limits = self.subject.limits;
        match self.subject.role {
            Role::Function { main_failed: true } => Some(
                "Only the function was checked. Run as a whole program, the file crashed or hung \
                 before it read any input."
                    .into(),
            ),
            // The other judges call a function, and have no layout of their own.
            Role::Program { format, .. }
                if format != limits.format && limits.functions.is_empty() =>
            {
                let (reads, sends) =
                    if format == Format::Judge { ("a", "none") } else { ("no", "one") };
                Some(format!(
                    "The program expects {reads} number of boards on the first line, and was \
                     checked so. Mind that {limits} sends {sends}."
                ))
            }
            _ => None,
        }
    }

    fn explain(&self, title: &str, fault: &Fault) -> Vec<String> {
        let Fault { board, attempt, .. } = fault;
        let mut parts = vec![where_right(&fault.right_within), headline(title, fault)];
        parts.push(if is_printable(fault) {
            String::from_utf8_lossy(&self.input(fault)).into_owned()
        } else {
            paragraph(&format!(
                "That is too large to print. The board's cells {}.",
                range(board.cells())
            ))
        });
        parts.push(self.comparison(fault));
        parts.extend(self.miscount(fault).map(|remark| paragraph(&remark)));
        if let Reply::Crash(Crash { log, .. }) = &attempt.reply {
            parts.push(quote(log));
        }
        if !attempt.printed.trim().is_empty() {
            parts.push(format!("The solution printed:\n{}", quote(&attempt.printed)));
        }
        let is_answer = matches!(attempt.reply, Reply::Number(_) | Reply::Other(_));
        let is_drawn = board.rows().max(board.cols()) <= DRAWN_SIDE && board.cells().len() > 1;
        if is_answer && is_drawn && self.miscount(fault).is_none() {
            let route = board.route();
            let drawn = terminal::board_with_route(board, &route, output::width());
            parts.push(format!("The right route is {route}:\n\n{drawn}"));
        }
        parts.push(timings(&fault.timings));
        parts.push(match fault.mistake {
            Some(mistake) => {
                paragraph(&format!("Known mistake: {}.", mistake.name)) + &paragraph(mistake.why)
            }
            None => growth(&fault.timings).map(paragraph).unwrap_or_default(),
        });
        let remarks = [fault.hint, doubt(fault.certainty)].into_iter().flatten().map(String::from);
        parts.extend(remarks.chain(self.layout_reminder(fault)).map(|remark| paragraph(&remark)));
        parts
    }

    fn comparison(&self, fault: &Fault) -> String {
        let mut expected: Vec<_> =
            fault.boards().map(|board| board.min_health().to_string()).collect();
        // Only a program's raw output speaks of the earlier boards too.
        if !matches!(
            (&self.subject.role, &fault.attempt.reply),
            (Role::Program { .. }, Reply::Other(_))
        ) {
            expected.drain(..fault.earlier.len());
        }
        let actual = match &fault.attempt.reply {
            Reply::Number(number) => number.to_string(),
            Reply::Other(text) if text.is_empty() => "no output".into(),
            Reply::Other(text) => printable(&text.replace('\n', "\\n")),
            Reply::Crash(crash) => crash.cause.clone(),
            Reply::Timeout(limit) => {
                format!("no answer within {} (--timeout changes that)", limit_in_seconds(*limit))
            }
        };
        format!("Expected: {}\nActual:   {actual}\n", expected.join("\\n"))
    }

    /// Failing at once suggests a main that was written for some other input.
    fn layout_reminder(&self, fault: &Fault) -> Option<String> {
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

fn where_right(judges: &[Limits]) -> String {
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
    paragraph(&opening) + &judges.iter().map(flag).collect::<String>()
}

fn headline(title: &str, fault: &Fault) -> String {
    let size = format!("{}×{}", fault.board.rows(), fault.board.cols());
    let place = match (fault.earlier.len(), &fault.attempt.reply) {
        (0, Reply::Timeout(_)) => {
            format!("this {size} board, after {}", counted(fault.passed, "right answer"))
        }
        (0, _) => format!("this {size} board"),
        (earlier, _) => format!("the last of these {} boards, in one process", earlier + 1),
    };
    format!("{title} on {place}:\n")
}

fn range(cells: &[i32]) -> String {
    let (low, high) = (cells.iter().min().unwrap_or(&0), cells.iter().max().unwrap_or(&0));
    if low == high { format!("are all {low}") } else { format!("run from {low} to {high}") }
}

/// The last few, which show the trend.
fn timings(timings: &[Timing]) -> String {
    let row = |Timing { size: (rows, cols), time }: &Timing| {
        format!("{:>9}  {}\n", format!("{rows}×{cols}"), seconds(*time))
    };
    let rows: String = timings[timings.len().saturating_sub(5)..].iter().map(row).collect();
    if rows.is_empty() { rows } else { format!("Smaller boards took:\n{rows}") }
}

/// What the times suggest, where they name no mistake.
fn growth(timings: &[Timing]) -> Option<&'static str> {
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

fn doubt(certainty: Certainty) -> Option<&'static str> {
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

fn paragraph(text: &str) -> String {
    terminal::paragraph(text, output::width())
}
