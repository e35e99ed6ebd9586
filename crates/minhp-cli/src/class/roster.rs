//! Who handed in which files, as far as names and folders tell.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use minhp_run::Solution;

use crate::failure::Failure;
use crate::output::name_of;

/// What systems and tools leave among people's files. Hidden names are left out too.
const CLUTTER: &[&str] =
    &["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__", "node_modules", "CMakeFiles"];
/// A folder with one of these in it was made by a tool: Python's venv, Cargo, or dotnet.
const MARKS_OF_A_TOOL: &[&str] = &["pyvenv.cfg", "CACHEDIR.TAG", "project.assets.json"];
/// A folder with one of these in it is one student's project.
const MARKS_OF_A_PROJECT: &[&str] = &[".git", ".github", "src"];

#[derive(Default)]
pub struct Roster {
    pub students: Vec<Student>,
    /// The class's folder, which is left out of the names of rows.
    root: PathBuf,
}

pub struct Student {
    /// Their folder, or their first file.
    pub path: PathBuf,
    pub origin: Origin,
    pub files: Vec<PathBuf>,
    /// Why a folder of theirs could not be read.
    pub troubles: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A file that was named on the command line.
    Named,
    Folder,
    /// Files under the name that Moodle or Canvas gives to a student.
    Labelled,
    /// Any other file among the students'. It may be nobody's.
    Loose,
}

/// A file, or a folder with what is in it.
struct FolderEntry {
    path: PathBuf,
    inside: Option<io::Result<Vec<FolderEntry>>>,
}

impl Roster {
    /// One folder is a class. Of several paths, each is taken as if a class's folder held it.
    /// `outputs` are nobody's work.
    pub fn of(paths: &[PathBuf], outputs: &[&Path]) -> Result<Self, Failure> {
        let outputs: Vec<_> = outputs.iter().flat_map(|path| path.canonicalize()).collect();
        let mut roster = Self::default();
        if let [folder] = paths
            && folder.is_dir()
        {
            roster.root = folder.clone();
            roster.add_all(
                entries(folder, &outputs, true)
                    .map_err(|cause| Failure::new(unreadable(folder, &cause)))?,
            );
            return Ok(roster);
        }
        for path in paths {
            if path.is_dir() {
                let inside = Some(entries(path, &outputs, true));
                roster.add(FolderEntry { path: path.clone(), inside }, false);
            } else {
                let (path, files) = (path.clone(), vec![path.clone()]);
                roster.students.push(Student {
                    path,
                    origin: Origin::Named,
                    files,
                    troubles: vec![],
                });
            }
        }
        Ok(roster)
    }

    /// What a file or a folder is called in the marks. A folder's name ends in a separator.
    pub fn name(&self, path: &Path) -> PathBuf {
        let name = path.strip_prefix(&self.root).unwrap_or(path);
        if path.is_dir() { name.join("") } else { name.to_owned() }
    }

    fn add_all(&mut self, entries: Vec<FolderEntry>) {
        let is_alone = entries.len() == 1;
        entries.into_iter().for_each(|entry| self.add(entry, is_alone));
    }

    fn add(&mut self, entry: FolderEntry, is_alone: bool) {
        if entry.holds_students(is_alone) {
            return self.add_all(entry.inside.and_then(Result::ok).unwrap_or_default());
        }
        let owner = label(&entry.path);
        let known = self.students.iter().position(|student| {
            student.origin != Origin::Named && owner.is_some() && label(&student.path) == owner
        });
        let at = known.unwrap_or_else(|| {
            let origin = match (&entry.inside, &owner) {
                (Some(_), _) => Origin::Folder,
                (None, Some(_)) => Origin::Labelled,
                (None, None) => Origin::Loose,
            };
            let path = entry.path.clone();
            self.students.push(Student { path, origin, files: vec![], troubles: vec![] });
            self.students.len() - 1
        });
        self.students[at].take(entry);
    }
}

impl Student {
    fn take(&mut self, FolderEntry { path, inside }: FolderEntry) {
        match inside {
            None => self.files.push(path),
            Some(Ok(entries)) => entries.into_iter().for_each(|entry| self.take(entry)),
            Some(Err(cause)) => self.troubles.push(unreadable(&path, &cause)),
        }
    }
}

impl FolderEntry {
    /// Whether this is a section or a wrapper around students, and not one student's folder.
    fn holds_students(&self, is_alone: bool) -> bool {
        let Some(Ok(entries)) = &self.inside else { return false };
        if entries.is_empty() || self.is_plainly_one_students() {
            return false;
        }
        let (folders, files): (Vec<_>, Vec<_>) = entries.iter().partition(|it| it.inside.is_some());
        let with_code = |entries: &[&Self]| entries.iter().filter(|it| it.has_code()).count();
        is_alone
            || (with_code(&files) == 0 && with_code(&folders) > 1)
            || entries.iter().filter(|entry| entry.is_plainly_one_students()).count() > 1
    }

    fn is_plainly_one_students(&self) -> bool {
        label(&self.path).is_some() || has_any(&self.path, MARKS_OF_A_PROJECT)
    }

    fn has_code(&self) -> bool {
        match &self.inside {
            None => is_code(&self.path) && !is_test(&self.path),
            Some(entries) => entries.iter().flatten().any(Self::has_code),
        }
    }
}

/// In the order of their names. A link to a folder could lead in a circle, so it is followed only
/// `at_top`.
fn entries(folder: &Path, outputs: &[PathBuf], at_top: bool) -> io::Result<Vec<FolderEntry>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = file_name(&path);
        let is_clutter = name.starts_with('.') || CLUTTER.contains(&&*name);
        let is_output = path.canonicalize().is_ok_and(|path| outputs.contains(&path));
        if is_clutter || is_output || has_any(&path, MARKS_OF_A_TOOL) {
            continue;
        }
        if path.is_dir() && (at_top || !path.is_symlink()) {
            found.push(FolderEntry { inside: Some(entries(&path, outputs, false)), path });
        } else if path.is_file() || !path.exists() {
            found.push(FolderEntry { inside: None, path });
        }
    }
    found.sort_by_cached_key(|entry| (file_name(&entry.path).to_lowercase(), entry.path.clone()));
    Ok(found)
}

/// The start of a name that tells whose it is, after the folder that it is in: Moodle's
/// `Name_ID_assignsubmission_`, or Canvas's `name_ID_ID_`.
fn label(path: &Path) -> Option<PathBuf> {
    let name = file_name(path);
    let parts: Vec<_> = name.split('_').collect();
    // Shorter numbers are more likely a week or a date.
    let is_id = |part: &str| part.len() > 2 && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_label =
        |three: &[&str]| three[1] == "assignsubmission" || (is_id(three[0]) && is_id(three[1]));
    let end = parts.windows(3).position(is_label)?;
    Some(path.with_file_name(parts[..=end].join("_")))
}

fn unreadable(folder: &Path, cause: &io::Error) -> String {
    format!("cannot read {}: {cause}", name_of(folder))
}

fn has_any(folder: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| folder.join(name).exists())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Whether the name ends in one of these, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|one| extension.eq_ignore_ascii_case(one))
}

pub fn is_code(path: &Path) -> bool {
    Solution::is_source_file(path) || has_extension(path, &["ipynb"])
}

/// Whether it is named as tests are: `test_a.py`, `a_test.go`, `a.spec.js` or `ATest.java`.
pub fn is_test(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_word = |word: &str| ["test", "tests", "spec", "conftest"].contains(&word);
    stem.to_lowercase().split(['_', '-', '.']).any(is_word)
        || stem.ends_with("Test")
        || stem.ends_with("Tests")
}
