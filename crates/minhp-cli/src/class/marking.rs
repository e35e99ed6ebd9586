//! Finding out which of a class's files are solutions, and giving each a row.
//!
//! Often only a check can tell. So files are checked in rounds, the likeliest solutions first, and
//! each round spares the later ones the helpers and tests of the solutions that it found.

use std::path::{Path, PathBuf};

use minhp_check::Finding;
use minhp_check::wording::listed;
use minhp_run::{Error, Interrupt, Solution};

use super::roster::{Origin, Roster, Student, has_extension, is_code, is_test};
use super::row::MarkRow;
use super::side_by_side::{CheckFile, SideBySide};
use crate::output::name_of;

/// A loose file of these kinds is more likely the teacher's than a student's.
const NOTES: &[&str] =
    &["", "md", "txt", "csv", "tsv", "xlsx", "json", "in", "out", "ans", "log", "html"];
const ARCHIVES: &[&str] = &["zip", "rar", "7z", "tar", "gz", "tgz"];
/// The most files that the reason for a missing solution names.
const MOST_NAMED: usize = 5;

pub struct Marks {
    pub rows: Vec<MarkRow>,
    /// The files with no row that might be somebody's work.
    pub passed_over: Vec<PathBuf>,
}

struct HandIn<'a> {
    student: usize,
    path: &'a Path,
    /// The places among the hand-ins of the files that it is made of.
    uses: Vec<usize>,
    /// Tests and write-ups count only for a student who has nothing else.
    is_last_resort: bool,
    is_named: bool,
    sorting: Sorting,
}

enum Sorting {
    Waiting,
    /// It is a solution, whether or not it got a verdict.
    Solution(Box<Result<Finding, Error>>),
    /// It is none, for this reason if it was tried.
    Other(Option<Error>),
}

pub fn mark(
    roster: &Roster,
    function: Option<&str>,
    check: &CheckFile<'_>,
) -> Result<Marks, Error> {
    let mut all = hand_ins(roster, function);
    let checker = SideBySide::new(check);
    // This spans the gaps between checks too.
    Interrupt::during(|_| {
        loop {
            let round = next_round(&mut all);
            if round.is_empty() {
                return Ok::<_, Error>(());
            }
            let paths: Vec<_> = round.iter().map(|&at| all[at].path).collect();
            for (at, result) in round.into_iter().zip(checker.check_all(&paths)?) {
                all[at].sorting = match result {
                    Err(error) if error.is_no_solution() && !all[at].is_named => {
                        Sorting::Other(Some(error))
                    }
                    result => Sorting::Solution(Box::new(result)),
                };
            }
        }
    })?;
    Ok(marks(roster, all))
}

fn hand_ins<'a>(roster: &'a Roster, function: Option<&str>) -> Vec<HandIn<'a>> {
    let students = roster.students.iter().enumerate();
    let files = students.flat_map(|(at, one)| one.files.iter().map(move |path| (at, path)));
    let real: Vec<_> = files.clone().map(|(_, path)| path.canonicalize().ok()).collect();
    let place = |path: &PathBuf| {
        let path = path.canonicalize().ok()?;
        real.iter().position(|real| real.as_ref() == Some(&path))
    };
    let hand_in = |(student, path): (usize, &'a PathBuf)| {
        let is_named = roster.students[student].origin == Origin::Named;
        // A README is the assignment's, and its code the skeleton that everybody was given.
        let is_readme = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
        let (mut sorting, mut uses) = (Sorting::Waiting, Vec::new());
        match Solution::file(path, function) {
            _ if is_named => {}
            _ if is_readme => sorting = Sorting::Other(None),
            Err(error) if error.is_no_solution() => sorting = Sorting::Other(Some(error)),
            Err(_) => {}
            Ok(solution) => uses.extend(solution.uses().iter().filter_map(place)),
        }
        let is_last_resort = !is_named && (is_test(path) || !is_code(path));
        HandIn { student, path, uses, is_last_resort, is_named, sorting }
    };
    files.map(hand_in).collect()
}

impl HandIn<'_> {
    fn is_waiting(&self) -> bool {
        matches!(self.sorting, Sorting::Waiting)
    }

    fn is_solution(&self) -> bool {
        matches!(self.sorting, Sorting::Solution(_))
    }
}

/// Rules out what the solutions so far account for, and picks the likeliest of the rest.
fn next_round(all: &mut [HandIn<'_>]) -> Vec<usize> {
    let waiting =
        |all: &[HandIn<'_>]| Vec::from_iter((0..all.len()).filter(|&at| all[at].is_waiting()));
    for at in waiting(all) {
        let one = &all[at];
        let is_needless = one.is_last_resort
            && (uses_a_solution(all, at)
                || all.iter().any(|it| it.student == one.student && it.is_solution()));
        if is_needless || is_helper(all, at) {
            all[at].sorting = Sorting::Other(None);
        }
    }
    let waiting = waiting(all);
    let doubt = |&at: &usize| {
        let is_user = |other: &HandIn<'_>| {
            other.uses.contains(&at) && other.is_last_resort <= all[at].is_last_resort
        };
        (all[at].is_last_resort, waiting.iter().any(|&other| is_user(&all[other])))
    };
    let least = waiting.iter().map(doubt).min();
    waiting.iter().filter(|at| Some(doubt(at)) == least).copied().collect()
}

fn is_helper(all: &[HandIn<'_>], at: usize) -> bool {
    !all[at].is_named && all.iter().any(|user| user.uses.contains(&at) && user.is_solution())
}

fn uses_a_solution(all: &[HandIn<'_>], at: usize) -> bool {
    all[at].uses.iter().any(|&used| all[used].is_solution())
}

fn marks(roster: &Roster, all: Vec<HandIn<'_>>) -> Marks {
    let mut serves_a_solution = vec![false; roster.students.len()];
    for (at, one) in all.iter().enumerate() {
        serves_a_solution[one.student] |= is_helper(&all, at) || uses_a_solution(&all, at);
    }
    let (mut all, mut marks) = (all.into_iter(), Marks { rows: vec![], passed_over: vec![] });
    for (student, serves_a_solution) in roster.students.iter().zip(serves_a_solution) {
        let (mut rows, mut others) = (Vec::new(), Vec::new());
        for HandIn { path, sorting, .. } in all.by_ref().take(student.files.len()) {
            match sorting {
                Sorting::Solution(result) => {
                    let result = result.map_err(|error| error.to_string());
                    rows.push(MarkRow { name: roster.name(path), result });
                }
                Sorting::Other(reason) => others.push((path, reason)),
                Sorting::Waiting => unreachable!("the rounds go on while any file waits"),
            }
        }
        let is_nobodys = student.origin == Origin::Loose
            && (serves_a_solution || has_extension(&student.path, NOTES));
        if !student.troubles.is_empty() || (rows.is_empty() && !is_nobodys) {
            let result = Err(no_solution(student, &others));
            rows.push(MarkRow { name: roster.name(&student.path), result });
        } else if rows.len() != 1 {
            // A folder with several solutions may hold several people's loose files.
            let doubtful =
                others.iter().filter(|(path, _)| rows.is_empty() || !has_extension(path, NOTES));
            marks.passed_over.extend(doubtful.map(|(path, _)| roster.name(path)));
        }
        marks.rows.extend(rows);
    }
    marks
}

fn no_solution(student: &Student, files: &[(&Path, Option<Error>)]) -> String {
    if let Some(trouble) = student.troubles.first() {
        return trouble.clone();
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
