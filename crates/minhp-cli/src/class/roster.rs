//! Who handed in which files, as far as names and folders tell.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use minhp_run::Solution;

use super::label::{Label, first_name};
use crate::failure::Failure;
use crate::output::name_of;

/// What systems and tools leave among people's files. Hidden names are left out too.
const CLUTTER: &[&str] = &[
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "node_modules",
    "CMakeFiles",
    "submission_metadata.yml",
];
/// What Python's venv, Cargo and dotnet call their folders, and the files by which those are known.
const FOLDERS_OF_TOOLS: &[&str] = &["venv", "env", "target", "obj"];
const MARKS_OF_A_TOOL: &[&str] = &["pyvenv.cfg", "CACHEDIR.TAG", "project.assets.json"];
/// A venv may also be made right in a student's folder.
const PARTS_OF_A_VENV: &[&str] =
    &["bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share", "pyvenv.cfg"];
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
    pub label: Option<Label>,
    pub files: Vec<StudentFile>,
    /// Why a file or a folder of theirs is not read.
    pub troubles: Vec<String>,
}

pub struct StudentFile {
    pub path: PathBuf,
    /// Its path as the student had it, before a download gave it a label.
    pub own_name: PathBuf,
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
                roster.students.push(Student::named(path));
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
        let is_theirs =
            |student: &Student| student.origin != Origin::Named && student.is_owner_of(&entry.path);
        let at = self.students.iter().position(is_theirs).unwrap_or_else(|| {
            let origin = match (&entry.inside, Label::of(&entry.path)) {
                (Some(_), _) => Origin::Folder,
                (None, Some(_)) => Origin::Labelled,
                (None, None) => Origin::Loose,
            };
            self.students.push(Student::new(&entry.path, origin));
            self.students.len() - 1
        });
        self.students[at].take_top(entry);
    }
}

impl Student {
    fn new(path: &Path, origin: Origin) -> Self {
        Self {
            path: path.into(),
            origin,
            label: Label::of(path),
            files: Vec::new(),
            troubles: Vec::new(),
        }
    }

    /// The owner of a file that the user names. In a flat download they may have other files too.
    pub fn named(path: &Path) -> Self {
        let mut student = Self::new(path, Origin::Named);
        if student.label.is_none() || !path.exists() {
            student.label = None;
            student.files.push(StudentFile { path: path.into(), own_name: PathBuf::new() });
            return student;
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let names = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        for path in names.map(|entry| folder.join(entry.file_name())) {
            if student.is_owner_of(&path) {
                student.take_top(FolderEntry {
                    inside: path.is_dir().then(|| entries(&path, &[], false)),
                    path,
                });
            }
        }
        student
    }

    fn is_owner_of(&self, path: &Path) -> bool {
        let labels = self.label.as_ref().zip(Label::of(path));
        self.path.parent() == path.parent()
            && labels.is_some_and(|(own, other)| own.is_same_student(&other))
    }

    fn take_top(&mut self, entry: FolderEntry) {
        let original = Label::of(&entry.path)
            .map(|label| label.original)
            .filter(|name| !matches!(&**name, "" | "." | ".."));
        let is_free =
            |name: &String| self.files.iter().all(|file| file.own_name != Path::new(name));
        let names = [original.as_deref().and_then(first_name), original];
        let own_name =
            names.into_iter().flatten().find(is_free).unwrap_or_else(|| file_name(&entry.path));
        let folder = entry.inside.as_ref().and_then(|_| entry.path.canonicalize().ok());
        self.take(entry, own_name.into(), folder.as_deref());
    }

    /// A link counts only if it leads to a file within the student's `folder`.
    fn take(
        &mut self,
        FolderEntry { path, inside }: FolderEntry,
        own_name: PathBuf,
        folder: Option<&Path>,
    ) {
        let stays = || {
            path.canonicalize()
                .is_ok_and(|real| folder.is_some_and(|folder| real.starts_with(folder)))
        };
        match inside {
            None if path.is_symlink() && !stays() => {
                self.troubles.extend(is_code(&path).then(|| {
                    format!("{} is a link to elsewhere, and is not followed", name_of(&path))
                }));
            }
            None => self.files.extend(path.is_file().then_some(StudentFile { path, own_name })),
            Some(Ok(entries)) => entries.into_iter().for_each(|entry| {
                let own_name = own_name.join(entry.path.file_name().unwrap_or_default());
                self.take(entry, own_name, folder);
            }),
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
        Label::of(&self.path).is_some() || has_any(&self.path, MARKS_OF_A_PROJECT)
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
        let is_output =
            !path.is_symlink() && path.canonicalize().is_ok_and(|path| outputs.contains(&path));
        let is_of_tool = FOLDERS_OF_TOOLS.contains(&&*name) && has_any(&path, MARKS_OF_A_TOOL)
            || PARTS_OF_A_VENV.contains(&&*name) && has_any(folder, &["pyvenv.cfg"]);
        if is_clutter || is_output || is_of_tool {
            continue;
        }
        if path.is_dir() && (at_top || !path.is_symlink()) {
            found.push(FolderEntry { inside: Some(entries(&path, outputs, false)), path });
        } else if path.is_file() || path.is_symlink() {
            found.push(FolderEntry { inside: None, path });
        }
    }
    found.sort_by_cached_key(|entry| (file_name(&entry.path).to_lowercase(), entry.path.clone()));
    Ok(found)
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
