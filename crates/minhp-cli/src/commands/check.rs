//! `minhp check`: is this solution right, and if not, where does it go wrong?

use std::cell::Cell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::ProgressBar;
use minhp::Board;
use minhp_check::report::Venue;
use minhp_check::{Limits, Verdict};
use minhp_run::{Check, Error, Finding, Progress, Solution, Subject};
use serde_json::json;

use crate::choices;
use crate::failure::{BAD_INPUT, DONE, Exit, FAULT_FOUND, Failure, note};
use crate::input::ReadArgs;
use crate::output::{self, name_of};
use crate::report::table::Table;
use crate::report::{self, Report};

/// Far more of the user's own boards than any judge has tests.
const MOST_BOARDS: usize = 10_000;

#[derive(clap::Args)]
#[command(
    override_usage = "minhp check [OPTIONS] <FILE>...\n       minhp check [OPTIONS] -- <COMMAND>..."
)]
#[command(after_help = "Examples:\n  minhp check solution.py\n  \
minhp check Solution.java --function solve --limits leetcode\n  \
minhp check solution.cpp --board failed-test.txt\n  minhp check class/*.py\n  \
minhp check -- ./a.out\n\n\
Exit status: 0 accepted, 1 any other verdict, 2 bad usage or no working compiler.")]
pub struct Args {
    /// A function or class, or a whole program; several files get a row each
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    files: Vec<PathBuf>,
    /// A program to run as it is, with boards on standard input
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The function to call, as NAME or Class.NAME [default: found from the file]
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    function: Option<String>,
    /// Whose limits apply [default: by the function's name or the program's layout, else code360]
    #[arg(long, value_name = "L", value_parser = choices::limits())]
    limits: Option<Limits>,
    /// Another seed gives other boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Time limit for each board [default: 5, plus 55 for a million cells]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Keep the failing board in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print each verdict as one JSON object
    #[arg(long)]
    json: bool,
    /// Start from the boards in this file, such as a test that a judge failed you on
    #[arg(long, value_name = "FILE", help_heading = "Your own boards")]
    board: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Your own boards")]
    read: ReadArgs,
}

impl Args {
    pub fn run(self) -> Exit {
        if let Some(save) = &self.save {
            self.vet_save(save)?;
        }
        let mut boards = Vec::new();
        for path in &self.board {
            self.read.read(Some(path), None, 1, |reader, input, _| {
                reader.for_each(input, |board| {
                    boards.extend((boards.len() <= MOST_BOARDS).then_some(board))
                })
            })?;
            if boards.len() > MOST_BOARDS {
                return Err(Failure::new(format_args!(
                    "--board takes at most {MOST_BOARDS} boards"
                )));
            }
        }
        match &self.files[..] {
            [] => self.check_one(&Solution::command(self.command.clone())?, &boards),
            [file] => self.check_one(&Solution::file(file, self.function.as_deref())?, &boards),
            _ => self.check_several(&boards),
        }
    }

    fn vet_save(&self, save: &Path) -> Result<(), Failure> {
        let is_saved_over = |file: &PathBuf| {
            file.canonicalize().is_ok_and(|file| save.canonicalize().is_ok_and(|save| save == file))
        };
        let fault = if self.files.len() > 1 {
            "--save keeps the board of one solution: check that file alone"
        } else if self.files.iter().any(is_saved_over) {
            "--save names the solution itself: choose another file"
        } else if self.board.iter().any(is_saved_over) {
            "--save names the file of your own boards: choose another file"
        } else {
            return Ok(());
        };
        Err(Failure::new(fault))
    }

    fn check_one(&self, solution: &Solution, boards: &[Board<'static>]) -> Exit {
        let announced = Cell::new(Ok(()));
        let finding =
            self.check(solution, boards, &|Subject { description, limits, .. }| {
                let subject = format!("{description} within the {limits} limits");
                if self.json {
                    note(format_args!("checking {subject}"));
                } else {
                    announced.set(output::print_styled(&format!("Checking {subject}.\n")));
                }
            })?;
        conclude(announced.into_inner(), DONE)?;
        let report = Report::new(&finding);
        // The verdict is worth printing even if the board cannot be saved.
        let saved = report::save(&report, self.save.as_deref(), !self.json);
        let printed = if self.json {
            output::print(|out| writeln!(out, "{}", report.json()))
        } else {
            let file = saved.as_ref().ok().and_then(Option::as_deref).map(name_of);
            output::print_styled(
                &report.text(Venue::Command { saved: file.as_deref() }, output::width()),
            )
        };
        saved?;
        conclude(printed, if is_accepted(&finding) { DONE } else { FAULT_FOUND })
    }

    fn check_several(&self, boards: &[Board<'static>]) -> Exit {
        let names: Vec<_> = self.files.iter().map(|file| name_of(file)).collect();
        let table = Table::new(&names);
        if !self.json {
            conclude(output::print_styled(&table.heading()), DONE)?;
        }
        let (mut any_failed, mut errors) = (false, Vec::new());
        for (file, name) in self.files.iter().zip(&names) {
            let solution = Solution::file(file, self.function.as_deref());
            let (row, mut object) = match solution.and_then(|it| self.check(&it, boards, &|_| ())) {
                Ok(finding) => {
                    any_failed |= !is_accepted(&finding);
                    let report = Report::new(&finding);
                    (table.row(name, &report), report.json())
                }
                Err(error @ Error::Interrupted { .. }) => return Err(error.into()),
                Err(error) => {
                    let message = error.to_string();
                    let prefix =
                        if message.contains(name) { String::new() } else { format!("{name}: ") };
                    errors.push(Failure::new(prefix + &message));
                    (
                        table.row_without_verdict(name),
                        json!({ "verdict": "error", "message": message }),
                    )
                }
            };
            if let Some(fields) = object.as_object_mut() {
                fields.shift_insert(0, "file".into(), file.to_string_lossy().into());
            }
            let printed = if self.json {
                output::print(|out| writeln!(out, "{object}"))
            } else {
                output::print_styled(&row)
            };
            conclude(printed, DONE)?;
        }
        let otherwise = if errors.is_empty() { DONE } else { BAD_INPUT };
        for error in errors {
            error.report();
        }
        Ok(if any_failed { FAULT_FOUND } else { otherwise })
    }

    fn check(
        &self,
        solution: &Solution,
        boards: &[Board<'static>],
        announce: &dyn Fn(&Subject),
    ) -> Result<Finding, Error> {
        // It only draws on a terminal, and clears its line when dropped.
        let spinner = ProgressBar::new_spinner();
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        let progress = &|progress: Progress<'_>| match progress {
            Progress::Identified(subject) => spinner.suspend(|| announce(subject)),
            Progress::Step(step) => spinner.set_message(step.to_owned()),
        };
        let Self { limits, seed, timeout, .. } = *self;
        Check { limits, seed, timeout, boards, progress }.run(solution)
    }
}

fn is_accepted(finding: &Finding) -> bool {
    matches!(finding.verdict, Verdict::Accepted { .. })
}

/// The status of a verdict, which stands even if nobody was left to read about it.
pub fn conclude(printed: Result<(), Failure>, status: u8) -> Exit {
    match printed {
        Ok(()) | Err(Failure::Quiet(DONE)) => Ok(status),
        Err(failure) => Err(failure),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 1000000")
}
