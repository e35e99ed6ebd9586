//! `minhp check`: is this solution right, and if not, where does it go wrong?

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use minhp::Board;
use minhp_check::fix::BUDGET;
use minhp_check::{Limits, Verdict};
use minhp_run::{Check, Conditions, Progress, Solution};

use crate::choices;
use crate::class::{ClassArgs, Job, Stage, Student};
use crate::failure::{DONE, Exit, FAULT_FOUND, Failure, conclude, note};
use crate::input::ReadArgs;
use crate::output;
use crate::report::Reporter;

/// Far more of the user's own boards than any judge has tests.
const MOST_BOARDS: usize = 10_000;

#[derive(clap::Args)]
#[command(
    override_usage = "minhp check [OPTIONS] <FILE, FOLDER or ZIP>...\n       minhp check [OPTIONS] -- <COMMAND>..."
)]
#[command(after_help = "Examples:\n  minhp check solution.py\n  \
minhp check Solution.java --function solve --limits leetcode\n  \
minhp check solution.cpp --board failed-test.txt\n  \
minhp check download.zip --points 20 --gradebook downloaded.csv --grades upload.csv --reports feedback.zip\n  \
minhp check -- ./a.out\n\n\
Exit status: 0 accepted, 1 any other verdict, 2 bad usage or no working compiler.")]
pub struct Args {
    /// A function or class, or a whole program; or several, or the folder or zip of a class, for a row each
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    files: Vec<PathBuf>,
    /// A program to run as it is, with boards on standard input
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The function to call, as NAME or Class.NAME [default: found from the file]
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    function: Option<String>,
    /// A judge, or your own: sides=2..50,cells=-99..99,boards=1..10 [default: by the function's name or the program's layout, else code360]
    #[arg(long, value_name = "L", value_parser = choices::LimitsParser)]
    limits: Option<Limits>,
    /// Another seed gives other boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Time limit for each board [default: 5, plus 55 for a million cells]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Limit on the resident memory of a solution [default: 2048]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
    /// Run solutions with all your rights: for code that you trust, or where there is no sandbox
    #[arg(long)]
    no_sandbox: bool,
    /// Show the change that mends it, as a diff. The file is never written
    #[arg(long, conflicts_with_all = ["no_fix", "command"])]
    fix: bool,
    /// Do not look for a small change that mends it
    #[arg(long)]
    no_fix: bool,
    /// Keep the failing board in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print each verdict as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "A class")]
    class: ClassArgs,
    /// Start from the boards in this file, such as a test that a judge failed you on
    #[arg(long, value_name = "FILE", help_heading = "Your own boards")]
    board: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Your own boards")]
    read: ReadArgs,
}

impl Args {
    pub fn run(self) -> Exit {
        let mut boards = Vec::new();
        for path in &self.board {
            let all = self.read.all(Some(path), None, MOST_BOARDS)?;
            boards.extend(all.into_iter().map(|chosen| chosen.board));
        }
        self.check_flags()?;
        let conditions = self.conditions()?;
        match &self.files[..] {
            [] => self.check_one(&Solution::command(self.command.clone())?, &boards, conditions),
            [path] if !self.is_class() => {
                let student = Student::named(path);
                let error = || Failure::new(student.errors.join("; "));
                let file =
                    student.files.iter().find(|file| file.path == *path).ok_or_else(error)?;
                let stage = Stage::of(&student, &[], &[]).map_err(Failure::new)?;
                self.check_one(
                    &stage.solution(file, self.function.as_deref())?,
                    &boards,
                    conditions,
                )
            }
            files => self.class.run(&Job {
                files,
                function: self.function.as_deref(),
                is_json: self.json,
                shows_fix: self.fix,
                check: &|solution, is_crowded| {
                    self.check(&boards, Conditions { is_crowded, ..conditions }, &|_| ())
                        .run(solution)
                },
            }),
        }
    }

    /// Where there is no sandbox, only one file or command is taken for the user's own.
    fn conditions(&self) -> Result<Conditions, Failure> {
        let lack = (!self.no_sandbox).then(minhp_run::probe).and_then(Result::err);
        match &lack {
            Some(lack) if self.files.len() > 1 || self.is_class() => {
                return Err(Failure::new(format_args!(
                    "{lack}, so other people's code is not run\n\
                     help: run minhp in a container, as docs/sandbox.md shows, or add --no-sandbox if you trust it all"
                )));
            }
            Some(lack) => note(format_args!("{lack}, so this one runs with all your rights")),
            None => {}
        }
        let megabytes = self.memory.map_or(Conditions::GENEROUS_MEGABYTES, u64::from);
        Ok(Conditions {
            megabytes: cfg!(unix).then_some(megabytes),
            is_crowded: false,
            is_confined: !self.no_sandbox && lack.is_none(),
        })
    }

    fn is_class(&self) -> bool {
        self.class.is_class(&self.files)
    }

    fn check_flags(&self) -> Result<(), Failure> {
        self.files
            .iter()
            .map(PathBuf::as_path)
            .chain(self.command.iter().map(Path::new))
            .for_each(output::protect);
        self.save.as_deref().map(output::check_writable).transpose()?;
        let fault = if self.save.is_some() && (self.files.len() > 1 || self.is_class()) {
            "--save keeps the board of one solution: check that file alone"
        } else if self.memory.is_some() && cfg!(not(unix)) {
            "--memory does not work on this system"
        } else {
            return Ok(());
        };
        Err(Failure::new(fault))
    }

    fn check_one(
        &self,
        solution: &Solution,
        boards: &[Board<'static>],
        conditions: Conditions,
    ) -> Exit {
        let reporter = Reporter::new(self.json, self.fix, self.save.as_deref());
        let outcome = self
            .check(boards, conditions, &|progress| reporter.show_progress(progress))
            .run(solution);
        let printed = reporter.finish(outcome.as_ref().ok());
        let is_accepted = matches!(outcome?.verdict, Verdict::Accepted { .. });
        conclude(printed, if is_accepted { DONE } else { FAULT_FOUND })
    }

    fn check<'a>(
        &self,
        boards: &'a [Board<'static>],
        conditions: Conditions,
        progress: &'a dyn Fn(Progress<'_>),
    ) -> Check<'a> {
        let Self { limits, seed, timeout, .. } = *self;
        // Marks must not depend on how busy the machine is.
        let fix_budget = (!self.no_fix).then(|| BUDGET * if self.is_class() { 5 } else { 1 });
        Check {
            limits,
            seed,
            timeout,
            boards,
            every_group: self.is_class(),
            fix_budget,
            conditions,
            progress,
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 1000000")
}
