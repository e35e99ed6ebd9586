//! The flags of `minhp check` for a class, and the run from its files to all that they ask for.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;
use glob::Pattern;
use minhp_check::Verdict;
use minhp_run::Interrupt;

use super::gradebook::Gradebook;
use super::label::Label;
use super::marking::{CheckSolution, Marker, Marks};
use super::roster::Roster;
use super::row::score;
use super::table::Table;
use super::{reports, spreadsheet, summary};
use crate::failure::{BAD_INPUT, DONE, Exit, FAULT_FOUND, Failure, conclude, note};
use crate::file_kind::is_zip;
use crate::output::{self, name_of, printable};

const POINTS: f64 = 100.0;

#[derive(clap::Args)]
#[group(id = "class", conflicts_with = "command")]
pub struct ClassArgs {
    /// Mark only the files whose paths end so, such as src/solution.py or '*.java'
    #[arg(long, value_name = "PATTERN", value_parser = ending_of_path)]
    only: Vec<Pattern>,
    /// The score of an accepted solution [default: 100]
    #[arg(long, value_name = "N", value_parser = points)]
    points: Option<f64>,
    /// Write the marks to this spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Moodle's grading worksheet, or Canvas's gradebook, as it was downloaded
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Write that sheet here, with the scores filled in
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    grades: Option<PathBuf>,
    /// The heading of the column to fill, where that is in doubt
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Write each student's report into this folder, or into a .zip to upload
    #[arg(long, value_name = "PLACE")]
    reports: Option<PathBuf>,
}

/// What the other flags ask of a run over several solutions.
pub struct Job<'a> {
    pub files: &'a [PathBuf],
    pub function: Option<&'a str>,
    pub is_json: bool,
    pub shows_fix: bool,
    pub check: &'a CheckSolution<'a>,
}

impl ClassArgs {
    /// A class is marked on every group, and gets scores and a summary.
    pub fn is_class(&self, files: &[PathBuf]) -> bool {
        !(self.paths().is_empty() && self.only.is_empty() && self.points.is_none())
            || files.iter().any(|file| file.is_dir() || is_zip(file))
    }

    /// The teacher's own files.
    fn paths(&self) -> Vec<&Path> {
        [&self.gradebook, &self.csv, &self.grades, &self.reports]
            .into_iter()
            .flatten()
            .map(|it| &**it)
            .collect()
    }

    pub fn run(&self, job: &Job<'_>) -> Exit {
        self.check_outputs(job.files)?;
        let gradebook =
            self.gradebook.as_deref().map(|path| self.open_gradebook(path)).transpose()?;
        // Ctrl-C must remove the unpacked files, also when it comes between two checks.
        Interrupt::during(|_| {
            let roster = Roster::of(job.files, &self.paths())?;
            if gradebook.as_ref().is_some_and(|it| !roster.students.iter().any(|one| it.lists(one)))
            {
                return Err(Failure::new(
                    "no file or folder is named for a student in the gradebook\n\
                     help: give the gradebook and the download of one assignment, as they were \
                     downloaded. Work from Moodle's groups or Canvas's anonymous students cannot \
                     be matched: --csv lists its scores",
                ));
            }
            self.reports.as_deref().map(reports::prepare).transpose()?;
            let (class, printed) = self.mark(&roster, job)?;
            let results = || class.iter().flat_map(|marks| &marks.rows).map(|row| &row.result);
            if results().next().is_none() {
                return Err(Failure::new(format_args!(
                    "found no solution in {}",
                    name_of(&job.files[0])
                )));
            }
            let printed = printed.and(self.sum_up(&class, gradebook.as_ref(), job));
            self.write(&class, gradebook.as_ref(), job)?;
            let has_failed =
                results().flatten().any(|it| !matches!(it.verdict, Verdict::Accepted { .. }));
            let otherwise = if results().all(Result::is_ok) { DONE } else { BAD_INPUT };
            conclude(printed, if has_failed { FAULT_FOUND } else { otherwise })
        })
    }

