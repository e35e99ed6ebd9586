//! Finding out which of a student's files are solutions, and giving each a row.
//!
//! Often only a check can tell. So files are checked in turn, the likeliest solution first, and each
//! solution that is found spares its helpers and tests a check.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use minhp_check::Finding;
use minhp_check::wording::listed;
use minhp_run::{Error, Solution};

use super::folder::is_test;
use super::roster::Roster;
use super::row::MarkRow;
use super::side_by_side::side_by_side;
use super::stage::Stage;
use super::student::{Origin, Student, StudentFile};
use crate::file_kind::{has_extension, is_code};
use crate::output::name_of;

/// A loose file of these kinds is more likely the teacher's than a student's.
const NOTES: &[&str] =
    &["", "md", "txt", "csv", "tsv", "xlsx", "json", "in", "out", "ans", "log", "html"];
const ARCHIVES: &[&str] = &["rar", "7z", "tar", "gz", "tgz"];
/// The most files that the reason for a missing solution names.
const MOST_NAMED: usize = 5;

/// Checks one solution. It is told whether other checks run beside it.
pub type CheckSolution<'a> = dyn Fn(&Solution, bool) -> Result<Finding, Error> + Sync + 'a;

/// What came of one student's work.
pub struct Marks<'a> {
    pub student: &'a Student,
    pub rows: Vec<MarkRow>,
    /// The files with no row that might be somebody's work.
    pub passed_over: Vec<PathBuf>,
}

impl Marks<'_> {
    /// The best of their solutions counts.
    pub fn share(&self) -> Option<f64> {
        self.rows.iter().filter_map(MarkRow::share).reduce(f64::max)
    }
}

pub struct Marker<'a> {
    pub roster: &'a Roster,
    /// If there are any, only the files that match one are marked.
    pub only: &'a [Pattern],
    pub function: Option<&'a str>,
    pub check: &'a CheckSolution<'a>,
}

/// A file that may be a solution.
struct Candidate<'a> {
    file: &'a StudentFile,
    /// The indexes of the candidates that it imports or includes.
    uses: Vec<usize>,
    /// Tests and write-ups count only for a student who has nothing else.
    is_last_resort: bool,
    status: Status,
}

enum Status {
    Waiting(Solution),
    /// It is a solution, whether or not it got a verdict.
    Solution(Box<Result<Finding, Error>>),
    /// It is none, for this reason if it was tried.
    Other(Option<Error>),
}

impl<'a> Marker<'a> {
    /// Passes each student's marks, with their index in the roster, to `finished` as soon as they are made.
    pub fn mark(&self, finished: &mut (dyn FnMut(usize, Marks<'a>) + Send)) -> Result<(), Error> {
        let (students, common) = (&self.roster.students, self.common_helpers()?);
        let mark = |at: usize, is_crowded| {
            let student = &students[at];
            if common.iter().any(|file| file.shown == student.shown) {
                let passed_over = vec![self.roster.name(&student.shown)];
                return Ok(Marks { student, rows: Vec::new(), passed_over });
            }
            self.mark_student(
                student,
                if student.origin == Origin::Loose { &common } else { &[] },
                is_crowded,
            )
        };
        side_by_side(students, &mark, finished)
    }

    fn is_wanted(&self, file: &StudentFile) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::default() };
        self.only.is_empty()
            || self.only.iter().any(|it| it.matches_path_with(&file.own_name, options))
    }

