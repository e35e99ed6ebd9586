//! `minhp check`: is this solution right, and if not, where does it go wrong?

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use minhp::Board;
use minhp_check::fix::BUDGET;
use minhp_check::{Limits, Verdict};
use minhp_run::{Check, Conditions, Finding, Progress, Solution};

use crate::choices;
use crate::class::{Label, Marker, Marks, Roster, Stage, Student, reports, spreadsheet, table};
use crate::failure::{BAD_INPUT, DONE, Exit, FAULT_FOUND, Failure, note};
use crate::input::ReadArgs;
use crate::output::{self, name_of};
use crate::report::Reporter;

/// Far more of the user's own boards than any judge has tests.
const MOST_BOARDS: usize = 10_000;

#[derive(clap::Args)]
#[command(
    override_usage = "minhp check [OPTIONS] <FILE or FOLDER>...\n       minhp check [OPTIONS] -- <COMMAND>..."
)]
#[command(after_help = "Examples:\n  minhp check solution.py\n  \
minhp check Solution.java --function solve --limits leetcode\n  \
minhp check solution.cpp --board failed-test.txt\n  minhp check class --csv marks.csv --reports reports\n  \
minhp check -- ./a.out\n\n\
Exit status: 0 accepted, 1 any other verdict, 2 bad usage or no working compiler.")]
pub struct Args {
    /// A function or class, or a whole program; or several, or the folder of a class, for a row each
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
    /// Write the marks to this spreadsheet
    #[arg(long, value_name = "FILE", conflicts_with = "command", help_heading = "A class")]
    csv: Option<PathBuf>,
    /// Write each student's report into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "command", help_heading = "A class")]
    reports: Option<PathBuf>,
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
        self.vet_flags()?;
        let conditions = self.conditions()?;
        match &self.files[..] {
            [] => self.check_one(&Solution::command(self.command.clone())?, &boards, conditions),
            [path] if !self.is_class() => {
                let student = Student::named(path);
                let trouble = || Failure::new(student.troubles.join("; "));
                let file =
                    student.files.iter().find(|file| file.path == *path).ok_or_else(trouble)?;
                let stage = Stage::of(&student, &[], &[]).map_err(Failure::new)?;
                self.check_one(
                    &stage.solution(file, self.function.as_deref())?,
                    &boards,
                    conditions,
                )
            }
            _ => self.check_several(&boards, conditions),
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

    /// A class is marked on every group, and gets a summary.
    fn is_class(&self) -> bool {
        self.csv.is_some() || self.reports.is_some() || self.files.iter().any(|file| file.is_dir())
    }

    fn vet_flags(&self) -> Result<(), Failure> {
        self.files
            .iter()
            .map(PathBuf::as_path)
            .chain(self.command.iter().map(Path::new))
            .for_each(output::protect);
        [&self.save, &self.csv].into_iter().flatten().try_for_each(|path| output::vet(path))?;
        // How deep a path lies in a folder of the class, whether or not it is there yet.
        let depth = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            let is_class = |above: &Path| {
                self.files.iter().any(|folder| {
                    folder.is_dir() && folder.canonicalize().ok() == above.canonicalize().ok()
                })
            };
            let real = path.ancestors().find_map(|above| above.canonicalize().ok())?;
            path.ancestors().position(is_class).or(real.ancestors().position(is_class))
        };
        let is_students = |path: &Path| {
            depth(path)
                .is_some_and(|depth| depth > 1 || path.is_symlink() || Label::of(path).is_some())
        };
        let fault = if self.save.is_some() && (self.files.len() > 1 || self.is_class()) {
            "--save keeps the board of one solution: check that file alone"
        } else if self.reports.as_deref().and_then(depth).is_some() {
            "--reports lies within the class's folder, among the students' work: choose a place outside it"
        } else if self.csv.as_deref().is_some_and(is_students) {
            "--csv lies among a student's files, or is a link: choose another place"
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
        let outcome =
            self.check(boards, conditions, &|progress| reporter.hear(progress)).run(solution);
        let printed = reporter.finish(outcome.as_ref().ok());
        conclude(printed, if is_accepted(&outcome?) { DONE } else { FAULT_FOUND })
    }

    fn check_several(&self, boards: &[Board<'static>], conditions: Conditions) -> Exit {
        let outputs: Vec<_> =
            [&self.csv, &self.reports].into_iter().flatten().map(|path| &**path).collect();
        let roster = Roster::of(&self.files, &outputs)?;
        // Marking takes minutes, and should not end in finding nowhere to write.
        self.reports.as_deref().map(reports::make_folder).transpose()?;

        let check = &|solution: &Solution, is_crowded| {
            self.check(boards, Conditions { is_crowded, ..conditions }, &|_| ()).run(solution)
        };
        let marks = Marker {
            roster: &roster,
            given: &self.files,
            function: self.function.as_deref(),
            check,
        }
        .mark()?;
        let rows = &marks.rows;
        if rows.is_empty() {
            return Err(Failure::new(format_args!(
                "found no solution in {}",
                name_of(&self.files[0])
            )));
        }

        // Each of these is worth doing even if another fails.
        let sheet = self
            .csv
            .iter()
            .try_for_each(|path| output::save(path, spreadsheet::csv(rows).as_bytes()));
        let returned =
            self.reports.iter().try_for_each(|folder| reports::write(folder, rows, self.fix));
        let printed = self.print(&marks);
        sheet.and(returned)?;
        outputs.iter().for_each(|path| note(format_args!("wrote {}", name_of(path))));
        let has_failed = rows.iter().flat_map(|row| &row.result).any(|found| !is_accepted(found));
        let otherwise = if rows.iter().all(|row| row.result.is_ok()) { DONE } else { BAD_INPUT };
        conclude(printed, if has_failed { FAULT_FOUND } else { otherwise })
    }

    fn print(&self, Marks { rows, passed_over }: &Marks) -> Result<(), Failure> {
        if self.json {
            output::print(|out| rows.iter().try_for_each(|row| writeln!(out, "{}", row.json())))?;
        } else {
            output::print_styled(&table::lines(rows))?;
        }
        for row in rows {
            let (Err(message), name) = (&row.result, name_of(&row.name)) else { continue };
            let prefix = if message.contains(&name) { String::new() } else { name + ": " };
            Failure::new(prefix + message).report();
        }
        if !passed_over.is_empty() {
            let names: Vec<_> = passed_over.iter().map(|path| name_of(path)).collect();
            note(format_args!("taken for helpers or notes, with no row: {}", names.join(", ")));
        }
        if self.is_class() && !self.json {
            output::print_styled(&table::summary(rows, output::width()))?;
        }
        Ok(())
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
