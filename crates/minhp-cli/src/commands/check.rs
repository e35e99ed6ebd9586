//! `minhp check`: is this solution right, and if not, where does it go wrong?

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use minhp_check::{Limits, Solution, TimeLimit, Verdict};

use crate::choices;
use crate::failure::{DONE, FAULT_FOUND, Failure, Outcome, note};
use crate::output;
use crate::report::Report;

/// Test your own solution, and get a tiny board on which it fails
///
/// FILE is a solution as it is typed into a judge's editor, in Python, C++, Java, JavaScript, C# or
/// Rust. It is built with your own toolchain. This is no sandbox: only check code that you trust.
#[derive(clap::Args)]
#[command(
    override_usage = "minhp check [OPTIONS] <FILE>\n       minhp check [OPTIONS] -- <COMMAND>..."
)]
#[command(after_help = "Examples:\n  minhp check solution.py\n  \
minhp check Solution.java --function solve --limits leetcode\n  minhp check -- ./a.out\n\n\
Exit status: 0 accepted, 1 any other verdict, 2 bad usage or no working compiler.")]
pub struct Args {
    /// A function or class, or a whole program that reads the judge format
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// A program to run as it is, with the judge format on standard input
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The function to call, if it has none of the judges' names
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    function: Option<String>,
    /// Whose limits apply [default: leetcode for calculateMinimumHP, else code360]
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
    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let solution = match &self.file {
            Some(file) => Solution::file(file, self.function.as_deref())?,
            None => Solution::command(self.command)?,
        };
        if let (Some(file), Some(save)) = (&self.file, &self.save)
            && file.canonicalize().ok() == save.canonicalize().ok()
        {
            return Err(Failure::new("--save names the solution itself: choose another file"));
        }
        let limits = self.limits.unwrap_or(solution.usual_limits());
        let subject = format!("{} within the {limits} limits", solution.description());
        if self.json {
            note(format_args!("checking {subject}"));
        } else {
            conclude(output::print_styled(&format!("Checking {subject}.\n")), DONE)?;
        }

        let time_limit = self.timeout.map_or(TimeLimit::DEFAULT, TimeLimit::fixed);
        let verdict = {
            // It only draws on a terminal, and clears its line when dropped.
            let spinner = ProgressBar::new_spinner();
            spinner.enable_steady_tick(Duration::from_millis(100));
            solution.check(limits, self.seed, time_limit, &|step| {
                spinner.set_message(step.to_owned())
            })?
        };
        let report = Report { verdict: &verdict, solution: &solution, limits };
        // The verdict is worth printing even if the board cannot be saved.
        let saved = report.save(self.save.as_deref(), !self.json);
        let printed = if self.json {
            output::print(|out| writeln!(out, "{}", report.json()))
        } else {
            output::print_styled(&report.text(saved.as_ref().ok().and_then(Option::as_deref)))
        };
        saved?;
        conclude(printed, if let Verdict::Accepted { .. } = verdict { DONE } else { FAULT_FOUND })
    }
}

/// The status of a verdict, which stands even if nobody was left to read about it.
pub fn conclude(printed: Result<(), Failure>, status: u8) -> Outcome {
    match printed {
        Ok(()) | Err(Failure::Quiet(DONE)) => Ok(status),
        Err(failure) => Err(failure),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 1000000")
}