    /// The marks in the roster's order, and how printing them went. Those of a class are printed as they come.
    fn mark<'a>(
        &'a self,
        roster: &'a Roster,
        job: &'a Job<'_>,
    ) -> Result<(Vec<Marks<'a>>, Result<(), Failure>), Failure> {
        let points = self.is_class(job.files).then(|| self.points());
        let table = Table::new(roster, points);
        let (mut heading, mut printed) = (Some(table.heading()), Ok(()));
        let mut print = |marks: &Marks<'_>| {
            let text = if job.is_json {
                as_json(marks, points)
            } else {
                let heading = heading.take_if(|_| !marks.rows.is_empty());
                heading.into_iter().chain(marks.rows.iter().map(|row| table.row(row))).collect()
            };
            if printed.is_ok() {
                printed = output::print_styled(&text);
            }
        };
        let mut class = BTreeMap::new();
        let marker = Marker { roster, only: &self.only, function: job.function, check: job.check };
        let outcome = marker.mark(&mut |at, marks| {
            if points.is_some() {
                print(&marks);
            }
            class.insert(at, marks);
        });
        if points.is_none() {
            class.values().for_each(print);
        }
        outcome?;
        Ok((class.into_values().collect(), printed))
    }

    fn sum_up(
        &self,
        class: &[Marks<'_>],
        gradebook: Option<&Gradebook>,
        job: &Job<'_>,
    ) -> Result<(), Failure> {
        for row in class.iter().flat_map(|marks| &marks.rows) {
            let (Err(message), name) = (&row.result, name_of(&row.name)) else { continue };
            let prefix = if message.contains(&name) { String::new() } else { name + ": " };
            Failure::new(prefix + message).report();
        }
        let passed_over: Vec<_> =
            class.iter().flat_map(|marks| &marks.passed_over).map(|it| name_of(it)).collect();
        if !passed_over.is_empty() {
            note(format_args!(
                "taken for helpers or notes, with no row: {}",
                passed_over.join(", ")
            ));
        }
        if !self.is_class(job.files) {
            return Ok(());
        }
        let students = summary::students(class, gradebook, self.points());
        if !job.is_json {
            return output::print_styled(&(summary::counts(class, output::width()) + &students));
        }
        if !students.is_empty() {
            note(strip_str(students.trim()));
        }
        Ok(())
    }

    /// Each of these is worth writing even if another fails.
    fn write(
        &self,
        class: &[Marks<'_>],
        gradebook: Option<&Gradebook>,
        job: &Job<'_>,
    ) -> Result<(), Failure> {
        let points = self.points();
        let wrote =
            |path: &Path, detail: &str| note(format_args!("wrote {}{detail}", name_of(path)));
        let csv = self.csv.as_ref().map(|path| {
            output::save(path, spreadsheet::csv(class, points).as_bytes()).map(|()| wrote(path, ""))
        });
        let grades = self.grades.as_ref().zip(gradebook).map(|(path, gradebook)| {
            let detail = format!(", with the scores under '{}'", printable(&gradebook.column));
            output::save(path, &gradebook.filled(class, points)).map(|()| wrote(path, &detail))
        });
        let reports = self
            .reports
            .as_ref()
            .map(|path| reports::write(path, class, job.shows_fix).map(|()| wrote(path, "")));
        [csv, grades, reports].into_iter().flatten().collect()
    }

    fn points(&self) -> f64 {
        self.points.unwrap_or(POINTS)
    }

    fn open_gradebook(&self, path: &Path) -> Result<Gradebook, Failure> {
        let refusal = |cause: String| Failure::new(format_args!("{}: {cause}", name_of(path)));
        let bytes = fs::read(path).map_err(|cause| refusal(cause.to_string()))?;
        let gradebook = Gradebook::parse(bytes, self.column.as_deref()).map_err(refusal)?;
        match gradebook.most_points().filter(|&most| most != self.points()) {
            Some(most) if self.points.is_none() => {
                return Err(refusal(format!(
                    "its grades are out of {most}, not {POINTS}: add --points {most}"
                )));
            }
            Some(most) => note(format_args!(
                "the gradebook's grades are out of {most}, and these out of {}",
                self.points()
            )),
            None => {}
        }
        Ok(gradebook)
    }

    fn check_outputs(&self, files: &[PathBuf]) -> Result<(), Failure> {
        self.gradebook.as_deref().into_iter().for_each(output::protect);
        let sheets = || [&self.csv, &self.grades].into_iter().flatten();
        sheets().try_for_each(|path| output::check_writable(path))?;
        // How deep a path lies in a folder of the class, whether or not it is there yet.
        let depth = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            let is_class = |above: &Path| {
                files.iter().any(|folder| {
                    folder.is_dir() && folder.canonicalize().ok() == above.canonicalize().ok()
                })
            };
            let real = path.ancestors().find_map(|above| above.canonicalize().ok())?;
            path.ancestors().position(is_class).or(real.ancestors().position(is_class))
        };
        let is_students = |path: &PathBuf| {
            depth(path)
                .is_some_and(|depth| depth > 1 || path.is_symlink() || Label::of(path).is_some())
        };
        let outputs: Vec<_> = sheets().chain(&self.reports).flat_map(std::path::absolute).collect();
        let fault = if self.reports.as_deref().and_then(depth).is_some() {
            "--reports lies within the class's folder, among the students' work: choose a place outside it"
        } else if sheets().any(is_students) {
            "--csv or --grades lies among a student's files, or is a link: choose another place"
        } else if (1..outputs.len()).any(|at| outputs[..at].contains(&outputs[at])) {
            "--csv, --grades and --reports each need a name of their own"
        } else {
            return Ok(());
        };
        Err(Failure::new(fault))
    }
}

/// An object a line.
fn as_json(Marks { student, rows, .. }: &Marks<'_>, points: Option<f64>) -> String {
    let mut lines = String::new();
    for row in rows {
        let mut object = row.json();
        if let Some(points) = points {
            object["student"] = student.name().into();
            if let Some(id) = student.id() {
                object["id"] = id.into();
            }
            if let Some(share) = row.share() {
                object["score"] = score(share, points).into();
            }
        }
        lines += &format!("{object}\n");
    }
    lines
}

fn ending_of_path(text: &str) -> Result<Pattern, glob::PatternError> {
    Pattern::new(&format!("**/{}", text.trim_start_matches("./")))
}

fn points(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|points| (0.01..=1e6).contains(points))
        .ok_or("give a number from 0.01 to 1000000")
}