    /// The loose files that others import, and that are no solutions, so that sharing them is harmless.
    fn common_helpers(&self) -> Result<Vec<&'a StudentFile>, Error> {
        let loose = self.roster.students.iter().filter(|student| student.origin == Origin::Loose);
        let files = || {
            loose.clone().flat_map(|student| student.files.iter().map(move |file| (student, file)))
        };
        let used: Vec<_> = files()
            .flat_map(|(_, file)| Solution::file(&file.path, self.function))
            .flat_map(|user| user.uses())
            .collect();
        let mut helpers = Vec::new();
        for (student, file) in files().filter(|(_, file)| used.contains(&file.path)) {
            let Ok(stage) = Stage::of(student, &[], &self.roster.places()) else { continue };
            if !self.classify(student, &stage, false)?.iter().any(Candidate::is_solution) {
                helpers.push(file);
            }
        }
        Ok(helpers)
    }

    /// Fails if it is interrupted, or times out beside other checks.
    fn mark_student(
        &self,
        student: &'a Student,
        common: &[&StudentFile],
        is_crowded: bool,
    ) -> Result<Marks<'a>, Error> {
        let row = |path: &Path, result| MarkRow { name: self.roster.name(path), result };
        let (mut marks, mut others) =
            (Marks { student, rows: Vec::new(), passed_over: Vec::new() }, Vec::new());
        let stage = match Stage::of(student, common, &self.roster.places()) {
            Ok(stage) => stage,
            Err(error) => {
                return Ok(Marks { rows: vec![row(&student.shown, Err(error))], ..marks });
            }
        };
        for Candidate { file, status, .. } in self.classify(student, &stage, is_crowded)? {
            match status {
                Status::Solution(result) => {
                    marks.rows.push(row(&file.shown, result.map_err(|error| error.to_string())))
                }
                Status::Other(reason) => others.push((&*file.shown, reason)),
                Status::Waiting(_) => unreachable!("the checks go on while any file waits"),
            }
        }
        let is_nobodys = student.origin == Origin::Loose && has_extension(&student.shown, NOTES);
        if !student.errors.is_empty() || (marks.rows.is_empty() && !is_nobodys) {
            marks.rows.push(row(&student.shown, Err(no_solution(student, &others))));
        } else if marks.rows.len() != 1 {
            // A folder with several solutions may hold several people's loose files.
            let doubtful =
                others.iter().filter(|(path, _)| is_nobodys || !has_extension(path, NOTES));
            marks.passed_over.extend(doubtful.map(|(path, _)| self.roster.name(path)));
        }
        Ok(marks)
    }

    fn classify(
        &self,
        student: &'a Student,
        stage: &Stage,
        is_crowded: bool,
    ) -> Result<Vec<Candidate<'a>>, Error> {
        let is_named = student.origin == Origin::Named;
        let files: Vec<_> = student
            .files
            .iter()
            .filter(|file| self.is_wanted(file) && (!is_named || file.shown == student.shown))
            .collect();
        let status_of = |result: Result<Finding, Error>| match result {
            Err(error) if error.is_no_solution() && !is_named => Status::Other(Some(error)),
            result => Status::Solution(Box::new(result)),
        };
        let real: Vec<_> = files.iter().map(|file| stage.path(file).canonicalize().ok()).collect();
        let index_of = |path: &PathBuf| {
            real.iter().position(|real| real.is_some() && *real == path.canonicalize().ok())
        };
        let candidate = |&file: &&'a StudentFile| {
            // A README is the assignment's, and its code the skeleton that everybody was given.
            let is_readme =
                file.own_name.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
            let (status, uses) = match stage.solution(file, self.function) {
                _ if is_readme && !is_named => (Status::Other(None), Vec::new()),
                Err(error) => (status_of(Err(error)), Vec::new()),
                Ok(solution) => {
                    let uses = solution.uses().iter().filter_map(index_of).collect();
                    (Status::Waiting(solution.standing_in(is_named)), uses)
                }
            };
            Candidate {
                file,
                uses,
                is_last_resort: !is_named && (is_test(&file.own_name) || !is_code(&file.own_name)),
                status,
            }
        };
        let mut all: Vec<_> = files.iter().map(candidate).collect();
        while let Some((at, solution)) = likeliest(&mut all) {
            all[at].status = match (self.check)(solution, is_crowded) {
                Err(error @ (Error::Crowded | Error::Interrupted { .. })) => return Err(error),
                result => status_of(result),
            };
        }
        Ok(all)
    }
}

impl Candidate<'_> {
    fn is_solution(&self) -> bool {
        matches!(self.status, Status::Solution(_))
    }
}

/// Rules out what the solutions so far account for, and picks the likeliest of the rest.
fn likeliest<'h>(all: &'h mut [Candidate<'_>]) -> Option<(usize, &'h Solution)> {
    let is_waiting = |one: &Candidate<'_>| matches!(one.status, Status::Waiting(_));
    for at in 0..all.len() {
        let accounts_for_it = |other: &Candidate<'_>| {
            other.is_solution() && (all[at].is_last_resort || other.uses.contains(&at))
        };
        if is_waiting(&all[at]) && all.iter().any(accounts_for_it) {
            all[at].status = Status::Other(None);
        }
    }
    let doubt = |at: usize| {
        let is_user = |other: &Candidate<'_>| {
            other.uses.contains(&at) && other.is_last_resort <= all[at].is_last_resort
        };
        (all[at].is_last_resort, all.iter().any(|other| is_waiting(other) && is_user(other)))
    };
    let waiting = all.iter().enumerate().filter_map(|(at, one)| match &one.status {
        Status::Waiting(solution) => Some((at, solution)),
        _ => None,
    });
    waiting.min_by_key(|&(at, _)| doubt(at))
}

fn no_solution(student: &Student, files: &[(&Path, Option<Error>)]) -> String {
    if let Some(error) = student.errors.first() {
        return error.clone();
    }
    if files.is_empty() && !student.files.is_empty() {
        return "no solution: no file matches --only".into();
    }
    if files.is_empty() {
        return "no solution: the folder is empty, or holds only hidden files".into();
    }
    let name = |path: &Path| name_of(Path::new(path.file_name().unwrap_or_default()));
    let mut names: Vec<_> = files.iter().take(MOST_NAMED).map(|(path, _)| name(path)).collect();
    names.extend((files.len() > MOST_NAMED).then(|| format!("{} more", files.len() - MOST_NAMED)));
    let archive = files.iter().find(|(path, _)| has_extension(path, ARCHIVES));
    let in_code = files.iter().find_map(|(path, reason)| reason.as_ref().filter(|_| is_code(path)));
    let cause = match (archive, in_code) {
        (Some((path, _)), _) => format!("unpack {} first", name(path)),
        (None, Some(reason)) => reason.to_string(),
        (None, None) => "there is no code in a language that minhp checks".into(),
    };
    format!("no solution in {}: {cause}", listed(&names, "or"))
}
